"""Tries code on many cases. When one fails, it finds a small one that does, and shows it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure, Feedback, Panel

Case = TypeVar("Case")

KEEPS_SOMETHING = "keeps something from an earlier call"
_BATCH = 12


class CaseCheck(ABC, Generic[Case]):
    NOUN: ClassVar[str] = "board"
    MOST_SHRINKING_TRIES: ClassVar[int] = 150

    @property
    @abstractmethod
    def subject(self) -> str:
        """What is being tried, to start a sentence."""

    @abstractmethod
    def outcomes(self, student: Examinee, cases: Iterable[Case], **how: Any) -> Any:
        """What the code does in each."""

    @abstractmethod
    def require_right(self, case: Case, outcome: Any) -> None:
        """Raises Failure if the outcome is wrong for the case."""

    @abstractmethod
    def control_cases(self, student: Examinee) -> Sequence[Case]:
        """Fixed ones, on which a cause must hold too before it is named."""

    @abstractmethod
    def smaller(self, case: Case) -> Iterable[Case]: ...

    @abstractmethod
    def panels(self, case: Case) -> Sequence[Panel]:
        """For a failure that draws nothing itself, such as a crash."""

    @abstractmethod
    def code(self, student: Examinee, case: Case) -> str:
        """The lines to paste."""

    def named(self, student: Examinee, case: Case, feedback: Feedback, witnessed: bool) -> Feedback:
        """With the mistake's name, if one is known. `witnessed` is whether a control case fails."""
        return feedback

    def run(self, student: Examinee, cases: Iterable[Case]) -> None:
        cases = list(cases)
        for start in (0, *range(1, len(cases), _BATCH)):
            # The first goes alone, so that code which never ends is waited for only once.
            batch = cases[start : start + _BATCH if start else 1]
            try:
                self.judge(student, *batch)
            except Failure as failure:
                if not student.explains:
                    failure.case = partial(self._judge_each, batch)
                    raise
                tried = cases[: start + len(batch)]
                raise self._explained(student, tried, batch, failure.feedback) from None

    def judge(self, student: Examinee, *cases: Case, **how: Any) -> None:
        for case, outcome in zip(cases, self.outcomes(student, cases, **how), strict=True):
            self.require_right(case, outcome)

    def after_restart(self, student: Examinee, *cases: Case, **how: Any) -> Feedback | None:
        student.restart("again")
        return self._failure(student, *cases, **how)

    def _explained(
        self, student: Examinee, tried: list[Case], batch: list[Case], feedback: Feedback
    ) -> Failure:
        if feedback.cause in ("wrong", "crash"):
            with suppress(Failure):
                return self._investigated(student, tried, batch, feedback)
        for case in batch if len(batch) > 1 else ():
            try:
                student.restart("again")
                self.judge(student, case)
            except Failure as failure:
                return self._shown(student, failure.feedback, case)
        return self._shown(student, feedback, *batch) if len(batch) == 1 else Failure(feedback)

    def _investigated(
        self, student: Examinee, tried: list[Case], batch: list[Case], feedback: Feedback
    ) -> Failure:
        """Any call here may go otherwise than it did before. Raises Failure at a limit."""
        first, second = student.once(
            f"{self} controls", lambda: [self._on_control_cases(student, run) for run in "12"]
        )
        controls = self.control_cases(student)
        failed = [each for each, *both in zip(controls, first, second, strict=True) if all(both)]
        if first != second:
            message = (
                f"{self.subject} gave different answers for the same {self.NOUN}. Look for a loop "
                "over a set that stops early, or for something that is kept from an earlier call."
            )
            wavering = Feedback(message, f"gives different answers for the same {self.NOUN}")
            return self._shown(student, wavering, *failed[:1])
        restarted = ((case, self.after_restart(student, case)) for case in batch)
        case, found = next((each for each in restarted if each[1]), (batch[0], None))
        if not found:
            return self._left_over(student, tried, feedback)
        smallest = self._shrunk(student, case, found)
        if again := self.after_restart(student, smallest):
            case, found = smallest, again
        with suppress(Failure):
            found = self.named(student, case, found, bool(failed))
        return self._shown(student, found, case)

    def _failure(self, student: Examinee, *cases: Case, **how: Any) -> Feedback | None:
        try:
            self.judge(student, *cases, **how)
        except Failure as failure:
            if failure.feedback.cause not in ("wrong", "crash"):
                raise
            return failure.feedback
        return None

    def _on_control_cases(self, student: Examinee, stream: str) -> list[Feedback | None]:
        student.restart(stream)
        return [self._failure(student, case) for case in self.control_cases(student)]

    def _left_over(self, student: Examinee, tried: list[Case], feedback: Feedback) -> Failure:
        """For a failure that no case shows alone."""
        # The latest batch failed, and any case before that may have left something behind.
        ends = range(max(1, len(tried) - _BATCH), len(tried))
        end = next((at for at in ends if self.after_restart(student, *tried[: at + 1])), 0)
        neighbours = zip(tried, [*tried[1:], tried[-1]], strict=True)
        for earlier, later in (
            *((case, tried[end]) for case in tried[:end][-2 * _BATCH :]),
            *neighbours,
        ):
            found = self.after_restart(student, earlier, later)
            if found and not self.after_restart(student, later):
                message = (
                    f"{found.message}\nThis happens only after another {self.NOUN} has been used. "
                    "Look for a global, a class attribute or a default argument that keeps its "
                    "contents."
                )
                found = replace(found, message=message, mistake=KEEPS_SOMETHING)
                return self._shown(student, found, earlier, later)
        message = f"{feedback.message}\nThis does not happen every time."
        return Failure(replace(feedback, message=message))

    def _shrunk(self, student: Examinee, case: Case, feedback: Feedback) -> Case:
        candidates = iter(self.smaller(case))
        with suppress(Failure):
            for _ in range(self.MOST_SHRINKING_TRIES):
                if (candidate := next(candidates, None)) is None:
                    break
                found = self._failure(student, candidate)
                if found and (found.cause, found.mistake) == (feedback.cause, feedback.mistake):
                    case, candidates = candidate, iter(self.smaller(candidate))
        return case

    def _shown(self, student: Examinee, feedback: Feedback, *cases: Case) -> Failure:
        panels = feedback.panels or [panel for case in cases[-1:] for panel in self.panels(case)]
        failure = Failure(feedback).on(panels, "\n".join(self.code(student, c) for c in cases))
        failure.case = partial(self._judge_each, cases) if cases else None
        return failure

    def _judge_each(self, cases: Sequence[Case], student: Examinee) -> None:
        self.judge(student, *cases)
