"""Games as students write them."""

import concentration_columns as cc


class MyGame:
    """A whole game with no engine game inside, and with only the required names."""

    def __init__(self):
        self.board = cc.BlockManager(6, 3, symbols=3, seed=1)
        self.piece, self.position = list("abb"), (0, 1)
        self.score, self.game_over = 0, False

    def left(self):
        self.position = (self.position[0], self.position[1] - 1)

    def right(self):
        self.position = (self.position[0], min(self.position[1] + 1, 2))

    def cycle(self):
        self.piece.insert(0, self.piece.pop())

    def tick(self):
        self.position = (self.position[0] + 1, self.position[1])

    def hard_drop(self):
        self.score += 10 * sum(self.board.drop(self.piece, self.position[1]))
        self.piece, self.position = list("abb"), (0, 1)
        self.game_over = self.board.height(1) == 6


class Crashing(MyGame):
    def cycle(self):
        print("cycling <b>", self.piece)
        self.piece[0] = self.piece[3]

    def right(self):
        while True:
            pass
