"""A window of three in four separate loops, and gravity that lifts each gap to the top."""

import random


class BlockManager:
    def __init__(self, rows, cols, symbols="abcdef", seed=None):
        self.rows = rows
        self.cols = cols
        self.symbols = symbols
        self.rng = random.Random(seed)
        self.grid = [["." for c in range(cols)] for r in range(rows)]

    def random_piece(self):
        piece = ""
        for _ in range(3):
            piece += self.symbols[self.rng.randrange(len(self.symbols))]
        return piece

    def __str__(self):
        lines = []
        for r in range(self.rows):
            line = ""
            for c in range(self.cols):
                line += self.grid[r][c]
            lines.append(line)
        return "\n".join(lines)

    def add_piece(self, piece, column):
        if column < 0 or column >= self.cols:
            raise ValueError("no such column")
        for r in range(self.rows - 1, 1, -1):
            if self.grid[r][column] == ".":
                self.grid[r][column] = piece[2]
                self.grid[r - 1][column] = piece[1]
                self.grid[r - 2][column] = piece[0]
                return
        raise ValueError("the column is full")

    def find_matches(self):
        g = self.grid
        found = set()
        for r in range(self.rows):
            for c in range(self.cols - 2):
                if g[r][c] != "." and g[r][c] == g[r][c + 1] == g[r][c + 2]:
                    found.update([(r, c), (r, c + 1), (r, c + 2)])
        for c in range(self.cols):
            for r in range(self.rows - 2):
                if g[r][c] != "." and g[r][c] == g[r + 1][c] == g[r + 2][c]:
                    found.update([(r, c), (r + 1, c), (r + 2, c)])
        for r in range(self.rows - 2):
            for c in range(self.cols - 2):
                if g[r][c] != "." and g[r][c] == g[r + 1][c + 1] == g[r + 2][c + 2]:
                    found.update([(r, c), (r + 1, c + 1), (r + 2, c + 2)])
        for r in range(2, self.rows):
            for c in range(self.cols - 2):
                if g[r][c] != "." and g[r][c] == g[r - 1][c + 1] == g[r - 2][c + 2]:
                    found.update([(r, c), (r - 1, c + 1), (r - 2, c + 2)])
        return found

    def remove_and_drop(self, cells):
        for r, c in sorted(cells):
            while r > 0:
                self.grid[r][c] = self.grid[r - 1][c]
                r -= 1
            self.grid[0][c] = "."

    def cascade(self):
        counts = []
        while True:
            cells = self.find_matches()
            if len(cells) == 0:
                break
            self.remove_and_drop(cells)
            counts.append(len(cells))
        return counts


def main():
    first, second = BlockManager(7, 5, "abc"), BlockManager(8, 4, "wxyz")
    print(first, second, sep="\n\n")
    for move in "bca0 cba1 cba2 wxy0 xyw1 yzx2 zzz3 wyy3 yww3 abc4".split():
        manager = first if move[0] in "abc" else second
        manager.add_piece(move[:3], int(move[3]))
        print("Added:", manager, sep="\n")
        print("Removed:", manager.cascade(), manager, sep="\n")
