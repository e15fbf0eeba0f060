"""Runs probes on a student's code in this process, which is the worker or a notebook's kernel."""

import json
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from concentration_columns._line_counter import is_student_file
from concentration_columns.grading import tracebacks
from concentration_columns.grading.guards import Console
from concentration_columns.grading.limits import Limits, ended_the_program, grader_fault
from concentration_columns.grading.meter import Meter, Stopped
from concentration_columns.labs.feedback import Failure, Feedback, not_started
from concentration_columns.labs.student import Student, does_nothing

Reply = dict[str, Any]
"""Holds "value", or else "failure" and, after a crash, the built-in classes that were "raised"."""


class Host:
    def __init__(self) -> None:
        self.meter = Meter()
        self.limits = Limits()
        self._console = Console(self.meter)
        self.printed = self._console.printed
        self.present({})

    def present(self, namespace: Mapping[str, Any], hint: str = "") -> None:
        """Takes these definitions as the student's. `hint` may explain a name that is missing."""
        self._student = Student(namespace, self.printed, hint)
        self._hint = hint

    def probe(self, probe: Callable[..., Any], args: tuple[object, ...]) -> str:
        """The reply, as JSON."""
        return json.dumps(self.attempt(lambda: probe(self._student, *args)))

    def attempt(self, work: Callable[[], Any]) -> Reply:
        """Runs `work` under the limits. Only a real Ctrl-C gets out."""
        tracer = sys.gettrace()
        try:
            (reply,) = self._attempt(work)
        finally:
            sys.settrace(tracer)
        return reply

    def _attempt(self, work: Callable[[], Any]) -> Iterator[Reply]:
        # A stop at an `except:` line leaves its exception in sys.exc_info(), where it would head
        # every later traceback. A generator has an exc_info of its own, which ends with it.
        try:
            with self._console.attached(self.limits):
                value = self.meter.run(work, self.limits)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            yield self._explain(error)
        else:
            reason = self.meter.reason
            yield {"failure": reason.to_dict()} if reason else {"value": value}

    def _explain(self, error: BaseException) -> Reply:
        # The first stop shows where the trouble is. Later ones only break out of `except:`.
        while isinstance(error.__context__, Stopped):
            error = error.__context__
        lines = tracebacks.student_lines(error)
        raised = []
        if self.meter.reason:
            feedback = replace(self.meter.reason, details=lines)
        elif isinstance(error, Failure):
            feedback = error.feedback
        elif isinstance(error, MemoryError):
            feedback = replace(self.limits.too_much_memory(), details=lines)
        elif isinstance(error, SystemExit):
            feedback = replace(ended_the_program(), details=lines)
        elif not tracebacks.is_students_doing(error):
            feedback = grader_fault("".join(traceback.format_exception(error)))
        elif isinstance(error, NotImplementedError):
            feedback = _unfinished(error, lines)
        else:
            feedback = self._crash(error, lines)
            raised = [cls.__name__ for cls in type(error).__mro__ if cls.__module__ == "builtins"]
        return {"failure": feedback.to_dict(), "raised": raised}

    def _crash(self, error: BaseException, lines: str) -> Feedback:
        message = f"Your code raised {tracebacks.summary(error)}"
        if not lines and isinstance(error, TypeError) and "argument" in str(error):
            message += "\nCompare the parameters in your def line, self too, with the handout's."
        if isinstance(error, NameError):
            message += self._hint
        return Feedback(message, f"raises {type(error).__name__}", details=lines, cause="crash")


def _unfinished(error: NotImplementedError, lines: str) -> Feedback:
    codes = [frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)]
    name = codes[-1].co_name
    if not does_nothing(codes[-1]):
        message = (
            f"{name} still reaches a `raise NotImplementedError`. Delete it when you are done."
        )
        return Feedback(message, "the starter's raise is still there", details=lines, cause="crash")
    if any(is_student_file(code.co_filename) for code in codes[:-1]):
        return Feedback(f"This calls {name}, which is not started.", details=lines, cause="crash")
    return not_started(f"{name} is not started.").feedback
