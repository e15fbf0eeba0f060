"""What a Trace keeps for each step: only what changed."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from concentration_columns.display.pictures.faces import Cell, Face, face_as_data, face_from_data
from concentration_columns.display.pictures.picture import Picture


class Frame(NamedTuple):
    caption: str
    line: str
    """One of the trace's lines of pseudo-code."""
    changes: Mapping[Cell, Face]
    marks: Mapping[Cell, str]
    """Each lit cell, with a short badge or ""."""
    variables: Mapping[str, object]
    """Values of built-in types only."""
    yours: Picture | Literal["same", "as before"] | None = None
    """The student's board: like the engine's now, like it one step ago, or a picture of its own."""
    differs: bool = False
    source: tuple[tuple[str, ...], int, int] | None = None
    """The student's lines, for pseudo-code: those, the first's number, and which is running."""
    is_uneventful: bool = False

    def as_data(self) -> tuple[Any, ...]:
        changes = {cell: face_as_data(face) for cell, face in self.changes.items()}
        data = tuple(self._replace(changes=changes))  # type: ignore[arg-type]
        return data if self.source else data[:-2]

    @classmethod
    def from_data(cls, data: tuple[Any, ...]) -> "Frame":
        caption, line, changes, *rest = data
        return cls(caption, line, {at: face_from_data(face) for at, face in changes.items()}, *rest)
