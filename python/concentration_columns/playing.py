"""`cc.play`: any game, in a notebook or in a terminal."""

from concentration_columns._engine import ColumnsGame, ConcentrationGame
from concentration_columns.display.play.notebook import display_game, presenter_of
from concentration_columns.display.play.own_game import OwnGamePresenter, explained
from concentration_columns.display.play.scene import Presenter
from concentration_columns.student_code.feedback import Failure
from concentration_columns.support import extras
from concentration_columns.support.words import described
from concentration_columns.terminal import launching


def play(game: object) -> None:
    """Play a game with the keys: in a notebook, or in the terminal that runs your program.

    `game` is one of these:

    - A ColumnsGame or a ConcentrationGame.
    - Your own Columns game. The keys call its methods left, right, cycle, tick and hard_drop. The
      screen shows its board.grid, piece, position, score and game_over.
    - Your own version of one of our games: an object that keeps the game in `self.game`. Write only
      what you want to change, such as tick and hard_drop, or flip. The rest comes from self.game.

    If your code crashes or never ends, the game stops and shows the line beside the board.
    """
    presenter = _presenter_for(game)
    if extras.in_notebook():
        display_game(presenter)
        return
    extras.require("textual", "Playing in the terminal")
    if not launching.in_a_terminal():
        raise RuntimeError(
            "cc.play needs a notebook or a terminal, for its keys and its screen. Open a terminal "
            "window, and run your program there, as in: python my_game.py"
        )
    from concentration_columns.terminal.columns import ColumnsApp
    from concentration_columns.terminal.concentration import ConcentrationApp

    kind = ColumnsApp if presenter.is_columns else ConcentrationApp
    print(launching.run(kind(lambda seed: presenter, None)))


def _presenter_for(game: object) -> Presenter:
    if isinstance(game, ColumnsGame | ConcentrationGame):
        return presenter_of(game)
    if isinstance(game, type) or type(game).__module__ in ("builtins", "concentration_columns"):
        raise TypeError(
            f"cc.play needs a game, such as cc.ColumnsGame() or your own, not {described(game)}"
        )
    try:
        return OwnGamePresenter(game)
    except Failure as failure:
        refusal = TypeError(f"This game cannot be played yet. {explained(failure)}")
    # IPython shows this in place of a traceback, which would have only our lines.
    vars(refusal)["_render_traceback_"] = lambda: [str(refusal)]
    raise refusal
