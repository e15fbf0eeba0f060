"""Small pieces of English."""

from collections.abc import Iterable

_MOST_LISTED = 4


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object]) -> str:
    """Such as "1, 2 and 3". A long list ends in "and 7 more"."""
    words = [str(item) for item in items]
    if len(words) > _MOST_LISTED + 1:
        words[_MOST_LISTED:] = [f"{len(words) - _MOST_LISTED:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def legible(text: str, most: int) -> str:
    """`text` cut to `most` characters, with control characters spelled out."""
    cut = text if len(text) <= most else text[: most - 1] + "…"
    return "".join(repr(char)[1:-1] if _is_control(char) else char for char in cut)


def _is_control(char: str) -> bool:
    return char < " " or "\x7f" <= char <= "\x9f" or "\ud800" <= char <= "\udfff"
