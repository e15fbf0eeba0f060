"""Runs a whole program, such as main: captures all that it prints, and presses Enter for it."""

import builtins
import inspect
import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from concentration_columns.student_code.console import Replacement

_MOST_PAUSES = 1000
_MOST_WATCHED_LINES = 10_000
_BATCH_BYTES = 4096


class CapturedIO:
    def __init__(self, before_a_line: Callable[[], None] = lambda: None) -> None:
        self.output = bytearray()
        self.lines = 0
        self.has_just_answered = False
        self.give_up = builtins.input
        self._before_a_line = before_a_line
        self.pauses = self._passed_on = 0
        self._write = sys.stdout.buffer.write
        self._emit = logging.StreamHandler.emit

    def replacements(self) -> list[Replacement]:
        return [
            (sys.stdout.buffer, "write", self._read),
            (sys.stderr.buffer, "write", self._read),
            (builtins, "input", self._press_enter),
            (sys.stdin, "readline", lambda: self._press_enter() + "\n"),
            (logging.StreamHandler, "emit", lambda *args: self._log(*args)),
        ]

    def _read(self, data: bytes) -> int:
        if b"\n" in data:
            if self.lines < _MOST_WATCHED_LINES:
                self._before_a_line()
            self.lines += data.count(b"\n")
        self.output += data
        # The console only has to enforce the limit, which is quicker in batches.
        if len(self.output) > self._passed_on + _BATCH_BYTES:
            batch, self._passed_on = self.output[self._passed_on :], len(self.output)
            self._write(batch)
        return len(data)

    def _press_enter(self, prompt: object = "") -> str:
        self.pauses += 1
        if self.pauses > _MOST_PAUSES:
            self.give_up()
        print(prompt)
        self.has_just_answered = True
        return ""

    def _log(self, handler: Any, record: logging.LogRecord) -> None:
        # A handler that was set up in a notebook still holds the notebook's own screen.
        if type(handler) is logging.StreamHandler:
            print(handler.format(record))
        else:
            self._emit(handler, record)


def run_to_its_end(main: Callable[[], Any]) -> Any:
    """A coroutine is awaited, and exiting is no fault."""
    with suppress(SystemExit):
        if not inspect.isawaitable(result := main()):
            return result
        from concentration_columns.student_code.coroutines import awaited

        return awaited(result)
