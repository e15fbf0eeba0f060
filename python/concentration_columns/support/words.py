"""Small pieces of English."""

import inspect
import re
import reprlib
from collections.abc import Iterable, Iterator

_BRIEF = reprlib.Repr()
_BRIEF.maxother = 60


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object], most: int = 5) -> str:
    """Such as "1, 2 and 3". A long list ends in "and 7 more"."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def brief(value: object) -> str:
    """A value in a few words, with no memory address, so that feedback is repeatable."""
    if isinstance(value, Iterator) or type(value).__repr__ is object.__repr__:
        return f"an object of the type {type(value).__name__}"
    return without_addresses(shortened(_BRIEF.repr(value), 80))


def described(value: object) -> str:
    """A wrong value, briefly. A class or a method is nearly always a call without its brackets."""
    if inspect.isclass(value) or inspect.isroutine(value):
        return f"{value.__name__} itself (call it, as in {value.__name__}(...))"
    return brief(value)


def without_addresses(text: str) -> str:
    return re.sub(r" at 0x[0-9a-fA-F]+|(?<=\.\.\.)[0-9a-fA-Fx]+(?=>)", "", text)


def shortened(text: str, most: int = 200) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def legible(text: str, most: int) -> str:
    """`text` cut to `most` characters, with control characters spelled out."""
    cut = shortened(text, most)
    return "".join(repr(char)[1:-1] if _is_control(char) else char for char in cut)


def _is_control(char: str) -> bool:
    return char < " " or "\x7f" <= char <= "\x9f" or "\ud800" <= char <= "\udfff"


def number_text(number: float) -> str:
    """Such as 7 or 7.25, and never in the notation 1e-05."""
    return f"{number + 0.0:.6f}".rstrip("0").rstrip(".")
