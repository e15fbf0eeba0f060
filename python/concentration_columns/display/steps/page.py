"""The notebook's player as one web page that needs nothing else."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import jinja2

from concentration_columns.display.live import assets
from concentration_columns.display.steps.frame import Frame
from concentration_columns.display.steps.step import Step

PLAYER_SCRIPTS = ("dom.js", "steps/large_screen.js", "steps/player.js")
PLAYER_STYLES = ("player.css", "steps/large_screen.css")
# It takes the "<" with it, since a pattern that starts with a plain character is much quicker.
_START_OF_A_PIECE = re.compile("<(?=td|div)")


def landmarks(steps: Iterable[Step | Frame], first: int = 0) -> dict[str, Any]:
    """The steps to which the player can jump. Each is None if it needs no button."""
    flags = {at: (step.is_uneventful, step.differs) for at, step in enumerate(steps, first)}
    events = [number for number, (is_uneventful, _) in flags.items() if not is_uneventful]
    wrong = (number for number, (_, differs) in flags.items() if differs and len(flags) > 1)
    return {"events": events if len(events) < len(flags) else None, "wrong": next(wrong, None)}


@cache
def _template() -> jinja2.Template:
    template: jinja2.Template = jinja2.Template(assets("steps/page.html"), autoescape=True)
    return template


def page(title: str, steps: Sequence[Step]) -> bytes:
    # Steps repeat the same few cells and lines, so each is stored once and named by its place.
    places: dict[str, int] = {}
    drawings = {
        step.number: [
            places.setdefault(piece, len(places))
            for piece in _START_OF_A_PIECE.split(step._repr_html_())
        ]
        for step in steps
    }
    saved = {"title": title, "first": steps[0].number, "last": steps[-1].number, "page": drawings}
    saved["landmarks"] = landmarks(steps, steps[0].number)
    html: str = _template().render(
        title=title,
        styles=assets(*PLAYER_STYLES),
        scripts=assets(*PLAYER_SCRIPTS),
        pieces=[piece and f"<{piece}" for piece in places],
        saved=saved,
    )
    return html.encode("utf-8", "backslashreplace")
