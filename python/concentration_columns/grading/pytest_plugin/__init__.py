"""The checks and an instructor's own tests under pytest."""
