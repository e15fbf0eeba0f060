"""The panel beside the board: the statistics, the next piece and the keys."""

from collections.abc import Sequence

from rich.text import Text

from concentration_columns.display.play.scene import Scene, Statistic
from concentration_columns.support.words import legible
from concentration_columns.terminal.cells import block

WIDTH = 21
_LABEL_WIDTH = 11


def draw(scene: Scene, keys: Sequence[tuple[str, str]]) -> Text:
    lines = [*map(_statistic, scene.statistics), Text()]
    if scene.next_piece is not None:
        for place, (symbol,) in enumerate(scene.next_piece.grid):
            label = "" if place else "Next"
            lines.append(Text.assemble(f"  {label:<{_LABEL_WIDTH + 5}}", block(symbol)))
        lines.append(Text())
    for label, purpose in keys:
        lines.append(Text.assemble((f"  {label:<9}", "bold #ffdd66"), purpose))
    return Text("\n").join(lines)


def notes(scene: Scene) -> Text:
    """What a student's code printed or raised, with no character that would steer the terminal."""
    lines = (legible(line.expandtabs(), len(line) * 8) for line in scene.notes.split("\n"))
    return Text("\n".join(lines), "bold #ff8787" if scene.has_crashed else "")


def _statistic(statistic: Statistic) -> Text:
    label = Text(statistic.label)
    label.truncate(_LABEL_WIDTH, overflow="ellipsis", pad=True)
    value = f"{statistic.value:>{WIDTH - _LABEL_WIDTH - 2},}"
    if statistic.has_the_turn:
        return Text.assemble("> ", label, value, style="bold")
    return Text.assemble("  ", label, (value, "bold"))
