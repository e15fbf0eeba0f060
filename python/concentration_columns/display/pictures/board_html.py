"""A board as an HTML table. Every state has a sign of its own as well as a colour."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

from concentration_columns.display.markup import FAINT, GREY, NO_MATH, div, element, footnote
from concentration_columns.display.pictures.faces import (
    EMPTY,
    PAST_END_OF_ROW,
    Face,
    Look,
    TileFace,
    TileState,
    label,
)

if TYPE_CHECKING:
    from concentration_columns.display.pictures.picture import Picture

_INK = "color:#111"
# In the order of a, b, c and so on. All are pale enough for dark letters.
_BLOCK_COLOURS = (
    "#ff9d94 #8ec9ff #ffdd66 #8fdca4 #d3b0ff #ffb870 #86e3e0 #ffb8dd #cfdf7a #d6bfa6 #c3cad9"
)
TILE_COLOURS: dict[TileState, str] = {
    "down": "#3b5fa8",
    "up": "#ffe9a8",
    "matched": "#a9e5b9",
    "loose": "#ffe9a8",
    "settled": "#b9d4ff",
}
TILE_SIGNS: dict[TileState, str] = {"matched": "✓", "settled": "•"}
_CENTRED = "padding:0;text-align:center"
LIT_COLOUR = "#d4145a"
_LIT = f"solid {LIT_COLOUR};font-weight:bold"
_LIT_TINT = "rgba(212,20,90,0.18)"
_BLOCK = "width:30px;height:30px;border-radius:5px;border:3px"
# With these, a game of Columns fits on a small laptop's screen.
_SMALL_BLOCK = "width:22px;height:20px;border-radius:4px;border:2px"
_MOST_ROWS_OF_LARGE_BLOCKS = 10
_TABLE = (
    "border-collapse:separate;border:none;margin:0;width:auto;"
    "table-layout:auto;font-family:monospace;font-size:15px;line-height:1.15"
)


class _Layout(NamedTuple):
    """What all the rows of a picture have in common."""

    cols: tuple[int | None, ...]
    is_numbered: bool
    look: Look
    shape: str
    dims: bool


def draw(picture: Picture) -> Markup:
    rows, cols = picture._drawn
    shape = _SMALL_BLOCK if len(rows) > _MOST_ROWS_OF_LARGE_BLOCKS else _BLOCK
    dims = dims_unlit_blocks(picture)
    layout = _Layout(tuple(cols), picture._numbered, picture._look, shape, dims)
    badges = {
        row: tuple([None if col is None else picture._marks.get((row, col)) for col in cols])
        for row in {row for row, _ in picture._marks}.intersection(rows)
    }
    body = [_heading(layout.cols)] if picture._numbered else []
    for row in rows:
        if row is None:
            body.append(_table_row(*[_number(None)] * (len(cols) + picture._numbered)))
            continue
        start, faces = picture._position(row, 0), picture._drawn_faces(row)
        body.append(_row(layout, row, start, faces, badges.get(row, ())))
    spacing = "0 2px" if picture._look == "text" else "2px"
    table = element(
        "table", f"{_TABLE};border-spacing:{spacing}", Markup("".join(body)), classes=NO_MATH
    )
    note = picture._footnote()
    return table + footnote(note) if note else table


def dims_unlit_blocks(picture: Picture) -> bool:
    marks = picture._marks
    # A falling piece has no badge, and the pile must stay bright while the player aims it.
    return picture._look == "board" and any(marks.values() if picture._in_game else marks)


def block_colour(symbol: str) -> str:
    colours = _BLOCK_COLOURS.split()
    if symbol.isascii() and not symbol.isalnum():
        # A special block, such as "*", must not look like one of the usual six.
        colours = colours[6:]
    return colours[(ord(symbol) - ord("a")) % len(colours)]


def _table_row(*cells: Markup) -> Markup:
    return element("tr", "background-color:transparent", Markup("".join(cells)))


# The caches matter because a trace draws the same few rows and cells thousands of times.
@lru_cache(16)
def _heading(cols: tuple[int | None, ...]) -> Markup:
    return _table_row(element("td", f"{_CENTRED};width:14px"), *map(_number, cols))


@lru_cache(256)
def _row(
    layout: _Layout, row: int, start: int, faces: tuple[Face, ...], badges: tuple[str | None, ...]
) -> Markup:
    """`start` is the position of its first cell. A row with no lit cell has no `badges`."""
    cells = [_number(row)] if layout.is_numbered else []
    for col, face, badge in zip(layout.cols, faces, badges or [None] * len(faces), strict=True):
        if col is None:
            cells.append(_number(None))
        elif isinstance(face, TileFace):
            cells.append(_tile(face, str(start + col) if layout.is_numbered else "", badge))
        else:
            is_dimmed = layout.dims and badge is None and face != EMPTY
            cells.append(_block(face, badge, is_dimmed, layout.look, layout.shape))
    return _table_row(*cells)


@lru_cache(1024)
def _number(number: int | None) -> Markup:
    return element("td", f"{_CENTRED};font-size:10px;{FAINT}", "…" if number is None else number)


@lru_cache(1024)
def _block(symbol: str, badge: str | None, is_dimmed: bool, look: Look, shape: str) -> Markup:
    outline = "solid transparent" if badge is None else _LIT
    styles = [_CENTRED, f"{'border:2px' if look == 'text' else shape} {outline}"]
    # In a panel, digits are the positions of face-down tiles.
    is_block = look == "board" or (look == "panel" and symbol.isalpha())
    if is_block and len(symbol) == 1 and symbol != EMPTY:
        styles.append(f"{_INK};background-color:{block_colour(symbol)}")
    elif symbol != PAST_END_OF_ROW:
        styles.append(f"background-color:{GREY if badge is None or look == 'board' else _LIT_TINT}")
    if is_dimmed:
        styles.append(FAINT)
    text = _text(symbol, look)
    if symbol == EMPTY and look == "board":
        text = "" if badge else "·"
    sign = element("span", "font-size:13px;font-family:sans-serif", badge) if badge else ""
    return element("td", ";".join(styles), text, sign)


@lru_cache(1024)
def _tile(face: TileFace, number: str, badge: str | None) -> Markup:
    outline = "solid transparent" if badge is None else _LIT
    shape = f"width:58px;height:46px;border-radius:7px;border:3px {outline}"
    colour = TILE_COLOURS.get(face.state)
    ink = "" if colour is None else "color:#fff;" if face.state == "down" else f"{_INK};"
    style = f"{_CENTRED};{shape};{ink}background-color:{colour or GREY}"
    if face.state == "down":
        # The outline alone is hard to see against a dark back.
        back = f"{number or '?'} {badge or ''}".strip()
        return element("td", style, back if badge is None else f"[{back}]")
    heading = " ".join(filter(None, [number, TILE_SIGNS.get(face.state), badge]))
    above = heading and div("font-size:10px;white-space:pre", heading)
    return element("td", style, above, _text(face.image, "board") or "\N{NO-BREAK SPACE}")


def _text(text: str, look: Look) -> str:
    shown = label(text, look)
    return shown if len(text) < 2 else element("span", "white-space:pre", shown)
