"""`cc.step_game`: the engine plays a game again from its start, and the stories tell it."""

from concentration_columns._engine import ColumnsGame, ConcentrationGame
from concentration_columns.display.steps import columns_game_story, concentration_game_story
from concentration_columns.display.steps.trace import Trace
from concentration_columns.support.words import described


def step_game(game: ConcentrationGame | ColumnsGame) -> Trace:
    """Step through a game from its first move to its latest. `game` does not change.

    >>> from concentration_columns import Board
    >>> game = ConcentrationGame(Board.from_images(["fox", "fox"]))
    >>> game.flip(0), game.flip(1)
    ('fox', 'fox')
    >>> step_game(game)[-1].caption
    'Every pair is found, in 1 turn.'
    """
    if isinstance(game, ConcentrationGame):
        return concentration_game_story.trace(game)
    if isinstance(game, ColumnsGame):
        return columns_game_story.trace(game)
    advice = ". Choose one game of them, as in results.replay(0)" * hasattr(game, "replay")
    raise TypeError(
        f"step_game needs a game made by cc.ConcentrationGame(board) or cc.ColumnsGame(), "
        f"not {described(game)}{advice}"
    )
