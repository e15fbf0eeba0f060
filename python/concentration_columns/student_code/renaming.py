"""A lab's own names for its methods.

Checks and steppers always use the built-in names. `objects.spellings` turns each into the lab's
when it is looked for in a student's class, and what they say is reworded last.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

_in_force: dict[str, str] = {}


def put_in_force(names: Mapping[str, str]) -> None:
    """`names` holds the lab's name by the built-in one."""
    _in_force.clear()
    _in_force.update(names)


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
    for each in spellings:
        if each in _in_force:
            return _in_force[each]
    return spellings[0]


def former_name(name: str) -> str | None:
    return next((old for old, new in _in_force.items() if new == name), None)
