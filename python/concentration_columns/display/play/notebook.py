"""A game as the last line of a notebook cell: playable where it can be, a picture anywhere."""

from typing import Any

from concentration_columns._engine import ColumnsGame
from concentration_columns.display.live import display_live
from concentration_columns.display.play import scene_html
from concentration_columns.display.play.columns import ColumnsPresenter
from concentration_columns.display.play.concentration import ConcentrationPresenter
from concentration_columns.display.play.scene import Game, GamePresenter


def presenter_of(game: Game) -> GamePresenter:
    return ColumnsPresenter(game) if isinstance(game, ColumnsGame) else ConcentrationPresenter(game)


class Still:
    def __init__(self, game: Game) -> None:
        self._game = game

    def __str__(self) -> str:
        return str(self._game)

    def __repr__(self) -> str:
        return repr(self._game)

    def _repr_html_(self) -> str:
        presenter = presenter_of(self._game)
        return scene_html.whole(presenter.title, presenter.scene())


def display_game(game: Game) -> None:
    def make_widget() -> Any:
        from concentration_columns.display.play.widget import GameWidget

        return GameWidget(presenter_of(game))

    display_live(make_widget, Still(game), "play this game")
