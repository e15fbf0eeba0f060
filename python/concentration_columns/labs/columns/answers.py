"""Reads a student's grid and what their methods return, as plain data, or says why it cannot."""

from typing import Any

from concentration_columns._engine import BlockManager, Rules
from concentration_columns.labs.columns.wording import FOLLOWS_THE_CLASSIC_RULES, in_words, reminder
from concentration_columns.student_code.feedback import Cell, wrong, wrongly_set_up
from concentration_columns.student_code.objects import as_int, as_list, identity, items_of, read
from concentration_columns.support.words import brief

_MOST_CELLS = 1_000_000

SHARED_ROWS = "the rows are one shared list"


def rows_of(manager: object) -> list[str]:
    """The manager's grid as one string a row."""
    if isinstance(manager, BlockManager):
        return BlockManager.__str__(manager).split("\n")
    grid = read(manager, "grid")
    if plain := _plain_rows(grid):
        return plain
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
    if len(set(map(identity, rows))) < len(rows):
        raise wrong(
            "Several rows of self.grid are the same list object, so a change to one shows in the "
            "others. Multiplying a list of lists repeats the inner list instead of copying it.",
            SHARED_ROWS,
        )
    return text


def _plain_rows(grid: Any) -> list[str] | None:
    """For a grid with nothing unusual. It runs no loop in Python, which the meter would slow."""
    if type(grid) is not list or set(map(type, grid)) != {list}:
        return None
    try:
        rows = list(map("".join, grid))
    except TypeError:
        return None
    are_symbols = list(map(list, rows)) == grid
    return rows if are_symbols and len(set(map(identity, grid))) == len(grid) else None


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
    wanted = in_words(rules.piece_length, "symbol")
    message = f"A piece must be {wanted}, as a str, list or tuple, not {brief(value)}."
    if len(symbols) == Rules().piece_length:
        raise wrong(f"{message}\n{reminder(rules)}", FOLLOWS_THE_CLASSIC_RULES)
    raise wrong(message, f"a piece is not {wanted}")
