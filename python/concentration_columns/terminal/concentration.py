"""Concentration in a terminal."""

from rich.cells import cell_len
from rich.text import Text
from textual import events

from concentration_columns.display.pictures.faces import FACE_DOWN, TileFace, text_of
from concentration_columns.display.play.scene import Scene
from concentration_columns.terminal.app import SHARED_KEYS, GameApp, Key, bindings
from concentration_columns.terminal.cells import INK, centred

_STYLES = {
    "down": "#ffffff on #3b5fa8",
    "up": f"bold {INK} on #ffe9a8",
    "matched": f"{INK} on #a9e5b9",
}
# A space and a cursor mark on each side.
_AROUND_AN_IMAGE = 4
# The lines of a tile and of the gap below it, roomiest first.
_SHAPES = ((3, 1), (2, 1), (1, 1), (1, 0))


class ConcentrationApp(GameApp):
    KEYS = (
        Key("left", "move(0, -1)", "← ↑ ↓ →", "choose"),
        Key("right", "move(0, 1)"),
        Key("up", "move(-1, 0)"),
        Key("down", "move(1, 0)"),
        Key("space,enter", "flip", "Space", "flip"),
        *SHARED_KEYS,
    )
    BINDINGS = bindings(KEYS)
    cursor = 0

    def action_move(self, down: int, right: int) -> None:
        if self.is_halted:
            return
        picture = self.scene.picture
        row, col = divmod(self.cursor, picture.cols)
        self.cursor = (row + down) % picture.rows * picture.cols + (col + right) % picture.cols
        self.redraw()

    def action_flip(self) -> None:
        if self.is_halted:
            return
        _, *later = self._scenes
        if later[1:] or (later and self.scene.picture._faces[self.cursor] != FACE_DOWN):
            # During a computer's turn, or on a tile that did not match, a press only saves waiting.
            self.show(later)
        else:
            self.show(self.presenter.act("flip", self.cursor))

    def on_click(self, event: events.Click) -> None:
        position = event.style.meta.get("position")
        if position is not None and not self.is_halted:
            self.cursor = position
            self.action_flip()

    def draw_board(self, scene: Scene, width: int, height: int) -> Text:
        rows, cols = scene.picture.rows, scene.picture.cols
        fitting = (shape for shape in _SHAPES if rows * sum(shape) - shape[1] <= height)
        tile_height, gap = next(fitting, _SHAPES[-1])
        # Every tile is as wide as the widest image, so this gives none away.
        image_width = max(cell_len(tile.image) for tile in self.presenter.game.board)
        tile_width = max(image_width, len(str(rows * cols - 1))) + _AROUND_AN_IMAGE
        lines = []
        for row in range(rows):
            lines += [Text()] * (gap if row else 0)
            positions = range(row * cols, (row + 1) * cols)
            tiles = [self._tile(scene, at, tile_width, tile_height) for at in positions]
            lines += [Text(" ").join(parts) for parts in zip(*tiles, strict=True)]
        return Text("\n").join(lines)

    def _tile(self, scene: Scene, position: int, width: int, height: int) -> list[Text]:
        face = scene.picture._faces[position]
        state = face.state if isinstance(face, TileFace) else "up"
        label = str(position) if state == "down" else text_of(face)
        inside = centred(label + "✓" * (state == "matched" and height == 1), width - 2)
        texts = [" " * width] * height
        texts[(height - 1) // 2] = f"[{inside}]" if position == self.cursor else f" {inside} "
        if state == "matched" and height > 1:
            texts[-1] = centred("✓", width)
        style = _STYLES[state]
        if position == self.cursor:
            style = f"bold {INK} on #8ec9ff" if state == "down" else f"bold {style}"
        lines = [Text(text, style) for text in texts]
        for line in lines:
            line.apply_meta({"position": position})
        return lines
