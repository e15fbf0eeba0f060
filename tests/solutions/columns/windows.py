"""Slides a window over the board, wastefully. It too needs only its constants changed."""

import random

DIRECTIONS = [(0, 1), (1, 0), (1, 1), (-1, 1)]
LINE_LENGTH = 3
PIECE_LENGTH = 3


class BlockManager:
    def __init__(self, rows, cols, symbols="abcdef", seed=None):
        self.rows, self.cols, self.symbols = rows, cols, symbols
        self.rng = random.Random(seed)
        self.grid = [list("." * cols) for _ in range(rows)]

    def random_piece(self):
        return self.rng.choices(self.symbols, k=PIECE_LENGTH)

    def __str__(self):
        return "\n".join(map("".join, self.grid))

    def add_piece(self, piece, column):
        if column not in range(self.cols):
            raise IndexError(column)
        top = [row[column] for row in self.grid].count(".") - PIECE_LENGTH
        if top < 0:
            raise ValueError(column)
        for i in range(PIECE_LENGTH):
            self.grid[top + i][column] = piece[i]

    def find_matches(self):
        found = set()
        for dr, dc in DIRECTIONS:
            for row in range(self.rows):
                for col in range(self.cols):
                    window = []
                    for step in range(LINE_LENGTH):
                        r = row + dr * step
                        c = col + dc * step
                        if r >= 0 and r < self.rows and c < self.cols:
                            if self.grid[r][c] == self.grid[row][col] != ".":
                                window.append((r, c))
                    if len(window) == LINE_LENGTH:
                        found.update(window)
        return found

    def remove_and_drop(self, cells):
        for row, col in sorted(cells):
            for r in range(row, 0, -1):
                self.grid[r][col] = self.grid[r - 1][col]
            self.grid[0][col] = "."

    def cascade(self):
        cells = self.find_matches()
        if not cells:
            return []
        self.remove_and_drop(cells)
        return [len(cells), *self.cascade()]


def clear(manager):
    print(manager)
    if counts := manager.cascade():
        print("Removed:", counts)
        print(manager)


def build(piles, symbols):
    """A new manager that is given these piles, each written from the top down."""
    manager = BlockManager(max(map(len, piles)) + PIECE_LENGTH, len(piles) + 1, symbols)
    print(manager)
    for column, pile in enumerate(piles):
        for end in range(len(pile), 0, -PIECE_LENGTH):
            manager.add_piece(pile[end - PIECE_LENGTH : end], column)
            clear(manager)
    return manager


def main():
    n, spare = LINE_LENGTH, PIECE_LENGTH
    upright = "b" + "a" * n + "b" * (n - 1)
    first = build([upright + ("cd" * spare)[: -len(upright) % spare]], "abcd")
    for heights in ([0] * (n + 1), range(n + 1), range(n, -1, -1)):
        piles = []
        for column, height in enumerate(heights):
            props = ("WX", "YZ")[column % 2] * (n + spare)
            pile = props[:height] + "A" * (column > 0) + "B" * (column < n)
            piles.append((pile + props[len(pile) :][: -len(pile) % spare])[::-1])
        build(piles, "ABWXYZ")
    if spare == 1:
        first.grid = [[symbol, "."] for symbol in upright.rjust(first.rows, ".")]
        clear(first)
    first.add_piece(("cd" * spare)[:spare], 1)
    clear(first)
