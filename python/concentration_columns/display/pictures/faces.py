"""What one cell of a picture shows."""

from typing import Literal, NamedTuple, TypeAlias

from concentration_columns.support.words import legible

Cell: TypeAlias = tuple[int, int]
TileState: TypeAlias = Literal["down", "up", "matched", "loose", "settled", "missing"]
# A failed check's "panel" and its "text", of one character a cell, are evidence: nothing in them
# is cut, dimmed or swapped for a prettier sign.
Look: TypeAlias = Literal["board", "panel", "text"]


class TileFace(NamedTuple):
    """A place on a Concentration board. "loose" and "settled" tiles are still being dealt."""

    state: TileState
    image: str = ""


# A str is a block of Columns, or the text of a cell in a plain grid.
Face: TypeAlias = str | TileFace

EMPTY = "."
# Past the end of a short row, or in the air above the board.
PAST_END_OF_ROW = ""
# It holds no image, so nothing made from it can give one away.
FACE_DOWN = TileFace("down")
NO_TILE = TileFace("missing")
_MOST_CHARACTERS_IN_A_CELL = 24


def text_of(face: Face) -> str:
    if isinstance(face, str):
        return face
    return "?" if face == FACE_DOWN else face.image


def label(text: str, look: Look) -> str:
    return legible(text, _MOST_CHARACTERS_IN_A_CELL if look == "board" else len(text))


def face_as_data(face: Face) -> str | tuple[str, ...]:
    return face if isinstance(face, str) else tuple(face)


def face_from_data(data: str | tuple[TileState, str]) -> Face:
    return data if isinstance(data, str) else TileFace(*data)
