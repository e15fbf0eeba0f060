"""The instructor's page about the whole class."""

import statistics
from collections import Counter
from collections.abc import Mapping
from typing import Any

from concentration_columns.course.pages.page import render
from concentration_columns.course.results import StudentResult, StudentStatus


class ClassSummary:
    """Keeps a few numbers for each student and no report, so a large class costs little."""

    def __init__(self, lab: str, parts: Mapping[str, float], max_score: float) -> None:
        self.statuses: Counter[StudentStatus] = Counter()
        self._lab = lab
        self._parts = parts
        self._max_score = max_score
        self._students: list[dict[str, Any]] = []
        self._reports = 0
        self._earned = dict.fromkeys(parts, 0.0)
        self._passed: Counter[str] = Counter()
        self._mistakes: Counter[tuple[str, str]] = Counter()

    def add(self, result: StudentResult, feedback_page: str | None) -> None:
        self.statuses[result.status] += 1
        shown = ("student", "name", "status", "score", "late", "warning", "remarks")
        row = {name: getattr(result, name) for name in shown}
        cause = result.outcome and f"{result.outcome.problem}\n{result.outcome.fault}".strip()
        self._students.append({**row, "link": feedback_page, "cause": cause})
        if result.report:
            self._reports += 1
            for part in result.report.parts:
                self._earned[part.name] += part.score
                self._passed[part.name] += part.passed
                self._mistakes.update((mistake, part.name) for mistake in part.mistakes)

    def html(self) -> str:
        scores = [row["score"] for row in self._students if row["status"] == "graded"]
        possible = {name: most * self._reports for name, most in self._parts.items()}
        return render(
            "class.html",
            lab=self._lab,
            max_score=self._max_score,
            students=self._students,
            median=scores and statistics.median(scores),
            mean=scores and statistics.fmean(scores),
            bands=_bands(scores, self._max_score) if scores and self._max_score else {},
            reports=self._reports,
            passed=self._passed,
            shares={name: self._earned[name] / most for name, most in possible.items() if most},
            mistakes=self._mistakes,
        )


def _bands(scores: list[float], max_score: float) -> dict[str, int]:
    """How many scores lie in each tenth of `max_score`, from the top."""
    counts = Counter(min(10, int(round(10 * score / max_score, 6))) for score in scores)
    top = "100% or more" if max(scores) > max_score else "100%"
    return {top: counts[10]} | {f"{10 * n} to {10 * n + 9}%": counts[n] for n in range(9, -1, -1)}
