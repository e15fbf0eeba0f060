"""Reads a course site's download into each student's files."""
