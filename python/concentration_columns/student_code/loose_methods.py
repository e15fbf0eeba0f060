"""Finds methods that are written outside their class, as in `Board.fill_board = fill_board`."""

import re
from collections.abc import Iterator, Mapping
from types import FunctionType
from typing import Any

ATTACHING_LINE = re.compile(r"(?m)^([ \t]*)(\w+)\.(\w+)[ \t]*=[ \t]*(\w+)[ \t]*(?:#.*)?$")
"""Its groups are the indentation, the class, the method and the function."""


def cells_run(namespace: Mapping[str, Any]) -> list[str]:
    """Every cell that this IPython session was given, whether or not it worked. Elsewhere, none."""
    cells = namespace.get("_ih")
    return cells if isinstance(cells, list) else []


def loose_names(cls: type, method: str, namespace: Mapping[str, Any]) -> list[str]:
    """The names under which this method may have been written outside the class."""
    destinations = {
        function: (owner, member)
        for cell in cells_run(namespace)
        for _, owner, member, function in ATTACHING_LINE.findall(cell)
        if isinstance(namespace.get(owner), type)
    }
    attached = [name for name, place in destinations.items() if place == (cls.__name__, method)]
    # The first edition of the lessons, which students still hold, has these two other names.
    usual = "as_text" if method == "__str__" else method
    if cls.__name__ == "Board2D" and f"{method}_2d" in namespace:
        usual = f"{method}_2d"
    elif usual not in namespace:
        usual = method
    return attached if usual in destinations else [*attached, usual]


def loose_functions(cls: type, method: str, namespace: Mapping[str, Any]) -> Iterator[FunctionType]:
    """Those that are meant for this method, and are part of no class."""
    classes = [each for name, each in namespace.items() if _is_class_called(each, name)]
    attached = {id(member) for each in classes for member in vars(each).values()}
    for function in map(namespace.get, loose_names(cls, method, namespace)):
        is_loose = id(function) not in attached
        if isinstance(function, FunctionType) and is_loose and _takes_self(function):
            yield function


def _takes_self(function: FunctionType) -> bool:
    return function.__code__.co_varnames[:1] == ("self",)


def _is_class_called(value: object, name: str) -> bool:
    """Not so of an earlier version that IPython remembers as `_`."""
    return isinstance(value, type) and value.__name__ == name


def how_to_attach(cls: type, method: str, function: str) -> str:
    return (
        "run its cell again after the class's cell, with this last line, not indented: "
        f"{cls.__name__}.{method} = {function}"
    )
