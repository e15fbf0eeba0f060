"""Asks a student's bot for its moves. It is sent views, and never a game or a seed."""

import contextlib
import operator
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from concentration_columns.student_code.feedback import wrong
from concentration_columns.student_code.objects import Definitions, invoke
from concentration_columns.support.words import brief

_LARGEST_NUMBER = 2**64


@dataclass
class _SeatedBot:
    bot: Any = None
    """Kept from game to game with its globals, as in a simulation, though its file is reloaded."""
    choose: Any = None
    rng: Random | None = None


_seated = _SeatedBot()


def begin_game(definitions: Definitions, name: str, rng: Random, is_first: bool) -> None:
    """A probe. A class is created again for each game."""
    if is_first or _seated.bot is None:
        _seated.bot = definitions.definition(name)
    if not callable(_seated.bot):
        raise wrong(f"{name} must be a function or a class, and it is {brief(_seated.bot)}.")
    _seated.choose = invoke(_seated.bot) if isinstance(_seated.bot, type) else _seated.bot
    _seated.rng = rng
    if not callable(_seated.choose):
        raise wrong(f"The class {name} needs a method __call__(self, view) to be a bot.")


def choose_move(definitions: Definitions, view: Any) -> Any:
    """A probe. Give its answer to `as_move`."""
    return invoke(_as_data, invoke(_seated.choose, replace(view, rng=_seated.rng)))


def _as_data(move: Any, is_inside: bool = False) -> Any:
    """Whole numbers and pairs of any type, such as NumPy's. The rest is only described."""
    if move is None or isinstance(move, bool):
        return move
    with contextlib.suppress(TypeError):
        number = operator.index(move)
        return number if abs(number) < _LARGEST_NUMBER else {"shown": "a huge number"}
    with contextlib.suppress(TypeError, LookupError):
        if not (is_inside or isinstance(move, str | dict)) and len(move) <= 3:
            return [_as_data(move[at], True) for at in range(len(move))]
    return {"shown": brief(move)}


@dataclass(frozen=True)
class _NoMove:
    shown: str

    def __repr__(self) -> str:
        return self.shown


def as_move(data: Any) -> object:
    """What the bot returned, or something that is no move and looks like it."""
    if isinstance(data, list):
        return tuple(map(as_move, data))
    return _NoMove(data["shown"]) if isinstance(data, dict) else data
