"""Runs beside the student's Board or Board2D and reports what it did, as plain data."""

import dis
from collections.abc import Callable, Collection, Sequence
from types import FunctionType
from typing import Any

from concentration_columns._engine import Board, FooList, Tile
from concentration_columns.authoring.panels import board_panel
from concentration_columns.student_code.console import replaced
from concentration_columns.student_code.feedback import wrong, wrongly_set_up
from concentration_columns.student_code.objects import (
    Definitions,
    as_int,
    as_list,
    attribute,
    attribute_name,
    call,
    construct,
    identity,
    invoke,
    is_stub,
    method_name,
    read,
    write,
)
from concentration_columns.student_code.renaming import spellings
from concentration_columns.support.words import brief, counted

COUNTER = "number_of_tiles_face_up"
NO_COUNT = "missing, or not a whole number"


def deal(student: Definitions, subject: str, n: int, words: Sequence[str], times: int) -> list[Any]:
    """The states of new boards."""
    boards = _new_boards(student.definition(subject), n, words, times)
    return [_state(board, subject, n) for board in boards]


def deal_images(
    student: Definitions, subject: str, n: int, words: Sequence[str], times: int
) -> list[Any]:
    """Only the "images" of each state. Most deals are made for those alone."""
    boards = _new_boards(student.definition(subject), n, words, times)
    dealt = (tiles_of(board, n, n, subject == "Board2D") for board in boards)
    return [{"images": [tile.image for tile in tiles]} for tiles in dealt]


def _new_boards(cls: type, n: int, words: Sequence[str], times: int) -> list[object]:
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

    boards: list[object] = []
    with _replacing_fill_board(cls, noting):
        for _ in range(times):
            calls.clear()
            # `construct` also checks the class, which is needed only for the first board.
            create = invoke if boards else construct
            board = create(cls, n, FooList(list(words)))
            if not calls:
                invoke(fill_board, board)
            boards.append(board)
    return boards


def prepare(student: Definitions, subject: str, n: int, words: Sequence[str]) -> Any:
    """Deals the board for the next `play`. Gives its state if it may have another record of it."""
    (board,) = _new_boards(student.definition(subject), n, words, 1)
    tiles, own = tiles_of(board, n, n, subject == "Board2D"), read(board, "game_board")
    student.objects.append((board, tiles))
    kept = (value for value in getattr(board, "__dict__", {}).values() if value is not own)
    has_more = any(type(value) in (list, tuple, dict, set) and value for value in kept)
    return _state(board, subject, n) if has_more else None


def play(
    student: Definitions,
    subject: str,
    n: int,
    words: Sequence[str] | None,
    images: Sequence[str],
    up: Collection[int],
    method: str,
    *args: int,
) -> dict[str, Any]:
    """The state after one call in a position of ours, and the "printed" text.

    The board is the prepared one, or given `words` a new one whose fill_board is switched off.
    """
    cls = student.definition(subject)
    method_name(cls, method)
    if words:
        with _replacing_fill_board(cls, lambda spelling: lambda *args: None):
            board, tiles = construct(cls, n, FooList(list(words))), []
    else:
        board, tiles = student.objects.pop()
    if not _are_ready(tiles, images):
        tiles = [Tile(image) for image in images]
        rows = [tiles[start : start + n] for start in range(0, n * n, n)]
        write(board, "game_board", rows if subject == "Board2D" else tiles)
    for place in up:
        tiles[place].turn_face_up()
    has_counter = attribute_name(board, COUNTER) is not None
    if has_counter and not isinstance(
        getattr(cls, attribute_name(board, COUNTER) or "", 0), property
    ):
        write(board, COUNTER, len(up))
    already_printed = len(student.printed())
    try:
        result = call(board, method, *args)
    except AttributeError as error:
        if words and error.obj is board and error.name in _set_by_fill_board(cls):
            raise wrong(
                f"{method} uses self.{error.name}, which fill_board creates, and your fill_board "
                "does not work yet. Fix that first, or create the attribute in __init__.",
                "relies on an attribute from fill_board",
            ) from None
        raise
    return {
        **_state(board, subject, n),
        "printed": student.printed()[already_printed:],
        "returned_text": isinstance(result, str),
    }


def play_each(
    student: Definitions, subject: str, method: str, deals: bool, calls: Sequence[Any]
) -> list[dict[str, Any]]:
    """`play` for each call, after `prepare` if it `deals`. Empty if the check must see a deal."""
    outcomes = []
    for n, words, images, up, args in calls:
        if deals and prepare(student, subject, n, words):
            return []
        student.measure_afresh()
        set_up = (n, None if deals else words, images, up)
        outcomes.append(play(student, subject, *set_up, method, *args))
    return outcomes


def _are_ready(tiles: Sequence[Tile], images: Sequence[str]) -> bool:
    """Whether these are separate face-down tiles, with those images in that order."""
    return (
        [tile.image for tile in tiles] == list(images)
        and not any(tile.is_face_up() for tile in tiles)
        and len(set(map(identity, tiles))) == len(tiles)
    )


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


def _state(board: object, subject: str, n: int) -> dict[str, Any]:
    """The "images", the positions that are "up", each object's first position, and the "count"."""
    tiles = tiles_of(board, n, n, subject == "Board2D")
    first: dict[int, int] = {}
    return {
        "images": [tile.image for tile in tiles],
        "up": [place for place, tile in enumerate(tiles) if tile.is_face_up()],
        "objects": [first.setdefault(identity(tile), at) for at, tile in enumerate(tiles)],
        "count": count_of(board),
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
        if len(set(map(identity, rows))) < height:
            raise wrong(
                "Several rows of game_board are the same list object, so they hold the same tiles.",
                "the rows are one shared list",
            )
    else:
        cells = _sized(value, height * width, "game_board", "tile")
    for place, cell in enumerate(cells):
        if not isinstance(cell, Tile):
            message = (
                f"Every position must hold a Tile from concentration_columns, but position "
                f"{place} holds {brief(cell)}."
            )
            texts = [
                c.image if isinstance(c, Tile) else c if isinstance(c, str) else brief(c)
                for c in cells
            ]
            drawn = (texts[at : at + width] for at in range(0, len(texts), width))
            panels = [board_panel("your board", drawn, [divmod(place, width)])]
            if cell is None:
                raise wrong(message, "a position is left empty", panels)
            if isinstance(cell, str):
                raise wrong(message, "images instead of Tiles", panels)
            raise wrongly_set_up(message, "not the package's Tile")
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
        raise wrongly_set_up(f"{what} must be a list of {noun}s, but it is {brief(value)}.")
    other = list if noun == "tile" else Tile
    if items and isinstance(items[0], other) and all(isinstance(item, other) for item in items):
        raise wrongly_set_up(
            f"{what} must be a list of {noun}s, but its first item is {brief(items[0])}.",
            "game_board has the wrong form",
        )
    if len(items) != length:
        appended = len(items) > length and all(item is None for item in items[:length])
        raise wrong(
            f"{what} should hold {counted(length, noun)}, but it holds {len(items)}.",
            "appends after the empty places" if appended else "the board has the wrong size",
        )
    return items
