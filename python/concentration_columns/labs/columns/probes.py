"""Runs beside the student's BlockManager and reports what it did, as plain data."""

import contextlib
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, product
from operator import getitem, setitem
from typing import Any

from concentration_columns._engine import BlockManager, Rules
from concentration_columns._words import brief
from concentration_columns.labs.columns.wording import FOLLOWS_THE_CLASSIC_RULES, reminder, spelt
from concentration_columns.student_code.feedback import (
    Cell,
    Failure,
    Feedback,
    not_started,
    wrong,
    wrongly_set_up,
)
from concentration_columns.student_code.objects import (
    Definitions,
    as_int,
    as_list,
    call,
    construct,
    invoke,
    items_of,
    method_name,
    read,
    write,
)

Rows = Sequence[str]
_MOST_CELLS = 1_000_000

SHARED_ROWS = "the rows are one shared list"


def rows_of(manager: object) -> list[str]:
    """The manager's grid as one string a row."""
    if isinstance(manager, BlockManager):
        return BlockManager.__str__(manager).split("\n")
    grid = read(manager, "grid")
    if _is_plainly_a_grid(grid):
        return list(map("".join, grid))
    rows = as_list(grid)
    if rows is None:
        raise wrongly_set_up(f"self.grid must be a list of rows, but it is {brief(grid)}.")
    text = []
    for number, row in enumerate(rows):
        cells = as_list(row)
        if cells is None:
            raise wrongly_set_up(
                f"Each row of self.grid must be a list, so that one cell can be changed, but row "
                f"{number} is {brief(row)}.",
                "a row is not a list",
            )
        for cell in cells:
            if not isinstance(cell, str) or len(cell) != 1:
                raise wrongly_set_up(
                    f'Each cell of self.grid must be one character, with "." for an empty one, '
                    f"but row {number} holds {brief(cell)}.",
                    "a cell is not one character",
                )
        text.append("".join(cells))
    if len(set(map(id, rows))) < len(rows):
        raise wrong(
            "Several rows of self.grid are the very same list, so a change to one shows in the "
            "others. Multiplying a list of lists repeats the inner list instead of copying it.",
            SHARED_ROWS,
        )
    return text


def _is_plainly_a_grid(grid: Any) -> bool:
    """It runs no loop in Python, which the meter would slow."""
    if type(grid) is not list or set(map(type, grid)) != {list}:
        return False
    cells = list(chain.from_iterable(grid))
    are_symbols = set(map(type, cells)) == {str} and set(map(len, cells)) == {1}
    return are_symbols and len(set(map(id, grid))) == len(grid)


def cells_of(value: object) -> list[Cell]:
    items = None if isinstance(value, str) else items_of(value, _MOST_CELLS)
    if items is None:
        raise wrong(
            f"find_matches must return a collection of (row, col), an empty one if there is no "
            f"line, but it returned {brief(value)}.",
            "returns nothing" if value is None else None,
        )
    cells = []
    for item in items:
        if type(item) is tuple and len(item) == 2:
            row, col = item
            # The usual kind needs none of the calls below, which are slow under the meter.
            if type(row) is type(col) is int and abs(row) + abs(col) < _MOST_CELLS:
                cells.append((row, col))
                continue
        numbers = [as_int(number) for number in items_of(item, 3) or ()]
        if len(numbers) != 2 or numbers[0] is None or numbers[1] is None:
            raise wrong(f"Each cell must be a (row, col), but one is {brief(item)}.")
        cells.append((numbers[0], numbers[1]))
    return cells


def counts_of(value: object) -> list[int]:
    items = items_of(value) if isinstance(value, tuple) else as_list(value)
    counts = [count for count in map(as_int, items or ()) if count is not None]
    if items is None or len(counts) < len(items):
        raise wrong(
            "cascade must return a list of the number of blocks removed in each round, such as "
            f"[5, 3], or [] when nothing is removed. It returned {brief(value)}.",
            "returns nothing" if value is None else "does not return a list of counts",
        )
    return counts


def piece_of(value: object, rules: Rules) -> str:
    if type(value) is str and len(value) == rules.piece_length:
        return value
    items = items_of(value) if isinstance(value, str | tuple) else as_list(value)
    symbols = items if items and all(isinstance(s, str) and len(s) == 1 for s in items) else []
    if len(symbols) == rules.piece_length:
        return "".join(symbols)
    wanted = spelt(rules.piece_length, "symbol")
    message = f"A piece must be {wanted}, as a str, list or tuple, not {brief(value)}."
    if len(symbols) == Rules().piece_length:
        raise wrong(f"{message}\n{reminder(rules)}", FOLLOWS_THE_CLASSIC_RULES)
    raise wrong(message, f"a piece is not {wanted}")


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
    except Failure:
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
    return [action(set_up(student, rows, symbols), method, args) for rows, symbols, args in calls]


def perform_in_turn(
    student: Definitions, method: str, calls: Sequence[tuple[Rows, Sequence[object]]]
) -> Any:
    """The last outcome, when one manager is given these boards and arguments in turn."""
    manager = manager_with(student, calls[0][0], "abcdef")
    for rows, args in calls:
        write(manager, "grid", [list(row) for row in rows])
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


def printed_by(student: Definitions, rows: Rows, method: str | None, *args: object) -> str:
    """What the constructor and one method print, whether or not they work."""
    manager = manager_with(student, rows, "abcdef")
    if method:
        with contextlib.suppress(Exception, Failure):
            outcome_of(manager, method, args)
    return student.printed()


def beside_another(
    student: Definitions,
    rules: Rules,
    rows: Rows,
    other_rows: Rows | None,
    method: str,
    *args: object,
) -> list[Any]:
    """One manager's outcomes from a repeated call, while another, if given, is used as well."""
    first = manager_with(student, rows, "abc", 1)
    second = other_rows and manager_with(student, other_rows, "xyzw", 1)
    other_args = (piece_from("xyz", rules), 0) if method == "add_piece" else args
    outcomes = []
    for _ in range(8 if method == "random_piece" else 1):
        if other_rows:
            with contextlib.suppress(Exception, Failure):
                outcome_of(second, method, other_args)
        if method == "random_piece":
            outcomes.append([piece_of(call(first, method), rules), rows_of(first)])
        else:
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
