"""The three step-throughs. The engine records each on a copy, and the stories put it into words."""

from collections.abc import Iterable, Sequence
from typing import SupportsIndex, TypeAlias

from concentration_columns import _engine
from concentration_columns._engine import BlockManager, Board
from concentration_columns.display import (
    cascade_story,
    check_match_story,
    fill_board_story,
    own_board,
    own_manager,
)
from concentration_columns.display.faces import NO_TILE
from concentration_columns.display.own_code import is_own_code
from concentration_columns.display.picture import Picture
from concentration_columns.display.reading import attribute, show
from concentration_columns.display.trace import Trace

_Position: TypeAlias = SupportsIndex | Sequence[SupportsIndex]
# A deal takes two steps a tile, and a step a kilobyte or two.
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
    events = _engine._record_fill_board(board)
    images = list(board.possible_tile_values)
    return Trace(
        f"Dealing a {board.rows} by {board.cols} board",
        fill_board_story.PSEUDOCODE,
        Picture(board.cols, [NO_TILE] * board.size),
        fill_board_story.frames(events, board.size, board.cols, images),
    )


def step_check_match(board: object, pos1: _Position, pos2: _Position) -> Trace:
    """Step through one turn: look at two tiles, then check them. `board` does not change.

    Give it an object of your own Board class to see your look_at_tile and check_match beside the
    engine's, up to the first step where they differ.

    >>> step_check_match(Board.from_images(["fox", "dog", "dog", "fox"]), 0, 3)[3].caption
    "'fox' and 'fox' are the same image."
    """
    model = board if isinstance(board, Board) else own_board.engine_twin(board)
    events = _engine._record_check_match(model, pos1, pos2)
    _, first, second, _ = events[-1]
    face_up = model.number_of_tiles_face_up
    tiles = {position: Board.pick_tile(model, position) for position in (first, second)}
    showing = {position: tile.image for position, tile in tiles.items() if tile.is_face_up()}
    frames = [
        check_match_story.opening(first, second, model.cols, face_up),
        *check_match_story.frames(events, model.cols, face_up, showing),
    ]
    title = f"Checking tiles {first} and {second}"
    trace = Trace(title, check_match_story.PSEUDOCODE, show(model), frames)
    if is_own_code(board, Board, own_board.METHODS):
        return own_board.OwnBoard(board).beside(trace)
    return trace


def step_cascade(
    manager: object, piece: Iterable[str] | None = None, column: SupportsIndex | None = None
) -> Trace:
    """Step through dropping `piece` in `column`, or with neither, through the board's own cascade.

    `manager` does not change. Give it an object of your own BlockManager class to see your methods
    beside the engine's, up to the first step where they differ.

    >>> step_cascade(BlockManager(3, 2), "aaa", 0)[-1].variables
    {'counts': [3]}
    """
    if isinstance(manager, BlockManager):
        model = manager
    else:
        piece = None if piece is None else _engine.Piece(piece)
        model = own_manager.engine_twin(manager, piece)
    events = _engine._record_cascade(model, piece, column)
    start = show(model)
    frames = [cascade_story.opening(), *cascade_story.CascadeStory(start).frames(events)]
    if piece is None:
        title = "The cascade of the board as it stands"
    else:
        _, symbols, (_, landed_in) = events[0]
        title = f"Dropping {symbols!r} in column {landed_in}"
    trace = Trace(title, cascade_story.PSEUDOCODE, start, frames)
    if is_own_code(manager, BlockManager, own_manager.METHODS):
        return own_manager.OwnManager(manager, trace).beside(trace)
    return trace
