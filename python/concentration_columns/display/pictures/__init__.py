"""A board at one moment, and how it is drawn."""
