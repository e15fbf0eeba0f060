"""The notebook's player as one web page that needs nothing else."""

import re
from collections.abc import Sequence

import jinja2

from concentration_columns.display.live import assets
from concentration_columns.display.steps.step import Step

PLAYER_SCRIPTS = ("dom.js", "steps/large_screen.js", "steps/player.js")
PLAYER_STYLES = ("player.css", "steps/large_screen.css")
_BEFORE_A_PIECE = re.compile("(?=<td|<div)")


def page(title: str, steps: Sequence[Step]) -> bytes:
    # Steps repeat the same few cells and lines, so each is stored once and named by its place.
    places: dict[str, int] = {}
    drawings = {
        step.number: [
            places.setdefault(piece, len(places))
            for piece in _BEFORE_A_PIECE.split(step._repr_html_())
        ]
        for step in steps
    }
    saved = {"title": title, "first": steps[0].number, "last": steps[-1].number, "page": drawings}
    html: str = jinja2.Template(assets("steps/page.html"), autoescape=True).render(
        title=title,
        styles=assets(*PLAYER_STYLES),
        scripts=assets(*PLAYER_SCRIPTS),
        pieces=list(places),
        saved=saved,
    )
    return html.encode("utf-8", "backslashreplace")
