"""Reads an engine object, a student's own, a plain grid or a failure's panel into a Picture."""

import math
import reprlib
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

from concentration_columns._engine import (
    BlockManager,
    Board,
    ColumnsGame,
    ConcentrationGame,
    Piece,
    Tile,
)
from concentration_columns.display.pictures.faces import (
    FACE_DOWN,
    NO_TILE,
    PAST_END_OF_ROW,
    Face,
    Look,
    TileFace,
)
from concentration_columns.display.pictures.game_picture import game_picture
from concentration_columns.display.pictures.highlight import cells_to_light
from concentration_columns.display.pictures.picture import Picture
from concentration_columns.student_code.feedback import Panel
from concentration_columns.student_code.objects import attribute
from concentration_columns.support.words import described


def show(subject: object, highlight: object = None) -> Picture:
    """Draw a board, and mark the cells in `highlight`.

    `subject` is a Tile, Board, Piece, BlockManager or game, your own object with a `game_board`
    or a `grid`, a list of rows, or rows of text. `highlight` is a (row, col) cell, a Line, or a
    collection of them. On a Concentration board, positions work too.

    The picture appears when it is the last line of a notebook cell, or is given to display() or
    print().

    >>> print(show(["a..", "bbb"], highlight=[(1, 0), (1, 1)]))
     a  .  .
    [b][b] b
    """
    picture = _read(subject)
    if highlight is None:
        return picture
    return picture._lit(dict.fromkeys(cells_to_light(highlight, picture), ""))


def picture_of(panel: Panel) -> Picture | str:
    """A failed check's panel, or a word in its place if it has no cell."""
    if not any(panel.rows):
        return "(nothing)"
    cells = {(row, col) for row, texts in enumerate(panel.rows) for col in range(len(texts))}
    picture = _from_rows(panel.rows, "text" if panel.is_text else "panel")
    return picture._lit({cell: "" for cell in panel.marked if cell in cells})


def _read(subject: object) -> Picture:
    if isinstance(subject, Picture):
        return subject
    if isinstance(subject, Tile):
        return Picture(1, [_tile_face(subject)], numbered=False)
    if isinstance(subject, Piece):
        return Picture(1, str(subject), numbered=False)
    if isinstance(subject, BlockManager):
        return Picture(subject.cols, BlockManager.__str__(subject).replace("\n", ""))
    if isinstance(subject, Board):
        return Picture(subject.cols, _board_faces(subject))
    if isinstance(subject, ConcentrationGame):
        return _read(subject.board)
    if isinstance(subject, ColumnsGame):
        return game_picture(subject)
    if isinstance(subject, type):
        name = subject.__name__
        raise TypeError(f"{name} is the class itself: make a board first, as in {name}(...)")
    if isinstance(subject, str):
        lines = subject.strip().splitlines()
        return _read_grid(["".join(x.split()) for x in lines] if lines[1:] else subject.split())
    if (tiles := attribute(subject, "game_board")) is not None:
        return _read_tiles(_items(tiles, "game_board"), attribute(subject, "row_length"))
    if (grid := attribute(subject, "grid")) is not None:
        return _read_grid(_items(grid, "grid"))
    if _is_row(subject):
        return _read_grid(_items(subject, "a grid"))
    if type(subject).__module__ == "builtins":
        raise TypeError(f"expected a board or a list of rows, not {described(subject)}")
    raise TypeError(
        f"this {type(subject).__name__} has no board to draw: it needs a list in self.grid "
        "(Columns) or in self.game_board (Concentration)"
    )


def _board_faces(board: Board) -> list[Face]:
    return [
        TileFace("matched", tile.image) if Board.is_matched(board, position) else _tile_face(tile)
        for position, tile in enumerate(Board.__iter__(board))
    ]


def _is_row(value: object) -> bool:
    """Whether it is an ordered collection, such as a list or a NumPy array."""
    unordered = isinstance(value, Mapping | Set)
    return isinstance(value, Iterable) and hasattr(value, "__len__") and not unordered


def _items(value: Any, name: str) -> list[Any]:
    if not _is_row(value):
        raise TypeError(f"{name} must be a list, not {described(value)}")
    return list(value)


def _read_grid(items: list[Any]) -> Picture:
    rows = [list(item) for item in items] if all(map(_is_row, items)) else [items]
    if any(isinstance(value, Tile) for row in rows for value in row):
        return _read_tiles(items, None)
    return _from_rows([[_block_face(value) for value in row] for row in rows])


def _read_tiles(items: list[Any], row_length: object) -> Picture:
    if all(_is_row(item) and not isinstance(item, str) for item in items):
        rows = items
    else:
        side = math.isqrt(len(items))
        cols = side if side * side == len(items) else len(items)
        if isinstance(row_length, int) and row_length > 0:
            cols = min(row_length, len(items))
        rows = [items[start : start + cols] for start in range(0, len(items), cols)]
    return _from_rows([[_tile_face(value) for value in row] for row in rows])


def _from_rows(rows: Sequence[Sequence[Face]], look: Look = "board") -> Picture:
    """Rows may differ in length."""
    cols = max(map(len, rows), default=0)
    if not cols:
        raise ValueError("there is nothing to draw: the board needs at least one row with one cell")
    padded = (face for row in rows for face in [*row, *[PAST_END_OF_ROW] * (cols - len(row))])
    return Picture(cols, tuple(padded), numbered=look != "text", look=look)


def _tile_face(value: object) -> TileFace:
    if isinstance(value, Tile):
        return TileFace("up", value.image) if value.is_face_up() else FACE_DOWN
    return NO_TILE if value is None else TileFace("missing", reprlib.repr(value))


def _block_face(value: object) -> str:
    text = str(value)
    return text if text.strip() else repr(text)
