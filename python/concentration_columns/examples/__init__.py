"""Whole games, and changed versions of them, that a beginner can read, run, copy and change."""
