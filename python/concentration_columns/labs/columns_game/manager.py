"""A right BlockManager of Part 1, for students who would rather not build on their own."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from concentration_columns import _engine

T = TypeVar("T")


class BlockManager:
    """As the Columns lab describes it: `grid` is a list of lists, and a piece is a str.

    The engine does the work, so there is no solution to read here.
    """

    def __init__(self, rows: int, cols: int, symbols: str = "abcdef", seed: int | None = None):
        self._pieces = _engine.BlockManager(rows, cols, symbols, seed)
        self.rows, self.cols, self.symbols = rows, cols, symbols
        self.grid = [list(row) for row in self._pieces.grid]

    def __str__(self) -> str:
        return "\n".join(map("".join, self.grid))

    def __repr__(self) -> str:
        return f"<BlockManager of {self.rows} rows and {self.cols} columns>"

    def random_piece(self) -> str:
        return str(self._pieces.random_piece())

    def add_piece(self, piece: Sequence[str], column: int) -> None:
        self._in_the_engine(lambda board: board.add_piece("".join(piece), column), piece)

    def find_matches(self) -> set[tuple[int, int]]:
        return self._in_the_engine(_engine.BlockManager.find_matches)

    def remove_and_drop(self, cells: Iterable[tuple[int, int]]) -> None:
        self._in_the_engine(lambda board: board.remove_and_drop(cells))

    def cascade(self) -> list[int]:
        return self._in_the_engine(_engine.BlockManager.cascade)

    def _in_the_engine(
        self, work: Callable[[_engine.BlockManager], T], more_symbols: Iterable[str] = ()
    ) -> T:
        symbols = "".join(sorted({"a", *str(self), *more_symbols} - {".", "\n"}))
        board = _engine.BlockManager.from_text(str(self), symbols)
        result = work(board)
        for row, cells in zip(self.grid, board.grid, strict=True):
            row[:] = cells
        return result
