"""Checks that managers share nothing and print nothing.

They compare the student's code with itself, so a method that is merely wrong costs nothing here.
"""

import contextlib
import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from concentration_columns._engine import Rules
from concentration_columns.authoring.definition import Check
from concentration_columns.labs.columns import probes
from concentration_columns.labs.columns.layouts import (
    chain,
    has_classic_lines,
    holding,
    lines_on,
    with_headroom,
)
from concentration_columns.labs.columns.positions import Position, position
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure, wrong
from concentration_columns.student_code.limits import ENDLESS_PRINTING
from concentration_columns.support.words import shortened

_METHODS = ["__str__", "add_piece", "find_matches", "remove_and_drop", "cascade"]
_ADVICE = (
    "Keep everything that belongs to one manager on self, created in __init__, not on the class "
    "or in a global."
)


def _board(rules: Rules) -> Position:
    """One on which every method has work to do."""
    board = position(rules, ".b. .a. .a. bab") if has_classic_lines(rules) else chain(rules, 2)
    return with_headroom(board, rules.piece_length)


def _other_board(rules: Rules) -> Position:
    """One of another size and other symbols, with a line in another place."""
    if has_classic_lines(rules):
        return with_headroom(position(rules, "xxxy. yzwzz"), rules.piece_length)
    size = (rules.line_length, rules.line_length + 2)
    line = lines_on(size, next(iter(rules.steps)), rules.line_length)[-1]
    board = holding(rules, size, line).written_in("xyzwv")
    return with_headroom(board, max(len(_board(rules).rows) + 1 - size[0], rules.piece_length))


def _calls(rules: Rules) -> list[tuple[Any, ...]]:
    board = _board(rules)
    row = rules.piece_length + 1
    block = next((row, col) for col, cell in enumerate(board.rows[row]) if cell != ".")
    move = replace(board, cells=frozenset([block]), piece=probes.piece_from("abc", rules))
    return [(method, *move.arguments(method)) for method in _METHODS]


def separate_boards(student: Examinee) -> None:
    """Making and using a second manager does not change the first."""
    student.run(probes.require_any, _METHODS)
    rules, name = student.rules, student.name_of("BlockManager")
    for rows, cols in [(5, 6), (4, 3)]:
        before, after = student.run(probes.grids_side_by_side, rows, cols)
        if before != after:
            raise wrong(
                f"A manager's grid changed when a second manager was made and used. {_ADVICE}",
                "managers share one grid",
                reproduce=f"first = {name}(4, 3)\nsecond = {name}({rows}, {cols})\n"
                "second.grid[-1][0] = 'x'\nprint(first.grid)",
            )
    for method, *args in _calls(rules):
        if _is_disturbed(student, method, *args):
            rows, cols = _other_board(rules).size
            raise wrong(
                f"{method} behaves differently once a second manager is in use. {_ADVICE}",
                "managers share class-level state",
                reproduce=_board(rules).code(
                    name,
                    f"second = {name}({rows}, {cols}, 'xyzw')  # try with and without this line",
                    f"print({_call_text(method, *args)}, manager.grid)",
                ),
            )


def separate_pieces(student: Examinee) -> None:
    """Each manager has its own symbols and its own stream of random pieces."""
    student.run(probes.construction_works)
    try:
        student.run(probes.draw_pieces, student.rules, 1)
    except Failure as failure:
        if failure.feedback.cause == "not_started":
            raise
    if _is_disturbed(student, "random_piece"):
        name = student.name_of("BlockManager")
        raise wrong(
            "A manager's pieces changed because a second manager was making pieces too. Each "
            "needs its own symbols and its own random.Random; random.seed and random.choice use "
            "one stream that the whole program shares.",
            "managers share their symbols or one random stream",
            reproduce=f"first = {name}(6, 5, 'abc', 1)\nsecond = {name}(6, 5, 'xyzw', 1)\n"
            "second.random_piece()  # try with and without this line\n"
            "print([first.random_piece() for _ in range(4)])",
        )


def _is_disturbed(student: Examinee, method: str, *args: object) -> bool:
    rules, rows = student.rules, _board(student.rules).rows

    def outcome(other_rows: tuple[str, ...] | None, used: tuple[str, ...] | None = rows) -> Any:
        student.restart("beside another")
        return _unless_broken(
            student, probes.beside_another, rules, used, other_rows, method, *args
        )

    alone, other_rows = outcome(None), _other_board(rules).rows
    if alone is None or (beside := outcome(other_rows)) == alone:
        return False
    # If the second manager fails even by itself, that failure has nothing to do with sharing.
    return (beside is not None or outcome(other_rows, None) is not None) and outcome(None) == alone


def no_printing(student: Examinee) -> None:
    """The manager's methods print nothing."""
    student.run(probes.require_any, _METHODS)
    rules, board = student.rules, _board(student.rules)
    piece = probes.piece_from("abc", rules)
    full = position(rules, " ".join(["ab", "cd"] * rules.piece_length))
    calls = [(None,), ("random_piece",), *_calls(rules), ("add_piece", piece, 99)]
    for on, (method, *args) in [
        *((board, call) for call in calls),
        (full, ("add_piece", piece, 0)),
    ]:
        run = functools.partial(_unless_broken, student) if method else student.run
        run(probes.use_once, on.rows, method, *args)
        if text := student.transport.printed:
            lines = [_call_text(method, *args)] if method else []
            code = on.code(student.name_of("BlockManager"), *lines)
            raise _printing(f"{method or '__init__'} printed this.", text, code)
    for part, text, check in student.printed_elsewhere:
        failure = _printing(f"Your class printed this while its {part} was checked.", text)
        raise failure.seen_by(functools.partial(_expect_silence, check))


def _expect_silence(check: Check, student: Examinee) -> None:
    with contextlib.suppress(Failure):
        check(student)
    if student.first_printed:
        raise _printing("Your class printed this.", student.first_printed)


def _printing(what: str, text: str, reproduce: str = "") -> Failure:
    return wrong(
        f"{what} Leave all printing to main(), so that the manager can also work in a game with "
        "graphics.",
        "the manager prints",
        reproduce=reproduce,
        details=shortened(text.strip("\n")) or "(an empty line)",
    )


def _call_text(method: str, *args: object) -> str:
    arguments = ", ".join(repr(set(a) if isinstance(a, frozenset) else a) for a in args)
    return f"manager.{method}({arguments})"


def _unless_broken(student: Examinee, probe: Callable[..., Any], *args: object) -> Any:
    """The probe's data, or None when it fails in a way that another part answers for."""
    try:
        return student.run(probe, *args)
    except Failure as failure:
        feedback = failure.feedback
        is_printing = probe is probes.use_once and feedback.mistake == ENDLESS_PRINTING
        if is_printing or feedback.cause in ("unreadable", "grader", "backstop"):
            raise
        return None
