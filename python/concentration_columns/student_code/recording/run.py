"""What a recorded call did, as plain data."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from concentration_columns.student_code.feedback import Cell
from concentration_columns.support.words import listed

Kind = Literal["def", "if", "while", "for", "return", "jump", "raise", "except", "call", "other"]
Content = str | tuple[str, bool]
"""A cell's text, or a Tile's image and whether it is face-up."""
Board = list[list[Content]]


class Function(NamedTuple):
    name: str
    file: str
    """Or the notebook's cell."""
    first_line: int
    lines: list[str]


class Statement(NamedTuple):
    """Of one that has a body, only the heading."""

    function: int
    line: int
    kind: Kind
    inside: int | None
    """The statement whose body it is in, unless that is the def."""
    uses: list[str]
    """Variables, and attributes such as self.rows."""
    sets: list[str]


class Part(NamedTuple):
    """A piece of a line, and what is known of it."""

    text: str
    remark: str
    values: dict[str, str]


@dataclass
class Moment:
    """One line that ran. A line that calls a function has another moment after the call."""

    statement: int
    call: int
    sources: list[int] = field(default_factory=list)
    """The earlier moments that made the values which it uses."""
    guard: int | None = None
    """The moment of the test or the loop that let it run."""
    is_resumed: bool = False
    calls: str = ""
    """The function for which it was left unfinished."""
    values: dict[str, str] = field(default_factory=dict)
    """The simple values that it used, by their text in the line. "" for one that had several."""
    variables: dict[str, str] = field(default_factory=dict)
    """As they were afterwards."""
    changed: list[str] = field(default_factory=list)
    """The variables that it set or changed."""
    grew: bool = False
    """It changed a collection, or an attribute."""
    outcome: bool | None = None
    """Of a test, or whether a for loop had another item."""
    decider: Part | None = None
    """The last part of a test that was worked out."""
    result: str | None = None
    """What it returned or yielded."""
    printed: str = ""
    error: str = ""
    failed: Part | None = None
    wrapped: Part | None = None
    """A negative index that was calculated, and so counted from the end of the board."""
    read: list[Cell] = field(default_factory=list)
    written: list[Cell] = field(default_factory=list)
    read_in_a_copy: list[Cell] = field(default_factory=list)
    """In another list of rows of the board's size."""
    written_in_a_copy: list[Cell] = field(default_factory=list)
    named: list[Cell] = field(default_factory=list)
    """The (row, col) pairs that were among the values of its test."""
    gained: list[Cell] = field(default_factory=list)
    """The (row, col) pairs that it put into a collection, or returned."""
    lost: list[Cell] = field(default_factory=list)
    """Those that a variable held before it, and no longer does."""
    made: list[Cell] = field(default_factory=list)
    """Where the Tiles that it made were in the end."""
    holds_a_tile_twice: bool = False
    """Afterwards, one Tile is in two places of the board, or of another list."""
    board: Board | None = None
    """Afterwards, if it changed."""


_CELLS = ("read", "written", "read_in_a_copy", "written_in_a_copy", "made")
_PAIRS = ("named", "gained", "lost")
_PARTS = ("decider", "failed", "wrapped")
_WIDEST_FLAT_BOARD = 12
_MOST_VALUES = 6


@dataclass
class Run:
    functions: list[Function]
    statements: list[Statement]
    moments: list[Moment]
    is_flat: bool = False
    """The board is one list. Until `from_data` folds it, it is recorded as one row."""
    width: int = 1
    """Of a flat board, once it is folded."""
    is_cut: bool = False
    """The call went on after the last moment."""
    has_raised: bool = False
    wanted: int = 0
    """0 unless it reached a function that was asked for. More, if that was earlier in the list."""

    def statement(self, moment: Moment) -> Statement:
        return self.statements[moment.statement]

    def function(self, moment: Moment) -> Function:
        return self.functions[self.statement(moment).function]

    def text(self, moment: Moment) -> str:
        function = self.function(moment)
        return function.lines[self.statement(moment).line - function.first_line].strip()

    def boards(self) -> Iterator[Board]:
        """After each moment."""
        board: Board = []
        for moment in self.moments:
            board = board if moment.board is None else moment.board
            yield board

    def named(self, cells: Iterable[Cell]) -> str:
        """As the student's code knows them."""
        if not self.is_flat:
            return listed(sorted(cells))
        places = sorted(row * self.width + col for row, col in cells)
        return f"position{'s' * (len(places) > 1)} {listed(places)}"

    def as_data(self) -> dict[str, Any]:
        blank = vars(Moment(-1, -1))
        moments = [{k: v for k, v in vars(m).items() if v != blank[k]} for m in self.moments]
        return {**vars(self), "moments": moments}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Run":
        run = cls(**data)
        run.functions = [Function(*each) for each in data["functions"]]
        run.statements = [Statement(*each) for each in data["statements"]]
        run.moments = [Moment(**each) for each in data["moments"]]
        lengths = (len(row) for moment in run.moments for row in moment.board or ())
        run.width = width = _width(max(lengths, default=0))
        for moment in run.moments:
            for name in (*_CELLS, *_PAIRS):
                cells = [(row, col) for row, col in getattr(moment, name)]
                if run.is_flat and name in _CELLS:
                    cells = [divmod(place, width) for _, place in cells]
                setattr(moment, name, cells)
            for name in _PARTS:
                if part := getattr(moment, name):
                    setattr(moment, name, Part(*part))
            if moment.board:
                rows = [
                    [c if isinstance(c, str) else (c[0], c[1]) for c in r] for r in moment.board
                ]
                if run.is_flat:
                    rows = [rows[0][at : at + width] for at in range(0, len(rows[0]), width)]
                moment.board = rows
        return run


def content_at(board: Sequence[Sequence[Content]], cell: Cell) -> Content | None:
    row, col = cell
    return board[row][col] if row < len(board) and col < len(board[row]) else None


def _width(length: int) -> int:
    side = math.isqrt(length)
    return max(1, side if side * side == length else min(length, _WIDEST_FLAT_BOARD))


def with_values(values: dict[str, str]) -> str:
    """Such as ", with `r = 1` and `c = 2`". Nothing, if there are none."""
    # A constant's value is no news.
    names = sorted(
        (name for name in values if values[name] and not name.isupper()),
        key=lambda name: "[" in name,
    )
    pairs = [f"`{name} = {values[name]}`" for name in names[:_MOST_VALUES]]
    return f", with {listed(pairs, _MOST_VALUES)}" if pairs else ""
