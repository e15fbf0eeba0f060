"""A straightforward solution. The wrong solutions are edits of this one."""

import random

from concentration_columns import Tile


class Board:
    def __init__(self, n, foo_list):
        self.size = n * n
        self.row_length = n
        self.number_of_tiles_face_up = 0
        self.possible_tile_values = foo_list
        self.game_board = [None] * self.size
        self.fill_board()

    def fill_board(self):
        tiles = []
        for image in random.sample(list(self.possible_tile_values), self.size // 2):
            tiles += [Tile(image), Tile(image)]
        random.shuffle(tiles)
        self.game_board = tiles

    def look_at_tile(self, p):
        self.game_board[p].turn_face_up()
        self.number_of_tiles_face_up += 1

    def check_match(self, pos1, pos2):
        first, second = self.game_board[pos1], self.game_board[pos2]
        if first.show_face() != second.show_face():
            first.turn_face_down()
            second.turn_face_down()
            self.number_of_tiles_face_up -= 2

    def print_board(self):
        width = self.possible_tile_values.get_foo_length() + 3
        for p, tile in enumerate(self.game_board):
            print(self.format(tile.show_face() if tile.is_face_up() else p, width), end="")
            if (p + 1) % self.row_length == 0:
                print()

    @staticmethod
    def format(value, width):
        return str(value).rjust(width)


class Board2D:
    def __init__(self, n, foo_list):
        self.size = n * n
        self.row_length = n
        self.number_of_tiles_face_up = 0
        self.possible_tile_values = foo_list
        self.game_board = [[None] * n for _ in range(n)]
        self.fill_board()

    def fill_board(self):
        images = [self.possible_tile_values.remove_random_foo() for _ in range(self.size // 2)] * 2
        random.shuffle(images)
        for row in range(self.row_length):
            for col in range(self.row_length):
                self.game_board[row][col] = Tile(images.pop())

    def print_board(self):
        spacing = self.possible_tile_values.get_foo_length() + 3
        for row, tiles in enumerate(self.game_board):
            line = ""
            for col, tile in enumerate(tiles):
                shown = tile.show_face() if tile.is_face_up() else row * self.row_length + col
                line += str(shown).rjust(spacing)
            print(line)
