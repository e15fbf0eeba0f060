"""What grading says of one submission, and of one student once adjustments are counted."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from concentration_columns.course.gradebook.adjustments import Adjustment
from concentration_columns.grading.reports.report import Report

StudentStatus = Literal["graded", "needs_review", "missing"]

GRADER_FAULT = "The grader itself went wrong on this submission, which says nothing about the code."
_REPORTS = ("report", "provisional")


@dataclass(frozen=True)
class Marking:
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
    lacks_a_module: bool = False
    """Installing it might give a score, so the next run tries again."""
    provisional: Report | None = None
    """What the checks gave, if there is a problem only because that mark is in doubt."""
    remarks: tuple[str, ...] = ()
    """What the instructor should know about the mark."""

    def to_dict(self) -> dict[str, Any]:
        reports = {name: (each := getattr(self, name)) and each.to_dict() for name in _REPORTS}
        return vars(self) | reports

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Marking":
        tuples = {name: tuple(data[name]) for name in ("files", "remarks")}
        reports = {name: data[name] and Report.from_dict(data[name]) for name in _REPORTS}
        return cls(**{**data, **tuples, **reports})


@dataclass(frozen=True)
class StudentResult:
    student: str
    name: str
    late: bool | None
    outcome: Marking | None
    """None if nothing was handed in."""
    adjustments: tuple[Adjustment, ...] = ()
    warning: str = ""
    """About the gradebook."""

    @property
    def report(self) -> Report | None:
        return self.outcome.report if self.outcome else None

    @property
    def given_score(self) -> float | None:
        """The score that the instructor put in place of the checks'."""
        return next((each.score for each in self.adjustments if each.score is not None), None)

    @property
    def adjustment(self) -> float:
        return round(sum(each.points for each in self.adjustments), 6)

    @property
    def score(self) -> float | None:
        base = self.given_score
        if base is None and self.report:
            base = self.report.score
        return None if base is None else max(0, round(base + self.adjustment, 6))

    @property
    def status(self) -> StudentStatus:
        if self.score is not None:
            return "graded"
        return "needs_review" if self.outcome else "missing"

    @property
    def provisional_score(self) -> float | None:
        provisional = self.outcome and self.outcome.provisional
        return provisional.score if provisional else None

    @property
    def remarks(self) -> tuple[str, ...]:
        """About the checks' mark, unless the instructor has set another."""
        if self.outcome is None or self.given_score is not None:
            return ()
        score = self.provisional_score
        provisional = () if score is None else (f"Provisional score: {number_text(score)}.",)
        return (*provisional, *self.outcome.remarks)

    @property
    def note(self) -> str:
        """What the instructor should know about this row, on one line."""
        notes = []
        if self.given_score is not None:
            notes.append("The score was set in adjustments.csv.")
        elif self.outcome and self.outcome.problem:
            notes.append(self.outcome.problem)
        notes += self.remarks
        if self.score is None and self.adjustment:
            notes.append("The adjustment's points count once there is a score.")
        return " | ".join(line for note in (*notes, self.warning) for line in note.splitlines())

    def to_dict(self) -> dict[str, Any]:
        outcome = self.outcome or Marking()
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
            "adjustments": [asdict(each) for each in self.adjustments],
            "parts": {part.name: part.score for part in self.report.parts} if self.report else None,
            "report": self.report and self.report.to_dict(),
        }


def number_text(number: float) -> str:
    """Such as 7 or 7.25, and never in the notation 1e-05."""
    return f"{number + 0.0:.6f}".rstrip("0").rstrip(".")
