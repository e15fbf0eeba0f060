"""A Picture as an image, with the colours and signs that it has in a notebook."""

from functools import lru_cache

from PIL import Image, ImageDraw

from concentration_columns.display.pictures import board_html
from concentration_columns.display.pictures.faces import (
    EMPTY,
    PAST_END_OF_ROW,
    Cell,
    TileFace,
    label,
)
from concentration_columns.display.pictures.picture import Picture
from concentration_columns.display.steps.gif.lettering import INK, text_image

PAPER = "#fff"
GREY = "#ededed"
FAINT = "#555"
_TILE_SHAPE = 1.35
_TALLEST_CELL = 130
_NUMBER_ROOM = 34
_FOOTNOTE_ROOM = 24

Size = tuple[int, int]


def cell_size(picture: Picture, room: Size) -> Size:
    """The largest cells with which `picture` fits in `room`."""
    rows, cols = map(len, picture._drawn)
    width = room[0] - _NUMBER_ROOM
    height = room[1] - _NUMBER_ROOM - (_FOOTNOTE_ROOM if picture._footnote() else 0)
    shape = _TILE_SHAPE if isinstance(picture._faces[0], TileFace) else 1
    side = max(4, int(min(_TALLEST_CELL, height / rows, width / cols / shape)))
    return int(side * shape), side


def extent(picture: Picture, size: Size) -> Size:
    rows, cols = map(len, picture._drawn)
    return _NUMBER_ROOM + cols * size[0], _NUMBER_ROOM + rows * size[1]


def draw_board(canvas: Image.Image, corner: Size, picture: Picture, size: Size) -> None:
    width, height = size
    left, top = corner[0] + _NUMBER_ROOM, corner[1] + _NUMBER_ROOM
    rows, cols = picture._drawn
    if picture._numbered:
        for at, row in enumerate(rows):
            _write_number(canvas, row, (corner[0], top + at * height), (_NUMBER_ROOM, height))
        for at, col in enumerate(cols):
            _write_number(canvas, col, (left + at * width, corner[1]), (width, _NUMBER_ROOM))
    dims = board_html.dims_unlit_blocks(picture)
    for down, cells in enumerate(picture._drawn_cells()):
        for across, cell in enumerate(cells):
            place = left + across * width, top + down * height
            if cell is None:
                _write_number(canvas, None, place, size)
            else:
                canvas.paste(_cell(picture, cell, size, dims), place)
    note = text_image(picture._footnote(), 18, (len(cols) * width, _FOOTNOTE_ROOM), colour=FAINT)
    canvas.paste(note, (left, top + len(rows) * height), note)


def _write_number(canvas: Image.Image, number: int | None, corner: Size, room: Size) -> None:
    text = "…" if number is None else str(number)
    _centre(
        canvas,
        text_image(text, min(22, room[0] * 2 // 3, room[1]), room, "SansMono", FAINT),
        corner,
        room,
    )


def _centre(canvas: Image.Image, text: Image.Image, corner: Size, room: Size) -> None:
    place = corner[0] + (room[0] - text.width) // 2, corner[1] + (room[1] - text.height) // 2
    canvas.paste(text, place, text)


def _cell(picture: Picture, cell: Cell, size: Size, dims: bool) -> Image.Image:
    face, badge = picture._face(*cell), picture._marks.get(cell)
    is_lit = badge is not None
    if isinstance(face, TileFace):
        number = str(picture._position(*cell)) if picture._numbered else ""
        colour = board_html.TILE_COLOURS.get(face.state, GREY)
        if face.state == "down":
            back = f"{number or '?'} {badge or ''}".strip()
            return _box(size, colour, f"[{back}]" if is_lit else back, "", is_lit, PAPER)
        heading = " ".join(filter(None, [number, board_html.TILE_SIGNS.get(face.state), badge]))
        return _box(size, colour, label(face.image, "board"), heading, is_lit)
    if face == EMPTY:
        return _box(size, GREY, badge or "·", "", is_lit)
    text = label(face, "board") + (badge or "")
    if len(face) != 1:
        return _box(size, PAPER if face == PAST_END_OF_ROW else GREY, text, "", is_lit)
    box = _box(size, board_html.block_colour(face), text, "", is_lit)
    return Image.blend(box, Image.new("RGB", size, PAPER), 0.3) if dims and not is_lit else box


@lru_cache(256)
def _box(
    size: Size, colour: str, text: str, heading: str, is_lit: bool, ink: str = INK
) -> Image.Image:
    width, height = size
    gap, border = max(1, height // 30), max(2, height // 13)
    box = Image.new("RGB", size, PAPER)
    outline = board_html.LIT_COLOUR if is_lit else None
    edges = (gap, gap, width - gap - 1, height - gap - 1)
    ImageDraw.Draw(box).rounded_rectangle(edges, height // 7, colour, outline, border)
    inset = gap + (border if is_lit else 1)
    inner, top = max(1, width - 2 * inset), inset
    if heading:
        top = gap + border
        room = (inner, max(1, height * 3 // 10))
        _centre(box, text_image(heading, height // 5 + 1, room, "SansMono"), (inset, top), room)
        top += room[1]
    room = (inner, max(1, height - top - inset))
    letter_size = max(1, int(height * (0.66 if width == height else 0.36)))
    words = text_image(
        text, letter_size, room, "SansMono-Bold" if is_lit else "SansMono", ink, True
    )
    _centre(box, words, (inset, top), room)
    return box
