"""Makes positions for exercises, and makes them smaller."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, TypeVar

Items = TypeVar("Items", str, list[Any], tuple[Any, ...])


def random_board(
    rng: Random,
    symbols: Sequence[Any] = "abc",
    *,
    rows: int | None = None,
    cols: int | None = None,
    empty: Any = ".",
    gravity: bool = True,
) -> list[list[Any]]:
    """A list of rows, from nearly empty to full. A side that you leave out has 1 to 6 cells.

    With `gravity`, no block is above an empty cell.
    """
    height = rng.randint(1, 6) if rows is None else rows
    width = rng.randint(1, 6) if cols is None else cols
    share = min(1, 1.25 * rng.random())
    columns = [
        [rng.choice(symbols) if rng.random() < share else empty for _ in range(height)]
        for _ in range(width)
    ]
    for column in columns if gravity else ():
        column.sort(key=lambda cell: cell != empty)
    return [[column[row] for column in columns] for row in range(height)]


def shorter(items: Items) -> Iterator[Items]:
    """The string, list or tuple with a slice left out: first the long ones, and then each item.

    >>> list(shorter("abc"))
    ['', 'c', 'ab', 'ac', 'bc']
    """
    size, seen = len(items), []
    while size:
        starts = range(0, len(items), size)
        for start in starts if size > 1 else reversed(starts):
            if (rest := items[:start] + items[start + size :]) not in seen:
                seen.append(rest)
                yield rest
        size = (size + 1) // 2 if size > 1 else 0
