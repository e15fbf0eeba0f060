"""Loads a student's files and notebooks in a worker."""
