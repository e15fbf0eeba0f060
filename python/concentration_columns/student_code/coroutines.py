"""Runs a student's coroutine to its end, with no real waiting, even inside a notebook's loop."""

import asyncio
from collections.abc import Awaitable
from typing import Any


class _Loop(asyncio.BaseEventLoop):
    """Its clock jumps over each sleep. It needs no socket, so it also works in a browser."""

    def __init__(self) -> None:
        super().__init__()
        self._now = 0.0
        self._selector = self

    def time(self) -> float:
        return self._now

    def select(self, timeout: float | None) -> list[object]:
        self._now += timeout or 0
        return []

    def _process_events(self, events: object) -> None:
        pass

    def _write_to_self(self) -> None:
        pass


def awaited(work: Awaitable[Any]) -> Any:
    outer, loop = asyncio._get_running_loop(), _Loop()
    asyncio._set_running_loop(None)
    try:
        return loop.run_until_complete(work)
    finally:
        loop.close()
        asyncio._set_running_loop(outer)
