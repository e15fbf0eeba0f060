"""The boards and texts that a failed check shows."""

from collections.abc import Iterable, Sequence
from itertools import islice, zip_longest

from concentration_columns.student_code.feedback import Cell, Panel
from concentration_columns.support.words import shortened

_VISIBLE = {" ": "·", "\t": "→", "\n": "↵", "\r": "␍"}
_MOST_LINES = 20
_MOST_CHARACTERS = 60


def board_panel(title: str, rows: Iterable[Iterable[str]], marked: Iterable[Cell] = ()) -> Panel:
    """Cut to a size that can be read, since a wrong board may be of any size."""
    most = _MOST_CHARACTERS
    cells = tuple(tuple(map(_visible, islice(row, most))) for row in islice(rows, most))
    return Panel(title, cells, tuple(sorted(cell for cell in marked if max(cell) < most)))


def compare_boards(
    expected: Sequence[Sequence[str]], actual: Sequence[Sequence[str]]
) -> list[Panel]:
    """Two boards, with the cells that differ marked."""
    differing = _differing(expected, actual)
    return [board_panel("expected", expected, differing), board_panel("yours", actual, differing)]


def compare_text(expected: str, actual: str) -> list[Panel]:
    """Two texts, with white space made visible and the characters that differ marked."""
    expected_lines, actual_lines = _abridged_lines(expected), _abridged_lines(actual)
    differing = tuple(_differing(expected_lines, actual_lines))
    return [
        Panel(title, board_panel(title, lines).rows, differing, is_text=True)
        for title, lines in (("expected", expected_lines), ("yours", actual_lines))
    ]


def _abridged_lines(text: str) -> list[str]:
    lines = text.splitlines(keepends=True)
    kept = [shortened(line, _MOST_CHARACTERS) for line in lines[:_MOST_LINES]]
    return [*kept, "…"] if len(lines) > _MOST_LINES else kept


def _differing(expected: Sequence[Sequence[str]], actual: Sequence[Sequence[str]]) -> list[Cell]:
    return [
        (row, col)
        for row, (left, right) in enumerate(zip_longest(expected, actual, fillvalue=""))
        for col, (one, other) in enumerate(zip_longest(left, right))
        if one != other
    ]


def _visible(cell: str) -> str:
    return _VISIBLE.get(cell, cell if cell.isprintable() else "?")
