"""Runs a student's code in a worker process, and replaces a worker that is lost."""

import os
import pickle
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from concentration_columns.student_code.engine_ban import EngineBan
from concentration_columns.student_code.feedback import Failure, Feedback, grader_fault, unreadable
from concentration_columns.student_code.limits import CRASHED_PYTHON, Limits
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

    def __init__(
        self, path: Path, seed: int, subjects: Sequence[str], bans: Sequence[EngineBan]
    ) -> None:
        """The file must define one of `subjects`, if any are given."""
        self.path = path.absolute()
        self.notes: list[str] = []
        self.waited_out_loading = False
        self._hash_seed = seed % 2**32
        self._subjects = subjects
        self._bans = bans
        self._fatal: list[str] = []
        self._place: str | None = None
        self._child: Child | None = None
        self._unreadable: Feedback | None = None
        self.begin("", Limits())

    def begin(self, seed: str, limits: Limits) -> None:
        self._limits = limits
        self._requests: list[tuple[object, ...]] = [("load", seed, limits)]
        self._answered = 0

    def probe(self, probe: Callable[..., Any], args: tuple[object, ...]) -> Any:
        if self._unreadable:
            raise Failure(self._unreadable)
        self._requests.append(("probe", probe, args))
        try:
            try:
                return _value(self._catch_up())
            except ChildLost as lost:
                if lost.breach:
                    raise
            # It may have been killed from outside, so another is asked all that it was asked.
            self.close()
            return _value(self._catch_up())
        except ChildLost as lost:
            self.close()
            del self._requests[1:]
            raise _explained(lost) from None
        except KeyboardInterrupt:
            self.close()
            raise

    def close(self) -> None:
        child, self._child, self._answered = self._child, None, 0
        if child:
            child.close()

    def _catch_up(self) -> Any:
        child = self._child or self._start()
        for request in self._requests[self._answered :]:
            reply = self._ask(child, *request)
            self._answered += 1
            if request[0] == "load":
                child.allow(self._limits)
        return reply

    def _ask(self, child: Child, *request: object) -> Any:
        def begin_statement(place: str) -> None:
            self._place = place
            child.allow(self._limits)

        try:
            data = pickle.dumps(request)
        except (pickle.PicklingError, TypeError, AttributeError) as error:
            fault = grader_fault(f"A test may pass only plain data to the student's code: {error}")
            return {"failure": fault.feedback.to_dict(), "raised": ()}
        if request[0] != "probe":
            child.allow(self._limits)
        return child.ask(data, begin_statement)

    def _start(self) -> Child:
        """A worker that has made a trial load, to learn which statements to leave out."""
        while len(self._fatal) < _MOST_FATAL_STATEMENTS:
            environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
            environment |= {**_SETTINGS, "PYTHONHASHSEED": str(self._hash_seed)}
            folder, self._place = self.path.parent, None
            try:
                child = Child(
                    f"{__package__}.worker", folder if folder.is_dir() else None, environment
                )
            except OSError as error:
                raise grader_fault(f"The worker failed: {error}") from None
            self._child = child
            try:
                self._ask(child, "open", self.path, self._fatal, self._bans)
                loaded = _value(self._ask(child, "load", "trial", self._limits))
            except ChildLost as lost:
                if self._place is None:
                    raise
                self._fatal.append(self._place)
                self.waited_out_loading |= bool(lost.breach and lost.breach.cause == "backstop")
                continue
            except Failure as failure:
                self._unreadable = failure.feedback
                raise
            self.notes = loaded["notes"]
            if self._subjects and set(self._subjects).isdisjoint(loaded["names"]):
                wanted = " or ".join(self._subjects)
                refusal = unreadable(
                    f"{self.path.name} defines no {wanted}.", "\n".join(self.notes)
                )
                self._unreadable = refusal.feedback
                raise refusal
            return child
        refusal = unreadable(
            f"{self.path.name} cannot be loaded: too many of its lines outside functions never "
            f"finish, such as {self._fatal[0]}."
        )
        self._unreadable = refusal.feedback
        raise refusal


def _value(reply: Any) -> Any:
    if "failure" in reply:
        raise Failure(Feedback.from_dict(reply["failure"]), reply["raised"])
    return reply["value"]


def _explained(lost: ChildLost) -> Failure:
    if stop := lost.breach or (CRASHED_PYTHON if lost.crashed else None):
        return Failure(stop.feedback())
    return grader_fault(f"The worker was lost twice, as when memory runs short: {lost}.")
