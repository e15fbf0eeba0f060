"""Runs a student's code in a worker, and supervises every child process."""
