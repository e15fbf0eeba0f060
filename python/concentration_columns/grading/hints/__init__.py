"""Finds the line of a mistake, by trying small edits of the student's code until one mends it."""
