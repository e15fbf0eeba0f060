"""Counts the lines that a student's code runs, so that it can be stopped whatever it catches."""

import dis
import functools
import os
import sys
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

_LIBRARY_FOLDERS = tuple(
    os.path.normcase(folder + os.sep)
    for folder in (os.path.dirname(os.__file__), os.path.dirname(__file__))
)


@functools.cache
def is_student_file(filename: str) -> bool:
    name = os.path.normcase(filename)
    installed = "site-packages" in name or "dist-packages" in name
    return not (installed or name.startswith((*_LIBRARY_FOLDERS, "<frozen ")))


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


class LineCounter:
    def __init__(self) -> None:
        self.lines_left = 0

    def count(self, work: Callable[[], Any], overdrawn: Callable[[], None]) -> Any:
        """Runs `work`, and leaves tracing switched off.

        While no lines are left, each of the student's calls `overdrawn`, which raises to stop them.
        """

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
                try:
                    overdrawn()
                except BaseException:
                    # Python switches tracing off when a trace function raises, and a bare `except:`
                    # could then loop for ever. It also drops f_trace, which is our cue to resume.
                    frame.f_trace = _WhenDropped(functools.partial(resume, frame))  # type: ignore[assignment]
                    raise
            return on_line

        def resume(frame: FrameType) -> None:
            sys.settrace(on_call)
            frame.f_trace = on_line

        sys.settrace(on_call)
        try:
            return work()
        finally:
            sys.settrace(None)
