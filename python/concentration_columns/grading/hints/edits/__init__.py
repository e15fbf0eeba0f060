"""Finds the line of a slip, by trying small edits of the code until one fixes it."""
