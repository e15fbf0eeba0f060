"""Plain data as Python text: the form in which positions and answers are stored and compared."""

import ast
import math
from collections import deque
from collections.abc import Iterator, Mapping, MappingView, Set
from typing import Any

from concentration_columns.student_code.objects import invoke, items_of
from concentration_columns.support.words import brief

_DEEPEST = 20
_LONGEST = 200_000


class NotPlainError(ValueError):
    """Its text is the value that has no literal, in a few words."""


def literal(value: object) -> str:
    """The same text for equal values in every run of Python. Raises NotPlainError."""
    text = _literal(value, 0)
    if len(text) > _LONGEST:
        raise NotPlainError("a value that is far too large")
    return text


def _literal(value: Any, depth: int) -> str:
    if depth > _DEEPEST:
        raise NotPlainError("a value that contains itself, or is nested too deeply")
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or isinstance(value, bool):
        return repr(value)
    if isinstance(value, str):
        return str.__repr__(value)
    if isinstance(value, int) and value.bit_length() < 10_000:
        return int.__repr__(value)
    if isinstance(value, float) and not math.isnan(value):
        return float.__repr__(value).replace("inf", "1e999")
    if type(value) is list and set(map(type, value)) == {str}:
        return repr(value)  # A board's row needs no loop in Python, which the meter would slow.
    if isinstance(value, Mapping):
        pairs = (map(_literal, pair, [depth + 1] * 2) for pair in invoke(list, value.items()))
        return f"{{{', '.join(sorted(map(': '.join, pairs)))}}}"
    if not isinstance(value, list | tuple | Set | deque | range | Iterator | MappingView):
        raise NotPlainError(brief(value))
    items = [_literal(item, depth + 1) for item in items_of(value) or ()]
    if isinstance(value, Set) and not isinstance(value, MappingView):
        return f"{{{', '.join(sorted(items))}}}" if items else "set()"
    if isinstance(value, tuple):
        return f"({', '.join(items)}{',' * (len(items) == 1)})"
    return f"[{', '.join(items)}]"


def parsed(text: str) -> Any:
    """The value of a literal. Raises NotPlainError, as for a set of sets."""
    try:
        return ast.literal_eval(text)
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        raise NotPlainError(brief(text)) from None


def same(expected: Any, actual: Any) -> bool:
    """As ==, but lists and tuples are alike, either may replace a set, and floats may round."""
    if isinstance(expected, set) and isinstance(actual, set | list | tuple):
        items = [as_key(item) for item in actual]
        return len(items) == len(expected) and all(item in items for item in expected)
    if isinstance(expected, list | tuple) and isinstance(actual, list | tuple):
        return len(expected) == len(actual) and all(map(same, expected, actual))
    if isinstance(expected, dict) and isinstance(actual, dict):
        return expected.keys() == actual.keys() and all(
            same(expected[k], actual[k]) for k in actual
        )
    if {type(expected), type(actual)} in ({float}, {float, int}):
        is_huge = any(abs(each) > 1e300 for each in (expected, actual))
        return expected == actual if is_huge else math.isclose(expected, actual, abs_tol=1e-12)
    return bool(expected == actual)


def as_key(value: Any) -> Any:
    return tuple(map(as_key, value)) if isinstance(value, list | tuple) else value


def is_board(value: Any) -> bool:
    """Whether it is a list of equally long lists of simple cells."""
    if not (isinstance(value, list) and all(isinstance(row, list) for row in value)):
        return False
    is_flat = all(isinstance(cell, str | int | float | None) for row in value for cell in row)
    return is_flat and len(set(map(len, value))) == 1 and bool(value[0])


def size_of(value: Any) -> int:
    """How much there is to read. An empty cell counts for little, so sparse boards come first."""
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple | set):
        return 1 + sum(map(size_of, value))
    return 1 if not value or value in (".", " ") else 4 * len(str(value))
