"""Reads the student's values without running any of their code."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from types import ModuleType
from typing import Any

from concentration_columns._engine import FooList, Tile
from concentration_columns.student_code.feedback import Cell
from concentration_columns.support.words import shortened

_PLAIN = {int, float, bool, str, type(None), range}
_BRACKETS: dict[Any, str] = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", deque: "[]"}
_COLLECTIONS = (*_BRACKETS, dict)
_MOST_ITEMS, _MOST_CHARACTERS, _MOST_PAIRS = 12, 100, 400
_LONGEST_NUMBER = 10**30


def is_simple(value: object) -> bool:
    """Whether it is short and cannot change, so that it may be quoted later."""
    if type(value) is tuple:
        return len(value) <= 4 and all(type(item) in _PLAIN for item in value)
    return type(value) in _PLAIN or type(value) is Tile


def is_collection(value: object) -> bool:
    return issubclass(type(value), _COLLECTIONS)


def is_data(value: object) -> bool:
    return not (callable(value) or type(value) is ModuleType)


def shown(value: Any, depth: int = 2) -> str:
    """Like repr, but short, and with a set in order, so that it is the same in every run."""
    kind = type(value)
    if kind is int and abs(value) > _LONGEST_NUMBER:
        return "<a very long number>"
    if kind is str and len(value) > _MOST_CHARACTERS:
        # Text grows at its end.
        return f"…{value[-_MOST_CHARACTERS:]!r}"
    if kind in _PLAIN:
        return repr(value)
    if kind is Tile:
        return f"Tile({value.image!r})"
    if kind is FooList:
        return f"FooList({shown(list(value))})"
    if kind.__module__ == "numpy" and hasattr(value, "tolist") and value.size <= _MOST_PAIRS:
        return shown(value.tolist(), depth)
    base = next((each for each in _COLLECTIONS if issubclass(kind, each)), None)
    return _collection(value, base, depth) if base else f"<{kind.__name__}>"


def _collection(value: Any, base: Any, depth: int) -> str:
    brackets, length = _BRACKETS.get(base, "{}"), base.__len__(value)
    start, end = brackets[0], brackets[1]
    if not length:
        return "set()" if base in (set, frozenset) else f"{start}{end}"
    if not depth:
        return f"{start}…{end}"
    if base is dict:
        pairs = islice(dict.items(value), _MOST_ITEMS)
        items = [f"{shown(key, depth - 1)}: {shown(item, depth - 1)}" for key, item in pairs]
    elif base in (set, frozenset):
        items = sorted(shown(item, depth - 1) for item in islice(base.__iter__(value), 50))
    else:
        items = [shown(item, depth - 1) for item in islice(base.__iter__(value), _MOST_ITEMS)]
    text = ", ".join(items[:_MOST_ITEMS]) + "," * (base is tuple and length == 1)
    if length > _MOST_ITEMS or len(text) > _MOST_CHARACTERS:
        return f"{start}{shortened(f'{text}, …', _MOST_CHARACTERS)}{end} ({length:,} items)"
    return f"{start}{text}{end}"


def pairs_in(value: object) -> set[Cell]:
    """The (row, col) pairs that a collection holds, or that the collections in it hold."""
    return set(_pairs(_items(value), 1))


def _pairs(items: Iterable[Any], depth: int) -> Iterator[Cell]:
    for item in items:
        if type(item) in (tuple, list) and [*map(type, item[:3])] == [int, int]:
            yield item[0], item[1]
        elif depth and type(item) not in _PLAIN:
            yield from _pairs(_items(item), depth - 1)


def _items(value: Any) -> Collection[Any]:
    return [*islice(value, _MOST_PAIRS)] if type(value) in _COLLECTIONS else ()


def holds_a_tile_twice(value: object) -> bool:
    if type(value) is not list:
        return False
    cells = (cell for item in value for cell in (item if type(item) is list else [item]))
    tiles = [id(cell) for cell in cells if type(cell) is Tile]
    return len(set(tiles)) < len(tiles)


def attributes_of(value: object) -> dict[str, Any]:
    """Not through getattr, which could run a property."""
    try:
        return dict(object.__getattribute__(value, "__dict__")) if is_data(value) else {}
    except AttributeError:
        return {}
