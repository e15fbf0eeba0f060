"""A board at one moment, ready to be drawn."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from markupsafe import Markup

from concentration_columns.display.pictures import board_html, board_text
from concentration_columns.display.pictures.abridging import abridged
from concentration_columns.display.pictures.faces import (
    EMPTY,
    PAST_END_OF_ROW,
    Cell,
    Face,
    Look,
    face_as_data,
    face_from_data,
    text_of,
)
from concentration_columns.support.pickling import Stored
from concentration_columns.support.words import counted


def _above_the_board(face: Face) -> Face:
    return PAST_END_OF_ROW if face == EMPTY else face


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
        rows_above: int = 0,
        look: Look = "board",
        in_game: bool = False,
    ) -> None:
        """`faces` go row after row, from row -`rows_above`: row 0 is always the top of the board.

        `marks` gives each lit cell a short badge, or "". Rows above imply `in_game`.
        """
        self._cols = cols
        self._faces = faces
        self._marks = dict(marks or {})
        self._numbered = numbered
        self._rows_above = rows_above
        self._look = look
        self._in_game = in_game or rows_above > 0

    @property
    def rows(self) -> int:
        """The number of rows."""
        return len(self._faces) // self._cols - self._rows_above

    @property
    def cols(self) -> int:
        """The number of columns."""
        return self._cols

    @property
    def grid(self) -> tuple[tuple[str, ...], ...]:
        """What each cell shows, as a tuple of rows. A face-down tile is "?"."""
        texts = [text_of(face) for face in self._faces]
        starts = range(self._position(0, 0), len(texts), self._cols)
        return tuple(tuple(texts[at : at + self._cols]) for at in starts)

    @property
    def highlight(self) -> tuple[Cell, ...]:
        """The (row, col) cells that are marked."""
        return tuple(self._marks)

    def _position(self, row: int, col: int) -> int:
        return (row + self._rows_above) * self._cols + col

    def _face(self, row: int, col: int) -> Face:
        face = self._faces[self._position(row, col)]
        return face if row >= 0 else _above_the_board(face)

    def _with(self, faces: Sequence[Face], marks: Mapping[Cell, str]) -> "Picture":
        style = self._numbered, self._rows_above, self._look, self._in_game
        return Picture(self._cols, faces, marks, *style)

    def _lit(self, marks: Mapping[Cell, str]) -> "Picture":
        return self._with(self._faces, marks)

    def _changed(self, changes: Mapping[Cell, Face], marks: Mapping[Cell, str]) -> "Picture":
        faces = list(self._faces)
        for cell, face in changes.items():
            faces[self._position(*cell)] = face
        return self._with(faces, marks)

    @cached_property
    def _drawn(self) -> tuple[Sequence[int | None], Sequence[int | None]]:
        """The rows and the columns to draw, with None where some are left out."""
        rows, cols = range(-self._rows_above, self.rows), range(self._cols)
        if self._look != "board":
            return rows, cols
        lit = self._marks
        return abridged(rows, (row for row, _ in lit)), abridged(cols, (col for _, col in lit))

    def _drawn_cells(self) -> list[list[Cell | None]]:
        rows, cols = self._drawn
        return [[None if r is None or c is None else (r, c) for c in cols] for r in rows]

    def _drawn_faces(self, row: int) -> tuple[Face, ...]:
        """One for each column that is drawn, and a blank for each gap."""
        cols, start = self._drawn[1], self._position(row, 0)
        if None in cols:
            faces: Sequence[Face] = [EMPTY if c is None else self._faces[start + c] for c in cols]
        else:
            faces = self._faces[start : start + self._cols]
        return tuple(faces if row >= 0 else map(_above_the_board, faces))

    def _footnote(self) -> str:
        """Says what was left out, if anything was."""
        rows, cols = map(set, self._drawn)
        if None not in rows | cols:
            return ""
        note = f"Part of a board of {self.rows:,} by {self.cols:,}"
        unseen = sum(row not in rows or col not in cols for row, col in self._marks)
        return f"{note}, with {counted(unseen, 'lit cell')} out of view." if unseen else f"{note}."

    def __str__(self) -> str:
        return board_text.draw(self)

    def __repr__(self) -> str:
        lit = f", {counted(len(self._marks), 'cell')} lit" if self._marks else ""
        return f"<Picture {self.rows} by {self.cols}{lit}>\n{self}"

    def __html__(self) -> Markup:
        return board_html.draw(self)

    def _repr_html_(self) -> str:
        return str(self.__html__())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Picture) and self._as_data() == other._as_data()

    def __hash__(self) -> int:
        return hash((self.rows, self.cols, frozenset(self._marks)))

    def _as_data(self) -> tuple[Any, ...]:
        faces = [face_as_data(face) for face in self._faces]
        layout = self._numbered, self._rows_above, self._look, self._in_game
        return self._cols, faces, self._marks, *layout

    @classmethod
    def _from_data(cls, *data: Any) -> "Picture":
        cols, faces, *rest = data
        return cls(cols, tuple(map(face_from_data, faces)), *rest)
