"""Tells the engine's events for a turn of Concentration as frames."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from concentration_columns.display.faces import FACE_DOWN, TileFace
from concentration_columns.display.frame import Frame
from concentration_columns.display.words import counted

PSEUDOCODE = (
    CHOOSE := "Choose two different positions.",
    "For each of the two, if it is face-down:",
    LOOK := "  Turn it face-up, and count one more.",
    COMPARE := "Compare the two images.",
    KEEP := "  The same: leave both face-up.",
    TURN_DOWN := "  Different: turn both down, and count two fewer.",
)
FACE_UP_COUNT = "number_of_tiles_face_up"


def opening(first: int, second: int, cols: int, face_up: int) -> Frame:
    caption = f"The player chooses positions {first} and {second}, with {_so_many(face_up)}."
    marks = {divmod(first, cols): "", divmod(second, cols): ""}
    return Frame(
        caption, CHOOSE, {}, marks, {"pos1": first, "pos2": second, FACE_UP_COUNT: face_up}
    )


def frames(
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
                    f"Tile {position} turns over to show {image!r}, making {_so_many(face_up)}."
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
                        f"They are a pair, so both stay as they are, with {_so_many(face_up)}."
                    )
                    line, face = KEEP, TileFace("matched", images[first])
                else:
                    caption = f"They are no pair, so both turn back, leaving {_so_many(face_up)}."
                    line, face = TURN_DOWN, FACE_DOWN
                yield Frame(caption, line, dict.fromkeys(marks, face), marks, variables)


def _so_many(face_up: int) -> str:
    return f"{counted(face_up, 'tile')} face-up"
