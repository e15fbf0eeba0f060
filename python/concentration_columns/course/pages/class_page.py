"""The instructor's page about the whole class."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from concentration_columns.course.pages.copies import section_values
from concentration_columns.course.pages.feedback import counting_report
from concentration_columns.course.pages.page import render
from concentration_columns.course.students import Student
from concentration_columns.grading.reports.report import Report
from concentration_columns.submission.assignment import Assignment
from concentration_columns.support.words import counted

_UNNAMED = "a failure that has no name"


@dataclass
class _MistakeTally:
    students: dict[str, None] = field(default_factory=dict)
    parts: dict[str, None] = field(default_factory=dict)


@dataclass
class _PartTally:
    students: int = 0
    all_right: int = 0
    earned: float = 0
    possible: float = 0

    def add(self, score: float, most: float) -> None:
        self.students += 1
        self.all_right += score >= most
        self.earned += score
        self.possible += most

    @property
    def share(self) -> float:
        return self.earned / self.possible


class ClassPage:
    """Keeps a few words for each student and no report, so a large class costs little."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._rows: dict[str, dict[str, Any]] = {}
        self._parts: defaultdict[str, _PartTally] = defaultdict(_PartTally)
        self._mistakes: defaultdict[str, _MistakeTally] = defaultdict(_MistakeTally)

    def add(self, student: Student, feedback_page: str | None) -> None:
        self._rows[student.id] = _row(student, feedback_page)
        if report := counting_report(student):
            self._count_checks(student.id, report)
        for line in student.score.of("hand"):
            if line.points is not None and line.out_of:
                self._parts[line.label].add(line.points, line.out_of)

    def html(self, copies: Path | None = None, notices: Sequence[str] = ()) -> str:
        """`copies` is the file that the search for copies wrote, and `notices` are class-wide."""
        max_score = self._assignment.max_score
        scores = [row["score"] for row in self._rows.values() if row["score"] is not None]
        parts = [(name, part) for name, part in self._parts.items() if part.possible]
        return render(
            "class.html",
            lab=self._assignment.lab.rubric.lab,
            max_score=max_score,
            notices=notices,
            rows=self._rows,
            median=scores and statistics.median(scores),
            mean=scores and statistics.fmean(scores),
            bands=_bands(scores, max_score) if scores and max_score else {},
            parts=sorted(parts, key=lambda each: each[1].share),
            mistakes=sorted(
                self._mistakes.items(),
                key=lambda each: (each[0] == _UNNAMED, -len(each[1].students)),
            ),
            **section_values(copies),
        )

    def _count_checks(self, student: str, report: Report) -> None:
        for part in report.parts:
            self._parts[part.name].add(part.score, part.max_score)
            failures = [c.feedback for c in part.checks if c.feedback and c.status == "failed"]
            # A part that fails because of another shows that one's mistake, not one of its own.
            has_its_own = any(not failure.mend_first for failure in failures)
            for name in part.mistakes or [_UNNAMED] * has_its_own:
                self._mistakes[name].students[student] = None
                self._mistakes[name].parts[part.name] = None


def _row(student: Student, link: str | None) -> dict[str, Any]:
    score = student.score
    fault = student.result.fault if student.result and student.problem else ""
    late = "late" if student.late and score.days_late is None else ""
    return {
        "student": student.id,
        "name": student.name,
        "link": link,
        "status": score.status,
        "score": score.total,
        "late": f"{counted(score.days_late, 'day')} late" if score.days_late else late,
        "notes": "\n".join(filter(None, [student.problem, fault, *student.to_look_at])).strip(),
        "warning": "\n".join(student.warnings),
        "unmarked": score.unmarked,
    }


def _bands(scores: list[float], max_score: float) -> dict[str, int]:
    """How many scores lie in each tenth of `max_score`, from the top."""
    counts = Counter(min(10, int(round(10 * score / max_score, 6))) for score in scores)
    top = "100% or more" if max(scores) > max_score else "100%"
    return {top: counts[10]} | {f"{10 * n} to {10 * n + 9}%": counts[n] for n in range(9, -1, -1)}
