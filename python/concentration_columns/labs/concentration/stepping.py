"""The step-throughs of Concentration, with a student's own Board beside the engine's."""

from collections.abc import Sequence
from typing import SupportsIndex, TypeAlias, cast

from concentration_columns._engine import Board, Tile
from concentration_columns.display.pictures.reading import show
from concentration_columns.display.steps import check_match_story as story
from concentration_columns.display.steps import fill_board_story
from concentration_columns.display.steps.frame import Frame
from concentration_columns.display.steps.step import Step
from concentration_columns.display.steps.trace import Trace
from concentration_columns.labs.concentration import probes, stepping_cases
from concentration_columns.labs.stepping import (
    Difference,
    OwnCode,
    expect_board,
    is_own_class,
    is_own_code,
)
from concentration_columns.labs.stepping_a_class import ClassStepper
from concentration_columns.labs.stepping_here import stepped_here
from concentration_columns.student_code.objects import attribute, call, read
from concentration_columns.support.words import described

_Position: TypeAlias = SupportsIndex | Sequence[SupportsIndex]
# A deal takes two steps a tile, so this many take seconds to record.
_MOST_TILES_DEALT = 250_000


def step_fill_board(board: Board) -> Trace:
    """Step through how `board` got the deal that it holds. This shows every image.

    >>> step_fill_board(Board(2, ["fox", "dog"], seed=1))[-1].board.grid
    (('fox', 'fox'), ('dog', 'dog'))
    """
    if not isinstance(board, Board | type) and attribute(board, "game_board") is not None:
        raise TypeError(
            "step_fill_board replays the deal of a cc.Board, such as cc.Board(4). Your own "
            'fill_board may shuffle in any fair way: try it with cc.check(Board, "fill_board")'
        )
    if isinstance(board, Board) and board.size > _MOST_TILES_DEALT:
        raise ValueError(
            f"a deal of {board.size:,} tiles has too many steps to keep: "
            f"use a board of at most {_MOST_TILES_DEALT:,} tiles"
        )
    return fill_board_story.trace(board)


def step_check_match(
    board: object, pos1: _Position | None = None, pos2: _Position | None = None
) -> Trace:
    """Step through one turn: look at two tiles, then check them. `board` does not change.

    Give it an object of your own Board class to see your look_at_tile and check_match beside the
    engine's, up to the first step where they differ. Or give it the class itself, and nothing
    else, and it looks for a turn on which they go wrong.

    >>> step_check_match(Board.from_images(["fox", "dog", "dog", "fox"]), 0, 3)[3].caption
    "'fox' and 'fox' are the same image."
    """
    if is_own_class(board, Board) and pos1 is None and pos2 is None:
        return stepped_here("concentration", board, lambda _: _CLASS_STEPPER.trace(board))
    if pos1 is None or pos2 is None:
        raise TypeError("a turn needs two positions, as in step_check_match(board, 0, 1)")
    if is_own_code(board, Board, _OwnBoard.methods):
        return stepped_here(
            "concentration", board, lambda _: _OwnBoard(board, pos1, pos2).beside_the_engine()
        )
    return story.trace(cast(Board, board), pos1, pos2)


def _engine_twin(board: object) -> Board:
    """An engine Board with the same tiles lying the same way."""
    items = attribute(board, "game_board")
    if isinstance(board, type) or items is None:
        raise TypeError(
            "step_check_match needs a board: cc.Board(4), or an object of your own class that "
            f"has a game_board, not {described(board)}"
        )
    cols = show(board).cols
    tiles = [tile for item in items for tile in (item if isinstance(item, list) else [item])]
    for position, tile in enumerate(tiles):
        if not isinstance(tile, Tile):
            raise ValueError(
                f"position {position} of your game_board holds {described(tile)}, not a Tile: "
                "the board must be filled before a turn can be played"
            )
    try:
        twin = Board.from_images([tile.image for tile in tiles], cols=cols)
    except ValueError as error:
        raise ValueError(f"no turn can be played on your game_board: {error}") from None
    for position, tile in enumerate(tiles):
        if tile.is_face_up():
            twin[position].turn_face_up()
    return twin


class _OwnBoard(OwnCode):
    board_attribute = "game_board"
    methods = ("look_at_tile", "check_match")

    def __init__(self, board: object, pos1: _Position, pos2: _Position) -> None:
        twin = board if isinstance(board, Board) else _engine_twin(board)
        super().__init__(board, story.trace(twin, pos1, pos2))

    def follow(self, frame: Frame, step: Step) -> Frame:
        variables, when = step.variables, "Before the turn"
        if frame.line == story.LOOK:
            self._call(step, "look_at_tile", variables["p"])
            when = "After your look_at_tile"
        elif frame.line in (story.KEEP, story.TURN_DOWN):
            self._call(step, "check_match", variables["pos1"], variables["pos2"])
            when = "After your check_match"
            frame = frame._replace(caption=f"{frame.caption[:-1]}, and your code agrees.")
        yours = self.attempt(probes.COUNTER, lambda: probes.count_of(self.subject))
        if yours != (expected := variables[story.FACE_UP_COUNT]):
            yours = probes.NO_COUNT if yours is None else yours
            caption = f"{when}, your {probes.COUNTER} is {yours}, but it should be {expected}."
            raise Difference(caption, frame.marks)
        return frame

    def _call(self, step: Step, method: str, *args: object) -> None:
        rows, cols = step.board.rows, step.board.cols

        def tiles_afterwards() -> list[Tile]:
            in_rows = not isinstance(read(self.subject, "game_board")[0], Tile)
            call(self.subject, method, *args)
            return probes.tiles_of(self.subject, rows, cols, in_rows)

        tiles = self.attempt(method, tiles_afterwards)
        expect_board(
            show([tiles[at : at + cols] for at in range(0, rows * cols, cols)]).grid, step, method
        )


_CLASS_STEPPER = ClassStepper(
    "concentration",
    _OwnBoard.methods,
    _OwnBoard,
    stepping_cases.EXAMPLE,
    stepping_cases.candidate_cases,
    story.PSEUDOCODE,
)
