"""Runs one case of a check again, and records the student's call in it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from concentration_columns.grading.check_runner import CheckRunner
from concentration_columns.grading.reports.report import CheckResult
from concentration_columns.student_code.examinee import Answer, Examinee, Transport, no_answer
from concentration_columns.student_code.feedback import NEVER_RUN, Failure, Feedback
from concentration_columns.student_code.limits import ENDLESS_CALCULATION, Limits
from concentration_columns.student_code.recording import probes
from concentration_columns.student_code.recording.recorder import plain_name
from concentration_columns.student_code.recording.run import Run

_SHARE_OF_LINES_FOR_AN_ENDLESS_CALL = 10
_SECONDS_TO_RECORD = 15


class RecordedCase(NamedTuple):
    run: Run
    feedback: Feedback | None
    """What the check made of this very call. None if it passed."""
    is_small: bool = False
    """The check has picked this call out, so the feedback is about no other."""
    others: frozenset[str] = frozenset()
    """The plain names of the methods that have parts of their own."""
    attribute: str = ""
    """The one that was left wrong, if the failure is about one."""
    is_unreadable: bool = False
    """The probe itself could make no sense of what the call left."""


class _Recorded(BaseException):
    """Ends a check of which we have what we came for."""


class _RecordingTransport:
    """Passes each probe on, and records those from number `first` until one is wanted."""

    def __init__(self, real: Transport, what: tuple[object, ...], first: int | None) -> None:
        self._real = real
        self._what = what
        self._first = first
        self.count = 0
        self.run: Run | None = None
        self.ends_early = self.has_failed = False

    @property
    def printed(self) -> str:
        return self._real.printed

    def begin(self, seed: str, limits: Limits, must_reload: bool = False) -> None:
        self._real.begin(seed, limits, must_reload)

    def probe(
        self, probe: Callable[..., Any], args: tuple[object, ...], answer: Answer = no_answer
    ) -> Any:
        self.count += 1
        if self._first is None or self.count <= self._first:
            return self._real.probe(probe, args, answer)
        try:
            return self._real.probe(probes.recorded, (*self._what, probe, args), answer)
        except Failure:
            self.has_failed = True
            raise
        finally:
            if data := self._real.probe(probes.last_run, ()):
                self.run = Run.from_data(data)
                if self.ends_early and self.run.wanted:
                    raise _Recorded


def can_be_recorded(runner: CheckRunner, failed: CheckResult) -> bool:
    """Whether it is a visible built-in check, which failed because of what the code did."""
    feedback = failed.feedback
    if failed.hidden or not feedback or (failed.part, failed.name) not in runner.failing_cases:
        return False
    if not runner.rubric.variant.definition.parts[failed.part].subject:
        return False
    # A single line that never ends would have to be waited for again.
    is_hopeless = feedback.mistake in (*NEVER_RUN, ENDLESS_CALCULATION)
    return feedback.cause in ("wrong", "crash", "limit") and not is_hopeless


def while_recording(limits: Limits) -> Limits:
    """The time that recording takes must not count against the code."""
    cpu, wall = limits.cpu_seconds, limits.wall_seconds
    return replace(
        limits, cpu_seconds=cpu + _SECONDS_TO_RECORD, wall_seconds=wall + _SECONDS_TO_RECORD
    )


def recorded_case(runner: CheckRunner, result: CheckResult) -> RecordedCase | None:
    """The last call of a failed check, or the first of one that passed. None if there was none."""
    if not (result.passed or can_be_recorded(runner, result)):
        return None
    lab, real = runner.rubric.variant.definition, runner.examinee
    part, check = lab.parts[result.part], lab.checks_of(result.part)[result.name]
    case = runner.failing_cases.get((result.part, result.name), check)
    limits = while_recording(runner.rubric.part(result.part).limits)
    is_endless = bool(result.feedback and result.feedback.cause == "limit")
    if is_endless:
        limits = replace(limits, lines=max(1, limits.lines // _SHARE_OF_LINES_FOR_AN_ENDLESS_CALL))
    wanted = [name for name in (part.function, result.part, *part.other_names) if name]
    roots = [name for name in (part.subject, part.function, *part.also_uses) if name]
    what = (roots, wanted, is_endless or result.passed)

    def attempt(transport: _RecordingTransport) -> Failure | None:
        student = Examinee(transport, real.seed, rules=real.rules)
        student.begin(f"{result.part} {result.name}", limits)
        try:
            case(student)
        except Failure as failure:
            return failure
        except _Recorded:
            pass
        return None

    first = 0
    if not result.passed:
        # Recording is slow, so a first run finds out which probe is the last.
        if not attempt(counting := _RecordingTransport(real.transport, what, None)):
            return None
        first = counting.count - 1
    transport = _RecordingTransport(real.transport, what, first)
    transport.ends_early = result.passed
    failure = attempt(transport)
    feedback = failure and failure.feedback
    if not (transport.run and transport.run.moments):
        return None
    if is_endless or result.passed:
        feedback = result.feedback
    elif not feedback or not result.feedback or feedback.cause != result.feedback.cause:
        return None
    names = {n for name, each in lab.parts.items() for n in (name, *each.other_names)}
    names -= set(wanted)
    others = frozenset(plain_name(runner.rubric.variant.name_of(name)) for name in names)
    attribute = failure.attribute if failure else ""
    return RecordedCase(
        transport.run, feedback, case != check, others, attribute, transport.has_failed
    )
