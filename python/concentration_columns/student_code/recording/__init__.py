"""Records one call of a student's code, line by line, for a step-through or a hint."""
