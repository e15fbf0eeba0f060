"""Columns in a terminal."""

from collections import deque
from collections.abc import Callable
from time import monotonic
from typing import Any

from rich.text import Text

from concentration_columns.display.pictures.faces import EMPTY, PAST_END_OF_ROW
from concentration_columns.display.play.scene import Presenter, Scene
from concentration_columns.terminal.app import SHARED_KEYS, GameApp, Key, bindings
from concentration_columns.terminal.cells import BLOCK_WIDTH, block, centred

_STEERING = ("left", "right", "cycle")
# A terminal does not say that a key is held. It only repeats it, faster than a finger can.
_SECONDS_BETWEEN_REPEATS = 0.1


class ColumnsApp(GameApp):
    KEYS = (
        Key("left", "act('left')", "← →", "move"),
        Key("right", "act('right')"),
        Key("up", "act('cycle')", "↑", "cycle"),
        Key("down", "act('soft_drop')", "↓", "soft drop"),
        Key("space", "act('hard_drop')", "Space", "hard drop"),
        *SHARED_KEYS,
    )
    BINDINGS = bindings(KEYS)

    def __init__(self, deal: Callable[[Any], Presenter], seed: int | None) -> None:
        super().__init__(deal, seed)
        self._waiting: deque[str] = deque()
        self._last_press = 0.0

    def forget_keys(self) -> None:
        self._waiting.clear()

    def rest(self) -> None:
        if self.scene.has_crashed:
            self.forget_keys()
        elif not self.scene.is_over:
            self.wait(self.scene.tick_seconds, lambda: self.action_act("tick"))
        while self._waiting and not (self.scene.seconds or self.is_halted):
            self.action_act(self._waiting.popleft())

    def action_act(self, action: str) -> None:
        if self.is_halted:
            return
        if self.scene.seconds:
            self._keep_for_the_next_piece(action)
            return
        was_still = self.scene.has_crashed or self.scene.is_over
        first, *others = scenes = self.presenter.act(action)
        if action in _STEERING and not (was_still or others or first.has_crashed or first.is_over):
            # Steering must not hold the piece up.
            self.replace_scene(first)
        else:
            self.show(scenes)

    def _keep_for_the_next_piece(self, action: str) -> None:
        earlier, self._last_press = self._last_press, monotonic()
        is_repeat = bool(self._waiting) and self._waiting[-1] == action
        is_held = is_repeat and self._last_press - earlier < _SECONDS_BETWEEN_REPEATS
        # A held key must not drop piece after piece.
        if action in _STEERING or not is_held:
            self._waiting.append(action)

    def draw_board(self, scene: Scene, width: int, height: int) -> Text:
        picture = scene.picture
        # The rest of the falling piece's column is marked, to aim by.
        bottom, aim = max(picture.highlight, default=(0, 0))
        is_falling = bool(picture.highlight) and not scene.seconds
        lines = []
        for row in range(-picture._rows_above, picture.rows):
            wall = Text(" " if row < 0 else "│")
            cells = []
            for col in range(picture.cols):
                face, badge = picture._face(row, col), picture._marks.get((row, col))
                if face in (EMPTY, PAST_END_OF_ROW):
                    dot = ":" if is_falling and col == aim and row > bottom else "·"
                    sign = badge or (dot if face == EMPTY else " ")
                    cells.append(Text(centred(sign, BLOCK_WIDTH), "dim" if sign == "·" else "bold"))
                else:
                    cells.append(block(str(face), badge))
            lines.append(Text.assemble(wall, *cells, wall))
        lines.append(Text(f"└{'─' * BLOCK_WIDTH * picture.cols}┘"))
        return Text("\n").join(lines)
