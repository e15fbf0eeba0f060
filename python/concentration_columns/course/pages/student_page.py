"""The feedback page for one student."""

from dataclasses import replace

from concentration_columns.course.pages.page import render
from concentration_columns.course.results import StudentResult
from concentration_columns.grading.reports.as_html import report_html
from concentration_columns.grading.reports.as_text import NOTES_HEADING, verdict
from concentration_columns.grading.reports.report import PartResult, score_text


def student_page(result: StudentResult, lab: str, max_score: float) -> str:
    report, outcome = result.report, result.outcome
    return render(
        "student.html",
        lab=lab,
        max_score=max_score,
        result=result,
        files=outcome.files if outcome else (),
        problem=outcome.problem if outcome else "Nothing was handed in.",
        adjustments=[a for a in result.adjustments if a.score is not None or a.points or a.comment],
        report=report,
        shown=report and replace(report, checks=tuple(c for c in report.checks if not c.hidden)),
        summary=_summary,
        report_html=report_html,
        notes_heading=NOTES_HEADING,
    )


def _summary(part: PartResult) -> str:
    """Of the hidden checks it tells only the sum."""
    shown = PartResult(part.name, tuple(check for check in part.checks if not check.hidden))
    hidden = PartResult(part.name, tuple(check for check in part.checks if check.hidden))
    if not hidden.checks:
        return verdict(shown)
    points = f"hidden checks: {score_text(hidden)}"
    if not shown.checks:
        return points
    return f"{'the checks below passed' if shown.passed else verdict(shown)}; {points}"
