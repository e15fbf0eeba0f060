"""What the two terminal games share: the layout, pausing, and showing scenes in turn."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, NamedTuple

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.timer import Timer
from textual.widgets import Static

from concentration_columns.display.play.scene import Presenter, Scene
from concentration_columns.terminal import panel
from concentration_columns.terminal.launching import fresh_seed

_GAP = 3
# The title and a blank line above the board, and a blank line and two of message below it.
_LINES_AROUND = 5
_WIDEST_NOTES = 60


class Key(NamedTuple):
    names: str
    """As textual spells them, with commas between."""
    action: str
    label: str = ""
    """How the screen shows it, or "" if another key's label covers it."""
    purpose: str = ""


SHARED_KEYS = (
    Key("u,U", "act('undo')", "U", "undo"),
    Key("p,P", "pause", "P", "pause"),
    Key("n,N", "new_game"),
    Key("q,Q,ctrl+c", "quit", "Q", "quit"),
)


def bindings(keys: Sequence[Key]) -> list[BindingType]:
    return [Binding(key.names, key.action, priority=True) for key in keys]


class GameApp(App[None]):
    """`deal` makes the game for a seed. A game that a program made itself has None for a seed."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CSS = f"""
    Screen {{ align: center middle; overflow: hidden }}
    #game, #table, #board, #panel {{ width: auto; height: auto }}
    #title {{ text-style: bold; text-align: center; margin-bottom: 1 }}
    #table {{ width: 100%; align-horizontal: center }}
    #panel {{ margin-left: {_GAP}; width: {panel.WIDTH} }}
    #notes {{ margin-left: 1; height: auto; display: none }}
    #message {{ height: 2; text-align: center; margin-top: 1 }}
    #cramped {{ text-align: center }}
    """
    KEYS: ClassVar[Sequence[Key]]

    def __init__(self, deal: Callable[[Any], Presenter], seed: int | None) -> None:
        super().__init__()
        self._deal = deal
        self.seed = seed
        self.presenter = deal(seed)
        self.paused = False
        self.cramped = False
        self._scenes = deque([self.presenter.scene()])
        self._timer: Timer | None = None
        self._window = (0, 0)

    def draw_board(self, scene: Scene, width: int, height: int) -> Text:
        """The board, within `width` by `height` if that can be done."""
        raise NotImplementedError

    def rest(self) -> None:
        """Called when the current game is shown, and time may pass."""

    def forget_keys(self) -> None:
        """Called when any keys that are waiting no longer apply."""

    @property
    def scene(self) -> Scene:
        return self._scenes[0]

    @property
    def last_scene(self) -> Scene:
        return self._scenes[-1]

    @property
    def is_halted(self) -> bool:
        return self.paused or self.cramped

    def compose(self) -> ComposeResult:
        with Vertical(id="game"):
            yield Static(id="title")
            with Horizontal(id="table"):
                yield Static(id="board")
                yield Static(id="panel")
                yield Static(id="notes")
            yield Static(id="message")
        yield Static(id="cramped")

    def on_mount(self) -> None:
        self._window = self.size
        self.show(self._scenes)

    def on_resize(self, event: events.Resize) -> None:
        self._window = event.size
        if not self.query("#cramped"):
            return
        was_cramped = self.cramped
        self.redraw()
        if self.cramped != was_cramped:
            self.show(self._scenes)

    def show(self, scenes: Sequence[Scene]) -> None:
        """Shows each scene for its time, and stays on the last."""
        self._scenes = deque(scenes)
        self.redraw()
        if self._timer is not None:
            self._timer.stop()
        if self.is_halted:
            return
        if self.scene.seconds:
            self.wait(self.scene.seconds, lambda: self.show(list(self._scenes)[1:]))
        else:
            self.rest()

    def wait(self, seconds: float, then: Callable[[], None]) -> None:
        """Calls `then` after `seconds`, unless show is called first."""
        awaited = self._scenes

        def if_still_awaited() -> None:
            # A timer that has just gone off is past stopping.
            if self._scenes is awaited:
                then()

        self._timer = self.set_timer(seconds, if_still_awaited)

    def replace_scene(self, scene: Scene) -> None:
        """Shows `scene` without putting off what is awaited."""
        self._scenes[0] = scene
        self.redraw()

    def redraw(self) -> None:
        width, height = self._window
        board = self.draw_board(self.scene, width - _GAP - panel.WIDTH, height - _LINES_AROUND)
        usable = (key for key in self.KEYS if key.purpose not in self.presenter.lacks)
        keys = [(key.label, key.purpose) for key in usable if key.label]
        side = panel.draw(self.scene, keys)
        lines = board.split()
        needed_width = max(line.cell_len for line in lines) + _GAP + panel.WIDTH
        needed_height = max(len(lines), len(side.split())) + _LINES_AROUND
        self.cramped = needed_width > width or needed_height > height
        advice = (
            f"This game needs a window of {needed_width} by {needed_height} characters, and this "
            f"one is {width} by {height}. Make it larger, or press Q to quit."
        )
        texts = {
            "title": Text(self.presenter.title + f", seed {self.seed}" * (self.seed is not None)),
            "board": board,
            "panel": side,
            "notes": panel.notes(self.scene),
            "message": self._message(),
            "cramped": Text(advice),
        }
        for name, text in texts.items():
            self.query_one(f"#{name}", Static).update(text)
        notes, spare = self.query_one("#notes"), min(width - needed_width - 1, _WIDEST_NOTES)
        # Once notes have appeared they keep their place, so that the board does not jump about.
        notes.display = spare > 0 and (notes.display or bool(self.scene.notes))
        notes.styles.width = max(spare, 1)
        notes.styles.max_height = max(needed_height - _LINES_AROUND, 1)
        game = self.query_one("#game")
        game.styles.width, game.display = width, not self.cramped
        self.query_one("#cramped").display = self.cramped

    def _message(self) -> Text:
        can_restart = "new_game" not in self.presenter.lacks
        if self.paused:
            other = ", or N for a new game" * can_restart
            return Text(f" Paused. Press P to continue{other}. ", "bold reverse")
        if self.scene.has_crashed:
            return Text(f"{self.scene.message}\nPress Q to quit and read it in full.", "bold")
        if self.scene.is_over and not self.scene.seconds:
            other = "N for a new game, or " * can_restart
            return Text(f"{self.scene.message}\nPress {other}Q to quit.", "bold")
        return Text(self.scene.message)

    def action_act(self, action: str) -> None:
        if not self.is_halted:
            self.show(self.presenter.act(action))

    def action_pause(self) -> None:
        self.paused = not self.paused
        self.show(self._scenes)

    def action_new_game(self) -> None:
        # In the middle of play, an accidental key press would throw the game away.
        if "new_game" in self.presenter.lacks or not (self.paused or self.last_scene.is_over):
            return
        self.paused = False
        self.forget_keys()
        if self.seed is None:
            self.show(self.presenter.act("new_game"))
        else:
            self.seed = fresh_seed()
            self.presenter = self._deal(self.seed)
            self.show([self.presenter.scene()])
