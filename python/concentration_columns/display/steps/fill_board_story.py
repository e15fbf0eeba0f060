"""Tells the engine's events for a deal as frames."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from concentration_columns import _engine
from concentration_columns._engine import Board
from concentration_columns.display.pictures.faces import NO_TILE, Cell, Face, TileFace
from concentration_columns.display.pictures.picture import Picture
from concentration_columns.display.steps.frame import Frame
from concentration_columns.display.steps.trace import Trace
from concentration_columns.support.words import counted

PSEUDOCODE = (
    START := "Start with an empty board and a list of images.",
    "For each pair that the board needs:",
    DRAW := "  Take a random image out of the list.",
    LAY := "  Put two new tiles of it in the next free places.",
    "For each position, from the last one back to 1:",
    SWAP := "  Swap its tile with a random one at or before it.",
    LOCATE := "Read the one long list as rows.",
    DONE := "Leave every tile face-down.",
)
_MOST_IMAGES_LISTED = 12


def trace(board: Board) -> Trace:
    events = _engine._record_fill_board(board)
    frames = _frames(events, board.size, board.cols, list(board.possible_tile_values))
    start = Picture(board.cols, [NO_TILE] * board.size)
    return Trace(f"Dealing a {board.rows} by {board.cols} board", PSEUDOCODE, start, frames)


def _frames(
    events: Iterable[tuple[Any, ...]], size: int, cols: int, images: Sequence[str]
) -> Iterator[Frame]:
    unused = list(images) if len(images) <= _MOST_IMAGES_LISTED else None
    laid: list[str] = []

    def list_variables(left: int) -> dict[str, object]:
        return {"images_left": left} if unused is None else {"images_left": [*unused]}

    caption = (
        f"The board has {size:,} empty places, so it needs {counted(size // 2, 'pair')}, "
        f"and the list has {counted(len(images), 'image')}."
    )
    yield Frame(caption, START, {}, {}, {"size": size, **list_variables(len(images))})
    for event in events:
        match event:
            case ("drew", image, left):
                if unused is not None:
                    unused.remove(image)
                caption = f"{image!r} is chosen and leaves the list, so it cannot be chosen again."
                yield Frame(caption, DRAW, {}, {}, {"image": image, **list_variables(left)})
            case ("laid", image, first, second):
                laid += [image, image]
                yield _lay(image, first, second, cols)
            case ("swapped", last, chosen):
                yield _swap(laid, last, chosen, cols)
    for position in sorted({cols - 1, min(cols, size - 1), size - 1}):
        yield _locate(position, cols)
    caption = "This is the deal that the board holds, though a player sees only the backs."
    yield Frame(caption, DONE, {}, {}, {"size": size})


def _lay(image: str, first: int, second: int, cols: int) -> Frame:
    cells = divmod(first, cols), divmod(second, cols)
    caption = (
        f"Two separate {image!r} tiles go to positions {first} and {second}, "
        f"which are the cells {cells[0]} and {cells[1]}."
    )
    changes = dict.fromkeys(cells, TileFace("loose", image))
    return Frame(caption, LAY, changes, dict.fromkeys(cells, ""), {"image": image, "p": first})


def _swap(laid: list[str], last: int, chosen: int, cols: int) -> Frame:
    laid[last], laid[chosen] = laid[chosen], laid[last]
    last_cell, chosen_cell = divmod(last, cols), divmod(chosen, cols)
    changes: dict[Cell, Face] = {chosen_cell: TileFace("loose", laid[chosen])}
    changes[last_cell] = TileFace("settled", laid[last])
    if last == 1:
        changes[divmod(0, cols)] = TileFace("settled", laid[0])
    if chosen == last:
        outcome = f"{last} itself, so {laid[last]!r} stays there, in its final place"
    elif laid[last] == laid[chosen]:
        outcome = f"{chosen}, so the two {laid[last]!r} tiles swap and the board looks the same"
    else:
        outcome = (
            f"{chosen}, so {laid[last]!r} moves to its final position, {last}, "
            f"and {laid[chosen]!r} takes its old place"
        )
    caption = f"From positions 0 to {last}, the random choice is {outcome}."
    marks = {chosen_cell: "pick", last_cell: "last"}
    return Frame(caption, SWAP, changes, marks, {"last": last, "pick": chosen})


def _locate(position: int, cols: int) -> Frame:
    row, col = divmod(position, cols)
    caption = (
        f"With {counted(cols, 'tile')} in a row, position {position} is in row "
        f"{position} // {cols} = {row} and column {position} % {cols} = {col}."
    )
    variables = {"p": position, "row_length": cols, "row": row, "col": col}
    return Frame(caption, LOCATE, {}, {(row, col): ""}, variables)
