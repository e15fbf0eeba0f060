"""The results of one submission: as data, as text and as HTML."""
