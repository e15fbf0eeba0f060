"""The part of a picture that gets drawn, which the HTML and the text share."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from concentration_columns._words import counted
from concentration_columns.display.pictures.faces import Cell, Face
from concentration_columns.display.pictures.window import window

MOST_CHARACTERS_IN_A_CELL = 24


class Spot(NamedTuple):
    face: Face
    position: int | None
    """None for a tile or a piece that is on no board."""
    badge: str | None
    """None unless the cell is lit."""
    dimmed: bool
    """Whether other cells are lit, and not this one."""


class Sketch:
    """`rows` and `cols` are the numbers to draw, with None where some are left out."""

    def __init__(
        self, cols: int, faces: Sequence[Face], marks: Mapping[Cell, str], numbered: bool
    ) -> None:
        self._size = (len(faces) // cols, cols)
        self._faces = faces
        self._marks = marks
        self.numbered = numbered
        self.rows = window(self._size[0], (row for row, _ in marks))
        self.cols = window(cols, (col for _, col in marks))

    def spots(self, row: int | None) -> list[Spot | None]:
        return [None if row is None or col is None else self._spot(row, col) for col in self.cols]

    def _spot(self, row: int, col: int) -> Spot:
        position = row * self._size[1] + col
        badge = self._marks.get((row, col))
        dimmed = badge is None and bool(self._marks)
        return Spot(self._faces[position], position if self.numbered else None, badge, dimmed)

    def footnote(self) -> str:
        """Says what was left out, if anything was."""
        if None not in self.rows and None not in self.cols:
            return ""
        note = f"Part of a board of {self._size[0]:,} by {self._size[1]:,}"
        rows, cols = set(self.rows), set(self.cols)
        unseen = sum(row not in rows or col not in cols for row, col in self._marks)
        return f"{note}, with {counted(unseen, 'lit cell')} out of view." if unseen else f"{note}."
