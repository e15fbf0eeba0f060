"""The widget that plays a game. Importing this needs anywidget."""

import threading
import weakref
from pathlib import Path
from typing import Any

import anywidget
import IPython
import traitlets

from concentration_columns._engine import ColumnsGame
from concentration_columns.display.live import hide_still
from concentration_columns.display.pictures.faces import FACE_DOWN
from concentration_columns.display.play import scene_html
from concentration_columns.display.play.scene import GamePresenter, Scene

_HERE = Path(__file__).parent
_open_widgets: "weakref.WeakSet[GameWidget]" = weakref.WeakSet()
# JupyterLab delivers a widget's messages on a thread of their own.
_one_at_a_time = threading.RLock()


def _joined(*files: str) -> str:
    return "\n".join((_HERE / file).read_text(encoding="utf-8") for file in files)


class GameWidget(anywidget.AnyWidget):
    """The browser sends actions and keeps the clock. It is told nothing but what to show.

    Each action is answered with a message of the scenes to show in turn. `scene` holds the last.
    """

    _esm = _joined("../dom.js", "tiles.js", "steering.js", "widget.js")
    _css = _joined("../player.css", "widget.css")

    title = traitlets.Unicode().tag(sync=True)
    is_columns = traitlets.Bool().tag(sync=True)
    scene = traitlets.Dict().tag(sync=True)
    hide_still = traitlets.Unicode().tag(sync=True)

    def __init__(self, presenter: GamePresenter) -> None:
        self._presenter = presenter
        self._shown = presenter.game.to_json()
        is_columns = isinstance(presenter.game, ColumnsGame)
        super().__init__(
            title=presenter.title, is_columns=is_columns, scene=self._data(presenter.scene())
        )
        self.hide_still = hide_still(self)
        self.on_msg(self._act)
        _open_widgets.add(self)
        _follow_cells()

    def _act(self, _widget: object, content: dict[str, Any], _buffers: object) -> None:
        with _one_at_a_time:
            presenter, action = self._presenter, content["action"]
            # Over a slow connection, keys meant for one piece can arrive after it has landed.
            is_late = (
                isinstance(presenter.game, ColumnsGame)
                and content["piece"] != presenter.game.pieces
            )
            scenes = (
                [presenter.scene()] if is_late else presenter.act(action, content.get("position"))
            )
            self._show(scenes, answer_to=action)
            _catch_up()

    def _show(self, scenes: list[Scene], answer_to: str | None) -> None:
        data = [self._data(scene) for scene in scenes]
        self._shown = self._presenter.game.to_json()
        self.send({"scenes": data, "answer_to": answer_to})
        self.scene = data[-1]

    def _data(self, scene: Scene) -> dict[str, Any]:
        game = self._presenter.game
        data: dict[str, Any] = {
            "board": scene.picture._repr_html_(),
            "figures": scene_html.figures(scene),
            "message": scene.message,
            "seconds": scene.seconds,
            "over": game.game_over,
        }
        if isinstance(game, ColumnsGame):
            return data | {"tick_seconds": game.tick_seconds, "piece": game.pieces}
        sketch = scene.picture._sketch()
        tiles = [
            [spot and {"position": spot.position, "down": spot.face == FACE_DOWN} for spot in spots]
            for spots in map(sketch.spots, sketch.rows)
        ]
        return data | {"tiles": tiles}


def _catch_up(_result: object = None) -> None:
    """Redraws each widget whose game was changed by a cell, or by another widget."""
    with _one_at_a_time:
        for widget in list(_open_widgets):
            if widget.comm is not None and widget._shown != widget._presenter.game.to_json():
                widget._show([widget._presenter.scene()], answer_to=None)


def _follow_cells() -> None:
    ipython: Any = IPython
    shell = ipython.get_ipython()
    if shell is not None and _catch_up not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", _catch_up)
