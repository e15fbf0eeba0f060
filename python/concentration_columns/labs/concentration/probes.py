"""Runs beside the student's Board or Board2D and reports what it did, as plain data."""

import dis
from collections.abc import Callable, Collection, Sequence
from types import FunctionType
from typing import Any

from concentration_columns._engine import Board, FooList, Tile
from concentration_columns._words import brief, counted
from concentration_columns.student_code.console import replaced
from concentration_columns.student_code.feedback import wrong
from concentration_columns.student_code.objects import (
    Definitions,
    as_int,
    as_list,
    attribute,
    attribute_name,
    call,
    construct,
    invoke,
    is_stub,
    method_name,
    read,
    spellings,
    write,
)

COUNTER = "number_of_tiles_face_up"
NO_COUNT = "missing, or not a whole number"


def deal(student: Definitions, subject: str, n: int, words: Sequence[str], times: int) -> list[Any]:
    """New boards: for each cell its "images", whether it is "up", and its object's first cell."""
    cls = student.definition(subject)
    fill_board = getattr(cls, method_name(cls, "fill_board"))
    calls: list[object] = []

    def noting(spelling: str) -> Callable[..., Any]:
        # The constructor may still call the starter's stub, beside the other spelling's real work.
        own = getattr(cls, spelling, fill_board)
        function = fill_board if is_stub(own) else own

        def fill_and_note(board: object, /, *args: object) -> Any:
            calls.append(board)
            return invoke(function, board, *args)

        return fill_and_note

    deals = []
    with _replacing_fill_board(cls, noting):
        for _ in range(times):
            calls.clear()
            board = construct(cls, n, FooList(list(words)))
            if not calls:
                invoke(fill_board, board)
            deals.append(_state(tiles_of(board, n, n, subject == "Board2D")))
    return deals


def play(
    student: Definitions,
    subject: str,
    n: int,
    images: Sequence[str],
    up: Collection[int],
    method: str,
    *args: int,
) -> dict[str, Any]:
    """The board after one call in a position of ours, with its "count" and the "printed" text."""
    cls = student.definition(subject)
    method_name(cls, method)
    with _replacing_fill_board(cls, lambda spelling: lambda *args: None):
        board = construct(cls, n, FooList(sorted(set(images))))
    tiles = [Tile(image) for image in images]
    for place in up:
        tiles[place].turn_face_up()
    rows = [tiles[start : start + n] for start in range(0, n * n, n)]
    write(board, "game_board", rows if subject == "Board2D" else tiles)
    has_counter = attribute_name(board, COUNTER) is not None
    if has_counter and not isinstance(
        getattr(cls, attribute_name(board, COUNTER) or "", 0), property
    ):
        write(board, COUNTER, len(up))
    already_printed = len(student.printed())
    try:
        result = call(board, method, *args)
    except AttributeError as error:
        if error.obj is board and error.name in _set_by_fill_board(cls):
            raise wrong(
                f"{method} uses self.{error.name}, which fill_board creates. This check switches "
                "fill_board off to lay out its own tiles, so create it in __init__, or work it "
                f"out in {method}.",
                "relies on an attribute from fill_board",
            ) from None
        raise
    return {
        **_state(tiles_of(board, n, n, subject == "Board2D")),
        "count": count_of(board),
        "printed": student.printed()[already_printed:],
        "returned_text": isinstance(result, str),
    }


def _set_by_fill_board(cls: type) -> set[str]:
    functions = (getattr(cls, name, None) for name in spellings("fill_board"))
    return {
        step.argval
        for function in functions
        if isinstance(function, FunctionType)
        for step in dis.get_instructions(function)
        if step.opname == "STORE_ATTR"
    }


def _replacing_fill_board(cls: type, replacement_for: Callable[[str], object]) -> Any:
    return replaced([(cls, name, replacement_for(name)) for name in spellings("fill_board")])


def _state(tiles: list[Tile]) -> dict[str, Any]:
    first: dict[int, int] = {}
    return {
        "images": [tile.image for tile in tiles],
        "up": [place for place, tile in enumerate(tiles) if tile.is_face_up()],
        "objects": [first.setdefault(id(tile), place) for place, tile in enumerate(tiles)],
    }


def count_of(board: object) -> int | None:
    return as_int(attribute(board, COUNTER))


def tiles_of(board: object, height: int, width: int, in_rows: bool) -> list[Tile]:
    if isinstance(board, Board):
        return list(Board.__iter__(board))
    value = read(board, "game_board")
    if in_rows:
        rows = _sized(value, height, "game_board", "row")
        cells = [cell for row in rows for cell in _sized(row, width, "A row of game_board", "tile")]
        if len(set(map(id, rows))) < height:
            raise wrong(
                "Several rows of game_board are the very same list, so they hold the same tiles.",
                "the rows are one shared list",
            )
    else:
        cells = _sized(value, height * width, "game_board", "tile")
    for place, cell in enumerate(cells):
        if not isinstance(cell, Tile):
            mistake = "images instead of Tiles" if isinstance(cell, str) else None
            raise wrong(
                f"Every position must hold a Tile from concentration_columns, but position "
                f"{place} holds {brief(cell)}.",
                "a position is left empty" if cell is None else mistake,
            )
    return cells


def _sized(value: object, length: int, what: str, noun: str) -> list[Any]:
    items = as_list(value)
    if value is None:
        raise wrong(
            f"{what} must be a list of {noun}s, but it is None. random.shuffle and append change "
            "the list itself and return None, so do not assign what they return.",
            "a list is replaced by None",
        )
    if items is None:
        raise wrong(f"{what} must be a list of {noun}s, but it is {brief(value)}.")
    if len(items) != length:
        appended = len(items) > length and all(item is None for item in items[:length])
        raise wrong(
            f"{what} should hold {counted(length, noun)}, but it holds {len(items)}.",
            "appends after the empty places" if appended else "the board has the wrong size",
        )
    return items
