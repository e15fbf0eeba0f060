"""A base class, a counter that is a property, and the slightly biased swap-with-any shuffle."""

import random
import sys

from concentration_columns import Tile


class Table:
    def __init__(self, n, foo_list):
        self.n = n
        self.foos = foo_list
        self.game_board = []
        self.fill_board()

    def dealt(self):
        rng = random.Random()
        chosen = set()
        while len(chosen) < self.n**2 // 2:
            chosen.add(rng.choice(self.foos))
        tiles = [Tile(image) for image in chosen for _ in "12"]
        for i in range(len(tiles)):
            j = rng.randrange(len(tiles))
            tiles[i], tiles[j] = tiles[j], tiles[i]
        return tiles

    def in_rows(self, items):
        return [items[start : start + self.n] for start in range(0, len(items), self.n)]

    def print_board(self):
        width = len(self.foos[0]) + 3
        cells = [t.image if t.is_face_up() else str(p) for p, t in enumerate(self.tiles())]
        for row in self.in_rows(cells):
            sys.stdout.write("".join(cell.rjust(width) for cell in row) + "\n")


class Board(Table):
    def tiles(self):
        return self.game_board

    @property
    def number_of_tiles_face_up(self):
        return sum(tile.is_face_up() for tile in self.game_board)

    def fill_board(self):
        self.game_board[:] = self.dealt()

    def look_at_tile(self, p):
        self.game_board[p].turn_face_up()
        return self.game_board[p].image

    def check_match(self, pos1, pos2):
        pair = [self.game_board[pos1], self.game_board[pos2]]
        if len(set(pair)) == 2:
            for tile in pair:
                tile.turn_face_down()


class Board2D(Table):
    def tiles(self):
        return [tile for row in self.game_board for tile in row]

    def fill_board(self):
        self.game_board = self.in_rows(self.dealt())
