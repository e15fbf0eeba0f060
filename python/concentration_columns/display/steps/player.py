"""The widget that plays a Trace. Importing this needs anywidget."""

from typing import Any

import anywidget
import traitlets

from concentration_columns.display.live import assets, hide_still
from concentration_columns.display.steps.page import PLAYER_SCRIPTS, PLAYER_STYLES, landmarks
from concentration_columns.display.steps.step_html import steps_at_once
from concentration_columns.display.steps.trace import Trace


class Player(anywidget.AnyWidget):
    """The browser keeps the place, and sets `wanted` when it needs a step that it does not hold."""

    _esm = assets(*PLAYER_SCRIPTS)
    _css = assets(*PLAYER_STYLES)

    title = traitlets.Unicode().tag(sync=True)
    first = traitlets.Int().tag(sync=True)
    last = traitlets.Int().tag(sync=True)
    wanted = traitlets.Int().tag(sync=True)
    page = traitlets.Dict().tag(sync=True)
    landmarks = traitlets.Dict().tag(sync=True)
    hide_still = traitlets.Unicode().tag(sync=True)

    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        super().__init__(
            title=trace.title,
            last=len(trace) - 1,
            page=self._page_with(0),
            landmarks=landmarks(trace._frames),
        )
        self.hide_still = hide_still(self)
        self.observe(self._turn_page, "wanted")

    def _turn_page(self, change: Any) -> None:
        self.page = self._page_with(change["new"])

    def _page_with(self, number: int) -> dict[str, str]:
        # A short trace fits on one page, and so keeps playing while the kernel is busy.
        length = steps_at_once(self._trace[0])
        first = number - number % length
        steps = self._trace[first : first + length]
        return {str(step.number): step._repr_html_() for step in steps}
