"""Stand-ins for what a student's code must not really do: print, ask, sleep or exit."""

import builtins
import io
import os
import sys
import time
from _thread import get_ident
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from traceback import walk_stack
from typing import Any, NoReturn

from concentration_columns.student_code.limits import (
    ASKED_FOR_INPUT,
    ENDED_THE_PROGRAM,
    STARTED_THE_DEBUGGER,
)
from concentration_columns.student_code.meter import Meter, Stopped

Replacement = tuple[object, str, object]
_ABSENT = object()
_BYTES_REPORTED = 1000


@contextmanager
def replaced(replacements: Iterable[Replacement]) -> Iterator[None]:
    """Sets attributes of modules or classes for a while."""
    originals = []
    try:
        for owner, name, value in replacements:
            originals.append((owner, name, vars(owner).get(name, _ABSENT)))
            setattr(owner, name, value)
        yield
    finally:
        for owner, name, value in reversed(originals):
            if value is _ABSENT:
                delattr(owner, name)
            else:
                setattr(owner, name, value)


class _Sink(io.BytesIO):
    def __init__(self, meter: Meter) -> None:
        super().__init__()
        self._meter = meter

    def write(self, data: Any, /) -> int:
        self._meter.count_output(len(data))
        return super().write(data)

    def readable(self) -> bool:
        """Like a real screen. It spares each stream a decoder, which every print would reset."""
        return False

    def close(self) -> None:
        """Stays open for the next call, whatever the student's code does to sys.stdout."""

    def as_stream(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self, "utf-8", "backslashreplace", "\n", write_through=True)


class NoKeyboard(io.StringIO):
    def __init__(self, meter: Meter) -> None:
        super().__init__()
        self.stop = meter.stop

    def refuse(self, *args: object) -> NoReturn:
        callers = {frame.f_globals.get("__name__") for frame, _ in walk_stack(sys._getframe())}
        self.stop(STARTED_THE_DEBUGGER if "pdb" in callers else ASKED_FOR_INPUT)

    read = readline = readlines = __next__ = refuse


class Console:
    """The screen, keyboard, clock and exit that the student's code sees."""

    def __init__(self, meter: Meter) -> None:
        self._output, self._errors = _Sink(meter), _Sink(meter)
        self.last_printed = ""
        """The start of what the latest run printed, even if it failed."""
        keyboard = NoKeyboard(meter)
        thread, process = get_ident(), os.getpid()
        real_sleep, real_exit = time.sleep, os._exit

        def sleep(seconds: float) -> None:
            if get_ident() != thread:
                real_sleep(seconds)

        def exit_now(status: int = 0) -> NoReturn:
            if os.getpid() != process:
                real_exit(status)
            meter.stop(ENDED_THE_PROGRAM)

        self._replacements: list[Replacement] = [
            (sys, "stdin", keyboard),
            (builtins, "input", keyboard.refuse),
            (time, "sleep", sleep),
            (os, "_exit", exit_now),
            (os, "get_terminal_size", lambda *args: os.terminal_size((80, 24))),
            (sys, "breakpointhook", lambda *args, **options: meter.stop(STARTED_THE_DEBUGGER)),
        ]
        # IPython has its own exit and quit, which would shut the kernel down.
        session = sys.modules["__main__"]
        for name in {"exit", "quit"} & vars(session).keys():
            if type(vars(session)[name]).__module__.startswith("IPython"):
                self._replacements.append((session, name, sys.exit))
        # Where it finds no shell, IPython's display() prints.
        if shells := sys.modules.get("IPython.core.interactiveshell"):
            self._replacements.append((shells.InteractiveShell, "initialized", lambda: False))

    def printed(self) -> bytes:
        # The student may have wrapped our stream in one that holds text back.
        with suppress(Exception, Stopped):
            sys.stdout.flush()
        return self._output.getvalue()

    def is_blank(self) -> bool:
        return not (self._output.tell() or self._errors.tell())

    @contextmanager
    def attached(self) -> Iterator[None]:
        sinks = {"stdout": self._output, "stderr": self._errors}
        sizes = {sink: sink.tell() for sink in sinks.values()}
        # New ones each time, since the last may have been detached.
        streams = {name: sink.as_stream() for name, sink in sinks.items()}
        screen = [(sys, n, streams[n.strip("_")]) for n in (*sinks, "__stdout__", "__stderr__")]
        try:
            with replaced([*screen, *self._replacements]):
                try:
                    yield
                finally:
                    start = self.printed()[sizes[self._output] :][:_BYTES_REPORTED]
                    self.last_printed = start.decode("utf-8", "replace")
        finally:
            # An import within a call must leave what that call has printed.
            for sink, size in sizes.items():
                sink.seek(size)
                sink.truncate()
