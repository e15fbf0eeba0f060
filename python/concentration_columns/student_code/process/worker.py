"""The process that runs a student's files."""

import contextlib
import os
import random
import signal
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from pickle import loads
from time import process_time
from traceback import format_exc
from typing import Any

import concentration_columns
from concentration_columns.student_code import seeding
from concentration_columns.student_code.feedback import Failure, grader_fault, not_sendable, wrong
from concentration_columns.student_code.limits import Limits
from concentration_columns.student_code.loading.loader import Libraries, Loader
from concentration_columns.student_code.loading.program import Program, Requirements
from concentration_columns.student_code.objects import Definitions
from concentration_columns.student_code.process.serving import Server
from concentration_columns.student_code.runner import Runner

_LARGEST_FILE_BYTES = 100 * 10**6


def main() -> None:
    """Given the names of modules, it is the clean process, and only its forks go on to serve."""
    vars(concentration_columns)["check"] = _refuse_nested_check
    # This reaches SystemRandom, secrets and NumPy's default_rng.
    vars(random)["_urandom"] = seeding.entropy.randbytes
    with seeding.repeatable():
        libraries = Libraries()
        if modules := sys.argv[1:-1]:
            from concentration_columns.student_code.process.cloning import clone_on_request

            clone_on_request(modules)
        server = Server()
        server.serve(_Worker(server, libraries).answer)
    # The grader has gone, so nobody else will end the children.
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


class _Worker:
    """A request is the name of one of its methods, and the arguments."""

    def __init__(self, server: Server, libraries: Libraries) -> None:
        self._libraries = libraries
        self._server = server
        self._runner = Runner()

    def answer(self, request: bytes) -> dict[str, Any]:
        try:
            action, *args = loads(request)
        except (ImportError, AttributeError) as error:
            failure = not_sendable(error)
        else:
            try:
                return {"value": getattr(self, action)(*args)}
            except Failure as raised:
                failure = raised
            except Exception:
                failure = grader_fault(format_exc())
        return {"failure": failure.feedback.to_dict(), "raised": failure.raised}

    def open(self, program: Program, lab: Requirements, limits: Limits) -> Any:
        sys.argv = [str(program.path)]
        self._bans = lab.bans
        for ban in lab.bans:
            for tripwire in ban.tripwires(self._runner.meter):
                setattr(*tripwire)
        self._loader = Loader(program, lab, self._runner, self._begin_statement, self._libraries)
        self._begin("trial", limits)
        loaded = self._loader.first_load()
        self._notes = loaded.notes
        return loaded.as_data()

    def load(self, seed: str, limits: Limits, must_reload: bool) -> None:
        self._begin(seed, limits)
        self._loader.reload(must_reload)
        _set_system_limits(limits)
        printed = self._runner.console.printed
        self._definitions = Definitions(self._loader.namespace, printed, self._bans)

    def probe(self, probe: Callable[..., Any], args: tuple[object, ...]) -> Any:
        try:
            return self._runner.attempt(lambda: probe(self._definitions, *args))
        except Failure as failure:
            feedback = failure.feedback
            if feedback.missing_name and self._notes:
                why = ["These lines outside your functions failed, which may be why:", *self._notes]
                failure.feedback = replace(feedback, message="\n".join([feedback.message, *why]))
            raise

    def _begin(self, seed: str, limits: Limits) -> None:
        self._runner.meter.limits = limits
        _set_system_limits(limits)
        seeding.seed_everything(seed)

    def _begin_statement(self, place: str) -> None:
        """Each has the limits to itself, and the supervisor knows which one it had to stop."""
        self._server.tell(place)
        _set_system_limits(self._runner.meter.limits)


def _set_system_limits(limits: Limits) -> None:
    """A second fence behind the supervisor: it acts at once, and even if the grader has died."""
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(OSError):
            pages = int(Path("/proc/self/statm").read_bytes().split()[5])
            for kind, soft in (
                (resource.RLIMIT_CORE, 0),
                (resource.RLIMIT_FSIZE, _LARGEST_FILE_BYTES),
                (resource.RLIMIT_DATA, pages * resource.getpagesize() + limits.memory_mb * 2**20),
                (resource.RLIMIT_CPU, int(process_time() + 2 * limits.cpu_seconds) + 2),
            ):
                with contextlib.suppress(ValueError, OSError, OverflowError):
                    resource.setrlimit(kind, (soft, resource.getrlimit(kind)[1]))


def _refuse_nested_check(*args: object, **kwargs: object) -> None:
    raise wrong("cc.check does nothing while the file is itself being checked.")
