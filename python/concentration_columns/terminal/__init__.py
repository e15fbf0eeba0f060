"""Both games in a terminal. Importing the modules here needs textual."""
