"""The model solution. Students never get this file."""

EMPTY = "."
DIRECTIONS = [(0, 1), (1, 0), (1, 1), (-1, 1)]


class ConnectFour:
    def __init__(self, rows=6, cols=7):
        self.rows = rows
        self.cols = cols
        self.grid = [[EMPTY] * cols for _ in range(rows)]
        self.player = "X"

    def legal_moves(self):
        return [col for col in range(self.cols) if self.grid[0][col] == EMPTY]

    def drop(self, column):
        if not 0 <= column < self.cols or self.grid[0][column] != EMPTY:
            raise ValueError(f"column {column} cannot take a disc")
        row = self.rows - 1
        while self.grid[row][column] != EMPTY:
            row -= 1
        self.grid[row][column] = self.player
        self.player = "O" if self.player == "X" else "X"
        return row

    def disc_at(self, row, col):
        if 0 <= row < self.rows and 0 <= col < self.cols:
            return self.grid[row][col]
        return EMPTY

    def winner(self):
        for row in range(self.rows):
            for col in range(self.cols):
                disc = self.grid[row][col]
                if disc == EMPTY:
                    continue
                for down, across in DIRECTIONS:
                    length = 1
                    while self.disc_at(row + down * length, col + across * length) == disc:
                        length += 1
                    if length >= 4:
                        return disc
        return None

    def is_over(self):
        return self.winner() is not None or not self.legal_moves()
