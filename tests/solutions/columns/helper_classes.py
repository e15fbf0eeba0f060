"""Dataclasses, named tuples, a generator, and a main() that prints its whole report at the end."""

from __future__ import annotations

import random
import textwrap
from dataclasses import dataclass, field
from itertools import groupby, product
from typing import NamedTuple


class Cell(NamedTuple):
    row: int
    col: int


class NoRoom(ValueError):
    pass


@dataclass
class BlockManager:
    rows: int
    cols: int
    symbols: str = "abcdef"
    seed: int | None = None
    grid: list[list[str]] = field(init=False)

    def __post_init__(self):
        self._random = random.Random(self.seed)
        self.grid = [["." for _ in range(self.cols)] for _ in range(self.rows)]

    def random_piece(self):
        return tuple(self._random.choices(self.symbols, k=3))

    def __str__(self):
        return "\n".join(map("".join, self.grid))

    def _piles(self):
        return ["".join(column).replace(".", "") for column in zip(*self.grid)]

    def _rebuild(self, piles):
        self.grid = [list(row) for row in zip(*(pile.rjust(self.rows, ".") for pile in piles))]

    def add_piece(self, piece, column):
        piles = self._piles()
        if column not in range(self.cols) or len(piles[column]) + 3 > self.rows:
            raise NoRoom(column)
        piles[column] = "".join(piece) + piles[column]
        self._rebuild(piles)

    def find_matches(self):
        tracks = {}
        for row, col in product(range(self.rows), range(self.cols)):
            for key in (("-", row), ("|", col), ("\\", row - col), ("/", row + col)):
                tracks.setdefault(key, []).append(Cell(row, col))
        seen = set()
        for track in tracks.values():
            for symbol, group in groupby(track, lambda cell: self.grid[cell.row][cell.col]):
                run = set(group)
                if symbol != "." and len(run) >= 3:
                    yield from run - seen
                    seen |= run

    def remove_and_drop(self, cells):
        for row, col in list(cells):
            self.grid[row][col] = "."
        self._rebuild(self._piles())

    def cascade(self):
        counts = []
        while cells := list(self.find_matches()):
            self.remove_and_drop(cells)
            counts += [len(cells)]
        return counts


@dataclass
class Demonstration:
    manager: BlockManager
    log: list[str] = field(default_factory=list)

    def snapshot(self):
        self.log.append(textwrap.indent(str(self.manager), "    | ") + "\n")

    def play(self, *moves):
        self.snapshot()
        for piece, column in moves:
            self.manager.add_piece(piece, column)
            self.snapshot()
            while count := len(list(self.manager.find_matches())):
                self.manager.remove_and_drop(self.manager.find_matches())
                self.log.append(f"✨ removed={count}")
                self.snapshot()


def main():
    log = []
    first = Demonstration(BlockManager(7, 3, "♥♦♣"), log)
    second = Demonstration(BlockManager(rows=8, cols=4, symbols="wxyz"), log)
    first.play(("♦♣♥", 0), ("♣♦♥", 1), ("♣♦♥", 2), ("♥♥♥", 1))
    second.play(("wxy", 0), ("xyw", 1), ("yzx", 2), ("wyy", 3), ("yww", 3))
    first.play(("♥♦♣", 0))
    print(*log, sep="\n")
