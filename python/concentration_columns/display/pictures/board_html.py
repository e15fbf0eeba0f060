"""A board as an HTML table. Every state has a sign of its own as well as a colour."""

from html import escape

from concentration_columns._words import legible
from concentration_columns.display.markup import FAINT, GREY, NO_MATH, div
from concentration_columns.display.pictures.faces import EMPTY, PAST_END_OF_ROW, TileFace, TileState
from concentration_columns.display.pictures.sketch import MOST_CHARACTERS_IN_A_CELL, Sketch, Spot

_INK = "color:#111"
# In the order of a, b, c and so on. All are pale enough for dark letters.
_BLOCK_COLOURS = (
    "#ff9d94",
    "#8ec9ff",
    "#ffdd66",
    "#8fdca4",
    "#d3b0ff",
    "#ffb870",
    "#86e3e0",
    "#ffb8dd",
    "#cfdf7a",
    "#d6bfa6",
    "#c3cad9",
)
_TILE_COLOURS: dict[TileState, str] = {
    "down": "color:#fff;background-color:#3b5fa8",
    "up": f"{_INK};background-color:#ffe9a8",
    "matched": f"{_INK};background-color:#a9e5b9",
    "loose": f"{_INK};background-color:#ffe9a8",
    "settled": f"{_INK};background-color:#b9d4ff",
    "missing": f"background-color:{GREY}",
}
_TILE_SIGNS: dict[TileState, str] = {"matched": "✓", "settled": "•"}
_CENTRED = "padding:0;text-align:center"
_LABEL = f"{_CENTRED};font-size:10px;{FAINT}"
_TABLE = (
    "border-collapse:separate;border-spacing:2px;border:none;margin:0;width:auto;"
    "table-layout:auto;font-family:monospace;font-size:15px;line-height:1.15"
)


def draw(sketch: Sketch) -> str:
    rows = ["".join(map(_cell, sketch.spots(row))) for row in sketch.rows]
    if sketch.numbered:
        rows = [_label(number) + row for number, row in zip(sketch.rows, rows, strict=True)]
        rows.insert(
            0, f'<td style="{_CENTRED};width:14px"></td>' + "".join(map(_label, sketch.cols))
        )
    body = "".join(f'<tr style="background-color:transparent">{row}</tr>' for row in rows)
    footnote = sketch.footnote()
    below = footnote and div(f"font-size:12px;{FAINT}", footnote)
    return f'<table {NO_MATH} style="{_TABLE}">{body}</table>{below}'


def block_colour(symbol: str) -> str:
    return _BLOCK_COLOURS[(ord(symbol) - ord("a")) % len(_BLOCK_COLOURS)]


def _label(number: int | None) -> str:
    return f'<td style="{_LABEL}">{"…" if number is None else number}</td>'


def _cell(spot: Spot | None) -> str:
    if spot is None:
        return _label(None)
    if isinstance(spot.face, TileFace):
        style, content = _tile(spot.face, spot.position, spot.badge)
    else:
        style, content = _block(spot.face, spot.badge)
        style += f";{FAINT}" if spot.dimmed and spot.face != EMPTY else ""
    return f'<td style="{_CENTRED};{style}">{content}</td>'


def _outline(badge: str | None) -> str:
    if badge is None:
        return "border:3px solid transparent"
    return "border:3px solid #d4145a;font-weight:bold"


def _block(symbol: str, badge: str | None) -> tuple[str, str]:
    style = f"width:30px;height:30px;border-radius:5px;{_outline(badge)}"
    sign = (
        f'<span style="font-size:13px;font-family:sans-serif">{escape(badge)}</span>'
        if badge
        else ""
    )
    if symbol == PAST_END_OF_ROW:
        return style, sign
    if symbol == EMPTY:
        return f"{style};background-color:{GREY}", sign or "·"
    if len(symbol) > 1:
        return f"{style};background-color:{GREY}", _text(symbol) + sign
    return f"{style};{_INK};background-color:{block_colour(symbol)}", _text(symbol) + sign


def _tile(face: TileFace, position: int | None, badge: str | None) -> tuple[str, str]:
    style = (
        f"width:58px;height:46px;border-radius:7px;{_outline(badge)};{_TILE_COLOURS[face.state]}"
    )
    number = "" if position is None else str(position)
    if face.state == "down":
        # The outline alone is hard to see against a dark back.
        back = f"{number or '?'} {badge or ''}".strip()
        return style, back if badge is None else f"[{escape(back)}]"
    heading = " ".join(filter(None, [number, _TILE_SIGNS.get(face.state), badge]))
    above = heading and div("font-size:10px;white-space:pre", escape(heading))
    return style, above + (_text(face.image) or "&nbsp;")


def _text(text: str) -> str:
    html = escape(legible(text, MOST_CHARACTERS_IN_A_CELL))
    return html if len(text) < 2 else f'<span style="white-space:pre">{html}</span>'
