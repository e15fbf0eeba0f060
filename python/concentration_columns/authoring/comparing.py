"""Says how an answer differs from the right one, and draws both."""

from collections.abc import Sequence
from typing import Any

from concentration_columns.authoring.panels import board_panel, compare_boards, compare_text
from concentration_columns.authoring.values import (
    NotPlainError,
    as_key,
    is_board,
    literal,
    parsed,
    same,
)
from concentration_columns.student_code.feedback import Cell, Failure, Panel, wrong
from concentration_columns.support.words import listed, shortened

GIVES_NONE = "gives None"
_LONGEST_IN_A_SENTENCE = 60


def assert_equal(
    actual: object, expected: object, what: str = "Your answer", board: object = None
) -> None:
    """Fails a test unless the student's value is the expected one.

    Two boards, each a list of lists, are drawn side by side with their differences marked. So are
    two texts of several lines. `what` starts the message. `board` is the position that was given,
    which is drawn too.
    """
    right, given = parsed(literal(expected)), parsed(literal(board))
    try:
        theirs = parsed(literal(actual))
    except NotPlainError as error:
        raise not_plain(what, right, str(error)) from None
    if not same(right, theirs):
        raise difference(what, right, theirs, {"the board": given} if is_board(given) else {})


def not_plain(what: str, expected: object, actual: str) -> Failure:
    return wrong(f"{what} should be {_short(expected)}, but yours is {actual}.")


def difference(what: str, expected: Any, actual: Any, boards: dict[str, Any]) -> Failure:
    """`boards` are those of the position, by their titles."""
    given = [drawn(title, board) for title, board in boards.items()]
    if is_board(expected) and (rows := _rows_in(actual)):
        for show in (str, repr):
            panels = compare_boards(_texts(expected, show), _texts(rows, show))
            if panels[0].marked or panels[1].marked:
                message = f"{what} is not right. The marked cells differ."
                return wrong(message, None, [*given, *panels])
    for board in boards.values() if len(boards) == 1 else ():
        if on_it := _cells_on(board, expected, actual):
            return _other_cells(what, board, *on_it)
    if isinstance(expected, str) and isinstance(actual, str) and "\n" in expected + actual:
        panels = compare_text(expected, actual)
        return wrong(f"{what} is not the expected text.", None, [*given, *panels])
    mistake = GIVES_NONE if actual is None and expected is not None else None
    right, theirs = literal(expected), literal(actual)
    if max(len(right), len(theirs)) <= _LONGEST_IN_A_SENTENCE:
        return wrong(f"{what} should be {right}, but yours is {theirs}.", mistake, given)
    details = f"expected: {shortened(right, 400)}\nyours:    {shortened(theirs, 400)}"
    message = f"{what} is not right.{_first_difference(expected, actual)}"
    return wrong(message, mistake, given, details=details)


def drawn(title: str, board: Sequence[Sequence[object]], marked: Sequence[Cell] = ()) -> Panel:
    return board_panel(title, _texts(board, str), marked)


def _texts(board: Sequence[Sequence[object]], show: Any) -> list[list[str]]:
    return [[shortened(show(cell), 12) or "''" for cell in row] for row in board]


def _rows_in(value: Any) -> Any:
    rows = value if isinstance(value, list | tuple) else ()
    return rows if all(isinstance(row, list | tuple) for row in rows) else ()


def _cells_on(board: Any, expected: Any, actual: Any) -> tuple[set[Cell], set[Cell]] | None:
    """The two as sets of (row, col), if that is what they hold and the sets differ."""
    if not all(isinstance(each, set | list | tuple) for each in (expected, actual)):
        return None
    right, theirs = ([as_key(item) for item in each] for each in (expected, actual))
    if not all(isinstance(c, tuple) and list(map(type, c)) == [int, int] for c in right + theirs):
        return None
    is_on_it = all(0 <= row < len(board) and 0 <= col < len(board[0]) for row, col in right)
    return (set(right), set(theirs)) if is_on_it and set(right) != set(theirs) else None


def _other_cells(what: str, board: Any, expected: set[Cell], actual: set[Cell]) -> Failure:
    sentences = [f"{what} has the wrong cells."]
    if missed := sorted(expected - actual):
        sentences.append(f"Yours leaves out {listed(missed)}.")
    if extra := sorted(actual - expected):
        sentences.append(f"Yours also has {listed(extra)}.")
    shown = [(r, c) for r, c in actual if 0 <= r < len(board) and 0 <= c < len(board[0])]
    panels = [drawn("expected", board, list(expected)), drawn("yours", board, shown)]
    return wrong(" ".join(sentences), None, panels)


def _first_difference(expected: Any, actual: Any) -> str:
    if isinstance(expected, list | tuple) and isinstance(actual, list | tuple):
        for at, (right, theirs) in enumerate(zip(expected, actual, strict=False)):
            if not same(right, theirs):
                return f" Item [{at}] should be {_short(right)}, but yours is {_short(theirs)}."
        return f" Its length should be {len(expected)}, but yours is {len(actual)}."
    return ""


def _short(value: object) -> str:
    return shortened(literal(value), _LONGEST_IN_A_SENTENCE)
