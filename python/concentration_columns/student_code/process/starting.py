"""Starts a worker: by a fork where that is safe and pays, and otherwise as a new Python."""

import contextlib
import json
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from subprocess import DEVNULL, TimeoutExpired
from typing import Any

from concentration_columns.student_code.process.spawning import PERSONAL_FOLDERS, Started, spawn

_WORKER = f"{__package__}.worker"
_PATIENCE_SECONDS = 30
_POLL_SECONDS = 0.005

_forker: "_Forker | None" = None


@contextlib.contextmanager
def forking_workers(modules: Sequence[str]) -> Iterator[None]:
    """For a process that starts many. `modules` are those that their probes need."""
    global _forker
    outer = _forker
    # On macOS the system's own libraries may crash after a fork.
    forker = _forker = _Forker(modules) if sys.platform == "linux" else None
    try:
        yield
    finally:
        _forker = outer
        if forker:
            forker.close()


def start_worker(environment: Mapping[str, str]) -> Started:
    """Raises OSError."""
    forked = _forker and _forker.fork(environment)
    return forked or spawn(_WORKER, None, environment)


class _Forker:
    """Keeps a clean process, and replaces one that is lost. Any thread may use it."""

    def __init__(self, modules: Sequence[str]) -> None:
        self._modules = modules
        self._clean: _CleanProcess | None = None
        self._lock = threading.Lock()

    def fork(self, environment: Mapping[str, str]) -> Started | None:
        """None if only a new Python will do."""
        with self._lock:
            for _ in range(2):
                with contextlib.suppress(OSError):
                    clean = self._clean = self._clean or _CleanProcess(environment, self._modules)
                    return clean.fork(environment) if clean.can_serve(environment) else None
                self.close()
        return None

    def close(self) -> None:
        clean, self._clean = self._clean, None
        if clean:
            clean.close()


class _CleanProcess:
    """Our end of cloning.py. Raises OSError once that is lost."""

    def __init__(self, environment: Mapping[str, str], modules: Sequence[str]) -> None:
        self._environment = environment
        self._lock = threading.Lock()
        self._line, its_end = socket.socketpair()
        self._line.settimeout(_PATIENCE_SECONDS)
        self._answers = self._line.makefile("rb")
        with its_end:
            self._popen = spawn(_WORKER, None, environment, *modules, stdin=its_end, stdout=DEVNULL)

    def can_serve(self, environment: Mapping[str, str]) -> bool:
        ours = self._environment
        differing = {name for name, _ in environment.items() ^ ours.items()}
        can_be_set = environment.keys() & PERSONAL_FOLDERS
        return differing <= can_be_set

    def fork(self, environment: Mapping[str, str]) -> Started:
        variables = {name: environment[name] for name in environment.keys() & PERSONAL_FOLDERS}
        return _Forked(self, variables)

    def ask(self, *request: object, pipes: Sequence[int] = ()) -> Any:
        with self._lock:
            try:
                socket.send_fds(self._line, [json.dumps(request).encode()], pipes)
                return json.loads(self._answers.readline())
            except BaseException as error:
                # Even after Ctrl-C, since a late answer would be taken for the next one.
                self.close()
                raise ConnectionError() if isinstance(error, ValueError) else error from None

    def close(self) -> None:
        self._popen.kill()
        self._popen.wait()
        self._answers.close()
        self._line.close()


class _Forked:
    """As much of a Popen as the supervisor needs."""

    def __init__(self, clean: _CleanProcess, variables: Mapping[str, str]) -> None:
        self._clean = clean
        self._status: int | None = None
        (its_requests, requests), (replies, its_replies) = os.pipe(), os.pipe()
        self.stdin, self.stdout = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
        try:
            self.pid = clean.ask("fork", os.getcwd(), variables, pipes=(its_requests, its_replies))
        except BaseException:
            self.stdin.close()
            self.stdout.close()
            raise
        finally:
            os.close(its_requests)
            os.close(its_replies)

    def wait(self, timeout: float | None = None) -> int:
        started = time.monotonic()
        while self._status is None:
            try:
                self._status = self._clean.ask("reap", self.pid, timeout is None)
            except OSError:
                # Only its parent could tell how it ended, so it counts as killed from outside.
                self._status = -signal.SIGKILL
            if self._status is None:
                if timeout is not None and time.monotonic() > started + timeout:
                    raise TimeoutExpired(_WORKER, timeout)
                time.sleep(_POLL_SECONDS)
        return self._status
