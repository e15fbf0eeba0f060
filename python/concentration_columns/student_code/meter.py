"""Counts the lines that a student's code runs, and stops it whatever it catches."""

import dis
import functools
import os
import sys
from collections.abc import Callable
from inspect import CO_GENERATOR
from sys import gettrace, settrace
from time import perf_counter
from types import CodeType, FrameType
from typing import Any, NoReturn, Protocol

from concentration_columns._engine import _LineCounter
from concentration_columns.student_code.endless_loops import (
    LAST_LINES,
    LINES_BETWEEN_LOOKS,
    EndlessLoops,
)
from concentration_columns.student_code.head_start import HeadStart
from concentration_columns.student_code.limits import Limits, Stop

_LIBRARY_FOLDERS = tuple(
    os.path.normcase(folder + os.sep)
    for folder in (os.path.dirname(os.__file__), *sys.modules["concentration_columns"].__path__)
)
_MOST_CODE_KEPT = 4096
# Of the output that one call may print, the part that a probe may print during its head start.
_BYTES_A_KB_UNCOUNTED = 10
_JUMPS = {op for name, op in dis.opmap.items() if name.startswith(("JUMP_BACK", "JUMP_ABS"))}


@functools.cache
def is_student_file(filename: str) -> bool:
    name = os.path.normcase(filename)
    installed = "site-packages" in name or "dist-packages" in name
    return not (installed or name.startswith((*_LIBRARY_FOLDERS, "<frozen ")))


class Stopped(BaseException):
    """Unwinds the student's code. `Meter.reason` says why."""


class Gauge(Protocol):
    """Measures time and memory between lines, where no supervisor does it from outside."""

    next_reading: float

    def read(self) -> Stop | None: ...


class _WhenDropped:
    def __init__(self, action: Callable[[], None]) -> None:
        self._action = action

    def __del__(self) -> None:
        self._action()


@functools.lru_cache(maxsize=_MOST_CODE_KEPT)
def _has_empty_loop(code: CodeType) -> bool:
    """True of `while True: pass`, a loop in which Python may report no line at all."""
    # Disassembling is slow, and such a jump goes a step or two back, or to its own address.
    pairs = enumerate(zip(code.co_code[::2], code.co_code[1::2], strict=True))
    if not any(op in _JUMPS and arg in (0, 1, 2, at % 256) for at, (op, arg) in pairs):
        return False
    steps = dis.get_instructions(code)
    return any(step.opname.startswith("JUMP") and step.argval == step.offset for step in steps)


@functools.lru_cache(maxsize=_MOST_CODE_KEPT)
def _contains_empty_loop(code: CodeType) -> bool:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return _has_empty_loop(code) or any(map(_contains_empty_loop, inner))


class Meter:
    """Each call from our code into the student's gets the whole allowance of lines and output.

    Once there is a reason to stop, every line of the student's raises Stopped.
    """

    def __init__(self, gauge: Gauge | None = None, head_start: HeadStart | None = None) -> None:
        self.limits = Limits()
        self.reason: Stop | None = None
        # By id, since a code object is slow to hash. Each object is kept, so that no id is reused.
        self._tracers: dict[int, Any] = {}
        self._kept: list[object] = []
        self._modules: dict[int, object] = {}
        self._lines = _LineCounter(self._on_event, self._tracers)
        self._bytes_left = 0
        self._outermost: FrameType | None = None
        self._gauge = gauge
        self._head_start = head_start
        self._loops = EndlessLoops(is_student_file)

    @property
    def lines_left(self) -> int:
        return max(0, self._lines.left)

    def expect(self, names: dict[str, Any], code: CodeType) -> None:
        """Of a student's code that is about to run in this module. It only makes calls quicker."""
        is_new = (key := id(names)) not in self._modules
        self._modules[key] = names
        if self._loops.are_known or _contains_empty_loop(code):
            self._tracers.pop(key, None)
        elif is_new:
            self._tracers[key] = self._lines.on_line

    def forget_modules(self) -> None:
        while self._modules:
            self._tracers.pop(self._modules.popitem()[0], None)

    def stop(self, reason: Stop) -> NoReturn:
        self._end_the_head_start()
        if self._loops.remember():
            self._tracers.clear()
        self.reason = self.reason or reason
        self._lines.allow(0)
        raise Stopped

    def stop_as_endless(self) -> NoReturn:
        self.stop(self.limits.lenient().too_many_lines())

    def count_output(self, size: int) -> None:
        # Only the counting of lines tells where one call's output ends and the next begins.
        if self._bytes_left - size < self.limits.output_kb * (1000 - _BYTES_A_KB_UNCOUNTED):
            self._end_the_head_start()
        self._bytes_left -= size
        if self._bytes_left < 0:
            self.stop(self.limits.too_much_output())

    def run(
        self, work: Callable[[], Any], has_a_head_start: bool = False
    ) -> tuple[Any, BaseException | None, Stop | None]:
        """What `work` returns or raises, and why it was stopped. Only Ctrl-C gets out.

        Runs may nest, as an import does within a call, and the inner one has its own allowance.
        No run gets the head start once an endless loop is known.
        """
        self._end_the_head_start()
        head_start = self._head_start if has_a_head_start and not self._loops.are_known else None
        outer = gettrace(), self.reason, self._lines.left, self._bytes_left, self._outermost
        self.reason = None
        self._watch(None)
        self._allow_a_call()
        self._wake_for_the_gauge()
        try:
            ((value, error),) = self._traced(work, head_start)
            return value, error, self.reason
        finally:
            tracer, self.reason, lines, self._bytes_left, outermost = outer
            self._lines.allow(lines)
            self._loops.begin_call(self.limits.spare_lines)
            self._watch(outermost)
            settrace(tracer)

    def _end_the_head_start(self) -> None:
        if self._head_start:
            self._head_start.end()

    def _count_from_here(self, frames: list[FrameType]) -> None:
        bytes_left = self._bytes_left
        for frame in frames:
            frame.f_trace = self._tracer_for(frame)
        self._bytes_left = bytes_left
        settrace(self._lines.on_call)

    def _allow_a_call(self) -> None:
        self._lines.allow(min(self.limits.lines, 2**62))
        self._bytes_left = self.limits.output_kb * 1000
        self._loops.begin_call(self.limits.spare_lines)

    renew = _allow_a_call
    """For a run that goes on to other work."""

    def _tracer_for(self, frame: FrameType) -> Any:
        code = frame.f_code
        tracer = self._lines.on_line if is_student_file(code.co_filename) else None
        # Reading a generator's items is still the call that returned it.
        if tracer and not (self._outermost or self.reason or code.co_flags & CO_GENERATOR):
            self._watch(frame)
            self._allow_a_call()
        if id(code) not in self._tracers:
            if tracer and _has_empty_loop(code):
                frame.f_trace_opcodes = True
            if tracer and (is_stuck := self._loops.watcher(frame)):
                return functools.partial(self._on_line_near_a_known_loop, is_stuck)
            if not frame.f_trace_opcodes and len(self._kept) < _MOST_CODE_KEPT:
                # A library's whole module is settled at once.
                is_a_library = not tracer and frame.f_globals.get("__file__") == code.co_filename
                self._kept.append(frame.f_globals if is_a_library else code)
                self._tracers[id(self._kept[-1])] = tracer
        return tracer

    def _on_line_near_a_known_loop(
        self, is_stuck: Callable[[int], bool], frame: FrameType, event: str, arg: object
    ) -> None:
        if event in ("line", "opcode") and is_stuck(frame.f_lineno):
            self._stop_in(frame, self.limits.too_many_lines())
        self._lines.on_line(frame, event, arg)

    def _watch(self, outermost: FrameType | None) -> None:
        # The counter has only its id, which must not pass to another frame.
        self._outermost = outermost
        self._lines.watch(outermost)

    def _on_event(self, frame: FrameType, event: str) -> Any:
        if event == "call":
            return self._tracer_for(frame)
        if event == "return":
            self._watch(None)
        elif self._lines.left < 0:
            self._on_running_out_of_lines(frame)
        elif self._gauge:
            reason = self._gauge.read()
            self._wake_for_the_gauge()
            if reason:
                self._stop_in(frame, reason)
        return None

    def _on_running_out_of_lines(self, frame: FrameType) -> None:
        if not self.reason:
            if self._loops.may_continue(frame):
                return self._lines.allow(LINES_BETWEEN_LOOKS - 1)
            if found := self._loops.find_the_top(lambda: self._lines.left):
                stuck, is_at_the_top = found
                stuck.f_trace = functools.partial(self._on_line_near_a_known_loop, is_at_the_top)
                return self._lines.allow(LAST_LINES)
        self._stop_in(frame, self.limits.too_many_lines())

    def _wake_for_the_gauge(self) -> None:
        if self._gauge:
            self._lines.wake_in(self._gauge.next_reading - perf_counter())

    def _stop_in(self, frame: FrameType, reason: Stop) -> NoReturn:
        # Python switches tracing off when a trace function raises, and a bare `except:` could
        # then loop for ever. It also drops f_trace, which is our cue to resume.
        frame.f_trace = _WhenDropped(functools.partial(self._resume, frame))  # type: ignore[assignment]
        self.stop(reason)

    def _resume(self, frame: FrameType) -> None:
        settrace(self._lines.on_call)
        frame.f_trace = self._lines.on_line

    def _traced(self, work: Callable[[], Any], head_start: HeadStart | None) -> Any:
        # A stop at an `except:` line leaves its exception in sys.exc_info(), where it would head
        # every later traceback. A generator has an exc_info of its own, which ends with it.
        try:
            if head_start:
                head_start.begin(self._count_from_here)
            else:
                settrace(self._lines.on_call)
            try:
                value = work()
            finally:
                if head_start:
                    head_start.cancel()
                settrace(None)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            yield None, error
        else:
            yield value, None
