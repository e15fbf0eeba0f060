"""NumPy arrays, integers and generators throughout."""

import numpy as np


class BlockManager:
    def __init__(self, rows, cols, symbols="abcdef", seed=None):
        self.grid = np.full((rows, cols), ".")
        self.symbols = np.array(list(symbols))
        self.rng = np.random.default_rng(seed)

    def random_piece(self):
        return list(self.rng.choice(self.symbols, 3))

    def __str__(self):
        return "\n".join("".join(row) for row in self.grid)

    def add_piece(self, piece, column):
        grid = np.array(self.grid)
        free = np.sum(grid[:, column] == ".")
        if column < 0 or free < 3:
            raise ValueError("cannot add there")
        grid[free - 3 : free, column] = list(piece)
        self.grid = grid

    def find_matches(self):
        rows, cols = np.shape(self.grid)
        grid = np.full((rows + 4, cols + 4), ".")
        grid[2:-2, 2:-2] = self.grid
        hit = np.zeros((rows, cols), dtype=bool)
        for dr, dc in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            a, b, c, d, e = (grid[2 + k * dr :, 2 + k * dc :][:rows, :cols] for k in range(-2, 3))
            hit |= (a == c) & (b == c) | (b == c) & (d == c) | (d == c) & (e == c)
        return np.argwhere(hit & (c != "."))

    def remove_and_drop(self, cells):
        grid = np.array(self.grid)
        for row, col in cells:
            grid[row, col] = "."
        self.grid = np.take_along_axis(grid, np.argsort(grid != ".", axis=0, kind="stable"), 0)

    def cascade(self):
        counts = []
        while len(cells := self.find_matches()):
            counts.append(np.int64(len(cells)))
            self.remove_and_drop(cells)
        return counts


def main():
    managers = [BlockManager(7, 5, "abc"), BlockManager(8, 4, "wxyz")]
    pieces = "bca cba cba wxy xyw yzx wyy yww abc".split()
    for manager in managers:
        print(manager, end="\n\n")
    for piece, column in zip(pieces, np.array([0, 1, 2, 0, 1, 2, 3, 3, 4])):
        manager = managers[piece[0] > "c"]
        manager.add_piece(piece, column)
        print("added:", manager)
        while len(cells := manager.find_matches()):
            manager.remove_and_drop(cells)
            print(f"{len(cells)} removed:", manager)
