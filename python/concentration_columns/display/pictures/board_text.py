"""A board as plain text, with lit cells in [brackets]."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest
from typing import TYPE_CHECKING

from rich.cells import cell_len, set_cell_size

from concentration_columns.display.pictures.faces import FACE_DOWN, NO_TILE, Cell, label, text_of

if TYPE_CHECKING:
    from concentration_columns.display.pictures.picture import Picture


def draw(picture: Picture) -> str:
    if picture._look == "text":
        return "\n".join(_pointed_at(picture))
    rows = [[_cell(picture, cell) for cell in row] for row in picture._drawn_cells()]
    width = max(cell_len(cell) for row in rows for cell in row)
    lines = ["".join(" " * (width - cell_len(cell)) + cell for cell in row) for row in rows]
    footnote = picture._footnote()
    return "\n".join(map(str.rstrip, [*lines, footnote] if footnote else lines))


def side_by_side(*texts: str) -> str:
    columns = [text.split("\n") for text in texts]
    widths = [max(map(cell_len, column)) + 4 for column in columns]
    rows = zip_longest(*columns, fillvalue="")
    return "\n".join("".join(map(set_cell_size, row, widths)).rstrip() for row in rows)


def _pointed_at(picture: Picture) -> Iterator[str]:
    """Brackets would pull printed text out of line, so a ^ goes under each lit character."""
    for row, characters in enumerate(picture.grid):
        yield "".join(characters)
        signs = ("^" if (row, col) in picture._marks else " " for col in range(picture.cols))
        if pointers := "".join(signs).rstrip():
            yield pointers


def _cell(picture: Picture, cell: Cell | None) -> str:
    if cell is None:
        return " ~ "
    face = picture._face(*cell)
    if face == FACE_DOWN and picture._numbered:
        text = str(picture._position(*cell))
    else:
        text = "-" if face == NO_TILE else label(text_of(face), picture._look)
    return f"[{text}]" if cell in picture._marks else f" {text} "
