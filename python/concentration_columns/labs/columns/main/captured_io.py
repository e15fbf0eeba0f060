"""Captures all that main() prints, and answers each input() with Enter."""

import builtins
import logging
import sys
from collections.abc import Callable
from typing import Any

from concentration_columns.student_code.console import Replacement

_MOST_PAUSES = 1000
_MOST_WATCHED_LINES = 10_000
_BATCH_BYTES = 4096


class CapturedIO:
    def __init__(self, before_a_line: Callable[[], None]) -> None:
        self.output = bytearray()
        self.lines = 0
        self.has_just_answered = False
        self.give_up = builtins.input
        self._before_a_line = before_a_line
        self._pauses = self._passed_on = 0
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
        self._pauses += 1
        if self._pauses > _MOST_PAUSES:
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
