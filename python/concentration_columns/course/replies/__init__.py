"""Feedback in the form that a course site takes back."""
