"""Keeps a row and a column, shows the next piece, and writes the blocks into the grid itself."""

from block_manager import BlockManager


class Game:
    def __init__(self, board):
        self.board = board
        self.rows = len(board.grid)
        self.cols = len(board.grid[0])
        self.score = 0
        self.gameOver = False
        self.next_piece = list(board.random_piece())
        self.spawn()

    @property
    def position(self):
        return [self.top + 2, self.col]

    def spawn(self):
        self.piece = self.next_piece
        self.next_piece = list(self.board.random_piece())
        self.top = 0
        self.col = (self.cols - 1) // 2
        self.gameOver = not self.fits(self.top, self.col)

    def fits(self, top, col):
        if col < 0 or col >= self.cols or top + 3 > self.rows:
            return False
        return all(self.board.grid[row][col] == "." for row in range(top, top + 3))

    def left(self):
        if not self.gameOver and self.fits(self.top, self.col - 1):
            self.col -= 1

    def right(self):
        if not self.gameOver and self.fits(self.top, self.col + 1):
            self.col += 1

    def cycle(self):
        if not self.gameOver:
            self.piece.insert(0, self.piece.pop())

    def tick(self):
        if self.gameOver:
            return
        if self.fits(self.top + 1, self.col):
            self.top += 1
        else:
            self.land()

    def hardDrop(self):
        if self.gameOver:
            return
        while self.fits(self.top + 1, self.col):
            self.top += 1
        self.land()

    def land(self):
        for i in range(3):
            self.board.grid[self.top + i][self.col] = self.piece[i]
        worth = 10
        cells = self.board.find_matches()
        while cells:
            self.score += worth * len(cells)
            self.board.remove_and_drop(cells)
            worth += 10
            cells = self.board.find_matches()
        self.spawn()


if __name__ == "__main__":
    print(Game(BlockManager(13, 6)).board)
