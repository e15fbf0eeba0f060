"""Runs a student's coroutine to its end, with no real waiting, even inside a notebook's loop."""

import asyncio
import threading
from collections.abc import Awaitable
from time import monotonic
from typing import Any

from concentration_columns.student_code.feedback import wrong


class _Loop(asyncio.BaseEventLoop):
    """Its clock jumps over each sleep. It needs no socket, so it also works in a browser."""

    def __init__(self) -> None:
        super().__init__()
        self._now = 0.0
        self._in_threads: list[asyncio.Future[Any]] = []
        self._woken = threading.Event()
        self._selector = self

    def time(self) -> float:
        return self._now

    def select(self, timeout: float | None) -> list[object]:
        """While a thread works, time passes as usual, so that it has the time that it was given."""
        if not all(each.done() for each in self._in_threads):
            started = monotonic()
            self._woken.wait(timeout)
            self._woken.clear()
            timeout = monotonic() - started
        elif timeout is None:
            raise wrong("Your code awaits something that never happens.", "waits forever")
        self._now += timeout
        return []

    def run_in_executor(self, *args: Any) -> "asyncio.Future[Any]":  # type: ignore[override]
        self._in_threads.append(super().run_in_executor(*args))
        return self._in_threads[-1]

    def _process_events(self, events: object) -> None:
        pass

    def _write_to_self(self) -> None:
        self._woken.set()


def awaited(work: Awaitable[Any]) -> Any:
    outer, loop = asyncio._get_running_loop(), _Loop()
    # A notebook runs each cell in a task, which has to step aside too.
    task = outer and asyncio.current_task(outer)
    if outer and task:
        asyncio._leave_task(outer, task)
    asyncio._set_running_loop(None)
    try:
        return loop.run_until_complete(work)
    finally:
        loop.close()
        asyncio._set_running_loop(outer)
        if outer and task:
            asyncio._enter_task(outer, task)
