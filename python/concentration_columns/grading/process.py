"""The grader's end of a worker: starts it, asks it, and ends it with all its children."""

import contextlib
import json
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, cast

import psutil

from concentration_columns.grading.host import Reply
from concentration_columns.grading.limits import (
    Limits,
    ended_the_program,
    grader_fault,
    not_sendable,
)
from concentration_columns.grading.source import unreadable
from concentration_columns.grading.watchdog import Watchdog
from concentration_columns.labs.feedback import Failure, Feedback

# The student's folder leaves the path first, in case it holds a random.py or a json.py.
_START = "import sys; del sys.path[0]; import concentration_columns.grading.worker as w; w.serve()"
_INHERITED = (
    *("PATH", "HOME", "TMPDIR", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE"),
    *("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "PROCESSOR_ARCHITECTURE"),
    *("APPDATA", "USERPROFILE", "TEMP", "TMP"),
)
_MOST_FATAL_STATEMENTS = 10


class _Worker:
    def __init__(self, path: Path, hash_seed: int, fatal: list[str]) -> None:
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        environment |= {"PYTHONHASHSEED": str(hash_seed), "PYTHONUTF8": "1", "MPLBACKEND": "Agg"}
        environment |= {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
        # A stray os.system("pip install ...") must not change the packages that others run on.
        environment["PIP_NO_INDEX"] = "1"
        if search_path := environment.get("PYTHONPATH"):
            folders = map(os.path.abspath, search_path.split(os.pathsep))
            environment["PYTHONPATH"] = os.pathsep.join(folders)
        self._popen = subprocess.Popen(
            [sys.executable, "-c", _START],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=path.parent if path.parent.is_dir() else None,
            env=environment,
            start_new_session=True,
        )
        self._requests = cast(IO[bytes], self._popen.stdin)
        self._replies = cast(IO[bytes], self._popen.stdout)
        # Whatever Python prints while it starts comes before the greeting.
        greeting = next((line for line in self._replies if line.startswith(b'{"pid"')), None)
        if greeting is None:
            raise OSError(self._popen.communicate()[1].decode("utf-8", "replace"))
        self._process = psutil.Process(json.loads(greeting)["pid"])
        self._breach: Feedback | None = None
        self._watchdog = Watchdog(self._process, self._kill)
        self._requests.write(pickle.dumps((str(path), fatal)))
        self.place: str | None = None
        """The top-level statement that was begun last."""

    def load(self, seed: str, limits: Limits) -> Reply:
        try:
            self._watchdog.reset(limits)
            memory_held = getattr(self._process.memory_info(), "data", 0)
        except psutil.Error:
            raise Failure(ended_the_program()) from None
        return self.ask("load", seed, limits, memory_held)

    def ask(self, *request: object) -> Reply:
        """Raises Failure if the worker is lost."""
        try:
            # Wrapped twice, so that a worker that cannot read the request can still say so.
            data = pickle.dumps(pickle.dumps(request))
        except (pickle.PicklingError, TypeError, AttributeError) as error:
            return {"failure": not_sendable(error).to_dict()}
        with self._watchdog, contextlib.suppress(OSError, json.JSONDecodeError):
            self._requests.write(data)
            self._requests.flush()
            while "at" in (reply := json.loads(self._replies.readline())):
                self.place = reply["at"]
            if self._breach is None:
                return cast(Reply, reply)
        raise Failure(self._breach or ended_the_program())

    def close(self) -> None:
        self._watchdog.close()
        self._kill(ended_the_program())
        for pipe in (self._popen.stdin, self._popen.stdout, self._popen.stderr):
            with contextlib.suppress(OSError):
                cast(IO[bytes], pipe).close()
        self._popen.wait()

    def _kill(self, reason: Feedback) -> None:
        self._breach = self._breach or reason
        family = [self._process]
        with contextlib.suppress(psutil.Error):
            family += self._process.children(recursive=True)
        for process in family:
            with contextlib.suppress(psutil.Error):
                process.kill()
        # The group also holds the children whose parent has already gone.
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(self._popen.pid, signal.SIGKILL)


class WorkerChannel:
    """Reaches a student's file through a worker, and replaces a worker that is lost."""

    def __init__(self, path: Path, seed: int, subjects: tuple[str, ...] = ()) -> None:
        """The file must define one of `subjects`, if any are given."""
        self.path = path.absolute()
        self.notes: list[str] = []
        self.waited_out_loading = False
        self._hash_seed = seed % 2**32
        self._subjects = subjects
        self._fatal: list[str] = []
        self._worker: _Worker | None = None
        self._unreadable: Failure | None = None
        self._settings = ("", Limits())
        self._is_loaded = False

    def begin(self, seed: str, limits: Limits) -> None:
        self._settings = (seed, limits)
        self._is_loaded = False

    def probe(self, probe: Callable[..., Any], args: tuple[object, ...]) -> Reply:
        if self._unreadable:
            raise Failure(self._unreadable.feedback)
        try:
            worker = self._worker or self._start()
            if not self._is_loaded:
                worker.load(*self._settings)
                self._is_loaded = True
            return worker.ask("probe", probe, args)
        except (Failure, KeyboardInterrupt):
            self.close()
            raise

    def close(self) -> None:
        worker, self._worker, self._is_loaded = self._worker, None, False
        if worker:
            worker.close()

    def _start(self) -> _Worker:
        """A worker that has made a trial load, to learn which statements to leave out."""
        while len(self._fatal) < _MOST_FATAL_STATEMENTS:
            try:
                worker = self._worker = _Worker(self.path, self._hash_seed, self._fatal)
            except (OSError, psutil.Error) as error:
                raise Failure(grader_fault(f"The worker did not start: {error}")) from error
            try:
                reply = worker.load("trial", self._settings[1])
            except Failure as failure:
                self.close()
                if worker.place is None:
                    raise Failure(grader_fault(f"The worker was lost: {failure}")) from None
                self._fatal.append(worker.place)
                self.waited_out_loading |= failure.feedback.cause == "backstop"
                continue
            self._unreadable = self._reason_to_refuse(reply)
            if self._unreadable:
                raise self._unreadable
            return worker
        self._unreadable = unreadable(
            f"{self.path.name} cannot be loaded: too many of its lines outside functions never "
            f"finish, such as {self._fatal[0]}."
        )
        raise self._unreadable

    def _reason_to_refuse(self, reply: Reply) -> Failure | None:
        if "failure" in reply:
            return Failure(Feedback.from_dict(reply["failure"]))
        self.notes = reply["value"]["notes"]
        if self._subjects and set(self._subjects).isdisjoint(reply["value"]["names"]):
            wanted = " or ".join(self._subjects)
            return unreadable(f"{self.path.name} defines no {wanted}.", "\n".join(self.notes))
        return None
