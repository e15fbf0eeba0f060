"""Watches a process's CPU time, memory and waiting from a thread, with no need of signals."""

import threading
import time
from collections.abc import Callable

import psutil

from concentration_columns.grading.limits import Limits, ended_the_program
from concentration_columns.labs.feedback import Feedback

_POLL_SECONDS = 0.02


class Watchdog:
    """Calls `on_breach` from its thread when a call, marked by `with`, passes a limit."""

    def __init__(self, process: psutil.Process, on_breach: Callable[[Feedback], None]) -> None:
        self._process = process
        self._on_breach = on_breach
        self._call_started: float | None = None
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self.reset(Limits())
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def reset(self, limits: Limits) -> None:
        """Counts CPU time and memory from now."""
        self._limits = limits
        self._cpu_before, self._memory_before = self._usage()

    def __enter__(self) -> None:
        self._call_started = time.monotonic()

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._call_started = None

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _usage(self) -> tuple[float, int]:
        times = self._process.cpu_times()
        return times.user + times.system, self._process.memory_info().rss

    def _watch(self) -> None:
        while not self._closed.wait(_POLL_SECONDS):
            with self._lock:
                if self._call_started is not None and (breach := self._breach(self._call_started)):
                    self._on_breach(breach)

    def _breach(self, call_started: float) -> Feedback | None:
        try:
            if self._process.status() == psutil.STATUS_ZOMBIE:
                return ended_the_program()
            cpu, memory = self._usage()
        except psutil.Error:
            return ended_the_program()
        if memory - self._memory_before > self._limits.memory_mb * 2**20:
            return self._limits.too_much_memory()
        if cpu - self._cpu_before > self._limits.cpu_seconds:
            return self._limits.too_much_cpu()
        if time.monotonic() - call_started > self._limits.wall_seconds:
            return self._limits.too_long_a_wait()
        return None
