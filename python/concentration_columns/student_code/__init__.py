"""The one way to run a student's code under limits, and to read their objects."""
