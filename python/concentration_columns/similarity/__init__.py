"""Finds the pairs of submissions that are alike enough for the instructor to look at."""
