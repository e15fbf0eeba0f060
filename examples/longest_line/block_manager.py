"""The Columns lab. Read handout.md, then replace each `raise NotImplementedError`."""

EMPTY = "."


class BlockManager:
    """The board of a Columns game. None of its methods prints."""

    def __init__(self, rows, cols, symbols="abcdef", seed=None):
        """Make self.grid, a list of rows, each a list of EMPTY cells. Row 0 is the top."""
        raise NotImplementedError

    def random_piece(self):
        """Return three random symbols. The same seed gives the same pieces."""
        raise NotImplementedError

    def __str__(self):
        """Return the board as text, one line a row."""
        raise NotImplementedError

    def add_piece(self, piece, column):
        """Land the piece, written top to bottom, in the column. Raise ValueError if it cannot."""
        raise NotImplementedError

    def find_matches(self):
        """Return the (row, col) of every block in a line of three or more, each once."""
        raise NotImplementedError

    def remove_and_drop(self, cells):
        """Empty these cells, then let the blocks above them fall."""
        raise NotImplementedError

    def cascade(self):
        """Remove lines until none is left. Return a list of each round's number of blocks."""
        raise NotImplementedError

    def longest_line(self):
        """Return the length of the longest run of equal blocks, or 0 on an empty board."""
        raise NotImplementedError


def main():
    """Show two managers at work, as the handout describes."""
    raise NotImplementedError


if __name__ == "__main__":
    main()
