"""A class grown a method at a time, as in a notebook, and a main() that plays random pieces."""

import random
import sys
import time


class BlockManager:
    def __init__(self, rows, cols, symbols="abcdef", seed=None):
        self.grid = [["."] * cols for _ in range(rows)]
        self.draw = random.Random(seed).choice
        self.symbols = symbols

    def find_matches(self):
        raise NotImplementedError


class BlockManager(BlockManager):
    def random_piece(self):
        return self.draw(self.symbols) + self.draw(self.symbols) + self.draw(self.symbols)

    def __str__(self):
        return "".join("".join(row) + "\n" for row in self.grid)

    def blocks(self):
        return {(r, c): s for r, row in enumerate(self.grid) for c, s in enumerate(row) if s != "."}

    def add_piece(self, piece, column):
        free = [row for row in self.grid if column >= 0 and row[column] == "."]
        top, middle, bottom = free[-3:]
        top[column], middle[column], bottom[column] = piece


def findMatches(self):
    blocks = self.blocks()
    return frozenset(
        (r + dr * k, c + dc * k)
        for (r, c), symbol in blocks.items()
        for dr, dc in ((0, 1), (1, -1), (1, 0), (1, 1))
        if blocks.get((r + dr, c + dc)) == symbol == blocks.get((r - dr, c - dc))
        for k in (-1, 0, 1)
    )


def remove_and_drop(self, cells):
    for row, col in sorted(cells):
        for above in range(row, 0, -1):
            self.grid[above][col] = self.grid[above - 1][col]
        self.grid[0][col] = "."


def cascade(self):
    counts = []
    while self.findMatches():
        counts.append(len(self.findMatches()))
        self.remove_and_drop(self.findMatches())
    return counts


for method in (findMatches, remove_and_drop, cascade):
    setattr(BlockManager, method.__name__, method)

random.seed(3)


def play(manager, turns):
    print(manager)
    for turn in range(turns):
        roomy = [col for col, cell in enumerate(manager.grid[2]) if cell == "."]
        manager.add_piece(manager.random_piece(), random.choice(roomy))
        print(f"\033[1mTurn {turn}\033[0m\n{manager}")
        while True:
            cells = manager.findMatches()
            print(f"\033[31m{len(cells)}\033[0m in lines")
            if not cells:
                break
            manager.remove_and_drop(cells)
            print(manager)
            time.sleep(1)


def main():
    sys.stdout.reconfigure(encoding="utf-8")
    first, second = BlockManager(9, 5, "RGB", 4), BlockManager(10, 6, "@#$%", 5)
    play(first, 12)
    play(second, 8)
    play(first, 2)
    sys.exit(0)
