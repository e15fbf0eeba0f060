"""Grades a whole class: a course site's download in, grades and feedback out."""
