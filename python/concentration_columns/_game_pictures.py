"""Lets a game be played in a notebook, loading the code for that only then."""

from concentration_columns._engine import ColumnsGame, ConcentrationGame


def _repr_html_(self: ConcentrationGame | ColumnsGame) -> str:
    from concentration_columns.display.games.notebook import Still

    return Still(self)._repr_html_()


def _ipython_display_(self: ConcentrationGame | ColumnsGame) -> None:
    from concentration_columns.display.games.notebook import display_game

    display_game(self)


def install() -> None:
    for game in (ConcentrationGame, ColumnsGame):
        for method in (_repr_html_, _ipython_display_):
            setattr(game, method.__name__, method)
