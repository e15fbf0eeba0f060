"""A long-lived process that grades one submission after another, so start-up is paid once.

The student's code never runs in it, but in a fresh worker of its own. The instructor's tests do.
"""

import contextlib
import os
import pickle
import shutil
import site
import stat
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import IO, cast

import psutil

from concentration_columns.grading.course.marking import mark
from concentration_columns.grading.course.results import GRADER_FAULT, Outcome
from concentration_columns.grading.course.scheme import Scheme
from concentration_columns.grading.course.unpacking import Files
from concentration_columns.grading.worker import take_standard_streams

_START = f"import sys; del sys.path[0]; import {__name__} as grader; grader.serve()"
_READY = b"ready "
_PERSONAL_FOLDERS = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP")
# pytest keeps a little from every run, so a process is retired before that adds up.
_SUBMISSIONS_A_PROCESS = 100
_MOST_CPU_SECONDS = 120
_MOST_WAITS = 10
_POLL_SECONDS = 0.5


class Grader:
    """The batch's end of the process. One thread uses it, and any may `cancel` it."""

    def __init__(self, scheme: Scheme) -> None:
        self._scheme = scheme
        self._popen: subprocess.Popen[bytes] | None = None
        self._pid = 0
        self._graded = 0
        self._is_cancelled = False
        limits = [scheme.lab.rubric.part(check.part).limits for check in scheme.checks]
        computing = sum(2 * each.cpu_seconds for each in limits)
        self._most_seconds = 60 + computing + _MOST_WAITS * max(e.wall_seconds for e in limits)

    def grade(self, files: Files, chosen: str = "") -> Outcome:
        with _scratch_folder() as scratch:
            try:
                outcome = self._ask(files, chosen, scratch)
            except (OSError, EOFError, pickle.UnpicklingError, psutil.Error) as error:
                self.close()
                return Outcome(problem=GRADER_FAULT, fault=f"Its process was lost: {error}")
            self._graded += 1
            if outcome.fault or self._graded >= _SUBMISSIONS_A_PROCESS:
                self.close()
            return outcome

    def cancel(self) -> None:
        self._is_cancelled = True
        self._kill()

    def close(self) -> None:
        self._kill()
        popen, self._popen, self._graded = self._popen, None, 0
        if popen:
            for pipe in (popen.stdin, popen.stdout):
                with contextlib.suppress(OSError):
                    cast(IO[bytes], pipe).close()
            popen.wait()

    def _ask(self, files: Files, chosen: str, scratch: Path) -> Outcome:
        popen = self._popen or self._start()
        requests, replies = cast(IO[bytes], popen.stdin), cast(IO[bytes], popen.stdout)
        finished = threading.Event()
        overran: list[Outcome] = []
        watcher = threading.Thread(target=self._watch, args=(self._pid, finished, overran))
        watcher.start()
        try:
            pickle.dump((self._scheme, files, chosen, scratch), requests)
            requests.flush()
            return cast(Outcome, pickle.load(replies))
        except (EOFError, pickle.UnpicklingError):
            if not overran:
                raise
            return overran[0]
        finally:
            finished.set()
            watcher.join()

    def _start(self) -> subprocess.Popen[bytes]:
        # The user's own packages must still be found once HOME is a scratch folder.
        environment = {"PYTHONUSERBASE": site.getuserbase(), **os.environ}
        environment |= {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
        if paths := environment.get("PYTHONPATH"):
            absolute = map(os.path.abspath, paths.split(os.pathsep))
            environment["PYTHONPATH"] = os.pathsep.join(absolute)
        popen = self._popen = subprocess.Popen(
            [sys.executable, "-c", _START, str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=self._scheme.lab.folder,
            env=environment,
            # Out of Ctrl-C's reach, which a check might take for the student's own exit.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        printed = b""
        for line in cast(IO[bytes], popen.stdout):
            if line.startswith(_READY) and not self._is_cancelled:
                self._pid = int(line.removeprefix(_READY))
                return popen
            if self._is_cancelled:
                break
            printed += line
        raise OSError(f"it did not start. {printed.decode('utf-8', 'replace')}")

    def _watch(self, pid: int, finished: threading.Event, overran: list[Outcome]) -> None:
        """The student's code has its own limits. These are for a test that never ends."""
        with contextlib.suppress(psutil.Error):
            process = psutil.Process(pid)
            started, cpu_before = time.monotonic(), sum(process.cpu_times()[:2])
            while not finished.wait(_POLL_SECONDS):
                waited = time.monotonic() - started > self._most_seconds
                if waited or sum(process.cpu_times()[:2]) - cpu_before > _MOST_CPU_SECONDS:
                    problem = "Grading this submission took far too long, and was stopped."
                    fault = "Either the code waits in many checks, or a test never ends."
                    overran.append(Outcome(problem=problem, fault=fault, waited=waited))
                    self._kill()
                    return

    def _kill(self) -> None:
        if (popen := self._popen) and popen.poll() is None:
            with contextlib.suppress(psutil.Error):
                process = psutil.Process(popen.pid)
                _end([process, *process.children(recursive=True)])


def _end(processes: list[psutil.Process]) -> None:
    for process in processes:
        with contextlib.suppress(psutil.Error):
            process.kill()


@contextlib.contextmanager
def _scratch_folder() -> Iterator[Path]:
    scratch = Path(tempfile.mkdtemp(prefix="cc-")).resolve()
    try:
        yield scratch
    finally:
        _remove(scratch)


def _remove(scratch: Path) -> None:
    shutil.rmtree(scratch, ignore_errors=True)
    # Whatever is left was made read-only by the student's code.
    for folder, folders, files in os.walk(scratch):
        for path in (Path(folder, name) for name in (*folders, *files)):
            with contextlib.suppress(OSError):
                if not path.is_symlink():
                    path.chmod(stat.S_IRWXU)
    shutil.rmtree(scratch, ignore_errors=True)


def serve() -> None:
    requests, replies = take_standard_streams()
    in_use: list[Path] = []
    # On Windows a launcher may stand between this process and the batch, so each tells its id.
    batch = int(sys.argv.pop())
    threading.Thread(target=_end_with_batch, args=(batch, in_use), daemon=True).start()
    sys.dont_write_bytecode = True
    replies.write(b"%b%d\n" % (_READY, os.getpid()))
    with contextlib.suppress(EOFError, OSError):
        while True:
            replies.flush()
            scheme, files, chosen, scratch = pickle.load(requests)
            in_use[:] = [scratch]
            pickle.dump(_outcome(scheme, files, chosen, scratch), replies)
    _leave(in_use)


def _outcome(scheme: Scheme, files: Files, chosen: str, scratch: Path) -> Outcome:
    try:
        home = scratch / "home"
        home.mkdir()
        os.environ.update(dict.fromkeys(_PERSONAL_FOLDERS, str(home)))
        tempfile.tempdir = None
        return mark(scheme, files, chosen, scratch)
    except Exception:
        return Outcome(problem=GRADER_FAULT, fault=traceback.format_exc())


def _end_with_batch(pid: int, in_use: list[Path]) -> None:
    """Ctrl-C does not reach this process, and a batch that is killed cannot end it."""
    with contextlib.suppress(psutil.Error):
        batch = psutil.Process(pid)
        while batch.is_running() and batch.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_POLL_SECONDS)
    _leave(in_use)


def _leave(in_use: list[Path]) -> None:
    _end(psutil.Process().children(recursive=True))
    for scratch in in_use:
        _remove(scratch)
    # A worker that was started meanwhile ends itself when its pipe closes.
    os._exit(0)
