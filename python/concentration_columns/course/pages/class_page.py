"""The instructor's page about the whole class."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from concentration_columns.course.pages.feedback import settled_report
from concentration_columns.course.pages.page import render
from concentration_columns.course.results import StudentResult, StudentStatus
from concentration_columns.grading.reports.report import Report
from concentration_columns.similarity import search
from concentration_columns.submission.assignment import Assignment
from concentration_columns.support.extras import install_command
from concentration_columns.support.words import counted

_UNNAMED = "a failure that has no name"


@dataclass(frozen=True)
class _StudentRow:
    student: str
    name: str
    link: str | None
    status: StudentStatus
    score: float | None
    late: str
    notes: str
    warning: str
    unmarked: list[str]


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


class ClassSummary:
    """Keeps a few words for each student and no report, so a large class costs little."""

    def __init__(self, assignment: Assignment) -> None:
        self.statuses: Counter[StudentStatus] = Counter()
        self._assignment = assignment
        self._rows: dict[str, _StudentRow] = {}
        self._parts: defaultdict[str, _PartTally] = defaultdict(_PartTally)
        self._mistakes: defaultdict[str, _MistakeTally] = defaultdict(_MistakeTally)

    def add(self, result: StudentResult, feedback_page: str | None) -> None:
        self.statuses[result.status] += 1
        self._rows[result.student] = _row(result, feedback_page)
        if report := settled_report(result):
            self._count_checks(result.student, report)
        for line in result.hand_lines:
            if line.points is not None and line.out_of:
                self._parts[line.label].add(line.points, line.out_of)

    def html(self, copies: Path | None = None, notices: Sequence[str] = ()) -> str:
        """`copies` is the file that `look_for_copies` wrote, and `notices` are class-wide."""
        max_score = self._assignment.max_score
        scores = [row.score for row in self._rows.values() if row.score is not None]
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
            copies=search.read_copies(copies) if copies else {},
            search=search,
            install=install_command('"concentration-columns[copies]"'),
        )

    def _count_checks(self, student: str, report: Report) -> None:
        for part in report.parts:
            self._parts[part.name].add(part.score, part.max_score)
            failures = [c.feedback for c in part.checks if c.feedback and c.status == "failed"]
            # A part that fails for want of another shows that one's mistake, not one of its own.
            has_its_own = any(not failure.mend_first for failure in failures)
            for name in part.mistakes or [_UNNAMED] * has_its_own:
                self._mistakes[name].students[student] = None
                self._mistakes[name].parts[part.name] = None


def _row(result: StudentResult, link: str | None) -> _StudentRow:
    notes = [*result.remarks, *result.code_warnings, *result.flags]
    if result.outcome and result.given_score is None:
        notes[:0] = [result.outcome.problem, result.outcome.fault]
    late = "late" if result.late and result.days_late is None else ""
    return _StudentRow(
        result.student,
        result.name,
        link,
        result.status,
        result.score,
        f"{counted(result.days_late, 'day')} late" if result.days_late else late,
        "\n".join(filter(None, notes)).strip(),
        result.warning,
        [line.label for line in result.hand_lines if line.points is None],
    )


def _bands(scores: list[float], max_score: float) -> dict[str, int]:
    """How many scores lie in each tenth of `max_score`, from the top."""
    counts = Counter(min(10, int(round(10 * score / max_score, 6))) for score in scores)
    top = "100% or more" if max(scores) > max_score else "100%"
    return {top: counts[10]} | {f"{10 * n} to {10 * n + 9}%": counts[n] for n in range(9, -1, -1)}
