"""Runs a lab on a submission: the worker, the rubric, the pytest plugin and the reports."""

from concentration_columns import _old_names as _old_names
