"""A lab's own names for its methods.

Checks and steppers always use the built-in names. `spellings` turns each into the lab's
when it is looked for in a student's class, and what they say is reworded last.
"""

import difflib
import functools
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from concentration_columns.bindings.spellings import camel_case

_in_force: dict[str, str] = {}


def put_in_force(names: Mapping[str, str]) -> None:
    """`names` holds the lab's name by the built-in one."""
    _in_force.clear()
    _in_force.update(names)
    spellings.cache_clear()


@contextmanager
def renamed(names: Mapping[str, str]) -> Iterator[None]:
    before = dict(_in_force)
    put_in_force(names)
    try:
        yield
    finally:
        put_in_force(before)


def name_in_force(*spellings: str) -> str:
    """What this lab calls the method that has these spellings. If it is not renamed, the first."""
    return next((_in_force[each] for each in spellings if each in _in_force), spellings[0])


@functools.cache
def spellings(name: str) -> tuple[str, ...]:
    """`name` first, then its other spellings: find_matches and findMatches.

    For a method that the lab renames, they are those of its new name alone.
    """
    return own_spellings(name_in_force(*own_spellings(name)))


def own_spellings(name: str) -> tuple[str, ...]:
    if name == "__str__":
        return (name, camel_case(name))
    snake = "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in name)
    return tuple(dict.fromkeys([name, camel_case(name), snake])) if name[:1].islower() else (name,)


def is_a_slip_for(typed: str, meant: str) -> bool:
    """As board and Borad are for Board. Board2, Board2D and MyBoard are names of their own."""
    one, other = (name.replace("_", "").lower() for name in (typed, meant))
    return (
        typed != meant
        and abs(len(one) - len(other)) <= 1
        and re.findall(r"\d", one) == re.findall(r"\d", other)
        and difflib.SequenceMatcher(None, one, other).ratio() >= 0.75
    )


def former_name(name: str) -> str | None:
    return next((old for old, new in _in_force.items() if new == name), None)
