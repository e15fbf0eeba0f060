"""Playing one game with a student's own bot, and telling them where it went wrong."""

import random
from collections.abc import Callable
from reprlib import repr as short_repr
from typing import Any

from concentration_columns import _engine
from concentration_columns._engine import ColumnsGame, ConcentrationGame
from concentration_columns._pickling import Stored
from concentration_columns.simulation.series import Series, settings_of


class BotError(Stored, RuntimeError):
    """A bot raised an exception, made an illegal move, or never finished its game.

    game         the game just before the move that went wrong: show it, step through it or save it
    game_number  which game of the simulation it was
    move_number  which move of that game, counting from 0
    """

    def __init__(
        self,
        message: str,
        game: ConcentrationGame | ColumnsGame,
        game_number: int,
        move_number: int,
    ) -> None:
        super().__init__(message)
        self.game = game
        self.game_number = game_number
        self.move_number = move_number

    def _as_data(self) -> tuple[Any, ...]:
        return str(self), self.game, self.game_number, self.move_number


# Tracebacks and pickles then use the name that students know.
BotError.__module__ = "concentration_columns"


def name_of(bot: object) -> str:
    return str(getattr(bot, "__name__", type(bot).__name__))


def play_game(
    series: Series, bot: Callable[..., Any], game: Any, number: int, heartbeat: Callable[[], None]
) -> None:
    """Let `bot` play `game`, which is game `number` of the series, to its end."""

    def failure(problem: str) -> BotError:
        move_number, name = len(game.history), name_of(bot)
        settings = [
            f"{key}={'cc.' if key == 'rules' else ''}{value!r}"
            for key, value in settings_of(series).items()
            if value is not None
        ]
        call = [name if name.isidentifier() else "your_bot", f"games=range({number}, {number + 1})"]
        message = (
            f"In game {number}, at move {move_number}, {name} {problem}\n\n{game}\n\n"
            f"To play just this game again:\n"
            f"    cc.{series.function}({', '.join(call + settings)})\n"
            f"This error's .game is the game as it stood before that move."
        )
        return BotError(message, game, number, move_number)

    rng = random.Random(_engine._bot_seed(series.seed, number))
    try:
        choose = bot() if isinstance(bot, type) else bot
    except Exception as error:
        raise failure(f"could not be made with no arguments: {_described(error)}") from error
    if not callable(choose):
        raise TypeError(f"the class {name_of(bot)} needs a method __call__(self, view) to be a bot")

    while not series.is_finished(game):
        if series.is_stuck(game):
            raise failure("has still not finished. Does it flip the same tiles again and again?")
        heartbeat()
        view = series.view(game, rng)
        try:
            move = choose(view)
        except Exception as error:
            raise failure(f"raised {_described(error)}") from error
        try:
            series.move(game, move)
        except (IndexError, TypeError, ValueError) as error:
            advice = "it must return its move (is a return missing?)" if move is None else error
            raise failure(f"answered {short_repr(move)}, but {advice}") from None


def _described(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"
