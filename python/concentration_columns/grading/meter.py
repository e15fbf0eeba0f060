"""Stops a student's code at a limit, and remembers why."""

from collections.abc import Callable
from typing import Any, NoReturn

from concentration_columns._line_counter import LineCounter
from concentration_columns.grading.limits import Limits
from concentration_columns.labs.feedback import Feedback


class Stopped(BaseException):
    """Unwinds the student's code. `Meter.reason` says why."""


class Meter(LineCounter):
    """Once it has a reason to stop, every line of the student's raises Stopped."""

    def __init__(self) -> None:
        super().__init__()
        self.reason: Feedback | None = None

    def interrupt(self, reason: Feedback) -> None:
        """Stops the code at its next line. Any thread may call this."""
        self.reason = self.reason or reason
        self.lines_left = 0

    def stop(self, reason: Feedback) -> NoReturn:
        self.interrupt(reason)
        raise Stopped

    def forgive(self, limits: Limits) -> None:
        """Forgets any reason to stop, and starts the count again."""
        self.reason = None
        self.lines_left = limits.lines

    def run(self, work: Callable[[], Any], limits: Limits) -> Any:
        """Leaves tracing switched off."""
        self.forgive(limits)
        return self.count(work, lambda: self.stop(limits.too_many_lines()))
