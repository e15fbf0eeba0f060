"""A board as plain text, with lit cells in [brackets]."""

from rich.cells import cell_len

from concentration_columns._words import legible
from concentration_columns.display.pictures.faces import FACE_DOWN, NO_TILE, text_of
from concentration_columns.display.pictures.sketch import MOST_CHARACTERS_IN_A_CELL, Sketch, Spot


def draw(sketch: Sketch) -> str:
    rows = [[_cell(spot) for spot in sketch.spots(row)] for row in sketch.rows]
    width = max(cell_len(cell) for row in rows for cell in row)
    lines = ["".join(_padding(cell, width) + cell for cell in row).rstrip() for row in rows]
    footnote = sketch.footnote()
    return "\n".join([*lines, footnote] if footnote else lines)


def side_by_side(left: str, right: str) -> str:
    lefts, rights = left.split("\n"), right.split("\n")
    width = max(map(cell_len, lefts)) + 4
    lefts += [""] * (len(rights) - len(lefts))
    rights += [""] * (len(lefts) - len(rights))
    pairs = zip(lefts, rights, strict=True)
    return "\n".join((one + _padding(one, width) + other).rstrip() for one, other in pairs)


def _padding(text: str, width: int) -> str:
    return " " * (width - cell_len(text))


def _cell(spot: Spot | None) -> str:
    if spot is None:
        return " ~ "
    if spot.face == FACE_DOWN and spot.position is not None:
        text = str(spot.position)
    elif spot.face == NO_TILE:
        text = "-"
    else:
        text = legible(text_of(spot.face), MOST_CHARACTERS_IN_A_CELL)
    return f" {text} " if spot.badge is None else f"[{text}]"
