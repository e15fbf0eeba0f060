"""A board's whole history, kept as its start and the changes to each cell."""

from bisect import bisect_right
from collections.abc import Sequence
from operator import itemgetter
from typing import overload

from concentration_columns.display.pictures.faces import Face


class Timeline:
    def __init__(self, start: Sequence[Face]) -> None:
        self._start = start
        self._changes: dict[int, list[tuple[int, Face]]] = {}

    def __len__(self) -> int:
        return len(self._start)

    def record(self, step: int, position: int, face: Face) -> None:
        """Changes must be recorded in the order of their steps."""
        self._changes.setdefault(position, []).append((step, face))

    def face(self, step: int, position: int) -> Face:
        changes = self._changes.get(position, ())
        made = bisect_right(changes, step, key=itemgetter(0))
        return changes[made - 1][1] if made else self._start[position]


class FacesAtStep(Sequence[Face]):
    """The board after one step. It copies nothing, so a step costs the same on any board."""

    def __init__(self, timeline: Timeline, step: int) -> None:
        self._timeline = timeline
        self._step = step

    def __len__(self) -> int:
        return len(self._timeline)

    @overload
    def __getitem__(self, position: int) -> Face: ...
    @overload
    def __getitem__(self, position: slice) -> list[Face]: ...
    def __getitem__(self, position: int | slice) -> Face | list[Face]:
        if isinstance(position, slice):
            return [self[each] for each in range(len(self))[position]]
        return self._timeline.face(self._step, range(len(self))[position])
