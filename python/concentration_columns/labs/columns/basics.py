"""Checks of the constructor, random_piece and __str__."""

import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations
from typing import Any

from concentration_columns.authoring.judging import Mistakes, in_order_among
from concentration_columns.authoring.panels import compare_boards, compare_text
from concentration_columns.labs.columns import answers, probes, unusual
from concentration_columns.labs.columns.method_check import SHOW_GRID, MethodCheck
from concentration_columns.labs.columns.positions import Position, busy_positions, positions
from concentration_columns.labs.columns.wording import in_words
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure, wrong, wrongly_set_up
from concentration_columns.support.words import counted, listed

# The rarest thing looked for comes once in 9 pieces. At half that rate, one of them is absent from
# the last number of pieces less than once in 10**9 times.
_PIECES = (60, 120, 480)
# The same, for one of all the symbols in pieces of one block.
_PIECES_OF_ALL = (300, 1200, 6000)
_PATTERNS = ("xyz", "xxy", "xyx", "xyy", "xxx")


def empty_board(student: Examinee) -> None:
    """A new manager has an empty board."""
    _expect_empty(student, (3, 3), (6, 5, "xyz", 7), (2, 2, unusual.SYMBOLS))


def any_size(student: Examinee) -> None:
    """The board has the rows and columns that were asked for."""
    _expect_empty(student, (2, 3), (3, 1), (1, 1), (1, 4), (13, 6), (30, 40))


def _expect_empty(student: Examinee, *calls: tuple[Any, ...]) -> None:
    lines = []
    for rows, cols, *more in calls:
        # The earlier managers stay in the lines to paste, as they may be the cause.
        lines.append(f"manager = {student.name_of('BlockManager')}{(rows, cols, *more)!r}")
        code = "\n".join([*lines, SHOW_GRID])
        try:
            grid = student.run(probes.new_grid, rows, cols, *more)
        except Failure as failure:
            if failure.feedback.mistake == answers.SHARED_ROWS:
                code = "\n".join([*lines, "manager.grid[-1][0] = 'a'  # one cell", SHOW_GRID])
            raise failure.on([], code) from None
        expected = ["." * cols] * rows
        if grid == expected:
            continue
        message = f'The grid should be {counted(rows, "row")} of {counted(cols, "cell")}, all ".".'
        small = max(rows, cols, len(grid), *map(len, grid)) <= 20
        panels = compare_boards(expected, grid) if small else ()
        if set("".join(grid)) - {"."}:
            raise wrongly_set_up(message, 'empty cells are not "."', panels, code)
        mistake = None
        with suppress(Failure):
            once, again = (student.run(probes.new_grid, 4, 7) for _ in range(2))
            if once == again == ["." * 4] * 7:
                mistake = "rows and columns are swapped"
            elif again == once + ["." * 7] * 4:
                mistake = "managers share one grid"
                message += " Each new manager adds its rows to one list. Create it in __init__."
        raise wrong(message, mistake, panels, code)


def own_symbols(student: Examinee) -> None:
    """A piece is three of the manager's own symbols."""
    for args in [(), ("xyz", 1), ("#", 2), ("12345678", 3), ("XY*", 4)]:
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
    length = student.rules.piece_length
    what = f"Each of a piece's {in_words(length)} symbols" if length > 1 else "A piece's symbol"
    for symbols in ("xyz", "stuvwxyz"):
        args = (symbols, student.rng.randrange(1, 1000))
        for count in _PIECES:
            lack = _lack_of_variety(_pieces(student, count, *args), symbols)
            if not lack:
                break
        if lack:
            raise wrong(
                f"{what} should be chosen separately. In {count} pieces "
                f"from the symbols {symbols!r}, {lack[0]}.",
                lack[1],
                reproduce=_drawing(student, 12, *args),
            )
    _expect_every_symbol(student)


def _expect_every_symbol(student: Examinee) -> None:
    args = (unusual.SYMBOLS, student.rng.randrange(1, 1000))
    for count in _PIECES_OF_ALL:
        unseen = set(unusual.SYMBOLS).difference(*_pieces(student, count, *args))
        if not unseen:
            return
    raise wrong(
        f"Any of the manager's symbols can be chosen. In {count:,} pieces from "
        f"{len(unusual.SYMBOLS)} symbols, {listed(map(repr, sorted(unseen)))} never appeared.",
        "a symbol is never chosen",
        reproduce=f"symbols = {args[0]!r}\n"
        f"manager = {student.name_of('BlockManager')}(6, 5, symbols, {args[1]})\n"
        f"seen = {{symbol for _ in range({count}) for symbol in manager.random_piece()}}\n"
        "print('never chosen:', sorted(set(symbols) - seen))",
    )


def _lack_of_variety(pieces: list[str], symbols: str) -> tuple[str, str] | None:
    """What never happened, and the mistake's name."""
    length = len(pieces[0])
    if len(set(pieces)) == 1:
        return f"every one was {pieces[0]!r}", "every piece is the same"
    variety = {len(set(piece)) for piece in pieces} if length > 1 else set()
    if variety == {1}:
        times = "twice" if length == 2 else in_words(length, "time")
        return f"each was one symbol {times}", "one symbol fills the piece"
    for symbol in symbols:
        for at in range(length):
            if all(piece[at] != symbol for piece in pieces):
                if symbol in "".join(pieces):
                    where = _place(at, length)
                    return f"{symbol!r} never appeared {where}", "some pieces can never appear"
                return f"{symbol!r} never appeared", "a symbol is never chosen"
    if variety == {length}:
        return "none had a symbol twice", "a piece never repeats a symbol"
    for places in combinations(range(length), 3) if len(symbols) == 3 else ():
        patterns = {_pattern([piece[at] for at in places]) for piece in pieces}
        for like in _PATTERNS:
            if _pattern(like) not in patterns:
                where = f" at the indexes {listed(places)}" if length > 3 else ""
                return f"none had a pattern like {like!r}{where}", "some pieces can never appear"
    return None


def _place(index: int, length: int) -> str:
    ends = {0: "at the top", length - 1: "at the bottom"}
    return ends.get(index, "in the middle" if length == 3 else f"at index {index}")


def _pattern(symbols: Sequence[str]) -> tuple[int, ...]:
    return tuple(map(symbols.index, symbols))


def repeatable(student: Examinee) -> None:
    """The same seed gives the same pieces, and another seed or no seed gives others."""
    seen: list[tuple[int, list[str]]] = []
    for seed in (student.rng.randrange(1, 1000), 0):
        first, second = (_pieces(student, 30, "abcdef", seed) for _ in range(2))
        if first != second:
            raise wrong(
                f"Two managers with the seed {seed} should make the same pieces. One began "
                f"{', '.join(first[:4])}, and the other {', '.join(second[:4])}.",
                "seed 0 is treated as no seed" if seen else "the seed is not used",
                reproduce="\n".join([_drawing(student, 4, "abcdef", seed)] * 2),
            )
        seen.append((seed, first))
    if seen[0][1] == seen[1][1]:
        raise wrong(
            f"The seeds {seen[0][0]} and 0 should give different pieces, but gave the same 30.",
            "the seed is not used",
            reproduce="\n".join(_drawing(student, 4, "abcdef", seed) for seed, _ in seen),
        )
    if _depends_on_hashing(student):
        raise wrong(
            "The same seed should give the same pieces each time the program is run. Yours depend "
            "on the order of a set, which changes from run to run. Keep the symbols as they are "
            "given, or sort them.",
            "the pieces depend on the order of a set",
            reproduce=f"# Run this a few times, each in a new Python.\n"
            f"{_drawing(student, 4, 'abcdef', 1)}",
        )
    for args in [(), ("abcdef", None)]:
        # Code may take its seed from the clock, which on Windows moves only every 16 ms.
        if all(_repeats(student, pause, *args) for pause in (0, 0.02)):
            raise wrong(
                "Managers with no seed should make different pieces, but two made the same 30. "
                "When the seed is None, do not replace it with a constant.",
                "no seed always gives the same pieces",
                reproduce="\n".join([_drawing(student, 4, *args)] * 2),
            )


def _repeats(student: Examinee, pause: float, *args: object) -> bool:
    """Whether any two of three managers, made one after another, give the same pieces."""
    seen = set()
    for _ in range(3):
        time.sleep(pause)
        seen.add(tuple(_pieces(student, 30, *args)))
    return len(seen) < 3


def _depends_on_hashing(student: Examinee) -> bool:
    rising, falling = range(1, 7), range(6, 0, -1)
    try:
        first, second, first_again = (
            student.run(probes.draw_with_hashes, student.rules, "abcdef", hashes)
            for hashes in (rising, falling, rising)
        )
    except Failure as failure:
        if failure.feedback.cause in ("grader", "backstop"):
            raise
        return False  # Right code need not cope with such strange symbols.
    return bool(first == first_again != second)


def _pieces(student: Examinee, count: int, *args: object) -> list[str]:
    try:
        return list(student.run(probes.draw_pieces, student.rules, count, *args))
    except Failure as failure:
        raise failure.on([], _drawing(student, count, *args)) from None


def _drawing(student: Examinee, count: int, *args: object) -> str:
    return (
        f"manager = {student.name_of('BlockManager')}{(6, 5, *args)!r}\n"
        f"print([manager.random_piece() for _ in range({count})])"
    )


def one_row(student: Examinee) -> None:
    """A row shows its cells, from left to right."""
    _CELLS.run(student, positions(student.rules, "a", ".", "ab.", ".1#Z"))


def whole_board(student: Examinee) -> None:
    """The rows come top to bottom, one per line, with nothing between the cells."""
    rules = student.rules
    _TEXT.run(
        student, [*positions(rules, ". a", ".. a. bc", "ab.", ".. .."), *busy_positions(rules)]
    )
    _TEXT.run(student, [*unusual.symbols_in_rows(rules), *unusual.thin_boards(rules)])
    _TEXT.expect_a_fresh_start(student, *positions(rules, "aaa", "abc"))


def _judge_text(board: Position, outcome: Any) -> None:
    expected, text = str(board.engine()), outcome["result"]
    if tuple(outcome["grid"]) != board.rows:
        panels = compare_boards(board.rows, outcome["grid"])
        raise wrong("__str__ should leave the grid as it is.", "changes the board", panels)
    if text.removesuffix("\n") != expected:
        raise wrong("str(manager) is not the board's text.", None, compare_text(expected, text))


def _judge_cells(board: Position, outcome: Any) -> None:
    """White space and decoration are left to whole_board."""
    if not in_order_among("".join(board.rows), outcome["result"]):
        _judge_text(board, outcome)


def _text_mistakes(board: Position, outcome: Any) -> Mistakes:
    text, rows = outcome["result"], list(board.rows)
    lines = text.removesuffix("\n").split("\n")
    return {
        "the board is upside down": lines[::-1] == rows,
        "spaces between or after the cells": [s.replace(" ", "") for s in lines] == rows,
        "no newline between the rows": lines == ["".join(rows)],
        "an extra empty line": [line for line in lines if line] == rows,
        "shows Python's brackets and quotes": "['" in text,
    }


_TEXT = MethodCheck("__str__", _judge_text, busy_positions, _text_mistakes)
_CELLS = MethodCheck("__str__", _judge_cells, busy_positions, _text_mistakes)
