"""Judges main(), the program that shows the student's managers at work."""
