"""The boards that the checks set up, and the engine's view of them."""

import functools
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from concentration_columns._engine import BlockManager, Line, Rules
from concentration_columns.authoring.panels import board_panel
from concentration_columns.student_code.feedback import Cell, Panel
from concentration_columns.student_code.seeding import Random

CLASSIC = Rules()
# Rows, columns and symbols. Python makes a new object for each ♥, so `is` fails on those.
_SHAPES = [(6, 6, "ab"), (13, 6, "abc"), (3, 11, "ab"), (11, 3, "ab"), (5, 12, "abc")]
_SHAPES += [(5, 5, "♥♦"), (4, 7, "0*"), (7, 4, "aA"), (4, 4, "_1"), (3, 8, "abc")]


def engine_board(rules: Rules, rows: Sequence[str], piece: str = "") -> BlockManager:
    """The engine's manager for these rows, which also knows the piece's symbols."""
    symbols = _symbols("".join(rows) + piece) or "a"
    return BlockManager.from_text("\n".join(rows), symbols, seed=0, rules=rules)


def rows_in(engine: BlockManager) -> list[str]:
    return str(engine).split("\n")


@functools.lru_cache(maxsize=4096)
def _symbols(text: str) -> str:
    return "".join(sorted(set(text) - {"."}))


@dataclass(frozen=True)
class Position:
    """A board with no floating block, and the arguments of the method to be tried on it."""

    rows: tuple[str, ...]
    cells: frozenset[Cell] = frozenset()
    piece: str = ""
    column: int = 0
    rules: Rules = field(kw_only=True)

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @functools.cached_property
    def symbols(self) -> str:
        used = _symbols("".join(self.rows) + self.piece)
        return "abcdef" if set(used) <= set("abcdef") else used

    def engine(self) -> BlockManager:
        return engine_board(self.rules, self.rows, self.piece)

    def arguments(self, method: str) -> tuple[object, ...]:
        by_method = {"add_piece": (self.piece, self.column), "remove_and_drop": (self.cells,)}
        return by_method.get(method, ())

    def written_in(self, symbols: str) -> "Position":
        table = str.maketrans(dict(zip(self.symbols, symbols, strict=False)))
        rows = tuple(row.translate(table) for row in self.rows)
        return replace(self, rows=rows, piece=self.piece.translate(table))

    def in_plain_letters(self) -> "Position | None":
        """None if it is in them already, or has too many symbols."""
        is_possible = self.symbols != "abcdef" and len(self.symbols) <= 6
        return self.written_in("abcdef") if is_possible else None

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
        if plain := self.in_plain_letters():
            yield plain
        for row in range(height) if height > 1 else ():
            cells = frozenset((r - (r > row), c) for r, c in self.cells if r != row)
            yield replace(self, rows=self.rows[:row] + self.rows[row + 1 :], cells=cells)
        for col in range(width) if width > 1 else ():
            if not (self.piece and col == self.column):
                rows = tuple(row[:col] + row[col + 1 :] for row in self.rows)
                cells = frozenset((r, c - (c > col)) for r, c in self.cells if c != col)
                yield replace(
                    self, rows=rows, cells=cells, column=self.column - (col < self.column)
                )
        for cell in sorted(self.cells):
            yield replace(self, cells=self.cells - {cell})
        for col in range(width):
            top = next((row for row in range(height) if self.rows[row][col] != "."), None)
            if top is not None and (top, col) not in self.cells:
                cleared = f"{self.rows[top][:col]}.{self.rows[top][col + 1 :]}"
                yield replace(self, rows=(*self.rows[:top], cleared, *self.rows[top + 1 :]))


def position(rules: Rules, text: str) -> Position:
    """From rows written with spaces between them."""
    return Position(tuple(text.split()), rules=rules)


def positions(rules: Rules, *texts: str) -> list[Position]:
    return [position(rules, text) for text in texts]


def with_piles(rules: Rules, piles: Iterable[str], height: int) -> Position:
    """From each column's blocks, written top to bottom."""
    columns = (pile.rjust(height, ".") for pile in piles)
    return Position(tuple(map("".join, zip(*columns, strict=True))), rules=rules)


def run_from(start: Cell, direction: str, length: int) -> list[Cell]:
    """The direction need not be one that counts."""
    down, across = CLASSIC.steps[direction]
    return [(start[0] + down * step, start[1] + across * step) for step in range(length)]


def on_board(size: tuple[int, int], cells: Iterable[Cell]) -> bool:
    return all(0 <= row < size[0] and 0 <= col < size[1] for row, col in cells)


def _random_position(
    rules: Rules, rng: random.Random, height: int, width: int, symbols: str
) -> Position:
    """Of about this size, but with room for a piece, and with lines neither rare nor everywhere."""
    longer = rules.line_length - CLASSIC.line_length
    if longer > 0:
        most = rules.line_length + 3
        height, width = (max(side, min(side + longer, most)) for side in (height, width))
    elif longer < 0:
        symbols = "".join(dict.fromkeys(symbols + "ef"))
    height = max(height, rules.piece_length)
    depths = (max(rng.randint(0, height), rng.randint(0, height)) for _ in range(width))
    piles = [rng.choices(symbols, k=depth) for depth in depths]
    # Chance alone rarely makes a long line, so runs of about that length are painted in.
    for _ in range(height * width // rules.line_length if longer > 0 else 0):
        start, symbol = (rng.randrange(height), rng.randrange(width)), rng.choice(symbols)
        direction = rng.choice([*CLASSIC.steps, *rules.steps])
        run = run_from(start, direction, rules.line_length + rng.choice((-1, 0, 0, 1)))
        for row, col in run if on_board((height, width), run) else ():
            piles[col][:0] = rng.choices(symbols, k=max(height - row - len(piles[col]), 0))
            piles[col][row - height] = symbol
    return with_piles(rules, map("".join, piles), height)


def random_positions(
    rules: Rules, rng: random.Random, count: int, symbols: str = "abc"
) -> Iterator[Position]:
    """Small boards of many shapes, which the grading seed chooses."""
    for _ in range(count):
        yield _random_position(rules, rng, rng.randint(3, 6), rng.randint(2, 6), symbols)


def best_positions(rules: Rules, worth: Callable[[BlockManager], Any]) -> list[Position]:
    """For each shape, the candidate that the engine finds worth most. No seed changes them."""
    return [max(boards, key=lambda board: worth(board.engine())) for boards in _candidates(rules)]


@functools.cache
def _candidates(rules: Rules) -> list[list[Position]]:
    rng = Random(0)
    return [[_random_position(rules, rng, *shape) for _ in range(16)] for shape in _SHAPES]


@functools.cache
def busy_positions(rules: Rules) -> list[Position]:
    """Boards with many lines, of which each would be missed if it were not found."""
    return best_positions(rules, lambda engine: len(essential_lines(engine)))


def essential_lines(engine: BlockManager) -> list[Line]:
    """The lines that have a block in no other line."""
    lines = engine.find_lines()
    times = Counter(cell for line in lines for cell in line.cells)
    return [line for line in lines if any(times[cell] == 1 for cell in line.cells)]
