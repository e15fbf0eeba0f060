"""A game as the last line of a notebook cell: playable where it can be, a picture anywhere."""

from typing import Any

from concentration_columns._engine import ColumnsGame
from concentration_columns.display.games import scene_html
from concentration_columns.display.games.columns_host import ColumnsHost
from concentration_columns.display.games.concentration_host import ConcentrationHost
from concentration_columns.display.games.scene import Game, Host
from concentration_columns.display.live import display_live


def host_of(game: Game) -> Host:
    return ColumnsHost(game) if isinstance(game, ColumnsGame) else ConcentrationHost(game)


class Still:
    def __init__(self, game: Game) -> None:
        self._game = game

    def __str__(self) -> str:
        return str(self._game)

    def __repr__(self) -> str:
        return repr(self._game)

    def _repr_html_(self) -> str:
        host = host_of(self._game)
        return scene_html.whole(host.title, host.scene())


def display_game(game: Game) -> None:
    def make_widget() -> Any:
        from concentration_columns.display.games.widget import GameWidget

        return GameWidget(host_of(game))

    display_live(make_widget, Still(game), "play this game")
