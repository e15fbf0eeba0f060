"""Two rules of fairness that the labs share."""

from collections.abc import Iterable, Mapping

Mistakes = Mapping[str, bool]
"""By a mistake's name, whether it would give the answer that the code gave in one position."""


def confirmed(shown: Mistakes, elsewhere: Iterable[Mistakes]) -> str | None:
    """The first mistake that explains the failure shown, and that no other position rules out."""
    names = [name for name, fits in shown.items() if fits]
    for other in elsewhere if names else ():
        names = [name for name in names if other.get(name, True)]
    return next(iter(names), None)


def in_order_among(cells: Iterable[str], printed: Iterable[str]) -> bool:
    """Whether the cells all come in their order, whatever decoration lies between them."""
    rest = iter(printed)
    return all(cell in rest for cell in cells)
