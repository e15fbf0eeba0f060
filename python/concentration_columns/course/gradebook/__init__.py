"""The instructor's own tables: the course site's gradebook, and the adjustments."""
