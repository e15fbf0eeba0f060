"""The class that students test. It knows no rule: it passes each call on, and shows the answer.

So it is the same class for every right and wrong manager, and only its answers differ.
"""

import operator
from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any

from concentration_columns.labs.columns_tests.right import Right
from concentration_columns.support.words import brief

__tracebackhide__ = True  # pytest then shows only the student's own lines.
_FORMS: dict[str, Any] = {each.__name__: each for each in (set, list, tuple)}
_REFUSALS = {each.__name__: each for each in (ValueError, IndexError)}

ask: Callable[[list[Any]], dict[str, Any]] = Right().answer
"""The checks replace this while they run a student's tests."""


class NotInTheHandout(Exception):
    """The handout does not say what this call does, so no test can expect anything of it."""


class BlockManager:
    """The board of a Columns game. `grid` is a list of rows, and each row is a list of cells."""

    def __init__(self, rows: int, cols: int, symbols: str = "abcdef", seed: object = None) -> None:
        seed = None if seed is None else repr(seed)
        answer = _answer("new", _whole(rows), _whole(cols), _text(symbols), seed)
        self._number = answer["value"]
        self.grid = [list(row) for row in answer["rows"]]
        self._sizes = (rows, cols), (len(self.grid), len(self.grid[0]))

    def random_piece(self) -> Any:
        """Returns three of this manager's symbols, chosen at random."""
        answer = _answer("random_piece", self._number)
        return _FORMS.get(answer["form"], str)(answer["value"])

    def __str__(self) -> str:
        return str(self._on_the_board("text")["value"])

    def __repr__(self) -> str:
        return "<a BlockManager>"

    def add_piece(self, piece: str, column: int) -> Any:
        """Lands the piece, written top to bottom, in the column."""
        return self._on_the_board("add_piece", _text(piece), _whole(column))["value"]

    def find_matches(self) -> Any:
        """Returns the (row, col) of every block that is in a line of three or more."""
        answer = self._on_the_board("find_matches")
        return _FORMS[answer["form"]](map(tuple, answer["value"]))

    def remove_and_drop(self, cells: Iterable[tuple[int, int]]) -> Any:
        """Empties these cells, and then lets the blocks fall."""
        try:
            pairs = [[_whole(row), _whole(col)] for row, col in cells]
        except (TypeError, ValueError):
            raise NotInTheHandout(
                f"Give a set of (row, col) cells, such as {{(2, 0)}}, not {brief(cells)}."
            ) from None
        return self._on_the_board("remove_and_drop", pairs)["value"]

    def cascade(self) -> Any:
        """Removes lines until none is left. Returns the number of blocks of each round."""
        return self._on_the_board("cascade")["value"]

    def _on_the_board(self, method: str, *args: object) -> dict[str, Any]:
        rows = self._rows()
        answer = _answer(method, rows, *args)
        if answer["rows"] != rows and answer["in_place"]:
            for row, cells in zip(self.grid, answer["rows"], strict=True):
                row[:] = cells
        elif answer["rows"] != rows:
            self.grid = [list(row) for row in answer["rows"]]
        if refusal := answer["refusal"]:
            raise _REFUSALS[refusal[0]](refusal[1])
        return answer

    def _rows(self) -> list[str]:
        grid: Any = self.grid
        if not (isinstance(grid, list) and all(isinstance(row, list) for row in grid)):
            raise NotInTheHandout('grid must be a list of lists. list("ab.") makes one row.')
        if len(set(map(id, grid))) < len(grid):
            raise NotInTheHandout("Two rows of grid are the same list. Make a new list for each.")
        if (len(grid), *set(map(len, grid))) not in self._sizes:
            rows, cols = self._sizes[0]
            raise NotInTheHandout(
                f"This manager was made as BlockManager({rows}, {cols}), so its grid must have "
                f"that many rows and columns. It is {brief(grid)}."
            )
        for cell in chain.from_iterable(grid):
            if not (isinstance(cell, str) and len(cell) == 1) or cell.isspace():
                raise NotInTheHandout(f'A cell holds one symbol, or ".", not {brief(cell)}.')
        return list(map("".join, grid))


def _answer(*call: object) -> dict[str, Any]:
    answer = ask(list(call))
    if "misuse" in answer:
        raise NotInTheHandout(answer["misuse"])
    return answer


def _whole(number: Any) -> int:
    try:
        return operator.index(number)
    except TypeError:
        raise NotInTheHandout(f"A whole number is needed here, not {brief(number)}.") from None


def _text(symbols: Any) -> str:
    try:
        return "".join(symbols)
    except TypeError:
        raise NotInTheHandout(f'Give symbols such as "abc" here, not {brief(symbols)}.') from None
