"""Runs a lab on a submission: the worker, the rubric, the pytest plugin and the reports."""
