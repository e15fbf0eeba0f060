"""What grading says of one submission, and of one student once all that was entered is counted."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields, replace
from datetime import datetime
from typing import Any, Literal

from concentration_columns.course.adjustments import Adjustment
from concentration_columns.grading.reports.report import Report

StudentStatus = Literal["graded", "needs_review", "unmarked", "missing"]

GRADER_FAULT = "The grader itself went wrong on this submission, which says nothing about the code."
_REPORTS = ("report", "provisional")


@dataclass(frozen=True)
class GradeResult:
    """Holds a report or a problem."""

    report: Report | None = None
    problem: str = ""
    """Why there is no score. The student may read it."""
    fault: str = ""
    """What went wrong in the grader. For the instructor only, since it may quote a hidden test."""
    files: tuple[str, ...] = ()
    """Those that were graded."""
    waited: bool = False
    """The wall clock or a lost worker stopped something, so a quieter machine might do better."""
    depends_on_the_machine: bool = False
    """It might get a score in another place or at another time, so the next run tries again."""
    provisional: Report | None = None
    """What the checks gave, if there is a problem only because that mark is in doubt."""
    remarks: tuple[str, ...] = ()
    """What the instructor should know about the mark."""
    earlier_score: float | None = None
    """What an earlier definition gets, if that is more than the provisional score."""
    warnings: tuple[str, ...] = ()
    """For the instructor only, since they may quote a hidden test: what the code tried, say."""

    def to_dict(self) -> dict[str, Any]:
        reports = {name: (each := getattr(self, name)) and each.to_dict() for name in _REPORTS}
        return vars(self) | reports

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "GradeResult":
        tuples = {name: tuple(data.get(name, ())) for name in ("files", "remarks", "warnings")}
        reports = {name: data[name] and Report.from_dict(data[name]) for name in _REPORTS}
        known = {each.name: data[each.name] for each in fields(cls) if each.name in data}
        return cls(**{**known, **tuples, **reports})


@dataclass(frozen=True)
class SumLine:
    """One line of the sum that gives a student's score. The student may read it."""

    kind: Literal["checks", "set", "hand", "adjustment", "late", "floor"]
    label: str
    points: float | None
    """None while it is not known."""
    out_of: float | None = None
    comment: str = ""


@dataclass(frozen=True)
class Comment:
    """A marker's words, about one line if there is a file."""

    text: str
    file: str = ""
    cell: int | None = None
    line: int | None = None
    code: str = ""


@dataclass(frozen=True)
class StudentResult:
    """The one sum. `by_hand.entered` fills in what people and the late policy add to the checks."""

    student: str
    name: str
    late: bool | None
    outcome: GradeResult | None
    """None if nothing was handed in."""
    adjustments: tuple[Adjustment, ...] = ()
    """Those that count."""
    warning: str = ""
    """About the gradebook."""
    version: str = ""
    """Of the work. Empty if there is none, or it is not known."""
    submitted: datetime | None = None
    checks_max: float | None = None
    settled_score: float | None = None
    """What a marker put in place of the checks' score."""
    hand_lines: tuple[SumLine, ...] = ()
    days_late: int | None = None
    late_line: SumLine | None = None
    comments: tuple[Comment, ...] = ()
    flags: tuple[str, ...] = ()
    """What the instructor should look at among the things entered by hand. Not for the student."""
    on_hold: bool = False
    """One of the flags must be settled before there is a score."""

    @property
    def report(self) -> Report | None:
        return self.outcome.report if self.outcome else None

    @property
    def given_score(self) -> float | None:
        """The score that a person put in place of the checks'."""
        scores = (each.score for each in self.adjustments if each.score is not None)
        return next(scores, self.settled_score)

    @property
    def adjustment(self) -> float:
        return round(sum(each.points for each in self.adjustments), 6)

    @property
    def hand_scores(self) -> dict[str, float | None]:
        return {line.label: line.points for line in self.hand_lines}

    @property
    def late_penalty(self) -> float | None:
        """The points taken off."""
        points = self.late_line.points if self.late_line else None
        return None if points is None else abs(points)

    @property
    def lines(self) -> tuple[SumLine, ...]:
        """They add up to the score, if there is one."""
        lines = [self._first_line(), *self.hand_lines, *self._adjustment_lines()]
        lines += [self.late_line] if self.late_line else []
        total = _total(lines)
        if total is not None and total < 0:
            lines.append(SumLine("floor", "No score is below 0", -total))
        return tuple(lines)

    @property
    def score(self) -> float | None:
        return None if self.on_hold else _total(self.lines)

    @property
    def status(self) -> StudentStatus:
        if self.score is not None:
            return "graded"
        if self.outcome is None and not self.on_hold:
            return "missing"
        is_in_doubt = self.on_hold or self._first_line().points is None
        return "needs_review" if is_in_doubt else "unmarked"

    @property
    def waiting_for(self) -> str:
        """Why there is no score, in words for the student."""
        if self.score is not None:
            return ""
        if self.outcome is None:
            return "Nothing was handed in."
        if self.outcome.problem and self.given_score is None:
            return self.outcome.problem
        if self.status == "unmarked":
            return f"Not yet marked: {self._unmarked_parts()}."
        return "Something needs to be confirmed first."

    @property
    def provisional_score(self) -> float | None:
        provisional = self.outcome and self.outcome.provisional
        return provisional.score if provisional else None

    @property
    def remarks(self) -> tuple[str, ...]:
        """About the checks' mark, unless a person has set another."""
        if self.outcome is None or self.given_score is not None:
            return ()
        score = self.provisional_score
        provisional = () if score is None else (f"Provisional score: {number_text(score)}.",)
        return (*provisional, *self.outcome.remarks)

    @property
    def code_warnings(self) -> tuple[str, ...]:
        return self.outcome.warnings if self.outcome else ()

    @property
    def note(self) -> str:
        """What the instructor should know about this row, on one line."""
        notes = []
        if any(each.score is not None for each in self.adjustments):
            notes.append("The score was set in adjustments.csv.")
        elif self.given_score is not None:
            notes.append("The checks' score was set by a marker.")
        elif self.outcome and self.outcome.problem:
            notes.append(self.outcome.problem)
        notes += (*self.remarks, *self.code_warnings, *self.flags)
        if self.status == "unmarked":
            notes.append(self.waiting_for)
        if self.score is None and self.adjustment:
            notes.append("The adjustment's points count once there is a score.")
        return " | ".join(line for note in (*notes, self.warning) for line in note.splitlines())

    def flagged(self, flag: str, holds: bool = False) -> "StudentResult":
        return replace(self, flags=(*self.flags, flag), on_hold=self.on_hold or holds)

    def to_dict(self) -> dict[str, Any]:
        outcome = self.outcome or GradeResult()
        return {
            "student": self.student,
            "name": self.name,
            "status": self.status,
            "score": self.score,
            "provisional_score": self.provisional_score,
            "late": self.late,
            "note": self.note,
            "fault": outcome.fault,
            "files": outcome.files,
            "adjustments": [each.to_dict() for each in self.adjustments],
            "parts": {part.name: part.score for part in self.report.parts} if self.report else None,
            "report": self.report and self.report.to_dict(),
            "sum": [asdict(line) for line in self.lines],
            "days_late": self.days_late,
            "comments": [asdict(comment) for comment in self.comments],
            "flags": self.flags,
        }

    def _first_line(self) -> SumLine:
        if self.given_score is not None:
            why = next((each.comment for each in self.adjustments if each.score is not None), "")
            return SumLine("set", "Set by your instructor", self.given_score, self.checks_max, why)
        if self.report:
            return SumLine("checks", "Checks", self.report.score, self.report.max_score)
        return SumLine("checks", "Checks", None, self.checks_max)

    def _adjustment_lines(self) -> list[SumLine]:
        # The comment of the row that sets the score stands on the first line.
        rows = ((a.points, a.comment if a.score is None else "") for a in self.adjustments)
        return [
            SumLine("adjustment", "From your instructor", points, comment=comment)
            for points, comment in rows
            if points or comment
        ]

    def _unmarked_parts(self) -> str:
        return ", ".join(line.label for line in self.hand_lines if line.points is None)


def _total(lines: Iterable[SumLine]) -> float | None:
    points = [line.points for line in lines]
    return None if None in points else round(sum(filter(None, points)), 6)


def number_text(number: float) -> str:
    """Such as 7 or 7.25, and never in the notation 1e-05."""
    return f"{number + 0.0:.6f}".rstrip("0").rstrip(".")
