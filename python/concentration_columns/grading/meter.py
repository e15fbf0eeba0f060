"""Counts the lines that a student's code runs, and stops it."""

import dis
import functools
import sys
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any, NoReturn

from concentration_columns.grading.limits import Limits
from concentration_columns.grading.tracebacks import is_student_file
from concentration_columns.labs.feedback import Feedback


class Stopped(BaseException):
    """Unwinds the student's code. `Meter.reason` says why."""


class _WhenDropped:
    def __init__(self, action: Callable[[], None]) -> None:
        self._action = action

    def __del__(self) -> None:
        self._action()


@functools.lru_cache(maxsize=1024)
def _jumps_on_the_spot(code: CodeType) -> bool:
    """True of `while True: pass`, a loop in which Python may report no line at all."""
    steps = dis.get_instructions(code)
    return any(step.opname.startswith("JUMP") and step.argval == step.offset for step in steps)


class Meter:
    """Once it has a reason to stop, every line of the student's raises Stopped."""

    def __init__(self) -> None:
        self.reason: Feedback | None = None
        self.lines_left = 0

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

        def on_call(frame: FrameType, event: str, arg: object) -> Any:
            code = frame.f_code
            if not is_student_file(code.co_filename):
                return None
            if _jumps_on_the_spot(code):
                frame.f_trace_opcodes = True
            return on_line

        def on_line(frame: FrameType, event: str, arg: object) -> Any:
            self.lines_left -= 1
            if self.lines_left < 0 and event in ("line", "opcode"):
                # Python switches tracing off when a trace function raises, and a bare `except:`
                # could then loop for ever. It also drops f_trace, which is our cue to resume.
                frame.f_trace = _WhenDropped(functools.partial(resume, frame))  # type: ignore[assignment]
                self.stop(limits.too_many_lines())
            return on_line

        def resume(frame: FrameType) -> None:
            sys.settrace(on_call)
            frame.f_trace = on_line

        self.forgive(limits)
        sys.settrace(on_call)
        try:
            return work()
        finally:
            sys.settrace(None)
