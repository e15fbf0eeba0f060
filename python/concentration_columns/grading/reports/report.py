"""The results of grading one submission, as plain data that shows itself."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from concentration_columns.student_code.feedback import Feedback
from concentration_columns.support.pickling import Stored
from concentration_columns.support.words import shortened

CheckStatus = Literal["passed", "failed", "not started"]


@dataclass(frozen=True)
class CheckResult(Stored):
    part: str
    name: str
    title: str
    max_score: float
    hidden: bool = False
    feedback: Feedback | None = None
    """None if the check passed."""

    @property
    def passed(self) -> bool:
        return self.feedback is None

    @property
    def score(self) -> float:
        return self.max_score if self.passed else 0

    @property
    def status(self) -> CheckStatus:
        if self.feedback is None:
            return "passed"
        return "not started" if self.feedback.cause == "not_started" else "failed"

    @property
    def mistake(self) -> str | None:
        return self.feedback.mistake if self.feedback else None

    @property
    def backstop_only(self) -> bool:
        """Only the wall clock failed it, so it may pass on a quieter machine."""
        return self.feedback is not None and self.feedback.cause == "backstop"

    @property
    def grader_fault(self) -> bool:
        """It failed through no fault of the student's."""
        return self.feedback is not None and self.feedback.cause == "grader"


@dataclass(frozen=True)
class Hint(Stored):
    """A line to look at, with a question about it or a fact about what it did."""

    part: str
    file: str
    """Or the notebook's cell."""
    line: int
    text: str

    @staticmethod
    def about(code: str, words: str) -> str:
        """The text of a hint about this line of code."""
        return f"`{shortened(code.strip(), 70)}`\n{words}"

    def __str__(self) -> str:
        gap = "\n" if "\n" in self.text else " "
        return f"Hint: {self.file}, line {self.line}.{gap}{self.text}"


class _Totals(Stored):
    checks: tuple[CheckResult, ...]

    @property
    def score(self) -> float:
        """The points earned."""
        return _total(check.score for check in self.checks)

    @property
    def max_score(self) -> float:
        """The points that there were to earn."""
        return _total(check.max_score for check in self.checks)

    @property
    def passed(self) -> bool:
        """True if there was a check, and every check passed."""
        return bool(self.checks) and all(check.passed for check in self.checks)

    @property
    def mistakes(self) -> tuple[str, ...]:
        """The named mistakes, each once."""
        return tuple(dict.fromkeys(check.mistake for check in self.checks if check.mistake))


def _total(points: Iterable[float]) -> float:
    return round(sum(points), 6)


@dataclass(frozen=True)
class PartResult(_Totals):
    name: str
    checks: tuple[CheckResult, ...]

    @property
    def status(self) -> CheckStatus:
        if self.passed:
            return "passed"
        untouched = all(check.status == "not started" for check in self.checks)
        return "not started" if untouched else "failed"


@dataclass(frozen=True, repr=False)
class Report(_Totals):
    """How a student's code did. See `passed`, `score`, `max_score`, `parts` and `checks`."""

    FORMAT_VERSION: ClassVar[int] = 1

    lab: str
    seed: int
    checks: tuple[CheckResult, ...]
    notes: tuple[str, ...] = ()
    """The statements outside functions that did not finish.

    They matter only if the functions need what those statements make.
    """
    hints: tuple[Hint, ...] = ()
    """Where to look. There is at most one."""
    left_out: str = ""
    """Says which of the lab's points are not counted here, such as those of hidden checks."""
    step_call: str = ""
    """From cc.check: the call of cc.step_code that shows the failure to fix first."""

    @property
    def parts(self) -> tuple[PartResult, ...]:
        """The checks grouped by the rubric's parts, each with its own score."""
        names = dict.fromkeys(check.part for check in self.checks)
        return tuple(
            PartResult(name, tuple(check for check in self.checks if check.part == name))
            for name in names
        )

    @property
    def problem(self) -> str | None:
        """Why the file could not be graded at all. The score then means nothing."""
        failures = (check.feedback for check in self.checks if check.feedback)
        return next((each.message for each in failures if each.cause == "unreadable"), None)

    def to_dict(self) -> dict[str, Any]:
        """Data for JSON, which `from_dict` reads back."""
        from concentration_columns.support.records import to_data

        return dict(to_data(self))

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Report":
        """The report that `to_dict` wrote."""
        from concentration_columns.support.records import from_data

        return from_data(data, cls)

    def __repr__(self) -> str:
        only = " checked here" if self.left_out else ""
        return f"<Report: {score_text(self)}{only} in the {self.lab} lab>"

    def __str__(self) -> str:
        from concentration_columns.grading.reports.as_text import report_text

        return report_text(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        from concentration_columns.grading.reports.as_html import report_html

        return str(report_html(self))


def score_text(result: PartResult | Report) -> str:
    return f"{result.score:g} of {result.max_score:g} point{'' if result.max_score == 1 else 's'}"


def first_to_fix(checks: Iterable[CheckResult]) -> CheckResult | None:
    """The first failure of something that is written, and that no other failure may explain."""
    failed = [
        (check, check.feedback) for check in checks if check.feedback and check.status == "failed"
    ]
    return min(failed, key=lambda pair: bool(pair[1].mend_first))[0] if failed else None


def worth_showing(checks: Iterable[CheckResult]) -> list[CheckResult]:
    """The failures to explain in full. The others are told to see the explanation above.

    So each of those repeats the last one explained in its part or, if none is, an earlier crash.
    """
    shown = []
    seen: set[object] = set()
    last_in: dict[str, set[object]] = {}
    for check in checks:
        if feedback := check.feedback:
            words = (feedback.message, feedback.details)
            keys: set[object] = {(check.part, feedback.mend_first or feedback.mistake or words)}
            if feedback.cause != "wrong":
                keys.add(words)
            if last_in.get(check.part, seen).isdisjoint(keys):
                shown.append(check)
                last_in[check.part] = keys
            seen |= keys
    return shown
