"""A third lab, as small as a lab can be: a counter, and a function that shows it."""
