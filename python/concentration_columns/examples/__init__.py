"""Two whole games that a beginner can read, run, copy and change."""
