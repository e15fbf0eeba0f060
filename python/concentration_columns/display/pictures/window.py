"""Chooses which rows or columns of a huge board are drawn."""

from collections.abc import Iterable
from itertools import chain, islice

MOST_DRAWN_WHOLE = 30
_DRAWN_WHEN_ABRIDGED = 18
_MOST_LIT = 12


def window(count: int, lit: Iterable[int]) -> list[int | None]:
    """The numbers to draw out of `count`, with None for each gap: both ends, and what is lit."""
    if count <= MOST_DRAWN_WHOLE:
        return list(range(count))
    focus = list(islice(dict.fromkeys(lit), _MOST_LIT))
    beside = (n + step for step in (-1, 1, -2, 2) for n in focus if 0 <= n + step < count)
    ends = (n for inset in range(_DRAWN_WHEN_ABRIDGED) for n in (inset, count - 1 - inset))
    by_importance = dict.fromkeys(chain((0, count - 1), focus, beside, ends))
    drawn: list[int | None] = []
    previous = -1
    for number in sorted(islice(by_importance, _DRAWN_WHEN_ABRIDGED)):
        if number > previous + 1:
            drawn.append(None)
        drawn.append(number)
        previous = number
    return drawn
