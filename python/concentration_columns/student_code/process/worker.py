"""The process that runs a student's files."""

import contextlib
import marshal
import mmap
import os
import random
import signal
import sys
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from functools import lru_cache, partial
from importlib import import_module
from pathlib import Path
from pickle import loads
from sys import gettrace
from time import process_time
from traceback import format_exc
from typing import Any

import concentration_columns
from concentration_columns.student_code import seeding
from concentration_columns.student_code.engine_ban import set_bans
from concentration_columns.student_code.feedback import Failure, grader_fault, not_sendable, wrong
from concentration_columns.student_code.head_start import HeadStart
from concentration_columns.student_code.limits import Limits
from concentration_columns.student_code.loading.loader import Libraries, Loader
from concentration_columns.student_code.loading.program import Program, Requirements
from concentration_columns.student_code.meter import is_student_file
from concentration_columns.student_code.objects import Definitions, invoke
from concentration_columns.student_code.process.serving import REPEAT, Server
from concentration_columns.student_code.process.tampering import Snapshot
from concentration_columns.student_code.runner import Runner
from concentration_columns.student_code.sandbox.confinement import confine, library_paths
from concentration_columns.student_code.sandbox.programs import install_stand_ins
from concentration_columns.support.words import shortened

if sys.platform == "linux":
    import resource

_LARGEST_FILE_BYTES = 100 * 10**6
# With no byte left, Python may spin and never raise. Past the limit, the supervisor ends that.
_GRACE_MB = 24
_MOST_NEWS = 20
_OWN_MODULES = ("concentration_columns.student_code.loading.shell",)


def main() -> None:
    """Given the names of modules, it is the clean process, and only its forks go on to serve."""
    # The limits that try_out is for are in force here already.
    vars(concentration_columns).update(check=_refuse_nested_check, try_out=invoke)
    # Nobody is there to play, or to watch.
    vars(concentration_columns).update(play=lambda game: None, step_code=lambda *a, **k: None)
    # This reaches SystemRandom, secrets and NumPy's default_rng.
    vars(random)["_urandom"] = seeding.entropy.randbytes
    install_stand_ins()
    with seeding.repeatable():
        libraries = Libraries()
        library_paths()
        if modules := sys.argv[1:-1]:
            from concentration_columns.student_code.process.cloning import clone_on_request

            sys.dont_write_bytecode = True
            _snapshot_after_importing(modules)
            clone_on_request()
        server = Server()
        worker = _Worker(server, libraries)
        server.serve(worker.answer)
    # The grader has gone, so nobody else will end the children.
    if sys.platform != "win32" and not worker.is_confined:
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


class _Worker:
    """A request is the name of one of its methods, and the arguments."""

    def __init__(self, server: Server, libraries: Libraries) -> None:
        self._libraries = libraries
        self.is_confined = False
        self._server = server
        self._head_start = HeadStart(is_student_file)
        self._runner = Runner(head_start=self._head_start)
        self._told: set[str] = set()
        self._has_been_slow = False
        self._system_limits: dict[int, int] = {}

    def answer(self, request: bytes) -> dict[str, Any]:
        reply: dict[str, Any]
        try:
            action, *args = self._read(request)
            reply = {"value": getattr(self, action)(*args)}
        except Failure as failure:
            reply = _as_reply(failure)
        except MemoryError:
            reply = _as_reply(Failure(self._runner.meter.limits.too_much_memory().feedback()))
        except Exception:
            reply = _as_reply(grader_fault(format_exc()))
        return reply | {"printed": self._runner.console.last_printed}

    def _read(self, request: bytes) -> Any:
        if request.startswith(REPEAT):
            return "repeat", request
        try:
            return loads(request)
        except (ImportError, AttributeError) as error:
            raise not_sendable(error) from None

    def open(self, program: Program, lab: Requirements, limits: Limits) -> Any:
        sys.argv = [str(program.path)]
        self._changes = _snapshot_after_importing(lab.probe_modules).changes
        self._bans = lab.bans
        set_bans(lab.bans, self._runner.meter, lock=True)
        self._data_at_start = _data_size()
        if program.sandbox:
            assert program.scratch, "it needs somewhere to write"
            confine(program.sandbox, program.scratch, partial(self._tell_once, "refused"))
            self.is_confined = True
        self._loader = Loader(program, lab, self._runner, self._begin_statement, self._libraries)
        self._begin("trial", limits)
        try:
            loaded = self._loader.first_load()
        finally:
            self.look_for_changes()
        self._notes = loaded.notes
        return asdict(loaded)

    def load(self, seed: str, limits: Limits, must_reload: bool, may_reload: bool) -> None:
        self._begin(seed, limits)
        if may_reload:
            self._loader.reload(must_reload)
        self._set_system_limits()
        loader, printed = self._loader, self._runner.console.printed
        self._definitions = Definitions(
            loader.namespace,
            printed,
            self._bans,
            self._server.ask,
            loader.own_call_of,
            loader.sources,
        )
        self._definitions.stop_as_endless = self._runner.meter.stop_as_endless

    def probe(self, probe: Callable[..., Any], args: tuple[object, ...]) -> Any:
        self._last_probe = probe
        has_lines_to_spare = bool(self._runner.meter.limits.spare_lines)
        return self._attempt(lambda: probe(self._definitions, *args), has_lines_to_spare)

    def _attempt(self, work: Callable[[], Any], has_a_head_start: bool) -> Any:
        try:
            return self._runner.attempt(work, has_a_head_start)
        except Failure as failure:
            feedback = failure.feedback
            if feedback.missing_name and self._notes:
                why = ["These lines outside your functions failed, which may be why:", *self._notes]
                failure.feedback = replace(feedback, message="\n".join([feedback.message, *why]))
            raise

    def repeat(self, request: bytes) -> Any:
        """One run serves request after request, since it takes longer to set up than a quick move.

        It ends with one that fails, prints or changes the tracing, which is answered as usual.
        After the first slow request there is no head start, so the limit is exact from then on.
        """
        probe, meter, console = self._last_probe, self._runner.meter, self._runner.console

        def again_and_again(request: bytes | None) -> Any:
            counter, is_uncounted = gettrace(), self._head_start.is_running
            while request:
                if not is_uncounted:
                    meter.renew()
                value = probe(self._definitions, *marshal.loads(request[len(REPEAT) :]))
                self._has_been_slow = not self._head_start.is_running
                has_changed = gettrace() is not counter or (is_uncounted and self._has_been_slow)
                if meter.reason or has_changed or not console.is_blank():
                    return value
                request = self._server.answer_now(value)

        return self._attempt(lambda: again_and_again(request), not self._has_been_slow)

    def look_for_changes(self) -> None:
        for name in self._changes():
            self._tell_once("changed", name)

    def _tell_once(self, kind: str, news: str) -> None:
        """A loop of attempts must not fill the pipe."""
        if news not in self._told and len(self._told) < _MOST_NEWS:
            self._told.add(news)
            self._server.tell(kind, shortened(news))

    def _begin(self, seed: str, limits: Limits) -> None:
        self._runner.meter.limits = limits
        self._set_system_limits()
        seeding.seed_everything(seed)

    def _begin_statement(self, place: str) -> None:
        """Each has the limits to itself, and the supervisor knows which one it had to stop."""
        self._server.tell("place", place)
        self._set_system_limits()

    def _set_system_limits(self) -> None:
        """A second fence behind the supervisor: it acts at once, and even if the grader has died.

        The audit hook lets no other function change them.
        """
        if sys.platform == "linux":
            limits = self._runner.meter.limits
            for kind, soft in (
                (resource.RLIMIT_CORE, 0),
                (resource.RLIMIT_FSIZE, _LARGEST_FILE_BYTES),
                (
                    resource.RLIMIT_DATA,
                    self._data_at_start + (limits.memory_mb + _GRACE_MB) * 2**20,
                ),
                (resource.RLIMIT_CPU, int(process_time() + 2 * limits.cpu_seconds) + 2),
            ):
                if self._system_limits.get(kind) != soft:
                    self._system_limits[kind] = soft
                    with contextlib.suppress(ValueError, OSError, OverflowError):
                        resource.setrlimit(kind, (soft, resource.getrlimit(kind)[1]))


def _snapshot_after_importing(modules: Iterable[str]) -> Snapshot:
    for module in (*_OWN_MODULES, *modules):
        import_module(module)
    return _snapshot_of(len(sys.modules))


@lru_cache(1)
def _snapshot_of(module_count: int) -> Snapshot:
    """A forked worker reuses its parent's snapshot, unless it has imported more modules."""
    return Snapshot()


def _as_reply(failure: Failure) -> dict[str, Any]:
    return {"failure": asdict(failure.feedback), "raised": failure.raised}


def _data_size() -> int:
    """What Linux counts towards RLIMIT_DATA, in bytes."""
    try:
        return int(Path("/proc/self/statm").read_bytes().split()[5]) * mmap.PAGESIZE
    except OSError:
        return 0


def _refuse_nested_check(*args: object, **kwargs: object) -> None:
    raise wrong("cc.check does nothing while the file is itself being checked.")
