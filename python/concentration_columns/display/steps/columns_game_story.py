"""Tells a game of Columns as a Trace, piece by piece."""

from collections.abc import Iterator

from concentration_columns._engine import ColumnsGame
from concentration_columns._words import counted
from concentration_columns.display.pictures.game_picture import pile_picture
from concentration_columns.display.steps import cascade_story
from concentration_columns.display.steps.announcements import columns_ending, earnings
from concentration_columns.display.steps.frame import Frame
from concentration_columns.display.steps.trace import Trace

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


def trace(game: ColumnsGame) -> Trace:
    replay = game.restarted()
    title = f"A game of Columns: {counted(game.pieces, 'piece')}"
    title += "" if game.game_over else " so far"
    return Trace(title, PSEUDOCODE, pile_picture(replay._tall_board), _frames(replay, game.history))


def _frames(game: ColumnsGame, moves: list[tuple[int, int]]) -> Iterator[Frame]:
    yield Frame("This is the board before the first piece.", START, {}, {}, _variables(game))
    for number, move in enumerate(moves):
        before = {"move": number, "dealt": str(game.piece), "rotation": move[1], **_variables(game)}
        tall_board = game._tall_board
        outcome = game.place(move)
        for frame in cascade_story.landing_frames(tall_board, outcome):
            yield frame._replace(line=_OUR_LINES[frame.line], variables=before)
        if outcome.rounds:
            variables = {"move": number, "rounds": outcome.rounds, **_variables(game)}
            yield Frame(earnings(outcome), SCORE, {}, {}, variables)
    if game.game_over:
        yield Frame(columns_ending(game), END, {}, {}, _variables(game))


def _variables(game: ColumnsGame) -> dict[str, object]:
    return {"score": game.score, "level": game.level}
