"""The Connect Four lab. Read handout.md, then replace each `raise NotImplementedError`."""

EMPTY = "."


class ConnectFour:
    def __init__(self, rows=6, cols=7):
        """Make self.grid, a list of rows of EMPTY cells, and set self.player to "X"."""
        raise NotImplementedError

    def legal_moves(self):
        """Return a list of the columns that have room, from left to right."""
        raise NotImplementedError

    def drop(self, column):
        """Drop the player's disc, pass the turn, and return the row in which it lands."""
        raise NotImplementedError

    def winner(self):
        """Return "X" or "O" if that player has four in a row, and otherwise None."""
        raise NotImplementedError

    def is_over(self):
        """Return True if someone has won or the board is full, and otherwise False."""
        raise NotImplementedError
