"""Runs a student's code so that it always comes back, quietly."""

import contextlib
import io
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

import psutil

from concentration_columns._line_counter import LineCounter, is_student_file
from concentration_columns.display.words import legible

_MOST_MEGABYTES = 512
_SECONDS_BETWEEN_WEIGHINGS = 0.005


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
        self._process = psutil.Process()
        self._most_memory = self._process.memory_info().rss + _MOST_MEGABYTES * 2**20
        self._next_weighing = 0.0
        self.reason = ""

    def refuse_input(self, *prompt: object) -> NoReturn:
        self.reason = "asks for input(), which nobody can type during a step-through"
        raise _Halt

    def check_a_line(self) -> None:
        self._lines_left -= 1
        self.reason = self.reason or self._overrun()
        if self.reason:
            raise _Halt

    def _overrun(self) -> str:
        if self._lines_left < 0:
            return "seems never to end, so it was stopped"
        # Weighing is slow, but so is any line that takes much memory.
        if time.perf_counter() > self._next_weighing:
            self._next_weighing = time.perf_counter() + _SECONDS_BETWEEN_WEIGHINGS
            if self._process.memory_info().rss > self._most_memory:
                return f"was stopped for taking more than {_MOST_MEGABYTES} MB of memory"
        return ""


def run(work: Callable[[], Any], lines: int) -> Any:
    """What `work` returns. Raises Mishap if it crashes, asks for input or overruns."""
    from unittest.mock import patch

    leash = _Leash(lines)
    with (
        contextlib.redirect_stdout(_Nowhere()),
        patch("builtins.input", leash.refuse_input),
        patch("time.sleep", lambda seconds: None),
    ):
        (result,) = _attempt(work, leash)
    return result


def _attempt(work: Callable[[], Any], leash: _Leash) -> Iterator[Any]:
    # A halt at an `except:` line leaves its exception "being handled", to turn up in every later
    # traceback. A generator has its own place for that, which goes when the generator does.
    tracer_before = sys.gettrace()
    try:
        try:
            result = LineCounter().count(work, leash.check_a_line)
        finally:
            sys.settrace(tracer_before)
    except (_Halt, Exception, SystemExit) as error:
        raise Mishap((leash.reason or _crash(error)) + _place(error)) from error
    if leash.reason:
        raise Mishap(leash.reason)
    yield result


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
        if is_student_file(entry.filename):
            source = f": {legible(entry.line, 100)}" if entry.line else ""
            return f" (line {entry.lineno}, in {entry.name}{source})"
    return ""
