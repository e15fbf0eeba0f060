"""The model solution."""

import concentration_columns as cc
from concentration_columns.labs.columns_game import BlockManager

EMPTY = "."


class Game:
    def __init__(self, board):
        self.board = board
        self.score = 0
        self.game_over = False
        self.enter()

    def enter(self):
        col = (len(self.board.grid[0]) - 1) // 2
        self.piece = self.board.random_piece()
        self.position = (2, col)
        if not self.is_free(2, col):
            self.game_over = True

    def is_free(self, row, col):
        grid = self.board.grid
        return row < len(grid) and 0 <= col < len(grid[0]) and grid[row][col] == EMPTY

    def move(self, down, across):
        """Returns whether the piece could."""
        row, col = self.position
        if self.game_over or not self.is_free(row + down, col + across):
            return False
        self.position = (row + down, col + across)
        return True

    def left(self):
        self.move(0, -1)

    def right(self):
        self.move(0, 1)

    def cycle(self):
        if not self.game_over:
            self.piece = self.piece[2] + self.piece[:2]

    def tick(self):
        if not self.move(1, 0):
            self.hard_drop()

    def hard_drop(self):
        if self.game_over:
            return
        self.board.add_piece(self.piece, self.position[1])
        for number, blocks in enumerate(self.board.cascade(), 1):
            self.score += 10 * number * blocks
        self.enter()


if __name__ == "__main__":
    cc.play(Game(BlockManager(13, 6)))
