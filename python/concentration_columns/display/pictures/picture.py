"""A board at one moment, ready to be drawn."""

from collections.abc import Mapping, Sequence
from typing import Any

from concentration_columns._words import counted
from concentration_columns.display.pictures import board_html, board_text
from concentration_columns.display.pictures.faces import (
    Cell,
    Face,
    face_as_data,
    face_from_data,
    text_of,
)
from concentration_columns.display.pictures.sketch import Sketch
from concentration_columns.display.stored import Stored


class Picture(Stored):
    """A board as it looked at one moment. cc.show makes one, and every Step has one.

    It draws itself as the last line of a notebook cell. Anywhere else, print it.
    """

    def __init__(
        self,
        cols: int,
        faces: Sequence[Face],
        marks: Mapping[Cell, str] | None = None,
        numbered: bool = True,
    ) -> None:
        """`faces` go row after row. `marks` gives each lit cell a short badge, or ""."""
        self._cols = cols
        self._faces = faces
        self._marks = dict(marks or {})
        self._numbered = numbered

    @property
    def rows(self) -> int:
        """The number of rows."""
        return len(self._faces) // self._cols

    @property
    def cols(self) -> int:
        """The number of columns."""
        return self._cols

    @property
    def grid(self) -> tuple[tuple[str, ...], ...]:
        """What each cell shows, as a tuple of rows. A face-down tile is "?"."""
        texts = [text_of(face) for face in self._faces]
        return tuple(tuple(texts[at : at + self._cols]) for at in range(0, len(texts), self._cols))

    @property
    def highlight(self) -> tuple[Cell, ...]:
        """The (row, col) cells that are lit."""
        return tuple(self._marks)

    def _lit(self, marks: Mapping[Cell, str]) -> "Picture":
        return Picture(self._cols, self._faces, marks, self._numbered)

    def _sketch(self) -> Sketch:
        return Sketch(self._cols, self._faces, self._marks, self._numbered)

    def __str__(self) -> str:
        return board_text.draw(self._sketch())

    def __repr__(self) -> str:
        lit = f", {counted(len(self._marks), 'cell')} lit" if self._marks else ""
        return f"<Picture {self.rows} by {self.cols}{lit}>\n{self}"

    def _repr_html_(self) -> str:
        return board_html.draw(self._sketch())

    def __hash__(self) -> int:
        return hash((self.rows, self.cols, frozenset(self._marks)))

    def _as_data(self) -> tuple[Any, ...]:
        faces = [face_as_data(face) for face in self._faces]
        return self._cols, faces, self._marks, self._numbered

    @classmethod
    def _from_data(cls, data: tuple[Any, ...]) -> "Picture":
        cols, faces, marks, numbered = data
        return cls(cols, tuple(map(face_from_data, faces)), marks, numbered)
