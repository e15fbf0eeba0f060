"""Stand-ins for what checked code must not really do: print, ask, sleep, exit or use the engine."""

import builtins
import io
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from concentration_columns._engine import BlockManager, Board
from concentration_columns._line_counter import is_student_file
from concentration_columns.grading.limits import Limits, asked_for_input, ended_the_program
from concentration_columns.grading.meter import Meter
from concentration_columns.labs.student import used_the_engine

Replacement = tuple[object, str, object]


@contextmanager
def replaced(replacements: Iterable[Replacement]) -> Iterator[None]:
    """Sets attributes that the owners hold themselves, and puts the old values back."""
    originals = []
    try:
        for owner, name, value in replacements:
            originals.append((owner, name, vars(owner)[name]))
            setattr(owner, name, value)
        yield
    finally:
        for owner, name, value in reversed(originals):
            setattr(owner, name, value)


class _Sink(io.BytesIO):
    def __init__(self, on_write: Callable[[int], None]) -> None:
        super().__init__()
        self._on_write = on_write

    def write(self, data: Any, /) -> int:
        self._on_write(self.tell() + len(data))
        return super().write(data)

    def close(self) -> None:
        """Stays open for the next call, whatever the student's code does to sys.stdout."""


class _Keyboard(io.StringIO):
    def __init__(self, meter: Meter) -> None:
        super().__init__()
        self._meter = meter

    def refuse(self, *args: object) -> NoReturn:
        self._meter.stop(asked_for_input())

    read = readline = readlines = __next__ = refuse


class Console:
    """The screen, keyboard, clock and exit that the student's code sees."""

    def __init__(self, meter: Meter) -> None:
        self._meter = meter
        self._limits = Limits()
        self._output, self._errors = _Sink(self._limit_output), _Sink(self._limit_output)
        keyboard = _Keyboard(meter)
        thread, process = threading.get_ident(), os.getpid()
        real_sleep, real_exit = time.sleep, os._exit

        def sleep(seconds: float) -> None:
            if threading.get_ident() != thread:
                real_sleep(seconds)

        def exit_now(status: int = 0) -> NoReturn:
            if os.getpid() != process:
                real_exit(status)
            meter.stop(ended_the_program())

        self._replacements: list[Replacement] = [
            (sys, "stdout", _text_stream(self._output)),
            (sys, "stderr", _text_stream(self._errors)),
            (sys, "stdin", keyboard),
            (builtins, "input", keyboard.refuse),
            (time, "sleep", sleep),
            (os, "_exit", exit_now),
        ]
        # IPython has its own exit and quit, which would shut the kernel down.
        session = sys.modules["__main__"]
        for name in {"exit", "quit"} & vars(session).keys():
            if type(vars(session)[name]).__module__.startswith("IPython"):
                self._replacements.append((session, name, sys.exit))

    def printed(self) -> bytes:
        return self._output.getvalue()

    @contextmanager
    def attached(self, limits: Limits) -> Iterator[None]:
        self._limits = limits
        sinks = (self._output, self._errors)
        sizes = [sink.tell() for sink in sinks]
        with replaced(self._replacements):
            try:
                yield
            finally:
                # An import within a call must leave what that call has printed.
                for sink, size in zip(sinks, sizes, strict=True):
                    sink.seek(size)
                    sink.truncate()

    def _limit_output(self, size: int) -> None:
        if size > self._limits.output_kb * 1000:
            self._meter.stop(self._limits.too_much_output())


def _text_stream(sink: _Sink) -> io.TextIOWrapper:
    return io.TextIOWrapper(sink, "utf-8", "backslashreplace", newline="\n", write_through=True)


class _Tripwire:
    """Stands for a member of an engine class, and stops the student's code that reaches for it."""

    def __init__(self, member: Any, class_name: str, meter: Meter) -> None:
        self._member = member
        self._class_name = class_name
        self._meter = meter

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        if is_student_file(sys._getframe(1).f_code.co_filename):
            self._meter.stop(used_the_engine(self._class_name).feedback)
        return self._member.__get__(instance, owner)


def engine_tripwires(meter: Meter) -> list[Replacement]:
    """Guards the classes themselves, so it makes no difference how they were imported."""
    return [
        (cls, name, _Tripwire(member, cls.__name__, meter))
        for cls in (Board, BlockManager)
        for name, member in vars(cls).items()
        if hasattr(member, "__get__")
        and name != "format"
        and (name in ("__init__", "__str__", "__getitem__") or not name.startswith("_"))
    ]
