"""Watches and ends a child process: a worker, or the grader above it."""

import contextlib
import json
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from typing import IO, Any, cast

import psutil

from concentration_columns.student_code.debuggers import is_being_debugged
from concentration_columns.student_code.limits import TOO_LARGE_AN_ANSWER, Limits, Stop
from concentration_columns.student_code.process.serving import REPEAT, SIZE_BYTES
from concentration_columns.student_code.process.spawning import Started

# Linux itself refuses too much memory, so there only the slow limits need watching.
_POLL_SECONDS = 0.1 if sys.platform == "linux" else 0.02
# A longer reply would take the memory here that the child may not take itself.
_LONGEST_REPLY = 16 * 2**20
_decode = json.JSONDecoder().raw_decode
_PAUSE_SECONDS = 1
_CRASH_SIGNALS = ("SIGSEGV", "SIGABRT", "SIGBUS", "SIGILL", "SIGFPE")
_WINDOWS_ABORT, _WINDOWS_EXCEPTIONS = 3, range(0xC0000000, 0xC0010000)


class ChildLost(Exception):
    """The child gave no answer, and has been ended."""

    def __init__(self, status: int, breach: Stop | None, printed: str = "") -> None:
        super().__init__(f"Its process ended with status {status}. {printed}".strip())
        self.breach = breach
        """The limit for which it was ended here. None if it died, or was killed from outside."""
        if sys.platform == "win32":
            self.crashed = status == _WINDOWS_ABORT or status in _WINDOWS_EXCEPTIONS
        else:
            self.crashed = -status in (getattr(signal, name) for name in _CRASH_SIGNALS)


class Child:
    """A process whose module's `main` calls `serve`. One thread asks it, and any may `kill` it."""

    def __init__(
        self, started: Started, poll_seconds: float = _POLL_SECONDS, may_have_children: bool = True
    ) -> None:
        """Raises ChildLost if it does not come as far as serving."""
        self._started = started
        self._may_have_children = may_have_children
        self._requests = cast(IO[bytes], self._started.stdin)
        self._replies = cast(IO[bytes], self._started.stdout)
        self._breach: Stop | None = None
        self._asked_at: float | None = None
        self._is_debugged = False
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._process = self._handshake()
        self._memory_at_start = 0
        with contextlib.suppress(psutil.Error):
            self._memory_at_start = self._process.memory_info().rss
        self.allow(Limits())
        threading.Thread(target=self._watch, args=(poll_seconds,), daemon=True).start()

    def _handshake(self) -> psutil.Process:
        """The real child. On Windows the process that was started may be only its launcher."""
        printed = b""
        with contextlib.suppress(psutil.Error):
            for line in self._replies:
                if line.startswith(b'{"pid"'):
                    return psutil.Process(json.loads(line)["pid"])
                printed += line
        self.close()
        raise ChildLost(self._started.wait(), None, printed.decode("utf-8", "replace"))

    def allow(self, limits: Limits) -> None:
        """Counts waiting from now, CPU time from the next poll, and memory from the start.

        Reading the CPU time is slow, and most checks end before a poll.
        """
        with self._lock:
            self._limits = limits
            self._cpu_before: float | None = None
            self._asked_at = self._asked_at and time.monotonic()

    def ask(self, request: bytes, on_news: Callable[[str, Any], Any] = lambda *_: None) -> Any:
        """The answer to a pickled request. `on_news` hears and answers the child before that."""
        self._is_debugged, self._asked_at = is_being_debugged(), time.monotonic()
        try:
            self._send(request)
            while "news" in (reply := self._read()):
                response = on_news(*reply["news"])
                if "waits" in reply:
                    self._send(pickle.dumps(response))
        except (OSError, ValueError):
            reply = {}
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._started.wait(1)
        finally:
            with self._lock:
                self._asked_at = None
        if self._breach or not reply:
            self.close()
            raise ChildLost(self._started.wait(), self._breach)
        return reply["answer"]

    def _send(self, request: bytes) -> None:
        self._requests.write(len(request).to_bytes(SIZE_BYTES, "big") + request)
        self._requests.flush()

    def _read(self) -> Any:
        line = self._replies.readline(_LONGEST_REPLY)
        if len(line) == _LONGEST_REPLY:
            self._breach = TOO_LARGE_AN_ANSWER
            return {}
        if line.startswith(REPEAT):
            return {"answer": {"value": line[len(REPEAT) : -1].decode(), "printed": ""}}
        return _decode(line.decode("ascii"))[0]

    def kill(self) -> None:
        if not self._closed.is_set():
            # The search for children is slow: psutil checks every process on the computer.
            if self._may_have_children:
                with contextlib.suppress(psutil.Error):
                    kill_tree(psutil.Process(self._started.pid))
            # The group also holds the children whose parent has already gone.
            if sys.platform != "win32":
                with contextlib.suppress(OSError):
                    os.killpg(self._started.pid, signal.SIGKILL)

    def close(self) -> None:
        self.kill()
        self._closed.set()
        for pipe in (self._requests, self._replies):
            with contextlib.suppress(OSError):
                pipe.close()
        self._started.wait()

    def _watch(self, poll_seconds: float) -> None:
        looked_at = time.monotonic()
        while not self._closed.wait(poll_seconds):
            with self._lock:
                before, looked_at = looked_at, time.monotonic()
                if not self._asked_at:
                    continue
                # While a debugger or Ctrl-Z holds things up, it is not the child that waits.
                if looked_at - before > poll_seconds + _PAUSE_SECONDS:
                    self._asked_at = min(self._asked_at + looked_at - before, looked_at)
                if not self._is_healthy(0 if self._is_debugged else looked_at - self._asked_at):
                    return self.kill()

    def _is_healthy(self, waited: float) -> bool:
        with contextlib.suppress(psutil.Error):
            # A process that it forked may hold its pipe open after it has died.
            if self._process.status() != psutil.STATUS_ZOMBIE:
                memory, cpu = self._process.memory_info().rss, sum(self._process.cpu_times()[:2])
                self._cpu_before = cpu if self._cpu_before is None else self._cpu_before
                used = memory - self._memory_at_start, cpu - self._cpu_before, waited
                self._breach = self._limits.exceeded_by(*used)
                return self._breach is None
        return False


def kill_tree(parent: psutil.Process) -> None:
    """Kills the process's descendants and, unless it is this one, the process itself."""
    for process in (parent, *parent.children(recursive=True)):
        if process.pid != os.getpid():
            with contextlib.suppress(psutil.Error):
                process.kill()
