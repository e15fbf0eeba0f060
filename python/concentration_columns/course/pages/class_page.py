"""The instructor's page about the whole class."""

import statistics
from collections import Counter
from collections.abc import Mapping
from html import escape
from urllib.parse import quote

from concentration_columns.course.pages import page
from concentration_columns.course.results import StudentResult, StudentStatus, number_text

_BANDS = 10
_MOST_MISTAKES = 15


class ClassSummary:
    """Keeps a few numbers for each student and no report, so a large class costs little."""

    def __init__(self, lab: str, parts: Mapping[str, float], max_score: float) -> None:
        self.statuses: Counter[StudentStatus] = Counter()
        self._lab = lab
        self._parts = parts
        self._max_score = max_score
        self._scores: list[float] = []
        self._reports = 0
        self._earned = dict.fromkeys(parts, 0.0)
        self._passed: Counter[str] = Counter()
        self._mistakes: Counter[tuple[str, str]] = Counter()
        self._review: list[str] = []
        self._warnings: list[str] = []
        self._missing: list[str] = []
        self._everyone: list[str] = []

    def add(self, result: StudentResult, feedback_page: str | None) -> None:
        self.statuses[result.status] += 1
        who = _who(result, feedback_page)
        if result.warning:
            self._warnings.append(who + page.text_cell(result.warning))
        if result.score is not None:
            self._scores.append(result.score)
            late = page.text_cell("late" if result.late else "")
            self._everyone.append(who + page.number_cell(number_text(result.score)) + late)
        elif outcome := result.outcome:
            cause = f"{outcome.problem}\n{outcome.fault}".strip()
            self._review.append(who + page.text_cell(cause))
        else:
            self._missing.append(who)
        if result.report:
            self._reports += 1
            for part in result.report.parts:
                self._earned[part.name] += part.score
                self._passed[part.name] += part.passed
                self._mistakes.update((mistake, part.name) for mistake in part.mistakes)

    def html(self) -> str:
        labelled = {
            "graded": str(self.statuses["graded"]),
            "to review": str(self.statuses["needs_review"]),
            "missing": str(self.statuses["missing"]),
        }
        if self._scores:
            labelled["median"] = number_text(round(statistics.median(self._scores), 1))
            labelled["mean"] = number_text(round(statistics.fmean(self._scores), 1))
        who = ("Student", "Name")
        sections = {
            "Needs review": page.table((*who, "Cause"), self._review) or "<p>Nobody.</p>",
            "Check in the gradebook": page.table((*who, "Why"), self._warnings),
            "Scores": self._distribution(),
            "Parts, hardest first": self._hardest_parts(),
            "Commonest mistakes": self._commonest_mistakes(),
            "Missing": page.table(who, self._missing),
            "Graded": page.table((*who, "Score", ""), self._everyone),
        }
        body = page.figures(labelled) + "".join(map(page.section, sections, sections.values()))
        subtitle = f"Out of {number_text(self._max_score)} points. Not for students' eyes."
        return page.page(f"The class on the {self._lab} lab", subtitle, body)

    def _distribution(self) -> str:
        if not self._scores or not self._max_score:
            return ""
        counts = Counter(
            min(_BANDS, int(round(_BANDS * score / self._max_score, 6))) for score in self._scores
        )
        step = 100 // _BANDS
        labels = [f"{band * step} to {(band + 1) * step - 1}%" for band in range(_BANDS)]
        labels.append("100% or more" if max(self._scores) > self._max_score else "100%")
        rows = [
            page.number_cell(labels[band])
            + page.number_cell(str(counts[band]))
            + page.bar_cell(counts[band] / max(counts.values()))
            for band in range(_BANDS, -1, -1)
        ]
        return page.table(("Score", "Students", ""), rows)

    def _hardest_parts(self) -> str:
        shares = {
            name: self._earned[name] / (most * self._reports)
            for name, most in self._parts.items()
            if most and self._reports
        }
        rows = [
            page.text_cell(name)
            + page.number_cell(f"{self._passed[name]} of {self._reports}")
            + page.number_cell(f"{share:.0%}")
            + page.bar_cell(share)
            for name, share in sorted(shares.items(), key=lambda item: item[1])
        ]
        return page.table(("Part", "All right", "Points earned", ""), rows)

    def _commonest_mistakes(self) -> str:
        rows = [
            page.text_cell(mistake) + page.text_cell(part) + page.number_cell(str(count))
            for (mistake, part), count in self._mistakes.most_common(_MOST_MISTAKES)
        ]
        return page.table(("Mistake", "Part", "Students"), rows)


def _who(result: StudentResult, feedback_page: str | None) -> str:
    student = escape(result.student)
    if feedback_page:
        student = f'<a href="{quote(feedback_page)}">{student}</a>'
    return f"<td>{student}</td><td>{escape(result.name)}</td>"
