"""The boards that the checks set up, and the engine's view of them."""

import functools
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from concentration_columns._engine import BlockManager, Line
from concentration_columns.labs.panels import board_panel
from concentration_columns.student_code.feedback import Cell, Panel
from concentration_columns.student_code.seeding import Random

STEPS = {"horizontal": (0, 1), "vertical": (1, 0), "diagonal ↘": (1, 1), "diagonal ↗": (-1, 1)}
# Rows, columns and symbols. Python makes a new object for each ♥, so `is` fails on those.
_SHAPES = [(6, 6, "ab"), (13, 6, "abc"), (3, 11, "ab"), (11, 3, "ab"), (5, 12, "abc")]
_SHAPES += [(5, 5, "♥♦"), (4, 7, "0*"), (7, 4, "aA"), (4, 4, "_1"), (3, 8, "abc")]


def engine_board(rows: Sequence[str], piece: str = "") -> BlockManager:
    """The engine's manager for these rows, which also knows the piece's symbols."""
    return BlockManager.from_text("\n".join(rows), _symbols("".join(rows) + piece) or "a")


def rows_in(engine: BlockManager) -> list[str]:
    return str(engine).split("\n")


def _symbols(text: str) -> str:
    return "".join(sorted(set(text) - {"."}))


@dataclass(frozen=True)
class Position:
    """A board with no floating block, and the arguments of the method to be tried on it."""

    rows: tuple[str, ...]
    cells: frozenset[Cell] = frozenset()
    piece: str = ""
    column: int = 0

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def symbols(self) -> str:
        used = _symbols("".join(self.rows) + self.piece)
        return "abcdef" if set(used) <= set("abcdef") else used

    def engine(self) -> BlockManager:
        return engine_board(self.rows, self.piece)

    def arguments(self, method: str) -> tuple[object, ...]:
        by_method = {"add_piece": (self.piece, self.column), "remove_and_drop": (self.cells,)}
        return by_method.get(method, ())

    def written_in(self, symbols: str) -> "Position":
        table = str.maketrans(dict(zip(self.symbols, symbols, strict=False)))
        return replace(self, rows=tuple(row.translate(table) for row in self.rows))

    def panel(self, title: str = "before") -> Panel:
        return board_panel(title, self.rows, self.cells)

    def code(self, class_name: str, *last_lines: str) -> str:
        """Python that sets this board up on a manager of the student's."""
        symbols = "" if self.symbols == "abcdef" else f", {self.symbols!r}"
        return "\n".join(
            [
                f"manager = {class_name}({self.size[0]}, {self.size[1]}{symbols})",
                f"manager.grid = [list(row) for row in {list(self.rows)!r}]",
                *last_lines,
            ]
        )

    def smaller(self) -> Iterator["Position"]:
        """This in plain letters, or with a row, a column, a chosen cell or a top block fewer."""
        height, width = self.size
        if self.symbols != "abcdef" and not self.piece:
            yield self.written_in("abcdef")
        for row in range(height) if height > 1 else ():
            cells = frozenset((r - (r > row), c) for r, c in self.cells if r != row)
            yield replace(self, rows=self.rows[:row] + self.rows[row + 1 :], cells=cells)
        for col in range(width) if width > 1 else ():
            if not (self.piece and col == self.column):
                rows = tuple(row[:col] + row[col + 1 :] for row in self.rows)
                cells = frozenset((r, c - (c > col)) for r, c in self.cells if c != col)
                yield Position(rows, cells, self.piece, self.column - (col < self.column))
        for cell in sorted(self.cells):
            yield replace(self, cells=self.cells - {cell})
        for col in range(width):
            top = next((row for row in range(height) if self.rows[row][col] != "."), None)
            if top is not None and (top, col) not in self.cells:
                cleared = f"{self.rows[top][:col]}.{self.rows[top][col + 1 :]}"
                yield replace(self, rows=(*self.rows[:top], cleared, *self.rows[top + 1 :]))


def position(text: str) -> Position:
    """From rows written with spaces between them."""
    return Position(tuple(text.split()))


def holding(size: tuple[int, int], cells: Iterable[Cell]) -> Position:
    """A board with "a" in these cells, held up by blocks that never have a like neighbour."""
    height, width = size
    chosen = set(cells)
    tops = [min((r for r, c in chosen if c == col), default=height) for col in range(width)]

    def symbol(row: int, col: int) -> str:
        if (row, col) in chosen:
            return "a"
        return "bcde"[row % 2 * 2 + col % 2] if row > tops[col] else "."

    return Position(tuple("".join(symbol(r, c) for c in range(width)) for r in range(height)))


def runs(size: tuple[int, int], direction: str, length: int = 3) -> Iterator[list[Cell]]:
    """A run of cells from every start, so some of them leave the board."""
    down, across = STEPS[direction]
    for row in reversed(range(size[0])):
        for col in range(size[1]):
            yield [(row + down * step, col + across * step) for step in range(length)]


def on_board(size: tuple[int, int], cells: Iterable[Cell]) -> bool:
    return all(0 <= row < size[0] and 0 <= col < size[1] for row, col in cells)


def random_position(rng: random.Random, height: int, width: int, symbols: str) -> Position:
    piles = (max(rng.randint(0, height), rng.randint(0, height)) for _ in range(width))
    columns = ["".join(rng.choices(symbols, k=pile)).rjust(height, ".") for pile in piles]
    return Position(tuple(map("".join, zip(*columns, strict=True))))


def random_positions(rng: random.Random, count: int, symbols: str = "abc") -> Iterator[Position]:
    """Small boards of many shapes, which the grading seed chooses."""
    for _ in range(count):
        yield random_position(rng, rng.randint(3, 6), rng.randint(2, 6), symbols)


def best_positions(worth: Callable[[BlockManager], Any]) -> list[Position]:
    """For each shape, the candidate that the engine finds worth most. No seed changes them."""
    return [max(boards, key=lambda board: worth(board.engine())) for boards in _candidates()]


@functools.cache
def _candidates() -> list[list[Position]]:
    rng = Random(0)
    return [[random_position(rng, *shape) for _ in range(16)] for shape in _SHAPES]


@functools.cache
def busy_positions() -> list[Position]:
    """Boards with many lines, of which each would be missed if it were not found."""
    return best_positions(lambda engine: len(telling_lines(engine)))


def telling_lines(engine: BlockManager) -> list[Line]:
    """The lines that have a block in no other line."""
    lines = engine.find_lines()
    times = Counter(cell for line in lines for cell in line.cells)
    return [line for line in lines if any(times[cell] == 1 for cell in line.cells)]
