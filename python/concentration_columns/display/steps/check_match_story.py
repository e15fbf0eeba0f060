"""Tells the engine's events for a turn of Concentration as frames."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from concentration_columns import _engine
from concentration_columns._engine import Board
from concentration_columns.display.pictures.faces import FACE_DOWN, TileFace
from concentration_columns.display.pictures.reading import show
from concentration_columns.display.steps.frame import Frame
from concentration_columns.display.steps.trace import Trace
from concentration_columns.support.words import counted

PSEUDOCODE = (
    CHOOSE := "Choose two different positions.",
    "For each of the two, if it is face-down:",
    LOOK := "  Turn it face-up, and count one more.",
    COMPARE := "Compare the two images.",
    KEEP := "  The same: leave both face-up.",
    TURN_DOWN := "  Different: turn both down, and count two fewer.",
)
FACE_UP_COUNT = "number_of_tiles_face_up"


def trace(board: Board, pos1: Any, pos2: Any) -> Trace:
    events = list(_engine._record_check_match(board, pos1, pos2))
    _, first, second, _ = events[-1]
    face_up, cols = board.number_of_tiles_face_up, board.cols
    tiles = {position: Board.pick_tile(board, position) for position in (first, second)}
    showing = {position: tile.image for position, tile in tiles.items() if tile.is_face_up()}
    caption = f"The player chooses positions {first} and {second}, with {_tiles_up(face_up)}."
    marks = {divmod(first, cols): "", divmod(second, cols): ""}
    variables = {"pos1": first, "pos2": second, FACE_UP_COUNT: face_up}
    frames = Frame(caption, CHOOSE, {}, marks, variables), *_frames(events, cols, face_up, showing)
    return Trace(f"Checking tiles {first} and {second}", PSEUDOCODE, show(board), frames)


def _frames(
    events: Iterable[tuple[Any, ...]], cols: int, face_up: int, showing: Mapping[int, str]
) -> Iterator[Frame]:
    """`showing` has the image of each chosen tile that is face-up before the events."""
    images = dict(showing)
    for event in events:
        match event:
            case ("looked", position, image, face_up):
                images[position] = image
                cell = divmod(position, cols)
                caption = (
                    f"Tile {position} turns over to show {image!r}, making {_tiles_up(face_up)}."
                )
                variables = {"p": position, "image": image, FACE_UP_COUNT: face_up}
                yield Frame(caption, LOOK, {cell: TileFace("up", image)}, {cell: ""}, variables)
            case (kind, first, second, result):
                marks = {divmod(first, cols): "", divmod(second, cols): ""}
                variables = {"pos1": first, "pos2": second}
                if kind == "compared":
                    verdict = "the same image" if result else "different images"
                    caption = f"{images[first]!r} and {images[second]!r} are {verdict}."
                    variables |= {"same": result, FACE_UP_COUNT: face_up}
                    yield Frame(caption, COMPARE, {}, marks, variables)
                    continue
                face_up = variables[FACE_UP_COUNT] = result
                if kind == "kept":
                    caption = (
                        f"They are a pair, so both stay as they are, with {_tiles_up(face_up)}."
                    )
                    line, face = KEEP, TileFace("matched", images[first])
                else:
                    caption = f"No match, so both turn face-down, leaving {_tiles_up(face_up)}."
                    line, face = TURN_DOWN, FACE_DOWN
                yield Frame(caption, line, dict.fromkeys(marks, face), marks, variables)


def _tiles_up(face_up: int) -> str:
    return f"{counted(face_up, 'tile')} face-up"
