"""The one place where a student's code is run, in a worker and in a notebook's kernel alike."""

import traceback
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any, TypeVar

from concentration_columns._engine import _Refused
from concentration_columns.student_code import tracebacks
from concentration_columns.student_code.console import Console
from concentration_columns.student_code.feedback import Failure, grader_fault, not_started
from concentration_columns.student_code.head_start import HeadStart
from concentration_columns.student_code.limits import ENDED_THE_PROGRAM, STARTED_THE_DEBUGGER, Stop
from concentration_columns.student_code.machine_causes import machine_cause
from concentration_columns.student_code.meter import Gauge, Meter, Stopped
from concentration_columns.student_code.misplaced import misplaced_definition, misplaced_method
from concentration_columns.student_code.objects import does_nothing
from concentration_columns.student_code.tracebacks import Place
from concentration_columns.support.words import shortened

T = TypeVar("T")

_LONGEST_CHAIN = 20
REFUSED = "does something that the sandbox does not allow"


class ExecutionFailure(Failure):
    """The code crashed or was stopped, and so gave no answer to judge."""

    def __init__(
        self, stop: Stop, places: Sequence[Place], raised: Sequence[str] = (), **facts: Any
    ) -> None:
        details = "\n".join(map(str, places))
        super().__init__(replace(stop.feedback(), details=details, **facts), raised)
        self.stop = stop
        self.places = places


class Runner:
    def __init__(self, gauge: Gauge | None = None, head_start: HeadStart | None = None) -> None:
        self.meter = Meter(gauge, head_start)
        self.console = Console(self.meter)

    def attempt(self, work: Callable[[], T], has_a_head_start: bool = False) -> T:
        """What `work` returns under the meter's limits. Raises only Failure, or a real Ctrl-C."""
        value: T
        with self.console.attached():
            value, error, reason = self.meter.run(work, has_a_head_start)
        # The first stop shows where the trouble is. Later ones only break out of `except:`.
        while error and isinstance(error.__context__, Stopped):
            error = error.__context__
        if reason is STARTED_THE_DEBUGGER:
            self.console.last_printed = ""  # That was the debugger's own prompt.
        if reason:
            raise ExecutionFailure(reason, tracebacks.student_places(error) if error else ())
        if error:
            raise self._explained(error)
        return value

    def _explained(self, error: BaseException) -> Failure:
        places = tracebacks.student_places(error)
        if isinstance(error, Failure):
            return error
        if isinstance(error, MemoryError):
            return ExecutionFailure(self.meter.limits.too_much_memory(), places)
        if isinstance(error, SystemExit):
            return ExecutionFailure(ENDED_THE_PROGRAM, places)
        if attempt := _refused_attempt(error):
            stop = Stop(f"tried to {attempt}, which is not allowed while it is graded", "", REFUSED)
            cause = f"The sandbox did not let the code {attempt}."
            return ExecutionFailure(stop, places, ["PermissionError"], machine_cause=cause)
        if not tracebacks.is_students_doing(error):
            return grader_fault("".join(traceback.format_exception(error)))
        if isinstance(error, NotImplementedError) and places:
            return _unfinished(error, places)
        return _crash(error, places)


def _refused_attempt(error: BaseException | None) -> str | None:
    """A library may have raised an error of its own in place of the sandbox's."""
    for _ in range(_LONGEST_CHAIN):
        if isinstance(error, _Refused):
            return shortened(error.attempt)
        error = error and error.__context__
    return None


def _crash(error: BaseException, places: list[Place]) -> ExecutionFailure:
    # With no line of theirs in it, the error is in the call itself.
    is_signature = not places and isinstance(error, TypeError)
    advice = "Compare the parameters in your def line, including self, with the handout's."
    cause = machine_cause(error)
    is_text = any(place.function in ("__str__", "__repr__") for place in places[-1:])
    if isinstance(error, RecursionError) and is_text:
        advice = "Printing or formatting self calls this method again. Use its attributes instead."
    elif not is_signature:
        advice = cause
    stop = Stop(
        f"raised {tracebacks.summary(error)}",
        advice,
        f"raises {type(error).__name__}",
    )
    is_absent = type(error) is NameError or isinstance(error, ImportError | FileNotFoundError)
    name = str(getattr(error, "name", None) or getattr(error, "filename", None) or "")
    return ExecutionFailure(
        stop,
        places,
        [cls.__name__ for cls in type(error).__mro__ if cls.__module__ == "builtins"],
        in_setup=is_signature or is_absent or any(p.function == "__init__" for p in places[-1:]),
        machine_cause=cause,
        missing_name=name if type(error) is NameError else "",
        missing_module=name if isinstance(error, ModuleNotFoundError) else "",
        missing_file=PurePath(name).name if isinstance(error, FileNotFoundError) else "",
    )


def _unfinished(error: NotImplementedError, places: list[Place]) -> Failure:
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    name = frame.f_code.co_name
    if not does_nothing(frame.f_code):
        what = f"still reaches a `raise NotImplementedError` in {name}"
        stop = Stop(what, "Delete it when you are done.", "the starter's raise is still there")
        return ExecutionFailure(stop, places)
    if "self" in frame.f_locals:
        misplaced = misplaced_method(type(frame.f_locals["self"]), name)
    else:
        misplaced = misplaced_definition(name, frame.f_globals)
    if misplaced:
        return misplaced
    if places[:-1]:
        return ExecutionFailure(Stop(f"calls {name}, which is not started"), places)
    return not_started(f"{name} is not started.")
