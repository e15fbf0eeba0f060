"""Keeps a cell's printing from freezing the page. It runs in the browser, from kernel_startup.ipy.

The page redraws for every write, and a browser cannot interrupt a cell. So a burst of writes is
sent as one, and a cell that prints without end is stopped.
"""

import builtins
import sys
import time
from collections.abc import Callable
from typing import Any

MOST_LINES = 10_000
LINES_FOR_A_PICTURE = 20
_CHARACTERS_FOR_A_LINE = 200
_BURST = 30
_SENDS_A_SECOND = 5


class TooMuchOutput(BaseException):
    """Not an Exception, so that the loop's own `except Exception` does not keep it going."""

    def _render_traceback_(self) -> list[str]:
        return [
            "This cell was stopped, because it printed more than a browser can show.",
            "Look for a print inside an endless loop.",
        ]


class Output:
    def __init__(self, send: Callable[[Any, str], None]) -> None:
        self._send = send
        self._stream: Any = None
        self._held: list[str] = []
        self.begin_cell()

    def begin_cell(self) -> None:
        self._lines, self._allowance, self._time = 0.0, float(_BURST), time.monotonic()

    def write(self, stream: Any, text: str) -> None:
        self.spend(text.count("\n") + len(text) / _CHARACTERS_FOR_A_LINE)
        if stream is not self._stream:
            self.flush()
        self._stream = stream
        self._held.append(text)
        earlier, self._time = self._time, time.monotonic()
        self._allowance = min(_BURST, self._allowance + (self._time - earlier) * _SENDS_A_SECOND)
        if self._allowance >= 1:
            self._allowance -= 1
            self.flush()

    def spend(self, lines: float) -> None:
        self._lines += lines
        if self._lines > MOST_LINES:
            self._lines = 0
            self.flush()
            raise TooMuchOutput

    def flush(self) -> None:
        if self._held:
            self._send(self._stream, "".join(self._held))
            self._held.clear()

    def flushed_before(self, function: Callable[..., Any], lines: int = 0) -> Callable[..., Any]:
        def call(*args: Any, **kwargs: Any) -> Any:
            # A progress bar updates itself, however long it runs.
            self.spend(0 if kwargs.get("update") else lines)
            self.flush()
            return function(*args, **kwargs)

        return call


def load_ipython_extension(shell: Any) -> None:
    streams = sys.modules["pyodide_kernel.display"].LiteStream
    output = Output(streams.write)
    pictures, results = shell.display_pub, shell.displayhook
    streams.write = lambda stream, text: output.write(stream, text)
    pictures.publish = output.flushed_before(pictures.publish, LINES_FOR_A_PICTURE)
    pictures.clear_output = output.flushed_before(pictures.clear_output)
    results.finish_displayhook = output.flushed_before(results.finish_displayhook)

    def begin_cell(_: object) -> None:
        output.begin_cell()
        # The kernel puts a new input() in place for each cell.
        builtins.input = output.flushed_before(builtins.input)

    shell.events.register("pre_run_cell", begin_cell)
    shell.events.register("post_run_cell", lambda _: output.flush())
