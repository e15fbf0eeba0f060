"""NumPy's generators, with its integers as positions and as the counter."""

import numpy as np
from concentration_columns import Tile


def show(tiles, n, width):
    labels = np.array([t.image if t.is_face_up() else p for p, t in enumerate(tiles)], dtype=str)
    print("\n".join("".join(s.rjust(width) for s in row) for row in labels.reshape(n, n)))


class Board:
    def __init__(self, n, foo_list):
        self.n, self.foo_list = n, foo_list
        self.number_of_tiles_face_up = np.int64(0)
        self.game_board = None
        self.fill_board()

    def fill_board(self):
        rng = np.random.default_rng()
        picks = rng.choice(len(self.foo_list), self.n**2 // 2, replace=False)
        self.game_board = [Tile(self.foo_list[i]) for i in rng.permutation(np.repeat(picks, 2))]

    def recount(self):
        self.number_of_tiles_face_up = np.sum([tile.is_face_up() for tile in self.game_board])

    def look_at_tile(self, p):
        self.game_board[p].turn_face_up()
        self.recount()

    def check_match(self, pos1, pos2):
        if self.game_board[pos1] != self.game_board[pos2]:
            for p in np.array([pos1, pos2]):
                self.game_board[p].turn_face_down()
        self.recount()

    def print_board(self):
        show(self.game_board, self.n, self.foo_list.get_foo_length() + 3)


class Board2D(Board):
    def fill_board(self):
        images = np.random.permutation(list(self.foo_list))[: self.n**2 // 2]
        tiles = np.array([Tile(image) for image in np.tile(images, 2)], dtype=object)
        np.random.shuffle(tiles)
        self.game_board = tiles.reshape(self.n, self.n)

    def print_board(self):
        show(np.ravel(self.game_board), self.n, self.foo_list.get_foo_length() + 3)
