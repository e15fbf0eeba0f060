"""Images kept in their order, a hand-written Fisher-Yates shuffle, and a list of free spots."""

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
        images = list(self.possible_tile_values)
        while len(images) > self.size // 2:
            images.pop(random.randrange(len(images)))
        for i in range(self.size):
            self.game_board[i] = Tile(images[i // 2])
        for i in range(self.size - 1, 0, -1):
            j = random.randint(0, i)
            self.game_board[i], self.game_board[j] = self.game_board[j], self.game_board[i]

    def look_at_tile(self, p):
        if 0 <= p < self.size and not self.game_board[p].is_face_up():
            self.game_board[p].turn_face_up()
            self.number_of_tiles_face_up += 1

    def check_match(self, pos1, pos2):
        if pos1 != pos2 and self.game_board[pos1] == self.game_board[pos2]:
            return
        for p in (pos1, pos2):
            self.game_board[p].turn_face_down()
            self.number_of_tiles_face_up -= 1

    def print_board(self):
        width = len(self.game_board[0].show_face()) + 3
        for row in range(self.row_length):
            for col in range(self.row_length):
                p = row * self.row_length + col
                if self.game_board[p].is_face_up():
                    print(self.game_board[p].show_face().rjust(width), end="")
                else:
                    print(str(p).rjust(width), end="")
            print()


class Board2D:
    def __init__(self, n, foo_list):
        self.size = n * n
        self.row_length = n
        self.possible_tile_values = foo_list
        self.game_board = [[None] * n for _ in range(n)]
        self.fill_board()

    def fill_board(self):
        free = [(row, col) for row in range(self.row_length) for col in range(self.row_length)]
        chosen = random.sample(range(len(self.possible_tile_values)), self.size // 2)
        for i in sorted(chosen):
            for _ in range(2):
                row, col = free.pop(random.randint(0, len(free) - 1))
                self.game_board[row][col] = Tile(self.possible_tile_values[i])

    def print_board(self):
        width = self.possible_tile_values.get_foo_length() + 3
        line = ""
        for p in range(self.size):
            tile = self.game_board[p // self.row_length][p % self.row_length]
            line += f"{tile.show_face() if tile.is_face_up() else p:>{width}}"
            if p % self.row_length == self.row_length - 1:
                print(line)
                line = ""
