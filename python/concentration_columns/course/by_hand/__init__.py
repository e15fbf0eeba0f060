"""What people enter: marks, comments and adjustments, and the page where they mark."""
