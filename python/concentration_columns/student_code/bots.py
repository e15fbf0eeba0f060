"""Asks a student's bot for its moves. It is sent views, and never a game or a seed."""

import contextlib
import operator
from dataclasses import dataclass
from typing import Any

from concentration_columns.student_code.feedback import wrong
from concentration_columns.student_code.objects import Definitions, invoke
from concentration_columns.support.words import brief

_LARGEST_NUMBER = 2**64


@dataclass
class _SeatedBot:
    bot: Any = None
    """Kept from game to game with its globals, as in a simulation, even if its file is reloaded."""
    choose: Any = None
    first_view: Any = None
    """It has the game's rules and the bot's `rng`, so that a move need bring only its position."""


_seated = _SeatedBot()


def begin_game(definitions: Definitions, name: str, view: Any, is_first: bool) -> None:
    """A probe. A class is created again for each game."""
    if is_first or _seated.bot is None:
        _seated.bot = definitions.definition(name)
    if not callable(_seated.bot):
        raise wrong(f"{name} must be a function or a class, and it is {brief(_seated.bot)}.")
    _seated.choose = invoke(_seated.bot) if isinstance(_seated.bot, type) else _seated.bot
    _seated.first_view = view
    if not callable(_seated.choose):
        raise wrong(f"The class {name} needs a method __call__(self, view) to be a bot.")


def choose_move(definitions: Definitions, position: tuple[Any, ...]) -> Any:
    """A probe, for a view's `_position()`. Give its answer to `as_move`."""
    move = invoke(_seated.choose, _seated.first_view._at(position))
    # Nearly every move is one or two plain numbers, which are quickest to send as text.
    first, second = move if type(move) is tuple and len(move) == 2 else (move, 0)
    if type(first) is type(second) is int and abs(first) + abs(second) < _LARGEST_NUMBER:
        return str(move) if type(move) is int else f"{first} {second}"
    return invoke(_as_data, move)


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
    if isinstance(data, str):
        first, _, second = data.partition(" ")
        return (int(first), int(second)) if second else int(first)
    if isinstance(data, list):
        return tuple(map(as_move, data))
    return _NoMove(data["shown"]) if isinstance(data, dict) else data
