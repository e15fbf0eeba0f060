"""Before and after a game in a terminal. Importing this does not need textual."""

from __future__ import annotations

import random
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from concentration_columns.terminal.app import GameApp


def fresh_seed() -> int:
    """Short enough to read off the screen and type again."""
    return random.SystemRandom().randrange(1_000_000)


def in_a_terminal() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def run(app: GameApp) -> str:
    """Plays until the player quits. Gives the score, after any crash that was on the screen."""
    app.run()
    if app.return_code:
        sys.exit(app.return_code)
    scene = app.last_scene
    figures = ", ".join(f"{each.label}: {each.value:,}" for each in scene.statistics)
    return f"{scene.notes}\n{figures}" if scene.has_crashed else figures
