"""What runs in the worker, beside a student's bot. It is sent views, and never a game or a seed."""

import contextlib
import operator
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from concentration_columns.student_code.engine_ban import EngineBan
from concentration_columns.student_code.feedback import not_started, wrong
from concentration_columns.student_code.limits import Stop
from concentration_columns.student_code.objects import Definitions, invoke
from concentration_columns.support.words import brief

_LARGEST_NUMBER = 2**64

NO_SIMULATIONS = EngineBan(
    "simulations",
    Stop("starts a simulation or a built-in bot, and none is run in a tournament", cause="wrong"),
)
"""A notebook's own trials, of millions of games, end at once. Its other lines all run."""


@dataclass
class _SeatedBot:
    bot: Any = None
    """Kept from game to game with its globals, as in a simulation, though its file is reloaded."""
    choose: Any = None
    rng: Random | None = None


_seated = _SeatedBot()


def find_bot(definitions: Definitions, names: Sequence[str], of_the_other_game: str) -> str:
    """The first of these names that holds a bot for this game."""
    namespace = definitions.namespace
    present = [name for name in names if name in namespace]
    other = namespace.get(of_the_other_game)
    usable = [name for name in present if callable(namespace[name])]
    if usable:
        return min(usable, key=lambda name: namespace[name] is other)
    if present:
        held = brief(namespace[present[0]])
        raise wrong(f"{present[0]} must be a function or a class, and it is {held}.")
    raise not_started(f"Nothing is named {' or '.join(names)}.", names[0])


def begin_game(definitions: Definitions, name: str, rng: Random) -> None:
    if _seated.bot is None:
        _seated.bot = definitions.namespace[name]
    _seated.choose = invoke(_seated.bot) if isinstance(_seated.bot, type) else _seated.bot
    _seated.rng = rng
    if not callable(_seated.choose):
        raise wrong(f"The class {name} needs a method __call__(self, view) to be a bot.")


def choose_move(definitions: Definitions, view: Any) -> Any:
    try:
        move = invoke(_seated.choose, replace(view, rng=_seated.rng))
    except KeyboardInterrupt:
        # No keyboard reaches a worker, so the bot raised it.
        raise SystemExit from None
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
