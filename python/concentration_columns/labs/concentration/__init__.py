"""The Concentration lab: a Board, and the same in two dimensions."""
