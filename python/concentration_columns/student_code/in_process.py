"""Runs a student's code in this process, such as a notebook's kernel, with no thread or psutil."""

import tracemalloc
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from json import dumps, loads
from time import perf_counter, process_time
from typing import Any, TypeVar

from concentration_columns.student_code import seeding
from concentration_columns.student_code.debuggers import is_being_debugged
from concentration_columns.student_code.engine_ban import EngineBan, banned, set_bans
from concentration_columns.student_code.examinee import Answer, no_answer
from concentration_columns.student_code.interruption import briefly_if_interrupted
from concentration_columns.student_code.limits import Limits, Stop
from concentration_columns.student_code.native_stack import guarded_stack
from concentration_columns.student_code.objects import Definitions
from concentration_columns.student_code.runner import Runner

T = TypeVar("T")

# Tracing memory slows the code down, and a call cannot take much of it in less time than this.
_SECONDS_BEFORE_TRACING = 0.02
_SECONDS_BETWEEN_READINGS = 0.002


class _OwnGauge:
    def __init__(self) -> None:
        self.next_reading = self._call_started = 0.0
        self._memory_before: int | None = None
        self._was_tracing = False
        self._is_debugged = is_being_debugged()
        self.reset(Limits())

    def reset(self, limits: Limits) -> None:
        self.limits = limits
        self._cpu_before = process_time()

    @contextmanager
    def during_a_call(self) -> Iterator[None]:
        self._was_tracing = tracemalloc.is_tracing()
        self.measure_afresh()
        try:
            yield
        finally:
            self.measure_afresh()

    def measure_afresh(self) -> None:
        if not self._was_tracing:
            tracemalloc.stop()
        self._call_started, self._memory_before = perf_counter(), None
        self.next_reading = self._call_started + _SECONDS_BEFORE_TRACING

    def read(self) -> Stop | None:
        if perf_counter() < self.next_reading:
            return None  # It was put off after the meter had set its alarm.
        if self._memory_before is None:
            tracemalloc.start()
            self._memory_before = tracemalloc.get_traced_memory()[0]
        memory, now = tracemalloc.get_traced_memory()[0] - self._memory_before, perf_counter()
        self.next_reading = now + _SECONDS_BETWEEN_READINGS
        cpu = process_time() - self._cpu_before
        waited = 0 if self._is_debugged else now - self._call_started
        if reason := self.limits.exceeded_by(memory, cpu, waited):
            self.reset(self.limits)
        return reason


class InProcess:
    """A Transport. It can stop the code only between two of its lines."""

    def __init__(
        self, namespace: Mapping[str, Any], bans: Sequence[EngineBan], is_trusted: bool = False
    ) -> None:
        """Only the lines and the output of trusted code are limited, which is much quicker."""
        self._gauge = _OwnGauge()
        self.runner = Runner(None if is_trusted else self._gauge)
        self._definitions = Definitions(namespace, self.runner.console.printed, bans)
        self._definitions.measure_afresh = self._gauge.measure_afresh
        self._definitions.stop_as_endless = self.runner.meter.stop_as_endless
        self._bans = bans

    @property
    def printed(self) -> str:
        return self.runner.console.last_printed

    def begin(self, seed: str, limits: Limits, must_reload: bool = False) -> None:
        self.set_limits(limits)
        seeding.seed_everything(seed)

    def set_limits(self, limits: Limits) -> None:
        self.runner.meter.limits = limits
        self._gauge.reset(limits)

    def attempt(self, work: Callable[[], T]) -> T:
        """For work on objects that the caller holds, which only this transport can do."""
        with self._gauge.during_a_call(), banned(self._bans, self.runner.meter), guarded_stack():
            return self.runner.attempt(work)

    def probe(
        self, probe: Callable[..., Any], args: tuple[object, ...], answer: Answer = no_answer
    ) -> Any:
        def ask(question: object) -> Any:
            set_bans((), self.runner.meter)
            try:
                return answer(loads(dumps(question)))
            finally:
                set_bans(self._bans, self.runner.meter)

        self._definitions.ask = ask
        # Through JSON, so that a check sees just what it would from a worker.
        return loads(dumps(self.attempt(lambda: probe(self._definitions, *args))))


@contextmanager
def in_this_process(
    namespace: Mapping[str, Any], bans: Sequence[EngineBan] = ()
) -> Iterator[InProcess]:
    """Leaves the session's random state as it was."""
    with briefly_if_interrupted(), seeding.repeatable():
        yield InProcess(namespace, bans)
