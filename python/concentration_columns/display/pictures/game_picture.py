"""The picture of a Columns game: its board, and the rows above it where a piece may stick out."""

from concentration_columns._engine import BlockManager, ColumnsGame
from concentration_columns.display.pictures.picture import Picture


def pile_picture(tall_board: BlockManager, rows_above: int | None = None) -> Picture:
    faces = str(tall_board).replace("\n", "")
    rows_above = tall_board.rules._rows_above if rows_above is None else rows_above
    return Picture(tall_board.cols, faces, rows_above=rows_above, in_game=True)


def game_picture(game: ColumnsGame) -> Picture:
    """The current game, with its falling piece marked."""
    blocks = game.piece_cells
    return pile_picture(game._tall_board)._changed(blocks, dict.fromkeys(blocks, ""))
