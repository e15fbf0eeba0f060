"""A student's add_piece, find_matches, remove_and_drop and cascade, beside the engine's."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import Any

from concentration_columns._engine import BlockManager, Board, Piece
from concentration_columns.display import cascade_story as story
from concentration_columns.display.faces import EMPTY, PAST_END_OF_ROW, Cell
from concentration_columns.display.frame import Frame
from concentration_columns.display.highlight import as_cell
from concentration_columns.display.own_code import Difference, OwnCode
from concentration_columns.display.reading import attribute, show
from concentration_columns.display.step import Step
from concentration_columns.display.trace import Trace
from concentration_columns.display.words import described, listed

METHODS = ("add_piece", "find_matches", "remove_and_drop", "cascade")
_MOST_ITEMS_READ = 1_000_000


def engine_twin(manager: object, piece: Piece | None) -> BlockManager:
    """An engine BlockManager with the same blocks, which knows the piece's symbols too."""
    if isinstance(manager, type | Board) or attribute(manager, "grid") is None:
        raise TypeError(
            "step_cascade needs a manager: cc.BlockManager(6, 5), or an object of your own class "
            f"that has a grid, not {described(manager)}"
        )
    grid = show(manager).grid
    for row, texts in enumerate(grid):
        for col, text in enumerate(texts):
            if text == PAST_END_OF_ROW:
                raise ValueError(f"row {row} of your grid is shorter than the others")
            if len(text) > 1:
                raise ValueError(
                    f"cell {(row, col)} of your grid holds {text}, but a cell must hold one "
                    'symbol, or "." if it is empty'
                )
    rows = ["".join(texts) for texts in grid]
    symbols = "".join(sorted(set().union(*rows, piece or "") - {EMPTY}))
    return BlockManager.from_text("\n".join(rows), symbols=symbols or None)


class OwnManager(OwnCode):
    def __init__(self, original: object, trace: Trace) -> None:
        super().__init__(original)
        self._frames = trace._frames
        self._move: tuple[object, ...] = ()
        self._matches: set[Cell] = set()

    def follow(self, frame: Frame, step: Step) -> Frame:
        if frame.line == story.LAND:
            self._move = (frame.variables["piece"], frame.variables["column"])
            self.call("add_piece", *self._move)
            self.expect_board(step, "add_piece")
        elif frame.line in (story.FIND, story.STOP):
            self._follow_search(frame, step)
        elif frame.line == story.REMOVE:
            caption = f"{frame.caption[:-1]} (your remove_and_drop shows its result next)."
            return frame._replace(caption=caption, yours="as before")
        elif frame.line == story.FALL:
            self.call("remove_and_drop", set(self._matches))
            self.expect_board(step, "remove_and_drop")
        elif frame.line == story.REPORT:
            self._follow_whole_cascade(frame, step)
            return frame._replace(caption=f"{frame.caption[:-1]}, and your cascade agrees.")
        return frame

    def _follow_search(self, frame: Frame, step: Step) -> None:
        if self._frames[step.number - 1].line != story.FIND:
            self._matches = self._find_matches()
            self.expect_board(step, "find_matches, which should only look")
        rows, cols = range(step.board.rows), range(step.board.cols)
        on_board = [cell for cell in sorted(self._matches) if cell[0] in rows and cell[1] in cols]
        lit = dict.fromkeys(on_board, "")
        if outside := sorted(self._matches - lit.keys()):
            raise Difference(f"Your find_matches goes off the board, to {listed(outside)}.", lit)
        if missed := [cell for cell in frame.marks if cell not in self._matches]:
            line = f"this {frame.variables['direction']} line"
            what = line if len(missed) == len(frame.marks) else f"{listed(missed)} in {line}"
            raise Difference(f"Your find_matches misses {what}.", lit)
        # The last frame of a search lights every match.
        is_last = self._frames[step.number + 1].line != story.FIND
        if is_last and (extra := [cell for cell in lit if cell not in frame.marks]):
            caption = f"Your find_matches reports {listed(extra)}, where there is no line."
            raise Difference(caption, lit | dict.fromkeys(extra, "≠"))

    def _find_matches(self) -> set[Cell]:
        found = self.call("find_matches", read=_as_list)
        if not isinstance(found, list):
            raise Difference(
                f"Your find_matches returns {described(found)}, but it should return a "
                "collection of (row, col) cells, even if that is empty."
            )
        cells: Counter[Cell] = Counter()
        for item in found:
            if (cell := as_cell(item)) is None:
                caption = f"Your find_matches reports {described(item)}, which is no (row, col)."
                raise Difference(caption)
            cells[cell] += 1
        if repeated := sorted(cell for cell, times in cells.items() if times > 1):
            raise Difference(f"Your find_matches reports {listed(repeated)} more than once.")
        return set(cells)

    def _follow_whole_cascade(self, frame: Frame, step: Step) -> None:
        """The parts agree, so start again and let the student's own loop drive them."""
        self.subject = self.fresh_copy()
        if self._move:
            self.call("add_piece", *self._move)
        counts, expected = self.call("cascade", read=_as_list), frame.variables["counts"]
        if counts != expected:
            raise Difference(
                f"Every round agreed, but your cascade returns {described(counts)} "
                f"where the engine's returns {described(expected)}."
            )
        self.expect_board(step, "cascade")


def _as_list(value: Any) -> Any:
    is_collection = isinstance(value, Iterable) and not isinstance(value, str)
    return list(islice(value, _MOST_ITEMS_READ)) if is_collection else value
