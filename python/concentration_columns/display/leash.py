"""Runs a student's code so that it always comes back, quietly."""

import contextlib
import io
import sys
import traceback
import weakref
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

from concentration_columns.display.words import legible

_LIBRARY_FOLDERS = (str(Path(contextlib.__file__).parent), str(Path(__file__).parent.parent))


class Mishap(Exception):
    """The code gave no answer. The message completes "Your find_matches ..."."""


class _Halt(BaseException):
    """Gets past the student's `except Exception`."""


class _Nowhere(io.StringIO):
    def write(self, text: str, /) -> int:
        return len(text)


class _Leash:
    def __init__(self, lines: int) -> None:
        self._lines_left = lines
        self.halted = False
        self.reason = f"seems never to end, so it was stopped after running {lines:,} lines"

    def refuse_input(self, *prompt: object) -> NoReturn:
        self.reason = "asks for input(), which nobody can type during a step-through"
        self._lines_left, self.halted = 0, True
        raise _Halt

    def count(self, frame: FrameType, event: str, arg: object) -> Any:
        self._lines_left -= 1
        if self._lines_left >= 0 or event != "line":
            return self.count
        self.halted = True
        # Raising here turns tracing off, which would set a loop with a bare `except:` free.
        # Python then lets go of f_trace, and that is the moment to turn tracing on again.
        frame.f_trace = lambda *_: None
        weakref.finalize(frame.f_trace, self._reattach, frame)
        raise _Halt

    def _reattach(self, frame: FrameType) -> None:
        frame.f_trace = self.count
        sys.settrace(self.count)


def run(work: Callable[[], Any], lines: int) -> Any:
    """What `work` returns. Raises Mishap if it crashes, asks for input or runs over `lines`."""
    from unittest.mock import patch

    leash, tracer_before = _Leash(lines), sys.gettrace()
    with (
        contextlib.redirect_stdout(_Nowhere()),
        patch("builtins.input", leash.refuse_input),
        patch("time.sleep", lambda seconds: None),
    ):
        try:
            sys.settrace(leash.count)
            try:
                result = work()
            finally:
                sys.settrace(tracer_before)
        except (_Halt, Exception, SystemExit) as error:
            reason = leash.reason if leash.halted else _crash(error)
            raise Mishap(reason + _place(error)) from error
    if leash.halted:
        raise Mishap(leash.reason)
    return result


def _crash(error: BaseException) -> str:
    if isinstance(error, NotImplementedError):
        return "is not finished yet"
    if isinstance(error, RecursionError):
        return "kept calling itself until Python stopped it"
    if isinstance(error, SystemExit):
        return "tried to end the whole program"
    summary = traceback.format_exception_only(error)[-1].strip()
    return f"stopped with “{legible(summary, 200)}”"


def _place(error: BaseException) -> str:
    """The last line of the student's own that was running."""
    for entry in reversed(traceback.extract_tb(error.__traceback__)):
        if not entry.filename.startswith(_LIBRARY_FOLDERS):
            source = f": {legible(entry.line, 100)}" if entry.line else ""
            return f" (line {entry.lineno}, in {entry.name}{source})"
    return ""
