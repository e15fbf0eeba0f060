"""Finds the board among a running function's values, and tells which cell an index means."""

from collections.abc import Iterator, Mapping
from typing import Any

from concentration_columns._engine import Tile
from concentration_columns.student_code.recording.run import Board, Content
from concentration_columns.student_code.recording.values import attributes_of, is_collection, shown

_USUAL_NAMES = ("grid", "game_board", "gameBoard", "board")


class BoardWatch:
    """The board is followed by its name, since code may put a new list there."""

    def __init__(self, parameters: Mapping[str, Any]) -> None:
        self._parameters = dict(parameters)
        self._roams = not parameters
        self.has_moved = False
        """The latest look was at another board than the one before."""
        self._other: dict[str, Any] | None = None
        self.board: list[Any] | None = None
        self.is_flat = False
        self.contents: Board = []
        self._name = ""
        self._rank = (False, False)
        # By id. Each list is kept, so that no id is reused.
        self._rows: dict[int, tuple[Any, int]] = {}
        self._copied_rows: dict[int, tuple[Any, int]] = {}

    def offer(self, parameters: Mapping[str, Any]) -> None:
        """A program such as main has no board of its own, so it shows that of its latest call."""
        if self._roams and any(_has_rows(each) for _, each in _lists({}, parameters)):
            self._other = dict(parameters)

    def look(self, variables: Mapping[str, Any]) -> bool:
        """Whether it has changed. `variables` are those of the outermost function."""
        was, self.has_moved = self.board, False
        is_offered = self._other is not None
        if self._other is not None:
            self._parameters, self._other, self._rank = self._other, None, (False, False)
        lists = dict(_lists(variables, self._parameters))
        if not self.contents or self._rank < (True, False):
            ranks = {name: rank for name in lists if (rank := self._rank_of(name, lists[name]))}
            best = max(ranks, key=ranks.__getitem__, default="")
            if best and (not self.contents or ranks[best] > self._rank):
                self._name, self._rank = best, ranks[best]
        self.board = board = lists.get(self._name)
        self.has_moved = is_offered and board is not was
        before = self.contents
        rows: list[Any] = []
        if board:
            self.is_flat = not _has_rows(board)
            rows = [board] if self.is_flat else board
        self._rows = {id(row): (row, number) for number, row in enumerate(rows)}
        self.contents = [[c if type(c) is str else _content(c) for c in row] for row in rows]
        return self.contents != before

    def _rank_of(self, name: str, value: list[Any]) -> tuple[bool, bool] | None:
        """None if it does not look like a board."""
        is_usual, has_rows = name.rpartition(".")[2] in _USUAL_NAMES, _has_rows(value)
        is_given = name.partition(".")[0] in self._parameters
        is_flat = is_given and bool(value) and not any(map(is_collection, value))
        return (is_usual and is_given, has_rows) if has_rows or is_flat or is_usual else None

    def row_of(self, container: object) -> int | None:
        return self._rows.get(id(container), (None, None))[1]

    def copied_row_of(self, container: object) -> int | None:
        return self._copied_rows.get(id(container), (None, None))[1]

    def has_its_shape(self, container: Any) -> bool:
        """True of the board's list of rows, and of any other of the same size."""
        rows = self.contents
        if self.is_flat or type(container) is not list or len(container) != len(rows) or not rows:
            return False
        return type(container[0]) in (list, str) and len(container[0]) == len(rows[0])

    def note_row(self, container: list[Any], number: int) -> None:
        """One list may be several rows, and then it counts as the one that was asked for."""
        row = container[number]
        is_own = container is self.board or id(row) in self._rows
        if is_own or type(row) is list:
            (self._rows if is_own else self._copied_rows)[id(row)] = row, number

    def tiles(self) -> Iterator[tuple[int, tuple[int, int]]]:
        """The id of each Tile, and its cell."""
        rows = [self.board] if self.is_flat and self.board else self.board or []
        for number, row in enumerate(rows):
            yield from ((id(c), (number, col)) for col, c in enumerate(row) if type(c) is Tile)


def _lists(
    variables: Mapping[str, Any], parameters: Mapping[str, Any]
) -> Iterator[tuple[str, list[Any]]]:
    for name, value in {**variables, **parameters}.items():
        if type(value) is list:
            yield name, value
        elif name in parameters:
            for attribute, held in attributes_of(value).items():
                if type(held) is list:
                    yield f"{name}.{attribute}", held


def _has_rows(value: list[Any]) -> bool:
    """Strings of one length are rows too, unless they are all words."""
    if value and all(type(row) is str for row in value):
        text = "".join(value)
        return len(value[0]) > 1 and len({*map(len, value)}) == 1 and not text.isalpha()
    return bool(value) and all(type(row) is list for row in value)


def _content(cell: Any) -> Content:
    return (cell.image, cell.is_face_up()) if type(cell) is Tile else shown(cell, 1)
