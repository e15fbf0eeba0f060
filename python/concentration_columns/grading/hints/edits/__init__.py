"""Finds the line of a small mistake, by trying small edits of the code until one fixes it."""
