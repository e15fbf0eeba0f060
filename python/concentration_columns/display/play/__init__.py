"""Both games as a player sees them, in a notebook or a terminal. The engine decides every move."""
