"""The picture of a Columns game: its board, and the rows above it where a piece may stick out."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from concentration_columns._engine import BlockManager, ColumnsGame
from concentration_columns.display.pictures.faces import EMPTY, PAST_END_OF_ROW, Cell, Face
from concentration_columns.display.pictures.picture import Picture
from concentration_columns.display.pictures.sketch import Sketch, Spot

ROWS_ABOVE = 2
_Value = TypeVar("_Value")


class WellPicture(Picture):
    """Its faces begin with rows -2 and -1, so that row 0 is the top of the board, as everywhere."""

    @property
    def rows(self) -> int:
        """The number of rows of the board."""
        return super().rows - ROWS_ABOVE

    @property
    def grid(self) -> tuple[tuple[str, ...], ...]:
        """What each cell of the board shows, as a tuple of rows."""
        return super().grid[ROWS_ABOVE:]

    def _lit(self, marks: Mapping[Cell, str]) -> "WellPicture":
        return WellPicture(self._cols, self._faces, marks)

    def _changed(self, changes: Mapping[Cell, Face], marks: Mapping[Cell, str]) -> "WellPicture":
        faces = list(self._faces)
        for (row, col), face in counted_from_above(changes).items():
            faces[row * self._cols + col] = face
        return WellPicture(self._cols, faces, marks)

    def _sketch(self) -> Sketch:
        return _WellSketch(self._cols, self._faces, counted_from_above(self._marks))


class _WellSketch(Sketch):
    def __init__(self, cols: int, faces: Sequence[Face], marks: Mapping[Cell, str]) -> None:
        super().__init__(cols, faces, marks, numbered=True)
        self._size = (self._size[0] - ROWS_ABOVE, cols)
        self.rows = [None if row is None else row - ROWS_ABOVE for row in self.rows]
        self._marks = {(row - ROWS_ABOVE, col): badge for (row, col), badge in marks.items()}
        # A falling piece has no badge, and the pile must stay bright while the player aims it.
        self._dims = any(marks.values())

    def _spot(self, row: int, col: int) -> Spot:
        face = self._faces[(row + ROWS_ABOVE) * self._size[1] + col]
        is_air = row < 0 and face == EMPTY
        badge = self._marks.get((row, col))
        return Spot(PAST_END_OF_ROW if is_air else face, None, badge, self._dims and badge is None)


def counted_from_above(cells: Mapping[Cell, _Value]) -> dict[Cell, _Value]:
    return {(row + ROWS_ABOVE, col): value for (row, col), value in cells.items()}


def pile_picture(tall_board: BlockManager) -> WellPicture:
    return WellPicture(tall_board.cols, str(tall_board).replace("\n", ""))


def well_picture(game: ColumnsGame) -> WellPicture:
    """The game as it stands, with its falling piece lit."""
    pile = pile_picture(game._tall_board)
    if game.piece is None or game.position is None:
        return pile
    bottom, col = game.position
    top = bottom + 1 - len(game.piece)
    blocks = {(row, col): symbol for row, symbol in enumerate(game.piece, top)}
    return pile._changed(blocks, dict.fromkeys(blocks, ""))
