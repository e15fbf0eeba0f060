"""Checks that managers share nothing and print nothing.

They compare the student's code with itself, so a method that is merely wrong costs nothing here.
"""

import functools
from collections.abc import Callable
from typing import Any

from concentration_columns._words import shortened
from concentration_columns.labs.columns import probes
from concentration_columns.labs.columns.positions import position
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure, wrong
from concentration_columns.student_code.limits import ENDLESS_PRINTING

_BOARD = position("... ... ... .b. .a. .a. bab")
_OTHER_BOARD = position("..... ..... ..... xxxy. yzwzz")
_CALLS: list[tuple[Any, ...]] = [
    ("__str__",),
    ("add_piece", "abc", 0),
    ("find_matches",),
    ("remove_and_drop", frozenset({(4, 1)})),
    ("cascade",),
]
_METHODS = [method for method, *_ in _CALLS]
_ADVICE = (
    "Keep everything that belongs to one manager on self, created in __init__, not on the class "
    "or in a global."
)


def separate_boards(student: Examinee) -> None:
    """Making and using a second manager leaves the first alone."""
    student.run(probes.require_any, _METHODS)
    name = student.name_of("BlockManager")
    for rows, cols in [(5, 6), (4, 3)]:
        before, after = student.run(probes.grids_side_by_side, rows, cols)
        if before != after:
            raise wrong(
                f"A manager's grid changed when a second manager was made and used. {_ADVICE}",
                "managers share one grid",
                reproduce=f"first = {name}(4, 3)\nsecond = {name}({rows}, {cols})\n"
                "second.grid[-1][0] = 'x'\nprint(first.grid)",
            )
    for method, *args in _CALLS:
        if _is_disturbed(student, method, *args):
            raise wrong(
                f"{method} behaves differently once a second manager is in use. {_ADVICE}",
                "managers share class-level state",
                reproduce=_BOARD.code(
                    name,
                    f"second = {name}(5, 5, 'xyzw')  # try with and without this line",
                    f"print({_call_text(method, *args)}, manager.grid)",
                ),
            )


def separate_pieces(student: Examinee) -> None:
    """Each manager has its own symbols and its own stream of random pieces."""
    student.run(probes.construction_works)
    try:
        student.run(probes.draw_pieces, 1)
    except Failure as failure:
        if failure.feedback.cause == "not_started":
            raise
    if _is_disturbed(student, "random_piece"):
        name = student.name_of("BlockManager")
        raise wrong(
            "A manager's pieces changed because a second manager was drawing pieces too. Each "
            "needs its own symbols and its own random.Random; random.seed and random.choice use "
            "one stream that the whole program shares.",
            "managers share their symbols or one random stream",
            reproduce=f"first = {name}(6, 5, 'abc', 1)\nsecond = {name}(6, 5, 'xyzw', 1)\n"
            "second.random_piece()  # try with and without this line\n"
            "print([first.random_piece() for _ in range(4)])",
        )


def _is_disturbed(student: Examinee, method: str, *args: object) -> bool:
    def outcome(other_rows: tuple[str, ...] | None) -> Any:
        student.restart("beside another")
        return _unless_broken(
            student, probes.beside_another, _BOARD.rows, other_rows, method, *args
        )

    alone = outcome(None)
    return alone is not None and outcome(_OTHER_BOARD.rows) != alone and outcome(None) == alone


def no_printing(student: Examinee) -> None:
    """The manager's methods print nothing."""
    student.run(probes.require_any, _METHODS)
    for method, *args in [(None,), ("random_piece",), *_CALLS, ("add_piece", "abc", 9)]:
        run = functools.partial(_unless_broken, student) if method else student.run
        if text := run(probes.printed_by, _BOARD.rows, method, *args):
            calls = [_call_text(method, *args)] if method else []
            raise wrong(
                f"{method or '__init__'} printed this. Leave all printing to main(), so that the "
                "manager can later serve a game with graphics.",
                "the manager prints",
                reproduce=_BOARD.code(student.name_of("BlockManager"), *calls),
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
        is_printing = probe is probes.printed_by and feedback.mistake == ENDLESS_PRINTING
        if is_printing or feedback.cause in ("unreadable", "grader", "backstop"):
            raise
        return None
