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


def still_html(game: Game) -> str:
    presenter = presenter_of(game)
    return str(scene_html.whole(presenter.title, presenter.scene()))


def display_game(game: Game) -> None:
    def make_widget() -> Any:
        from concentration_columns.display.play.widget import GameWidget

        return GameWidget(presenter_of(game))

    display_live(make_widget, game, "play this game")
