"""Stops a cell that prints without end. It runs in the browser, from kernel_startup.ipy.

A browser cannot interrupt a cell, and the page would freeze under all that it had to draw.
"""

import sys
from collections.abc import Callable
from typing import Any

MOST_LINES = 10_000
MOST_CHARACTERS = 200_000
MOST_PICTURES = 500


class TooMuchOutput(BaseException):
    """Not an Exception, so that the loop's own `except Exception` does not keep it going."""

    def _render_traceback_(self) -> list[str]:
        return [
            "This cell was stopped, because it printed more than a browser can show.",
            "Look for a print inside an endless loop.",
        ]


class Allowance:
    """What one cell may show."""

    def __init__(self) -> None:
        self.renew()

    def renew(self) -> None:
        self._share_used = 0.0

    def limit_printing(self, write: Callable[[Any, str], None]) -> Callable[[Any, str], int]:
        def limited(stream: Any, text: str) -> int:
            if text:
                # The start of one huge text still shows what it is.
                write(stream, text[:MOST_CHARACTERS])
                self._use(max(text.count("\n") / MOST_LINES, len(text) / MOST_CHARACTERS))
            return len(text)

        return limited

    def limit_pictures(self, publish: Callable[..., None]) -> Callable[..., None]:
        def limited(*args: Any, **kwargs: Any) -> None:
            # A progress bar updates itself, however long it runs.
            self._use(0 if kwargs.get("update") else 1 / MOST_PICTURES)
            publish(*args, **kwargs)

        return limited

    def _use(self, share: float) -> None:
        self._share_used += share
        if self._share_used > 1:
            self.renew()
            raise TooMuchOutput


def load_ipython_extension(shell: Any) -> None:
    streams = sys.modules["pyodide_kernel.display"].LiteStream
    allowance = Allowance()
    streams.write = allowance.limit_printing(streams.write)
    shell.display_pub.publish = allowance.limit_pictures(shell.display_pub.publish)
    shell.events.register("pre_run_cell", lambda _: allowance.renew())
