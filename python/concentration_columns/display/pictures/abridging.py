"""Chooses which rows or columns of a huge board are drawn."""

from collections.abc import Iterable
from itertools import chain, islice

_MOST_DRAWN_WHOLE = 30
_DRAWN_WHEN_ABRIDGED = 18
_MOST_LIT = 12


def abridged(numbers: range, lit: Iterable[int]) -> list[int | None]:
    """Those to draw, with None for each gap: both ends, and what is lit."""
    if len(numbers) <= _MOST_DRAWN_WHOLE:
        return list(numbers)
    focus = list(islice(dict.fromkeys(lit), _MOST_LIT))
    beside = (n + step for step in (-1, 1, -2, 2) for n in focus if n + step in numbers)
    ends = (numbers[n] for inset in range(_DRAWN_WHEN_ABRIDGED) for n in (inset, -1 - inset))
    by_importance = dict.fromkeys(chain((numbers[0], numbers[-1]), focus, beside, ends))
    drawn: list[int | None] = []
    for number in sorted(islice(by_importance, _DRAWN_WHEN_ABRIDGED)):
        if drawn and drawn[-1] != number - 1:
            drawn.append(None)
        drawn.append(number)
    return drawn
