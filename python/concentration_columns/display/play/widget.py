"""The widget that plays a game. Importing this needs anywidget."""

import threading
import weakref
from typing import Any

import anywidget
import IPython
import traitlets

from concentration_columns.display.live import assets, hide_still
from concentration_columns.display.pictures.faces import FACE_DOWN, Cell
from concentration_columns.display.pictures.picture import Picture
from concentration_columns.display.play import scene_html
from concentration_columns.display.play.scene import Presenter, Scene

_open_widgets: "weakref.WeakSet[GameWidget]" = weakref.WeakSet()
# JupyterLab delivers a widget's messages on a thread of their own.
_one_at_a_time = threading.RLock()


class GameWidget(anywidget.AnyWidget):
    """The browser sends actions and keeps the clock. It is told nothing but what to show.

    Each action is answered with a message of the scenes to show in turn. `scene` holds the last.
    """

    _esm = assets("dom.js", "play/tiles.js", "play/steering.js", "play/widget.js")
    _css = assets("player.css", "play/widget.css")

    title = traitlets.Unicode().tag(sync=True)
    is_columns = traitlets.Bool().tag(sync=True)
    lacks = traitlets.Tuple().tag(sync=True)
    scene = traitlets.Dict().tag(sync=True)
    hide_still = traitlets.Unicode().tag(sync=True)

    def __init__(self, presenter: Presenter) -> None:
        self._presenter = presenter
        self._shown = presenter.scene()
        super().__init__(
            title=presenter.title,
            is_columns=presenter.is_columns,
            lacks=presenter.lacks,
            scene=self._data(self._shown),
        )
        self.hide_still = hide_still(self)
        self.on_msg(self._act)
        _open_widgets.add(self)
        _follow_cells()

    def _act(self, _widget: object, content: dict[str, Any], _buffers: object) -> None:
        with _one_at_a_time:
            presenter, action = self._presenter, content["action"]
            now = presenter.scene()
            # Over a slow connection, keys meant for one piece can arrive after it has landed.
            is_late = self.is_columns and action != "new_game" and content["piece"] != now.pieces
            scenes = [now] if is_late else presenter.act(action, content.get("position"))
            self._show(scenes, answer_to=action)
            _catch_up(but=self)

    def _show(self, scenes: list[Scene], answer_to: str | None) -> None:
        data = [self._data(scene) for scene in scenes]
        self._shown = self._presenter.scene()
        self.send({"scenes": data, "answer_to": answer_to})
        self.scene = data[-1]

    def _data(self, scene: Scene) -> dict[str, Any]:
        data: dict[str, Any] = {
            "board": scene.picture._repr_html_(),
            "statistics": str(scene_html.statistics(scene)),
            "message": scene.message,
            "notes": scene.notes,
            "seconds": scene.seconds,
            "over": scene.is_over,
            "under_way": scene.is_under_way,
            "crashed": scene.has_crashed,
        }
        if self._presenter.is_columns:
            return data | {"tick_seconds": scene.tick_seconds, "piece": scene.pieces}
        rows = scene.picture._drawn_cells()
        return data | {"tiles": [[at and _tile(scene.picture, at) for at in row] for row in rows]}


def _tile(picture: Picture, cell: Cell) -> dict[str, int]:
    return {"position": picture._position(*cell), "down": picture._face(*cell) == FACE_DOWN}


def _catch_up(_result: object = None, but: GameWidget | None = None) -> None:
    """Redraws each widget whose game was changed by a cell, or by another widget."""
    with _one_at_a_time:
        for widget in list(_open_widgets):
            is_open = widget is not but and widget.comm is not None
            if is_open and (scene := widget._presenter.scene()) != widget._shown:
                widget._show([scene], answer_to=None)


def _follow_cells() -> None:
    ipython: Any = IPython
    shell = ipython.get_ipython()
    if shell is not None and _catch_up not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", _catch_up)
