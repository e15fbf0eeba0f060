"""Cuts the hidden tests, and all that only they use, out of an instructor's test files."""
