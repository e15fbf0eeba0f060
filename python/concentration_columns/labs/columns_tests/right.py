"""The right managers. The engine does their work, and they differ wherever the handout allows."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from concentration_columns._engine import BlockManager

Cells = list[tuple[int, int]]
_MOST_ROWS = 40


class Style(NamedTuple):
    piece: str
    cells: str
    """The names of the types that random_piece and find_matches return."""
    last_line_end: str
    full_column: str
    no_such_column: str
    """The names of the errors."""
    in_place: bool
    """Whether a change goes into the lists that grid already has."""
    returned: object
    """By the methods that need return nothing."""


STYLES = (
    Style("str", "set", "", "ValueError", "IndexError", True, None),
    Style("list", "list", "\n", "IndexError", "ValueError", False, True),
    Style("tuple", "tuple", "", "ValueError", "ValueError", False, None),
)


class Refused(Exception):
    """add_piece raises an error. The arguments are the name of its class, and its message."""


@dataclass
class Board:
    """What a call works on."""

    engine: BlockManager

    @classmethod
    def of(cls, rows: Sequence[Sequence[str]], more_symbols: str = "") -> "Board":
        text = "\n".join(map("".join, rows))
        symbols = "".join(sorted({*text, *more_symbols} - {".", "\n"}))
        return cls(BlockManager.from_text(text, symbols or "a", seed=0))

    @property
    def rows(self) -> list[str]:
        return str(self.engine).split("\n")

    def become(self, rows: Sequence[Sequence[str]]) -> None:
        self.engine = Board.of(rows).engine


class Right:
    """Answers for all the managers of one run of a student's tests."""

    def __init__(self, style: Style = STYLES[0], luck: str = "") -> None:
        """`luck` decides the pieces of each seed. Without it, pieces with no seed never repeat."""
        self.style = style
        self._luck = luck
        self._fresh = Random(luck or None)
        self.supplies: list[tuple[str, Random]] = []
        """Each manager's symbols and random numbers."""

    def answer(self, call: list[Any]) -> dict[str, Any]:
        """To a call from manager.py, as plain data."""
        method, *args = call
        try:
            if method == "new":
                return {"value": len(self.supplies), "rows": self.new(*args)}
            if method == "random_piece":
                return {"value": self.random_piece(*args), "form": self.style.piece}
            return self._on_a_board(method, *args)
        except (ValueError, IndexError, OverflowError) as error:
            return {"misuse": f"The handout does not allow this: {error}."}

    def _on_a_board(self, method: str, rows: list[str], *args: Any) -> dict[str, Any]:
        board = Board.of(rows, args[0] if method == "add_piece" else "")
        value: Any = None
        refusal, form = None, self.style.cells
        try:
            value = getattr(self, method)(board, *args)
        except Refused as error:
            refusal = error.args
        if method == "find_matches":
            form = "list" if len(set(value)) < len(value) else form
            value = sorted(value, reverse=form == "list")
            value = value[1:] + value[:1] if form == "tuple" else value
        answer = {"value": value, "form": form, "refusal": refusal, "rows": board.rows}
        return answer | {"in_place": self.style.in_place}

    def new(self, rows: int, cols: int, symbols: str, seed: str | None) -> list[str]:
        if max(rows, cols) > _MOST_ROWS:
            raise ValueError(f"a board has at most {_MOST_ROWS} rows and {_MOST_ROWS} columns")
        board = Board(BlockManager(rows, cols, symbols, seed=0))
        fresh = self._fresh.random()
        self.supplies.append((symbols, Random(fresh if seed is None else f"{self._luck} {seed}")))
        return board.rows

    def random_piece(self, number: int) -> str:
        symbols, rng = self.supplies[number]
        return "".join(BlockManager(1, 1, symbols, seed=rng.getrandbits(63)).random_piece())

    def text(self, board: Board) -> str:
        return str(board.engine) + self.style.last_line_end

    def add_piece(self, board: Board, piece: str, column: int) -> object:
        # A wrong piece is a misuse, wherever it is to go.
        BlockManager(3, 1, board.engine.symbols, seed=0).add_piece(piece, 0)
        try:
            board.engine.add_piece(piece, column)
        except (ValueError, IndexError) as error:
            style, is_outside = self.style, isinstance(error, IndexError)
            name = style.no_such_column if is_outside else style.full_column
            raise Refused(name, str(error) if style is STYLES[0] else "") from None
        return self.style.returned

    def find_matches(self, board: Board) -> Cells:
        return list(board.engine.find_matches())

    def remove_and_drop(self, board: Board, cells: Cells) -> object:
        board.engine.remove_and_drop(cells)
        return self.style.returned

    def cascade(self, board: Board) -> list[int]:
        return board.engine.cascade()
