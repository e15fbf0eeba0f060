"""A student's own bot as the engine calls on it, and telling them where it went wrong."""

import random
from collections.abc import Callable, Sequence
from reprlib import repr as short_repr
from typing import Any

from concentration_columns._engine import ColumnsGame, ConcentrationGame
from concentration_columns.simulation.series import Series, settings_of
from concentration_columns.support.pickling import Stored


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


class OwnBot:
    """What the game loop in src/python/own_bots.rs asks of Python."""

    def __init__(self, series: Series, bot: Callable[..., Any]) -> None:
        self.view = series.view
        self._series = series
        self._bot = bot
        self._number = 0

    def begin(self, number: int, seed: int) -> tuple[Callable[..., Any], random.Random]:
        """What chooses the moves of game `number`, and its luck."""
        self._number, choose = number, self._bot
        if isinstance(choose, type):
            try:
                choose = choose()
            except Exception as error:
                problem = f"could not be made with no arguments: {_described(error)}"
                raise self._failure(self._series.run().game(number), problem) from error
            if not callable(choose):
                wanted = "a method __call__(self, view)"
                raise TypeError(f"the class {name_of(self._bot)} needs {wanted} to be a bot")
        return choose, random.Random(seed)

    def stuck(self, game: ConcentrationGame) -> BotError:
        problem = "has still not finished. Does it flip the same tiles again and again?"
        return self._failure(game, problem)

    def raised(self, game: ConcentrationGame | ColumnsGame, error: Exception) -> BotError:
        failure = self._failure(game, f"raised {_described(error)}")
        failure.__cause__ = error
        return failure

    def refused(
        self, game: ConcentrationGame | ColumnsGame, move: object, error: Exception
    ) -> BotError:
        advice, is_a_pair = str(error), isinstance(move, Sequence) and len(move) == 2
        if move is None:
            advice = "it must return its move (is a return missing?)"
        elif isinstance(game, ColumnsGame) and not is_a_pair and isinstance(error, TypeError):
            advice = "a move is a (column, rotation) pair, such as one of view.moves"
        return self._failure(game, f"answered {short_repr(move)}, but {advice}")

    def _failure(self, game: ConcentrationGame | ColumnsGame, problem: str) -> BotError:
        number, move_number, name = self._number, len(game.history), name_of(self._bot)
        settings = [
            f"{key}={'cc.' if key == 'rules' else ''}{value!r}"
            for key, value in settings_of(self._series).items()
            if value is not None
        ]
        call = [name if name.isidentifier() else "your_bot", f"games=range({number}, {number + 1})"]
        message = (
            f"In game {number}, at move {move_number}, {name} {problem}\n\n{game}\n\n"
            f"To play just this game again:\n"
            f"    cc.{self._series.function}({', '.join(call + settings)})\n"
            f"This error's .game is the game as it was before that move."
        )
        return BotError(message, game, number, move_number)


def _described(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"
