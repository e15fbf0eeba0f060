"""Checks of the constructor, random_piece and __str__."""

from concentration_columns._words import counted
from concentration_columns.labs.columns import probes
from concentration_columns.labs.columns.method_check import (
    SHOW_GRID,
    MethodCheck,
    expect_a_fresh_start,
    perform,
)
from concentration_columns.labs.columns.positions import Position, position, random_positions
from concentration_columns.labs.panels import compare_boards, compare_text
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure, wrong

# Of 4 symbols, one is absent from a given place in this many fair pieces once in 10**24 times.
_MANY_PIECES = 200


def empty_board(student: Examinee) -> None:
    """A new manager has an empty board."""
    _expect_empty(student, 3, 3)
    _expect_empty(student, 4, 4, "xyz", 7)


def any_size(student: Examinee) -> None:
    """The board has the rows and columns that were asked for."""
    for rows, cols in [(2, 3), (3, 1), (1, 1), (1, 4), (13, 6), (30, 40)]:
        _expect_empty(student, rows, cols)


def _expect_empty(student: Examinee, rows: int, cols: int, *more: object) -> None:
    code = f"manager = {student.name_of('BlockManager')}{(rows, cols, *more)!r}\n{SHOW_GRID}"
    try:
        grid = student.run(probes.new_grid, rows, cols, *more)
    except Failure as failure:
        raise failure.on([], code) from None
    expected = ["." * cols] * rows
    if grid != expected:
        mistake = None
        if grid == ["." * rows] * cols:
            mistake = "rows and columns are swapped"
        elif list(map(len, grid)) == [cols] * rows:
            mistake = 'empty cells are not "."'
        message = f'The grid should be {counted(rows, "row")} of {counted(cols, "cell")}, all ".".'
        small = max(rows, cols, len(grid), *map(len, grid)) <= 20
        raise wrong(message, mistake, compare_boards(expected, grid) if small else (), code)


def own_symbols(student: Examinee) -> None:
    """A piece is three of the manager's own symbols."""
    for args in [(), ("xyz", 1), ("#", 2), ("12345678", 3)]:
        symbols = str(args[0]) if args else "abcdef"
        pieces = _pieces(student, 20, *args)
        if strays := [piece for piece in pieces if not set(piece) <= set(symbols)]:
            raise wrong(
                f"This manager's symbols are {symbols!r}, but it made the piece {strays[0]!r}.",
                "ignores the manager's symbols",
                reproduce=_drawing(student, 20, *args),
            )


def varied(student: Examinee) -> None:
    """Any symbol can be anywhere in a piece, also more than once."""
    args = ("wxyz", student.rng.randrange(1, 1000))
    pieces = _pieces(student, _MANY_PIECES, *args)
    absent = [s for s in "wxyz" if any(all(p[at] != s for p in pieces) for at in range(3))]
    if len(set(pieces)) == 1:
        fault, mistake = f"every one was {pieces[0]!r}", "every piece is the same"
    elif all(len(set(piece)) == 1 for piece in pieces):
        fault, mistake = "each was one symbol three times", "one symbol fills the piece"
    elif absent:
        fault = f"{absent[0]!r} never came at the top, or in the middle, or at the bottom"
        mistake = "a symbol is never chosen"
    elif all(len(set(piece)) == 3 for piece in pieces):
        fault, mistake = "none held a symbol twice", "a piece never repeats a symbol"
    else:
        return
    raise wrong(
        f"Each of a piece's three symbols should be chosen afresh. In {_MANY_PIECES} pieces "
        f"from the symbols 'wxyz', {fault}.",
        mistake,
        reproduce=_drawing(student, 12, *args),
    )


def repeatable(student: Examinee) -> None:
    """The same seed gives the same pieces, and another seed gives others."""
    seen: list[tuple[int, list[str]]] = []
    for seed in (student.rng.randrange(1, 1000), 0):
        first, second = (_pieces(student, 30, "abcdef", seed) for _ in range(2))
        if first != second:
            raise wrong(
                f"Two managers with the seed {seed} should make the same pieces. One began "
                f"{', '.join(first[:4])}, and the other {', '.join(second[:4])}.",
                "seed 0 is taken for no seed" if seen else "the seed is not used",
                reproduce="\n".join([_drawing(student, 4, "abcdef", seed)] * 2),
            )
        seen.append((seed, first))
    if seen[0][1] == seen[1][1]:
        raise wrong(
            f"The seeds {seen[0][0]} and 0 should give different pieces, but gave the same 30.",
            "the seed is not used",
            reproduce="\n".join(_drawing(student, 4, "abcdef", seed) for seed, _ in seen),
        )


def _pieces(student: Examinee, count: int, *args: object) -> list[str]:
    try:
        return list(student.run(probes.draw_pieces, count, *args))
    except Failure as failure:
        raise failure.on([], _drawing(student, count, *args)) from None


def _drawing(student: Examinee, count: int, *args: object) -> str:
    return (
        f"manager = {student.name_of('BlockManager')}{(6, 5, *args)!r}\n"
        f"print([manager.random_piece() for _ in range({count})])"
    )


def one_row(student: Examinee) -> None:
    """A row is its cells, with nothing between them."""
    _TEXT.run(student, map(position, ["a", ".", "ab.", ".1#Z"]))


def whole_board(student: Examinee) -> None:
    """The rows come top to bottom, one a line."""
    _TEXT.run(student, [position(". a"), position(".. a. bc"), *random_positions(student.rng, 6)])
    expect_a_fresh_start(student, "__str__")


def _judge_text(student: Examinee, board: Position) -> None:
    outcome = perform(student, board, "__str__")
    expected, text = str(board.engine()), outcome["result"]
    if tuple(outcome["grid"]) != board.rows:
        panels = compare_boards(board.rows, outcome["grid"])
        raise wrong("__str__ should leave the grid as it is.", "changes the board", panels)
    if text.removesuffix("\n") == expected:
        return
    lines = text.removesuffix("\n").split("\n")
    mistakes = {
        "the board is upside down": lines[::-1] == list(board.rows),
        "spaces between or after the cells": [s.replace(" ", "") for s in lines] == [*board.rows],
        "no newline between the rows": lines == ["".join(board.rows)],
        "an extra empty line": text.split() == list(board.rows),
        "shows Python's brackets and quotes": "['" in text,
    }
    mistake = next((name for name, made in mistakes.items() if made), None)
    raise wrong("str(manager) is not the board's text.", mistake, compare_text(expected, text))


_TEXT = MethodCheck(_judge_text, lambda board: ["print(repr(str(manager)))"])
