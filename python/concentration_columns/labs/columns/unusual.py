"""Boards that break what a student may assume: that symbols are small letters, or boards small.

They are sparse or thin, so that a wasteful method needs few more lines on them than on the others.
"""

import functools
import string

from concentration_columns._engine import Rules
from concentration_columns.labs.columns.layouts import along, holding, lines_on
from concentration_columns.labs.columns.positions import Position
from concentration_columns.student_code.feedback import Cell

SYMBOLS = f"{string.ascii_uppercase}{string.digits}{string.punctuation}".replace(".", "")
SYMBOLS += f"{string.ascii_lowercase}é♥🍎"
"""All that a keyboard has, since code may keep any of them for a marker of its own."""
_GROUPS = [SYMBOLS[start::12] for start in range(12)]
SIDE = 12
"""The least on which (1, 11) and (11, 1) are both cells. Run together, their digits are alike."""
_LONG = 40


@functools.cache
def symbols_in_rows(rules: Rules) -> list[Position]:
    """Each symbol lies on itself, in a board of two rows."""
    return [Position((group, group), rules=rules) for group in _GROUPS]


@functools.cache
def symbols_in_lines(rules: Rules, way: str) -> list[Position]:
    """Each symbol makes a line in this direction, and also appears outside one."""

    def tracks(group: str) -> list[str]:
        return [symbol * rules.line_length + group[at - 3] for at, symbol in enumerate(group)]

    return [along(rules, way, *tracks(group)) for group in _GROUPS]


@functools.cache
def large_boards(rules: Rules) -> list[Position]:
    """Cells that a careless key takes for one are both in lines, and then only one of them is.

    The last two have a line at the far end of a long board.
    """
    size, last, boards = (SIDE, SIDE), SIDE - 1, []
    # Vertical lines come first, as they need the fewest blocks under them.
    for way in reversed(list(rules.steps)[:2]):
        lines = lines_on(size, way, rules.line_length)
        low, high, right = (
            _nearest(lines, cell) for cell in [(last, 1), (1, last), (last - 1, last)]
        )
        boards.append(holding(rules, size, [*low, *high, *right]))
        boards.append(holding(rules, size, {(1, last): "f", **dict.fromkeys(low, "a")}))
    for size in [(_LONG, rules.line_length), (rules.line_length, _LONG)]:
        lines = lines_on(size, next(iter(rules.steps)), rules.line_length)
        boards.append(holding(rules, size, _nearest(lines, (size[0] - 1, size[1] - 1))))
    return boards


def _nearest(lines: list[list[Cell]], cell: Cell) -> list[Cell]:
    return min(lines, key=lambda line: min(abs(r - cell[0]) + abs(c - cell[1]) for r, c in line))


def thin_boards(rules: Rules) -> list[Position]:
    """A tall board and a wide one, with many blocks."""
    tall = ["..."] * 7 + ["..f"] * 12 + [f".{symbol}e" for symbol in "abcdefabcde"]
    wide = ["." * 30] * rules.piece_length + ["abcde" * 6, "fedcba" * 5]
    return [Position(tuple(rows), rules=rules) for rows in (tall, wide)]
