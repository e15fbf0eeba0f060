"""What runs in the worker, beside a student's bot. It is sent views, and never a game or a seed."""

from collections.abc import Sequence
from typing import Any

from concentration_columns.student_code import bots, seeding
from concentration_columns.student_code.engine_ban import EngineBan
from concentration_columns.student_code.feedback import not_started, wrong
from concentration_columns.student_code.limits import Stop
from concentration_columns.student_code.objects import Definitions
from concentration_columns.support.words import brief

NO_SIMULATIONS = EngineBan(
    "simulations",
    Stop("starts a simulation or a built-in bot, and none is run in a tournament", cause="wrong"),
)
"""A notebook's own trials, of millions of games, end at once. Its other lines all run."""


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


def has_used_randomness(definitions: Definitions, seed: str) -> bool:
    return seeding.was_used_since(seed)


def choose_move(definitions: Definitions, position: tuple[Any, ...], *new_game: Any) -> Any:
    """A game's first move brings the arguments of `begin_game`."""
    try:
        if new_game:
            bots.begin_game(definitions, *new_game)
        return bots.choose_move(definitions, position)
    except KeyboardInterrupt:
        # No keyboard reaches a worker, so the bot raised it.
        raise SystemExit from None
