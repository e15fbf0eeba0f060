"""Looks in eight directions from every block, and lets blocks sink one row in each pass."""

import random


class BlockManager:
    def __init__(self, rows, cols, symbols="abcdef", seed=None):
        self.rows, self.cols, self.symbols = rows, cols, sorted(set(symbols))
        self.rng = random.Random(seed)
        self.grid = [list("." * cols) for _ in range(rows)]

    def random_piece(self):
        first, second, third = (self.rng.choice(self.symbols) for _ in range(3))
        return first + second + third

    def __str__(self):
        return "".join("".join(row) + "\n" for row in self.grid)

    def add_piece(self, piece, column):
        if column < 0 or column > self.cols - 1:
            raise ValueError("no such column")
        free = [row[column] for row in self.grid].count(".")
        if free <= 2:
            raise ValueError("no room")
        for i in range(3):
            self.grid[free - 1 - i][column] = piece[2 - i]

    def find_matches(self):
        found = []
        for row in range(self.rows):
            for col in range(self.cols):
                if self.grid[row][col] == ".":
                    continue
                for dr in (-1, 0, 1):
                    for dc in (-1, 0, 1):
                        if dr == 0 and dc == 0:
                            continue
                        line = []
                        for step in range(3):
                            r = row + dr * step
                            c = col + dc * step
                            if r < 0 or r >= self.rows or c < 0 or c >= self.cols:
                                break
                            if self.grid[r][c] == self.grid[row][col]:
                                line.append((r, c))
                        if len(line) == 3:
                            for cell in line:
                                if cell not in found:
                                    found.append(cell)
        return found

    def remove_and_drop(self, cells):
        for row, col in cells:
            self.grid[row][col] = "."
        for col in range(self.cols):
            for _ in range(self.rows - 1):
                for row in range(self.rows - 1, 0, -1):
                    if self.grid[row][col] == ".":
                        self.grid[row][col] = self.grid[row - 1][col]
                        self.grid[row - 1][col] = "."

    def cascade(self):
        counts = []
        done = False
        while not done:
            cells = set(self.find_matches())
            if cells:
                counts += [len(cells)]
                self.remove_and_drop(cells)
            else:
                done = True
        return counts


def main():
    first, second = BlockManager(7, 5, "abc"), BlockManager(8, 4, "wxyz")
    print(first, second, sep="\n\n")
    for move in "bca0 cba1 cba2 wxy0 xyw1 yzx2 zzz3 wyy3 yww3 abc4".split():
        manager = first if move[0] in "abc" else second
        manager.add_piece(move[:3], int(move[3]))
        print("Added:", manager, sep="\n")
        print("Removed:", manager.cascade(), manager, sep="\n")
