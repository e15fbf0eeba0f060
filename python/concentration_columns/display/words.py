"""Small pieces of English."""

import inspect
import reprlib
from collections.abc import Iterable

_MOST_LISTED = 4
_BRIEF = reprlib.Repr()
_BRIEF.maxother = 60


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object]) -> str:
    """Such as "1, 2 and 3". A long list ends in "and 7 more"."""
    words = [str(item) for item in items]
    if len(words) > _MOST_LISTED + 1:
        words[_MOST_LISTED:] = [f"{len(words) - _MOST_LISTED:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def described(value: object) -> str:
    """A wrong value, briefly. A class or a method is nearly always a call without its brackets."""
    if inspect.isclass(value) or inspect.isroutine(value):
        return f"{value.__name__} itself (call it, as in {value.__name__}(...))"
    return _BRIEF.repr(value)


def legible(text: str, most: int) -> str:
    """`text` cut to `most` characters, with control characters spelled out."""
    cut = text if len(text) <= most else text[: most - 1] + "…"
    return "".join(repr(char)[1:-1] if _is_control(char) else char for char in cut)


def _is_control(char: str) -> bool:
    return char < " " or "\x7f" <= char <= "\x9f" or "\ud800" <= char <= "\udfff"
