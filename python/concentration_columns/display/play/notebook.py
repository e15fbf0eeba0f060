"""A game as the last line of a notebook cell: playable where it can be, a picture anywhere."""

from typing import Any

from concentration_columns._engine import ColumnsGame
from concentration_columns.display.live import display_live
from concentration_columns.display.play import scene_html
from concentration_columns.display.play.columns import ColumnsPresenter
from concentration_columns.display.play.concentration import ConcentrationPresenter
from concentration_columns.display.play.scene import Game, GamePresenter, Presenter


def presenter_of(game: Game) -> GamePresenter[Any]:
    return ColumnsPresenter(game) if isinstance(game, ColumnsGame) else ConcentrationPresenter(game)


def still_html(game: Game) -> str:
    return _Still(presenter_of(game))._repr_html_()


def display_game(presenter: Presenter, still: object = None) -> None:
    def make_widget() -> Any:
        from concentration_columns.display.play.widget import GameWidget

        return GameWidget(presenter)

    display_live(make_widget, still or _Still(presenter), "play this game")


class _Still:
    def __init__(self, presenter: Presenter) -> None:
        self._title, self._scene = presenter.title, presenter.scene()

    def __repr__(self) -> str:
        return f"{self._title}\n{self._scene.picture}"

    def _repr_html_(self) -> str:
        return str(scene_html.whole(self._title, self._scene))
