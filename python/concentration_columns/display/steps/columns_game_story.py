"""Tells a game of Columns as a Trace, piece by piece."""

from collections.abc import Iterator

from concentration_columns._engine import ColumnsGame
from concentration_columns.display.pictures.game_picture import pile_picture
from concentration_columns.display.steps import cascade_story
from concentration_columns.display.steps.announcements import columns_ending, score_message
from concentration_columns.display.steps.frame import Frame
from concentration_columns.display.steps.trace import Trace
from concentration_columns.support.words import counted


def trace(game: ColumnsGame) -> Trace:
    replay = game.restarted()
    title = f"A game of Columns: {counted(game.pieces, 'piece')}"
    title += "" if game.game_over else " so far"
    lines = _pseudocode(replay)
    frames = (frame._replace(line=lines[frame.line]) for frame in _frames(replay, game.history))
    return Trace(title, lines.values(), pile_picture(replay._tall_board), frames)


def _pseudocode(game: ColumnsGame) -> dict[str, str]:
    """For a game at its start: each line, under the name that its frames have for it."""
    # A piece of one block can never stay above the top.
    ending = "a block stays above the top, or " if game.rules._rows_above else ""
    is_empty = not any(map(game.board.height, range(game.cols)))
    return {
        "start": "Start with an empty board." if is_empty else cascade_story.START,
        "repeat": "Repeat, one piece at a time:",
        cascade_story.LAND: "  Land the piece in its column.",
        cascade_story.FIND: f"  While there are lines {cascade_story.lines_in_words(game.rules)}:",
        cascade_story.REMOVE: "    Remove all their blocks at once.",
        cascade_story.FALL: "    Let the blocks above fall into the gaps.",
        "score": "  Score the blocks that were removed.",
        "end": f"Stop if {ending}the board is full.",
    }


def _frames(game: ColumnsGame, moves: list[tuple[int, int]]) -> Iterator[Frame]:
    yield Frame("This is the board before the first piece.", "start", {}, {}, _variables(game))
    for number, move in enumerate(moves):
        before = {"move": number, "dealt": str(game.piece), "rotation": move[1], **_variables(game)}
        tall_board = game._tall_board
        outcome = game.place(move)
        for frame in cascade_story.landing_frames(tall_board, outcome):
            yield frame._replace(variables=before)
        if outcome.rounds:
            variables = {"move": number, "rounds": outcome.rounds, **_variables(game)}
            yield Frame(score_message(outcome), "score", {}, {}, variables)
    if game.game_over:
        yield Frame(columns_ending(game), "end", {}, {}, _variables(game))


def _variables(game: ColumnsGame) -> dict[str, object]:
    return {"score": game.score, "level": game.level}
