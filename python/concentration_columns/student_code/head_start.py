"""Lets a quick call end before its lines are counted, since counting makes code much slower."""

import signal
import sys
from _thread import get_ident
from collections.abc import Callable
from sys import _getframe, getrecursionlimit
from types import FrameType

# A call gets about two: under a million lines, where a check allows it over ten million.
_TICK_CPU_SECONDS = 0.004
_ROOM_TO_END = 100


class HeadStart:
    """It ends when one call of the student's has lasted from a tick to the next.

    It takes a signal for itself, so only a worker has one. It ends at once on Windows, which
    has no such timer, and in Python 3.10, where a loop that begins with `try` hears no signal.
    """

    def __init__(self, is_students: Callable[[str], bool]) -> None:
        self._is_students = is_students
        self._on_end: Callable[[list[FrameType]], None] | None = None
        self._caller: FrameType | None = None
        self._thread = get_ident()
        if sys.platform != "win32":
            self._set_timer = signal.setitimer
            signal.signal(signal.SIGVTALRM, self._on_tick)

    @property
    def is_running(self) -> bool:
        return self._on_end is not None

    def begin(self, on_end: Callable[[list[FrameType]], None]) -> None:
        """`on_end` gets the student's frames that run inside the caller, from the outermost."""
        self._caller, self._on_end = _getframe(1), on_end
        if sys.platform == "win32" or sys.version_info < (3, 11):
            self.end()
        else:
            self._set_timer(signal.ITIMER_VIRTUAL, _TICK_CPU_SECONDS, _TICK_CPU_SECONDS)

    def end(self) -> None:
        """Ends it now, if it has not ended."""
        if (on_end := self._on_end) and get_ident() == self._thread:
            self._on_end = None
            frames = list(filter(self._is_theirs, self._frames()))
            self.cancel()
            on_end(frames)

    def cancel(self) -> None:
        self._on_end = self._caller = None
        if sys.platform != "win32":
            self._set_timer(signal.ITIMER_VIRTUAL, 0)

    def _frames(self) -> list[FrameType]:
        """Not its own or its caller's, which would be held in a cycle by their own variables."""
        frames, frame = [], _getframe(1).f_back
        while frame and frame is not self._caller:
            frames.append(frame)
            frame = frame.f_back
        return frames[::-1]

    def _is_theirs(self, frame: FrameType) -> bool:
        return self._is_students(frame.f_code.co_filename)

    def _on_tick(self, *_: object) -> None:
        frames = self._frames() if self._on_end else []
        call = next(filter(self._is_theirs, frames), None)
        if call and not call.f_trace:
            # A mark for the next tick. To hold the frame would keep its variables alive.
            call.f_trace = lambda *_: None
        elif call and len(frames) + _ROOM_TO_END < getrecursionlimit():
            self.end()
