"""A board's whole history, kept as its start and the changes to each cell."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import overload

from concentration_columns.display.pictures.faces import Face

# An array for each cell would take more memory than the changes in it.
_CELLS_IN_A_GROUP = 16
_STEP_BITS, _FACE_BITS = 34, 26


def _change(place: int, step: int, face_number: int = 0) -> int:
    """One 64-bit number, which sorts by the cell's place in its group and then by the step."""
    return (place << _STEP_BITS | step) << _FACE_BITS | face_number


class Timeline:
    def __init__(self, start: Sequence[Face], changes: Iterable[tuple[int, int, Face]]) -> None:
        """Each change is a step, a position and its new face."""
        numbers: dict[Face, int] = {}
        groups: defaultdict[int, array[int]] = defaultdict(lambda: array("Q"))
        for step, position, face in changes:
            group, place = divmod(position, _CELLS_IN_A_GROUP)
            groups[group].append(_change(place, step, numbers.setdefault(face, len(numbers))))
        self._start = start
        self._faces = list(numbers)
        self._groups = {group: array("Q", sorted(groups.pop(group))) for group in list(groups)}

    def __len__(self) -> int:
        return len(self._start)

    def faces(self, step: int, positions: Iterable[int]) -> list[Face]:
        found, just_after = [], _change(0, step + 1)
        for position in positions:
            changes = self._groups.get(position // _CELLS_IN_A_GROUP, ())
            first = position % _CELLS_IN_A_GROUP << _STEP_BITS + _FACE_BITS
            made = bisect_left(changes, first + just_after)
            if made and (latest := changes[made - 1]) >= first:
                found.append(self._faces[latest % (1 << _FACE_BITS)])
            else:
                found.append(self._start[position])
        return found


class FacesAtStep(Sequence[Face]):
    """The board after one step. It copies nothing, so a step costs the same on any board."""

    def __init__(self, timeline: Timeline, step: int) -> None:
        self._timeline = timeline
        self._step = step
        self._positions = range(len(timeline))

    def __len__(self) -> int:
        return len(self._positions)

    @overload
    def __getitem__(self, position: int) -> Face: ...
    @overload
    def __getitem__(self, position: slice) -> list[Face]: ...
    def __getitem__(self, position: int | slice) -> Face | list[Face]:
        chosen = self._positions[position]
        if isinstance(chosen, range):
            return self._timeline.faces(self._step, chosen)
        return self._timeline.faces(self._step, [chosen])[0]
