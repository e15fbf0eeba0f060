"""The process that runs a student's file. It reads pickled requests and answers in JSON lines."""

import contextlib
import json
import math
import os
import pickle
import random
import signal
import sys
import time
from pathlib import Path
from typing import IO

import concentration_columns
from concentration_columns.grading import seeding
from concentration_columns.grading.guards import engine_tripwires, replaced
from concentration_columns.grading.host import Host, Reply
from concentration_columns.grading.limits import Limits, not_sendable
from concentration_columns.grading.loader import Loader
from concentration_columns.labs.feedback import Failure, wrong

_LARGEST_FILE_BYTES = 100 * 10**6


def serve() -> None:
    requests, replies = take_standard_streams()

    def send(line: str) -> None:
        replies.write(line.encode("ascii") + b"\n")
        replies.flush()

    # On Windows the process that was started may be only a launcher for this one.
    send(json.dumps({"pid": os.getpid()}))
    path, fatal = pickle.load(requests)
    host = Host()
    loader = Loader(Path(path), host, fatal, lambda place: send(json.dumps({"at": place})))
    sys.dont_write_bytecode = True
    sys.argv = [path]
    vars(concentration_columns)["check"] = _refuse_nested_check
    # This reaches SystemRandom, secrets and NumPy's default_rng.
    vars(random)["_urandom"] = seeding.entropy.randbytes
    with (
        seeding.repeatable(),
        replaced(engine_tripwires(host.meter)),
        contextlib.suppress(EOFError, BrokenPipeError),
    ):
        while True:
            send(_answer(pickle.load(requests), loader, host))
    # The grader has gone, so nobody else will end the children.
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)


def take_standard_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Keeps the pipes out of reach of the student's code and of any process that it starts."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    return requests, replies


def _answer(request: bytes, loader: Loader, host: Host) -> str:
    try:
        action, *args = pickle.loads(request)
    except (ImportError, AttributeError) as error:
        return json.dumps({"failure": not_sendable(error).to_dict()})
    return host.probe(*args) if action == "probe" else json.dumps(_load(loader, host, *args))


def _load(loader: Loader, host: Host, seed: str, limits: Limits, memory_held: int) -> Reply:
    host.limits = limits
    _set_system_limits(limits, memory_held)
    seeding.seed_everything(seed)
    # The last load's hint would get into this one's notes, and double them at every check.
    host.present({})
    try:
        module = loader.load()
    except Failure as failure:
        return {"failure": failure.feedback.to_dict()}
    notes = loader.notes
    hint = "\nThese lines outside your functions failed, which may be why:\n" + "\n".join(notes)
    host.present(vars(module), hint if notes else "")
    return {"value": {"notes": notes, "names": list(vars(module))}}


def _set_system_limits(limits: Limits, memory_held: int) -> None:
    """A second fence behind the watchdog: it acts at once, and even if the grader has died."""
    if sys.platform == "linux":
        import resource

        for kind, soft in (
            (resource.RLIMIT_CORE, 0),
            (resource.RLIMIT_FSIZE, _LARGEST_FILE_BYTES),
            (resource.RLIMIT_DATA, memory_held + limits.memory_mb * 2**20),
            (resource.RLIMIT_CPU, math.ceil(time.process_time() + 2 * limits.cpu_seconds) + 1),
        ):
            with contextlib.suppress(ValueError, OSError, OverflowError):
                resource.setrlimit(kind, (soft, resource.getrlimit(kind)[1]))


def _refuse_nested_check(*args: object, **kwargs: object) -> None:
    raise wrong("cc.check does nothing while the file is itself being checked.")
