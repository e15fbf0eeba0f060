"""Runs a student's code in a worker process, and replaces a worker that is lost."""

import os
import pickle
from collections.abc import Callable
from typing import Any

from concentration_columns._words import listed
from concentration_columns.student_code.feedback import (
    Failure,
    Feedback,
    grader_fault,
    not_sendable,
    unreadable,
)
from concentration_columns.student_code.limits import CRASHED_PYTHON, Limits
from concentration_columns.student_code.loading.program import Loaded, Program, Requirements
from concentration_columns.student_code.process.starting import start_worker
from concentration_columns.student_code.process.supervisor import Child, ChildLost

_INHERITED = (
    *("PATH", "HOME", "TMPDIR", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE"),
    *("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "PROCESSOR_ARCHITECTURE"),
    *("APPDATA", "USERPROFILE", "TEMP", "TMP"),
)
_SETTINGS = {"MPLBACKEND": "Agg", "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
# A stray os.system("pip install ...") must not change the packages that others run on.
_SETTINGS["PIP_NO_INDEX"] = "1"
_MOST_FATAL_STATEMENTS = 10


class InWorker:
    """A Transport."""

    def __init__(self, program: Program, lab: Requirements, seed: int) -> None:
        self.program = program
        self.loaded: Loaded | None = None
        self._lab = lab
        self._hash_seed = seed % 2**32
        self._place: str | None = None
        self._child: Child | None = None
        self._refusal: Feedback | None = None
        self.begin("", Limits())

    @property
    def notes(self) -> list[str]:
        return self.loaded.notes if self.loaded else []

    def begin(self, seed: str, limits: Limits, must_reload: bool = False) -> None:
        self._limits = limits
        self._requests = [pickle.dumps(("load", seed, limits, must_reload))]
        self._answered = 0

    def probe(self, probe: Callable[..., Any], args: tuple[object, ...]) -> Any:
        if self._refusal:
            raise Failure(self._refusal)
        try:
            self._requests.append(pickle.dumps(("probe", probe, args)))
        except (pickle.PicklingError, TypeError, AttributeError) as error:
            raise not_sendable(error) from None
        try:
            return _value(self._twice_if_lost(self._catch_up))
        except ChildLost as lost:
            del self._requests[1:]
            raise Failure(_explained(lost)) from None
        except KeyboardInterrupt:
            self.close()
            raise

    def close(self) -> None:
        child, self._child, self._answered = self._child, None, 0
        if child:
            child.close()

    def _twice_if_lost(self, work: Callable[[], Any]) -> Any:
        """A worker that we did not stop may have been killed from outside."""
        for is_last_try in (False, True):
            try:
                return work()
            except ChildLost as lost:
                self.close()
                if lost.breach or is_last_try:
                    raise

    def _catch_up(self) -> Any:
        """A new worker is asked all that the lost one was, and so holds the same objects."""
        if not self._child:
            self._open()
        for request in self._requests[self._answered :]:
            reply = self._ask(request, is_a_load=not self._answered)
            if not self._answered:
                _value(reply)
            self._answered += 1
        return reply

    def _ask(self, request: bytes, is_a_load: bool) -> Any:
        child = self._child
        assert child, "it has been started"

        def begin_statement(place: str) -> None:
            self._place = place
            child.allow(self._limits)

        if not is_a_load:
            return child.ask(request)
        child.allow(self._limits)
        reply = child.ask(request, begin_statement)
        child.allow(self._limits)
        return reply

    def _open(self) -> None:
        """Starts a worker, leaving out each statement that turns out to cost one its life."""
        name, fatal, reply = self.program.path.name, self.program.fatal, None
        while not reply and len(fatal) < _MOST_FATAL_STATEMENTS:
            try:
                reply = self._twice_if_lost(self._start)
            except ChildLost as lost:
                if self._place is None:
                    raise
                fatal[self._place] = _explained(lost)
        try:
            if not reply:
                raise unreadable(
                    "Too many lines outside your functions never finish, such as "
                    f"{next(iter(fatal))}."
                )
            self.loaded = Loaded.from_data(_value(reply))
            classes = self._lab.classes
            if classes and set(classes).isdisjoint(self.loaded.names):
                where = listed(dict.fromkeys(cell.notebook for cell in self.program.cells)) or name
                raise unreadable(
                    f"{where} defines no {' or '.join(classes)}.", "\n".join(self.notes)
                )
        except Failure as failure:
            self._refusal = failure.feedback
            raise

    def _start(self) -> Any:
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        environment |= {**_SETTINGS, "PYTHONHASHSEED": str(self._hash_seed)}
        self._place = None
        try:
            self._child = Child(start_worker(environment, self.program.root))
        except OSError as error:
            raise grader_fault(f"The worker did not start: {error}") from None
        return self._ask(pickle.dumps(("open", self.program, self._lab, self._limits)), True)


def _value(reply: Any) -> Any:
    if "failure" in reply:
        raise Failure(Feedback.from_dict(reply["failure"]), reply["raised"])
    return reply["value"]


def _explained(lost: ChildLost) -> Feedback:
    if stop := lost.breach or (CRASHED_PYTHON if lost.crashed else None):
        return stop.feedback()
    message = (
        "The process that ran your code was ended from outside, as happens when memory runs "
        "short. That says nothing about your code, so please try again."
    )
    return Feedback(
        message, details=f"The worker was lost twice. {lost}", cause="grader", worker_was_lost=True
    )
