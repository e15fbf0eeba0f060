"""Finds which of a student's files are the lab."""
