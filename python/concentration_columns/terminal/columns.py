"""Columns in a terminal."""

from rich.text import Text

from concentration_columns.display.pictures.faces import EMPTY, PAST_END_OF_ROW
from concentration_columns.display.play.columns import ColumnsPresenter
from concentration_columns.display.play.scene import Scene
from concentration_columns.terminal.app import SHARED_KEYS, GameApp, Key, bindings
from concentration_columns.terminal.cells import BLOCK_WIDTH, block, centred


class ColumnsApp(GameApp[ColumnsPresenter]):
    KEYS = (
        Key("left", "act('left')", "← →", "move"),
        Key("right", "act('right')"),
        Key("up", "act('cycle')", "↑", "cycle"),
        Key("down", "act('soft_drop')", "↓", "soft drop"),
        Key("space", "act('hard_drop')", "Space", "hard drop"),
        *SHARED_KEYS,
    )
    BINDINGS = bindings(KEYS)

    def rest(self) -> None:
        if not self.presenter.game.game_over:
            self.wait(self.presenter.game.tick_seconds, lambda: self.action_act("tick"))

    def action_act(self, action: str) -> None:
        # The next piece is not on show until the cascade has ended.
        if self.is_halted or self.scene.seconds:
            return
        if action in ("left", "right", "cycle"):
            # Steering must not hold the piece up.
            self.replace_scene(*self.presenter.act(action))
        else:
            super().action_act(action)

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
