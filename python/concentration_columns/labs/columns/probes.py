"""Runs beside the student's BlockManager and reports what it did, as plain data."""

import contextlib
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from operator import getitem, setitem
from typing import Any

from concentration_columns._engine import Rules
from concentration_columns.labs.columns.answers import cells_of, counts_of, piece_of, rows_of
from concentration_columns.labs.columns.stuck import watching_removals
from concentration_columns.student_code.feedback import Failure, Feedback, not_started, wrong
from concentration_columns.student_code.objects import (
    Definitions,
    call,
    construct,
    invoke,
    method_name,
    read,
    write,
)
from concentration_columns.support.words import brief

Rows = Sequence[str]


def piece_from(symbols: str, rules: Rules) -> str:
    """These symbols, repeated or cut to the length of a piece."""
    return (symbols * rules.piece_length)[: rules.piece_length]


def new_grid(student: Definitions, *args: object) -> list[str]:
    return rows_of(construct(student.definition("BlockManager"), *args))


def construction_works(student: Definitions) -> None:
    construct(student.definition("BlockManager"), 3, 3)


def _require(student: Definitions, method: str) -> None:
    """A method that is written is not called "not started" just because the constructor is."""
    cls = student.definition("BlockManager")
    method_name(cls, method)
    try:
        method_name(cls, "__init__")
    except Failure as failure:
        if failure.feedback.cause != "not_started":
            raise
        message = f"{method} cannot be tried until __init__ is written."
        raise Failure(Feedback(message, cause="crash", mend_first=("constructor",))) from None


def require_any(student: Definitions, methods: Sequence[str]) -> None:
    cls = student.definition("BlockManager")
    for method in methods:
        try:
            method_name(cls, method)
        except Failure as failure:
            if failure.feedback.cause == "not_started":
                continue
        return
    raise not_started("No method of the board is written yet.")


def draw_pieces(student: Definitions, rules: Rules, count: int, *args: object) -> list[str]:
    _require(student, "random_piece")
    manager = construct(student.definition("BlockManager"), 6, 5, *args)
    return [piece_of(call(manager, "random_piece"), rules) for _ in range(count)]


class _Symbols(str):
    """Symbols whose characters have the given hashes, as they might in another run of Python."""

    hashes: Sequence[int] = ()

    def __iter__(self) -> Iterator[str]:
        for symbol, number in zip(str(self), self.hashes, strict=True):
            yield type("Symbol", (str,), {"__hash__": lambda _, number=number: number})(symbol)


def draw_with_hashes(
    student: Definitions, rules: Rules, symbols: str, hashes: Sequence[int]
) -> list[str]:
    disguised = _Symbols(symbols)
    disguised.hashes = hashes
    return draw_pieces(student, rules, 10, disguised, 1)


def manager_with(student: Definitions, rows: Rows, symbols: str, seed: int | None = None) -> Any:
    seeds = () if seed is None else (seed,)
    manager = construct(
        student.definition("BlockManager"), len(rows), len(rows[0]), symbols, *seeds
    )
    write(manager, "grid", list(map(list, rows)))
    return manager


def manager_with_shared_symbols(student: Definitions, rows: Rows, symbols: str) -> Any:
    manager = manager_with(student, rows, symbols)
    write(manager, "grid", [list(map(sys.intern, row)) for row in rows])
    return manager


def manager_filled_in_place(student: Definitions, rows: Rows, symbols: str) -> Any:
    manager = construct(student.definition("BlockManager"), len(rows), len(rows[0]), symbols)
    grid = read(manager, "grid")
    for row, col in product(range(len(rows)), range(len(rows[0]))):
        invoke(setitem, invoke(getitem, grid, row), col, rows[row][col])
    return manager


def manager_by_play(student: Definitions, rows: Rows, symbols: str, piece_length: int) -> Any:
    """A manager whose own add_piece and remove_and_drop have built this board."""
    manager = construct(student.definition("BlockManager"), len(rows), len(rows[0]), symbols)
    for col, column in enumerate(zip(*rows, strict=True)):
        pile = "".join(column).lstrip(".")
        # The lowest piece is made up to its full length, and the spare ones are then removed.
        spare = {(len(rows) - 1 - below, col) for below in range(-len(pile) % piece_length)}
        pile += symbols[0] * len(spare)
        for end in range(len(pile), 0, -piece_length):
            call(manager, "add_piece", pile[end - piece_length : end], col)
            if spare and end == len(pile):
                call(manager, "remove_and_drop", spare)
    if rows_of(manager) != list(rows):
        raise wrong("add_piece and remove_and_drop did not build the board.")
    return manager


def perform(
    student: Definitions,
    method: str,
    calls: Sequence[tuple[Rows, str, Sequence[object]]],
    set_up: Callable[[Definitions, Rows, str], Any],
    action: Callable[[object, str, Sequence[object]], Any],
) -> list[Any]:
    """For each board, its symbols and the arguments, what `action` gives on a new manager."""
    _require(student, method)
    with watching_removals(student, method):
        return [
            action(set_up(student, rows, symbols), method, args) for rows, symbols, args in calls
        ]


def perform_in_turn(
    student: Definitions, method: str, calls: Sequence[tuple[Rows, Sequence[object]]]
) -> Any:
    """The last outcome, when one manager is given these boards and arguments in turn."""
    manager = manager_with(student, calls[0][0], "abcdef")
    for rows, args in calls:
        write(manager, "grid", [list(row) for row in rows])
        with watching_removals(student, method):
            outcome = outcome_of(manager, method, args)
    return outcome


def refusals_in_turn(student: Definitions, rows: int, cols: int, *move: object) -> list[bool]:
    """Whether an empty board refuses this move the first, second and third time."""
    manager = manager_with(student, ["." * cols] * rows, "abcdef")
    return [refusal_of(manager, "add_piece", move)["result"] for _ in range(3)]


def refusal_of(manager: object, method: str, args: Sequence[object]) -> Any:
    """Like `outcome_of`, where the result is whether it refused, perhaps by a "wrong_error"."""
    refused, wrong_error = True, None
    try:
        call(manager, method, *args)
        refused = False
    except (ValueError, IndexError):
        pass
    except Exception as error:
        kind = type(error)
        is_their_own = kind.__module__ == type(manager).__module__
        # Any other kind is a crash, which its traceback explains better.
        if kind not in (Exception, RuntimeError, AssertionError) and not is_their_own:
            raise
        wrong_error = kind.__name__
    return {"result": refused, "wrong_error": wrong_error, "grid": rows_of(manager)}


def outcome_of(manager: object, method: str, args: Sequence[object]) -> Any:
    """Calls one method, and gives its "result" and the "grid" afterwards."""
    value = call(manager, method, *(set(a) if isinstance(a, frozenset) else a for a in args))
    result: object = None
    if method == "find_matches":
        result = cells_of(value)
    elif method == "cascade":
        result = counts_of(value)
    elif method == "__str__":
        if not isinstance(value, str):
            raise wrong(
                f"__str__ must return the text, but it returned {brief(value)}.",
                "prints instead of returning" if value is None else None,
            )
        result = value
    return {"result": result, "grid": rows_of(manager)}


def use_once(student: Definitions, rows: Rows, method: str | None, *args: object) -> None:
    """Runs the constructor and one method, whether or not that works."""
    manager = manager_with(student, rows, "abcdef")
    if method:
        with watching_removals(student, method), contextlib.suppress(Exception, Failure):
            outcome_of(manager, method, args)


def beside_another(
    student: Definitions,
    rules: Rules,
    rows: Rows | None,
    other_rows: Rows | None,
    method: str,
    *args: object,
) -> list[Any]:
    """One manager's outcomes from a repeated call, while another, if given, is used as well."""
    first = rows and manager_with(student, rows, "abc", 1)
    second = other_rows and manager_with(student, other_rows, "xyzw", 1)
    other_args = (piece_from("xyz", rules), 0) if method == "add_piece" else args
    outcomes = []
    for _ in range(8 if method == "random_piece" else 1):
        if other_rows:
            with watching_removals(student, method), contextlib.suppress(Exception, Failure):
                outcome_of(second, method, other_args)
        if rows and method == "random_piece":
            outcomes.append([piece_of(call(first, method), rules), rows_of(first)])
        elif rows:
            with watching_removals(student, method):
                outcomes.append(outcome_of(first, method, args))
    return outcomes


def grids_side_by_side(student: Definitions, rows: int, cols: int) -> list[str]:
    """A new manager's grid, then the same grid after a second one is made and written to."""
    cls = student.definition("BlockManager")
    first = construct(cls, 4, 3, "abc")
    before = invoke(repr, read(first, "grid"))
    second = construct(cls, rows, cols, "xyzw")
    with contextlib.suppress(Exception):
        read(second, "grid")[-1][0] = "x"
    return [before, invoke(repr, read(first, "grid"))]
