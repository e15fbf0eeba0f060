"""A counter of run lengths along every track, and gravity with a place to write to."""

import random


class BlockManager:
    def __init__(self, rows, cols, symbols="abcdef", seed=None):
        self.rows, self.cols, self.symbols = rows, cols, symbols
        self.rng = random.Random(seed)
        self.grid = [["."] * cols for _ in range(rows)]

    def random_piece(self):
        return self.rng.choices(self.symbols, k=3)

    def __str__(self):
        return "\n".join(map("".join, self.grid))

    def add_piece(self, piece, column):
        if column not in range(self.cols):
            raise IndexError(column)
        top = self.rows
        for row in range(self.rows):
            if self.grid[row][column] != ".":
                top = row
                break
        if top < len(piece):
            raise ValueError(column)
        for symbol in reversed(piece):
            top -= 1
            self.grid[top][column] = symbol

    def scan(self, row, col, down, across, found):
        run = []
        last = "."
        while row < self.rows and 0 <= col < self.cols:
            if self.grid[row][col] != last:
                if len(run) >= 3 and last != ".":
                    found.update(run)
                run = []
                last = self.grid[row][col]
            run.append((row, col))
            row += down
            col += across
        if len(run) >= 3 and last != ".":
            found.update(run)

    def find_matches(self):
        found = set()
        for row in range(self.rows):
            self.scan(row, 0, 0, 1, found)
            self.scan(row, 0, 1, 1, found)
            self.scan(row, self.cols - 1, 1, -1, found)
        for col in range(self.cols):
            self.scan(0, col, 1, 0, found)
            self.scan(0, col, 1, 1, found)
            self.scan(0, col, 1, -1, found)
        return found

    def remove_and_drop(self, cells):
        for col in range(self.cols):
            free = self.rows - 1
            for row in range(self.rows - 1, -1, -1):
                symbol = self.grid[row][col]
                self.grid[row][col] = "."
                if symbol != "." and (row, col) not in cells:
                    self.grid[free][col] = symbol
                    free -= 1

    def cascade(self):
        counts = []
        cells = self.find_matches()
        while len(cells) > 0:
            counts.append(len(cells))
            self.remove_and_drop(cells)
            cells = self.find_matches()
        return counts


def main():
    first, second = BlockManager(7, 5, "abc"), BlockManager(8, 4, "wxyz")
    print(first, second, sep="\n\n")
    for move in "bca0 cba1 cba2 wxy0 xyw1 yzx2 zzz3 wyy3 yww3 abc4".split():
        manager = first if move[0] in "abc" else second
        manager.add_piece(move[:3], int(move[3]))
        print("Added:", manager, sep="\n")
        print("Removed:", manager.cascade(), manager, sep="\n")
