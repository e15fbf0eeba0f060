"""One landing in a game of Columns as frames, for both the animation and the step-through."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from concentration_columns import _engine
from concentration_columns._engine import BlockManager, Outcome
from concentration_columns._words import counted
from concentration_columns.display.pictures.faces import Cell
from concentration_columns.display.pictures.picture import Picture
from concentration_columns.display.pictures.well import ROWS_ABOVE
from concentration_columns.display.steps.cascade_story import LAND, REPORT, STOP, CascadeStory
from concentration_columns.display.steps.frame import Frame


@dataclass
class _ShiftedLine:
    symbol: str
    direction: str
    cells: list[Cell]

    def __len__(self) -> int:
        return len(self.cells)


def landing_frames(tall_board: BlockManager, outcome: Outcome) -> Iterator[Frame]:
    """From the landing to the last fall. `tall_board` is the game's from before the move."""
    events = _engine._record_cascade(tall_board, outcome.piece, outcome.column)
    board = Picture(tall_board.cols, "".join(str(tall_board).split("\n")[ROWS_ABOVE:]))
    for frame in CascadeStory(board).frames(map(_on_the_board, events)):
        if frame.line == LAND and (above := sum(row < 0 for row, _ in frame.changes)):
            caption = (
                f"The piece {str(outcome.piece)!r} lands in column {outcome.column}, "
                f"with {counted(above, 'block')} above the top."
            )
            yield frame._replace(caption=caption)
        elif frame.line not in (STOP, REPORT):
            yield frame


def _on_the_board(event: tuple[Any, ...]) -> tuple[Any, ...]:
    """The event with its rows counted from the top of the board, not of the rows above it."""
    match event:
        case ("landed", piece, top):
            return "landed", piece, _shifted(top)
        case ("lines", lines):
            return "lines", [
                _ShiftedLine(line.symbol, line.direction, list(map(_shifted, line.cells)))
                for line in lines
            ]
        case ("removed", cells):
            return "removed", list(map(_shifted, cells))
    kind, moves = event
    return kind, [(_shifted(source), _shifted(target)) for source, target in moves]


def _shifted(cell: Cell) -> Cell:
    return cell[0] - ROWS_ABOVE, cell[1]
