"""Runs a student's code in a worker process, and replaces a worker that is lost."""

import contextlib
import marshal
import pickle
from collections.abc import Callable
from typing import Any

from concentration_columns.student_code.examinee import Answer, no_answer
from concentration_columns.student_code.feedback import (
    Failure,
    Feedback,
    grader_fault,
    not_sendable,
    unreadable,
)
from concentration_columns.student_code.limits import CRASHED_PYTHON, OUT_OF_MEMORY, Limits
from concentration_columns.student_code.loading.program import Loaded, Program, Requirements
from concentration_columns.student_code.process.serving import REPEAT
from concentration_columns.student_code.process.spawning import worker_environment
from concentration_columns.student_code.process.starting import start_worker
from concentration_columns.student_code.process.supervisor import Child, ChildLost
from concentration_columns.student_code.renaming import own_spellings
from concentration_columns.support.records import from_data
from concentration_columns.support.words import listed

_MOST_FATAL_STATEMENTS = 10


class InWorker:
    """A Transport."""

    def __init__(self, program: Program, lab: Requirements, seed: int) -> None:
        self.program = program
        self.loaded: Loaded | None = None
        self.printed = ""
        self.refused: dict[str, None] = {}
        """What the sandbox did not let the code do, such as "change /etc/hosts"."""
        self.changed: dict[str, None] = {}
        """The names in our own modules that the code has changed."""
        self._lab = lab
        self._is_new = True
        self._is_out_of_memory = False
        self._hash_seed = seed % 2**32
        self._place: str | None = None
        self._child: Child | None = None
        self._refusal: Feedback | None = None
        self.begin("", Limits())

    @property
    def notes(self) -> list[str]:
        return self.loaded.notes if self.loaded else []

    def begin(
        self, seed: str, limits: Limits, must_reload: bool = False, *, may_reload: bool = True
    ) -> None:
        # What it has hoarded may still be there, and would fail the checks that follow.
        if self._is_out_of_memory:
            self.close()
        self._limits, self._is_new, self._is_out_of_memory = limits, self._child is None, False
        self._requests: list[tuple[bytes, Answer]] = [
            (pickle.dumps(("load", seed, limits, must_reload, may_reload)), no_answer)
        ]
        self._answered = 0

    def probe(
        self, probe: Callable[..., Any], args: tuple[object, ...], answer: Answer = no_answer
    ) -> Any:
        self.printed = ""
        if self._refusal:
            raise Failure(self._refusal)
        try:
            self._requests.append((pickle.dumps(("probe", probe, args)), answer))
        except (pickle.PicklingError, TypeError, AttributeError) as error:
            raise not_sendable(error) from None
        return self._with_memory_to_itself()

    def repeat(self, *args: Any) -> Any:
        """Runs the probe that has just answered again, on other plain data, at much less cost.

        Each time has the limits to itself, but sys.stdout and the like may not be set up again.
        """
        self._requests.append((REPEAT + marshal.dumps(args), no_answer))
        return self._with_memory_to_itself()

    def close(self) -> None:
        if self._child and self.loaded:
            with contextlib.suppress(ChildLost):
                self._child.ask(pickle.dumps(("look_for_changes",)), self._hear)
        self._end()

    def _with_memory_to_itself(self) -> Any:
        """A check is not failed for the memory that earlier checks have left in the worker."""
        while True:
            try:
                return _value(self._twice_if_lost(self._catch_up))
            except KeyboardInterrupt:
                self._end()
                raise
            except (Failure, ChildLost) as error:
                failure = error if isinstance(error, Failure) else Failure(_explained(error))
                self._is_out_of_memory |= failure.feedback.mistake == OUT_OF_MEMORY
            if self._is_new or not self._is_out_of_memory:
                if not self._child:
                    del self._requests[1:]
                raise failure
            self.close()
            self._is_new, self._is_out_of_memory = True, False

    def _end(self) -> None:
        child, self._child, self._answered = self._child, None, 0
        if child:
            child.close()

    def _twice_if_lost(self, work: Callable[[], Any]) -> Any:
        """A worker that we did not stop may have been killed from outside."""
        for is_last_try in (False, True):
            try:
                return work()
            except ChildLost as lost:
                self._end()
                if lost.breach or is_last_try:
                    raise

    def _catch_up(self) -> Any:
        """A new worker is asked all that the lost one was, and so holds the same objects."""
        if not self._child:
            self._open()
        assert self._child, "it has been started"
        if not self._answered:
            _value(self._load(self._child, self._requests[0][0]))
            self._answered = 1
        while self._answered < len(self._requests):
            reply = self._child.ask(self._requests[self._answered][0], self._hear)
            self._answered += 1
        self.printed = reply["printed"]
        return reply

    def _hear(self, kind: str, news: Any) -> Any:
        if kind == "question":
            is_expected = self._answered < len(self._requests)
            return self._requests[self._answered][1](news) if is_expected else None
        if kind != "place":
            (self.refused if kind == "refused" else self.changed)[news] = None
        return None

    def _load(self, child: Child, request: bytes) -> Any:
        """Each statement has the limits to itself, and so has the check that follows."""

        def hear(kind: str, news: Any) -> Any:
            if kind != "place":
                return self._hear(kind, news)
            self._place = news
            child.allow(self._limits)

        child.allow(self._limits)
        reply = child.ask(request, hear)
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
            self.loaded = from_data(_value(reply), Loaded)
            classes = self._lab.classes
            spelt = {each for name in classes for each in own_spellings(name)}
            if classes and spelt.isdisjoint(self.loaded.names):
                where = listed(dict.fromkeys(cell.notebook for cell in self.program.cells)) or name
                raise unreadable(
                    f"{where} defines no {' or '.join(classes)}.", "\n".join(self.notes)
                )
        except Failure as failure:
            self._refusal = failure.feedback
            raise

    def _start(self) -> Any:
        environment = worker_environment(self.program.scratch)
        environment["PYTHONHASHSEED"] = str(self._hash_seed)
        self._place = None
        # seccomp refuses every new process.
        is_alone = self.program.sandbox and "seccomp" in self.program.sandbox.mechanisms
        try:
            self._child = Child(start_worker(environment), may_have_children=not is_alone)
        except OSError as error:
            raise grader_fault(f"The worker did not start: {error}") from None
        request = pickle.dumps(("open", self.program, self._lab, self._limits))
        return self._load(self._child, request)


def _value(reply: Any) -> Any:
    if "failure" in reply:
        raise Failure(from_data(reply["failure"], Feedback), reply["raised"])
    return reply["value"]


def _explained(lost: ChildLost) -> Feedback:
    if stop := lost.breach or (CRASHED_PYTHON if lost.crashed else None):
        return stop.feedback()
    message = (
        "The process that ran your code was ended from outside, for example because memory was "
        "low. Your code may be right, so please try again."
    )
    return Feedback(
        message, details=f"The worker was lost twice. {lost}", cause="grader", worker_was_lost=True
    )
