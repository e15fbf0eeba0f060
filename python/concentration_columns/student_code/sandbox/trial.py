"""Finds out which of the system's mechanisms hold here, by trying them in a separate process."""

import contextlib
import os
import pickle
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable
from itertools import combinations
from pathlib import Path

from concentration_columns.student_code.process.spawning import spawn, worker_environment
from concentration_columns.student_code.sandbox.confinement import Sandbox, confine_by_the_system
from concentration_columns.student_code.sandbox.mechanisms import (
    MECHANISMS,
    Action,
    mechanisms_here,
)
from concentration_columns.support.words import listed

_PATIENCE_SECONDS = 120


def tried_sandbox(private: Iterable[Path], shared: Iterable[Path] = ()) -> Sandbox:
    """With each mechanism that blocks what it should, and that lets ordinary work run.

    Raises OSError if the temporary folder cannot be used.
    """
    # The temporary folder holds the other students' scratch folders.
    folders = (path.resolve() for path in (*private, Path(tempfile.gettempdir())))
    sandbox = Sandbox((), tuple(folders), tuple(path.resolve() for path in shared))
    names = mechanisms_here()
    # All of them first, so that most computers need only one trial.
    choices = (each for size in range(len(names), 0, -1) for each in combinations(names, size))
    return next(filter(_holds, (sandbox._replace(mechanisms=each) for each in choices)), sandbox)


def protection(sandbox: Sandbox | None) -> str:
    """One line for the instructor."""
    if sandbox is None:
        return "Sandbox: off. Students' code can do whatever you can on this computer."
    if not sandbox.mechanisms:
        return (
            "Sandbox: Python's own checks only. They stop accidents, but not a determined attack."
        )
    blocked = {action for name in sandbox.mechanisms for action in MECHANISMS[name].blocks}
    rest = dict.fromkeys(a for each in MECHANISMS.values() for a in each.blocks if a not in blocked)
    by_the_system = f"Sandbox: enforced by the system ({listed(sandbox.mechanisms)})."
    return by_the_system + f" Only Python's own checks limit {listed(rest)}." * bool(rest)


def _holds(sandbox: Sandbox) -> bool:
    with tempfile.TemporaryDirectory(prefix="cc-", ignore_cleanup_errors=True) as name:
        scratch, outside = Path(name, "scratch").resolve(), Path(name, "outside").resolve()
        scratch.mkdir()
        # On a full disk this raises, where the trial would only blame the mechanism.
        outside.write_bytes(b"outside")
        with spawn(__name__, scratch, worker_environment(scratch)) as trial:
            try:
                trial.communicate(pickle.dumps((sandbox, scratch, outside)), _PATIENCE_SECONDS)
            except subprocess.TimeoutExpired:
                trial.kill()
        return trial.returncode == 0


def main() -> None:
    """Ends with status 0 only if all goes as it should."""
    sandbox, scratch, outside = pickle.load(sys.stdin.buffer)
    blocks = [action for name in sandbox.mechanisms for action in MECHANISMS[name].blocks]
    listener = socket.socket()
    if "the network" in blocks:
        # Where not even this is possible, the attempt below fails too.
        with contextlib.suppress(OSError):
            listener.bind(("127.0.0.1", 0))
            listener.listen()
    address = listener.getsockname() if "the network" in blocks else ()
    attempts: dict[Action, Callable[[], object]] = {
        "reading": outside.read_bytes,
        "writing": lambda: outside.write_bytes(b"changed"),
        "the network": lambda: socket.socket().connect(address),
        "new processes": lambda: subprocess.call([sys.executable, "-S", "-c", ""]),
        "signals": lambda: os.kill(os.getppid(), 0),
    }
    confine_by_the_system(sandbox, scratch)
    for action in blocks:
        with contextlib.suppress(OSError):
            attempts[action]()
            sys.exit(f"It does not block {action}.")
    _do_ordinary_work(scratch)


def _do_ordinary_work(scratch: Path) -> None:
    """It imports compiled and plain modules, ours among them, and writes a file in a thread."""
    import zlib

    from concentration_columns.student_code.process import worker

    packed = zlib.compress(Path(worker.__file__).read_bytes())
    writer = threading.Thread(target=(scratch / "log").write_bytes, args=[packed])
    writer.start()
    writer.join()
    (scratch / "log").unlink()
