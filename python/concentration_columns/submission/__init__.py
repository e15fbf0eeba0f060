"""One student's files: unpack them, find the work, run it, and give a result."""
