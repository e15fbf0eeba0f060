"""A recorded run of an algorithm."""

import copy
import operator
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, SupportsIndex, overload

from concentration_columns.display.live import display_live
from concentration_columns.display.pictures.faces import Face
from concentration_columns.display.pictures.picture import Picture
from concentration_columns.display.steps import saving, step_html
from concentration_columns.display.steps.frame import Frame
from concentration_columns.display.steps.packed_frames import PackedFrames
from concentration_columns.display.steps.step import Step
from concentration_columns.display.steps.timeline import FacesAtStep, Timeline
from concentration_columns.support.pickling import Stored
from concentration_columns.support.words import counted


class Trace(Stored, Sequence[Step]):
    """The Steps of an algorithm, as a stepper such as cc.step_cascade or cc.step_code saw them.

    Index it, loop over it or print it. As the last line of a notebook cell, it is a player.
    Its `save` writes that player, or an animation, for slides.
    """

    def __init__(
        self, title: str, pseudocode: Iterable[str], start: Picture, frames: Iterable[Frame]
    ) -> None:
        """Each frame changes the board that the one before it left, beginning with `start`."""
        self._title = title
        self._pseudocode = tuple(pseudocode)
        self._start = start
        self._frames = PackedFrames()
        self._timeline = Timeline(start._faces, self._keep(frames))

    def _keep(self, frames: Iterable[Frame]) -> Iterator[tuple[int, int, Face]]:
        """Packs the frames as they come, and gives their changes."""
        for number, frame in enumerate(frames):
            self._frames.append(frame)
            for cell, face in frame.changes.items():
                yield number, self._start._position(*cell), face

    @property
    def title(self) -> str:
        """What was recorded, in a few words."""
        return self._title

    def save(self, path: str | os.PathLike[str], *, first: int = 0, last: int = -1) -> None:
        """Write the player as one web page ("x.html"), or write an animation ("x.gif").

        `first` and `last` choose a part by its steps' numbers, and both are included. A page holds
        up to 5,000 steps, and an animation 300.
        """
        numbers = range(self[first].number, self[last].number + 1)
        if not numbers:
            raise ValueError(f"first={first} comes after last={last}, so there is no step to save")
        saving.save(self, numbers, path)

    def __len__(self) -> int:
        return len(self._frames)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Step | list[Step]:
        if isinstance(index, slice):
            return [self._step(number) for number in range(len(self))[index]]
        if not hasattr(index, "__index__"):
            raise TypeError(f"a step's number must be a whole number, not {index!r}")
        number = operator.index(index)
        if not -len(self) <= number < len(self):
            raise IndexError(f"there is no step {number}: the steps go from 0 to {len(self) - 1}")
        return self._step(number % len(self))

    def __iter__(self) -> Iterator[Step]:
        return map(self._step, range(len(self)))

    def _board(self, number: int) -> Picture:
        return self._start._with(FacesAtStep(self._timeline, number), self._frames[number].marks)

    def _step(self, number: int) -> Step:
        frame = self._frames[number]
        yours = frame.yours
        if isinstance(yours, str):
            yours = self._board(number if yours == "same" else number - 1)
        lines, first_line, running = frame.source or (self._pseudocode, None, None)
        return Step(
            number=number,
            caption=frame.caption,
            board=self._board(number),
            variables={name: copy.copy(value) for name, value in frame.variables.items()},
            pseudocode=lines,
            line_number=lines.index(frame.line) if running is None else running,
            your_board=yours,
            differs=frame.differs,
            first_line=first_line,
            is_uneventful=frame.is_uneventful,
        )

    def __str__(self) -> str:
        return "\n\n".join([self._title, *map(str, self)])

    def __repr__(self) -> str:
        return f"<Trace of {counted(len(self), 'step')}: {self._title}>"

    def _repr_html_(self) -> str:
        if self._frames[0].source:
            # The still picture of the student's code has room only for what matters most.
            numbers = [n for n, frame in enumerate(self._frames) if frame.differs] or [0, -1]
            return str(step_html.chosen_steps(self._title, [self[n] for n in numbers], len(self)))
        return str(step_html.strip(self._title, self))

    def _ipython_display_(self) -> None:
        def make_player() -> Any:
            from concentration_columns.display.steps.player import Player

            return Player(self)

        display_live(make_player, self, "play the steps one at a time")

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Trace)
            and self._heading() == other._heading()
            and len(self) == len(other)
            and all(map(operator.eq, self._frames, other._frames))
        )

    def __hash__(self) -> int:
        return hash((self._title, len(self), self._start))

    def _heading(self) -> tuple[str, tuple[str, ...], Picture]:
        return self._title, self._pseudocode, self._start

    def _as_data(self) -> tuple[Any, ...]:
        return *self._heading(), [frame.as_data() for frame in self._frames]

    @classmethod
    def _from_data(cls, *data: Any) -> "Trace":
        title, pseudocode, start, frames = data
        return cls(title, pseudocode, start, map(Frame.from_data, frames))
