"""Whole games, and twists on them, that a beginner can read, run, copy and change."""
