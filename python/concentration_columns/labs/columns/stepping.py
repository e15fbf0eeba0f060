"""The step-through of Columns, with a student's own BlockManager beside the engine's."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import Any, SupportsIndex

from concentration_columns._engine import BlockManager, Board, Piece, Rules
from concentration_columns.display.pictures.faces import PAST_END_OF_ROW, Cell
from concentration_columns.display.pictures.reading import show
from concentration_columns.display.steps import cascade_story as story
from concentration_columns.display.steps.frame import Frame
from concentration_columns.display.steps.step import Step
from concentration_columns.display.steps.trace import Trace
from concentration_columns.labs.columns import probes, stepping_cases
from concentration_columns.labs.columns.positions import engine_board
from concentration_columns.labs.stepping import (
    Difference,
    OwnCode,
    expect_board,
    is_own_class,
    is_own_code,
)
from concentration_columns.labs.stepping_a_class import ClassStepper
from concentration_columns.labs.stepping_here import stepped_here
from concentration_columns.student_code.objects import attribute
from concentration_columns.support.words import described, listed


def step_cascade(
    manager: object,
    piece: Iterable[str] | None = None,
    column: SupportsIndex | None = None,
    *,
    rules: Rules | None = None,
) -> Trace:
    """Step through dropping `piece` in `column`, or with neither, through the board's own cascade.

    `manager` does not change. Give it an object of your own BlockManager class to see your methods
    beside the engine's, up to the first step where they differ. Or give it the class itself, and
    nothing else, and it looks for a board on which your methods go wrong. Your own
    class must follow `rules`: by default those of the current folder's lab, or the classic ones.

    >>> step_cascade(BlockManager(3, 2), "aaa", 0)[-1].variables
    {'counts': [3]}
    """
    if not isinstance(rules, Rules | None):
        raise TypeError(f"rules must be a cc.Rules(...), not {described(rules)}")
    if isinstance(manager, BlockManager):
        if rules not in (None, manager.rules):
            raise ValueError(
                f"this manager follows its own {manager.rules!r}. For others, make one with "
                "BlockManager(..., rules=rules)"
            )
        if is_own_code(manager, BlockManager, _OwnManager.methods):
            return _OwnManager(manager.rules, manager, piece, column).beside_the_engine()
        return story.trace(manager, piece, column)

    def trace(rules: Rules) -> Trace:
        if is_own_class(manager, BlockManager) and piece is None and column is None:
            return _class_stepper(rules).trace(manager)
        return _OwnManager(rules, manager, piece, column).beside_the_engine()

    return stepped_here("columns", manager, trace, rules)


def _engine_twin(rules: Rules, manager: object, piece: Piece | None) -> BlockManager:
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
    return engine_board(rules, ["".join(texts) for texts in grid], str(piece or ""))


class _OwnManager(OwnCode):
    board_attribute = "grid"
    methods = ("add_piece", "find_matches", "remove_and_drop", "cascade")
    _move: tuple[object, ...] = ()

    def __init__(
        self, rules: Rules, manager: object, piece: Any = None, column: Any = None
    ) -> None:
        piece = None if piece is None else Piece(piece, rules=rules)
        twin = manager if isinstance(manager, BlockManager) else _engine_twin(rules, manager, piece)
        super().__init__(manager, story.trace(twin, piece, column))

    def follow(self, frame: Frame, step: Step) -> Frame:
        if frame.line == story.LAND:
            self._move = (frame.variables["piece"], frame.variables["column"])
            expect_board(self._call("add_piece", *self._move)["grid"], step, "add_piece")
        elif story.finds(frame) or frame.line == story.STOP:
            self._follow_search(frame, step)
        elif frame.line == story.REMOVE:
            caption = f"{frame.caption[:-1]} (your remove_and_drop shows its result next)."
            return frame._replace(caption=caption, yours="as before")
        elif frame.line == story.FALL:
            grid = self._call("remove_and_drop", frozenset(self._matches))["grid"]
            expect_board(grid, step, "remove_and_drop")
        elif frame.line == story.REPORT:
            self._follow_whole_cascade(frame, step)
            caption = f"{frame.caption[:-1]}, and on this board your cascade agrees."
            return frame._replace(caption=caption)
        return frame

    def _call(self, method: str, *args: object) -> Any:
        return self.attempt(method, lambda: probes.outcome_of(self.subject, method, args))

    def _follow_search(self, frame: Frame, step: Step) -> None:
        if not story.finds(self._trace._frames[step.number - 1]):
            outcome = self._call("find_matches")
            self._matches: Counter[Cell] = Counter(outcome["result"])
            if repeated := sorted(cell for cell, times in self._matches.items() if times > 1):
                raise Difference(f"Your find_matches reports {listed(repeated)} more than once.")
            expect_board(outcome["grid"], step, "find_matches, which should change nothing")
        rows, cols = range(step.board.rows), range(step.board.cols)
        on_board = [cell for cell in sorted(self._matches) if cell[0] in rows and cell[1] in cols]
        lit = dict.fromkeys(on_board, "")
        if outside := sorted(self._matches.keys() - lit.keys()):
            raise Difference(f"Your find_matches goes off the board, to {listed(outside)}.", lit)
        if missed := [cell for cell in frame.marks if cell not in self._matches]:
            line = f"this {frame.variables['direction']} line"
            what = line if len(missed) == len(frame.marks) else f"{listed(missed)} in {line}"
            raise Difference(f"Your find_matches misses {what}.", lit)
        # The last frame of a search lights every match.
        is_last = not story.finds(self._trace._frames[step.number + 1])
        if is_last and (extra := [cell for cell in lit if cell not in frame.marks]):
            caption = f"Your find_matches reports {listed(extra)}, where there is no line."
            raise Difference(caption, lit | dict.fromkeys(extra, "≠"))

    def _follow_whole_cascade(self, frame: Frame, step: Step) -> None:
        """The parts agree, so start again and let the student's own loop drive them."""
        self.start_again()
        if self._move:
            self._call("add_piece", *self._move)
        outcome, expected = self._call("cascade"), frame.variables["counts"]
        if outcome["result"] != expected:
            raise Difference(
                f"Every round agreed, but your cascade returns {described(outcome['result'])} "
                f"where the engine's returns {described(expected)}."
            )
        expect_board(outcome["grid"], step, "cascade")


def _class_stepper(rules: Rules) -> ClassStepper:
    return ClassStepper(
        "columns",
        _OwnManager.methods,
        partial(_OwnManager, rules),
        stepping_cases.example(rules),
        partial(stepping_cases.candidate_cases, rules),
        story.pseudocode(rules),
        rules,
    )
