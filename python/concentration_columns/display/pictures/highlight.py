"""Reads the `highlight` argument of `cc.show`."""

import operator
from collections.abc import Iterable
from typing import Any

from concentration_columns._engine import Line
from concentration_columns.display.pictures.faces import Cell, TileFace
from concentration_columns.display.pictures.picture import Picture
from concentration_columns.support.words import described

_ITEMS_ALWAYS_ALLOWED = 2**16


def as_cell(value: Any) -> Cell | None:
    """A pair of whole numbers as a (row, col), or None for anything else."""
    try:
        row, col = value
        return operator.index(row), operator.index(col)
    except (TypeError, ValueError):
        return None


def cells_to_light(highlight: object, picture: Picture) -> list[Cell]:
    has_positions = isinstance(picture._faces[0], TileFace)
    # Where positions exist, (1, 2) is one cell but [1, 2] is two positions.
    could_be_cell = isinstance(highlight, tuple if has_positions else tuple | list)
    items: Iterable[object]
    if isinstance(highlight, str) or not isinstance(highlight, Iterable):
        items = [highlight]
    else:
        items = [highlight] if could_be_cell and as_cell(highlight) else highlight
    # A block can be in four lines, and a caller may list it once for each.
    most = max(4 * picture.rows * picture.cols, _ITEMS_ALWAYS_ALLOWED)
    cells: set[Cell] = set()
    for number, item in enumerate(items):
        if number == most:
            raise ValueError(f"highlight can have at most {most:,} items here. Does it never end?")
        for place in item.cells if isinstance(item, Line) else [item]:
            cells.add(_on_board(place, picture, has_positions))
    return sorted(cells)


def _on_board(place: Any, picture: Picture, has_positions: bool) -> Cell:
    rows, cols = picture.rows, picture.cols
    if cell := as_cell(place):
        if not (0 <= cell[0] < rows and 0 <= cell[1] < cols):
            raise IndexError(
                f"cannot highlight {cell}, which is off the board: rows go from 0 to {rows - 1} "
                f"and columns from 0 to {cols - 1}"
            )
        return cell
    if not (has_positions and hasattr(place, "__index__")):
        wanted = "positions or (row, col) cells" if has_positions else "(row, col) cells"
        raise TypeError(f"highlight must hold {wanted}, not {described(place)}")
    position = operator.index(place)
    if not 0 <= position < rows * cols:
        raise IndexError(
            f"cannot highlight position {position}, which is off the board: positions go from 0 "
            f"to {rows * cols - 1}"
        )
    return divmod(position, cols)
