"""Lets the engine's objects draw themselves in a notebook, loading the drawing code only then."""

from concentration_columns._engine import (
    BlockManager,
    Board,
    ColumnsGame,
    ConcentrationGame,
    Piece,
    Tile,
)


def _draw(self: object) -> str:
    from concentration_columns.display.pictures.reading import show

    return show(self)._repr_html_()


def _draw_game(self: ConcentrationGame | ColumnsGame) -> str:
    from concentration_columns.display.play.notebook import still_html

    return still_html(self)


def _play_game(self: ConcentrationGame | ColumnsGame) -> None:
    from concentration_columns.display.play.notebook import display_game, presenter_of

    display_game(presenter_of(self), self)


def install() -> None:
    still = {"_repr_html_": _draw}
    playable = {"_repr_html_": _draw_game, "_ipython_display_": _play_game}
    for kind in (Tile, Board, Piece, BlockManager, ConcentrationGame, ColumnsGame):
        for name, hook in (playable if kind in (ConcentrationGame, ColumnsGame) else still).items():
            setattr(kind, name, hook)
