"""Tells a game of Columns as a Trace, piece by piece."""

from collections.abc import Iterator

from concentration_columns._engine import ColumnsGame
from concentration_columns._words import counted
from concentration_columns.display.pictures.picture import Picture
from concentration_columns.display.pictures.well import (
    WellPicture,
    counted_from_above,
    pile_picture,
)
from concentration_columns.display.steps import cascade_story
from concentration_columns.display.steps.frame import Frame
from concentration_columns.display.steps.landing import landing_frames
from concentration_columns.display.steps.trace import Trace
from concentration_columns.display.steps.verdicts import columns_verdict, earnings

PSEUDOCODE = (
    START := "Start with an empty board.",
    "Repeat, one piece at a time:",
    LAND := "  Land the piece in its column.",
    FIND := "  While there are lines of three or more:",
    REMOVE := "    Remove all their blocks at once.",
    FALL := "    Let the blocks above fall into the gaps.",
    SCORE := "  Score the blocks that were removed.",
    END := "Stop if a block stays above the top, or the board is full.",
)
_OUR_LINES = {
    cascade_story.LAND: LAND,
    cascade_story.FIND: FIND,
    cascade_story.REMOVE: REMOVE,
    cascade_story.FALL: FALL,
}


class WellTrace(Trace):
    """The Steps of a game of Columns, whose pictures have room above the top of the board."""

    def _board(self, number: int) -> Picture:
        tall = super()._board(number)
        return WellPicture(tall.cols, tall._faces, tall._marks)


def trace(game: ColumnsGame) -> Trace:
    replay = game.restarted()
    title = f"A game of Columns: {counted(game.pieces, 'piece')}"
    title += "" if game.game_over else " so far"
    start = pile_picture(replay._tall_board)
    frames = _frames(replay, game.history)
    changed = (frame._replace(changes=counted_from_above(frame.changes)) for frame in frames)
    return WellTrace(title, PSEUDOCODE, start, changed)


def _frames(game: ColumnsGame, moves: list[tuple[int, int]]) -> Iterator[Frame]:
    yield Frame("This is the board before the first piece.", START, {}, {}, _variables(game))
    for number, move in enumerate(moves):
        before = {"move": number, "dealt": str(game.piece), "rotation": move[1], **_variables(game)}
        tall_board = game._tall_board
        outcome = game.place(move)
        for frame in landing_frames(tall_board, outcome):
            yield frame._replace(line=_OUR_LINES[frame.line], variables=before)
        if outcome.rounds:
            variables = {"move": number, "rounds": outcome.rounds, **_variables(game)}
            yield Frame(earnings(outcome), SCORE, {}, {}, variables)
    if game.game_over:
        yield Frame(columns_verdict(game), END, {}, {}, _variables(game))


def _variables(game: ColumnsGame) -> dict[str, object]:
    return {"score": game.score, "level": game.level}
