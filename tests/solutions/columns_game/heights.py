"""Reasons with the free rows of each column, and prints as it goes."""

from collections import deque


class Game:
    score = 0

    def __init__(self, board):
        self.board = board
        self._new_piece()

    def _room(self, col):
        return sum(row[col] == "." for row in self.board.grid)

    def _new_piece(self):
        middle = (len(self.board.grid[0]) - 1) // 2
        self.game_over = self._room(middle) < 3
        self.piece = None if self.game_over else tuple(self.board.random_piece())
        self.position = None if self.game_over else (2, middle)

    def _slide(self, step):
        if self.position:
            row, col = self.position
            if col + step in range(len(self.board.grid[0])) and row < self._room(col + step):
                self.position = row, col + step

    def left(self):
        self._slide(-1)

    def right(self):
        self._slide(+1)

    def cycle(self):
        if self.piece:
            blocks = deque(self.piece)
            blocks.rotate()
            self.piece = tuple(blocks)

    def tick(self):
        if self.game_over:
            return False
        row, col = self.position
        if row + 1 < self._room(col):
            self.position = row + 1, col
            return True
        self.board.add_piece(self.piece, col)
        rounds = self.board.cascade()
        self.score += sum(10 * (i + 1) * rounds[i] for i in range(len(rounds)))
        print("Score:", self.score)
        self._new_piece()
        return False

    def hard_drop(self):
        while self.tick():
            pass
