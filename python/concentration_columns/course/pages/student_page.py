"""The feedback page for one student."""

from dataclasses import replace
from html import escape

from concentration_columns.course.pages import page
from concentration_columns.course.results import StudentResult, number_text
from concentration_columns.grading.reports.as_html import report_html
from concentration_columns.grading.reports.as_text import NOTES_HEADING, verdict
from concentration_columns.grading.reports.report import PartResult, Report


def student_page(result: StudentResult, lab: str, max_score: float) -> str:
    body = _standing(result, max_score)
    if report := result.report:
        body += page.section("Parts", _parts(report))
    body += page.section("From your instructor", _adjustments(result))
    if report:
        body += page.section("Check by check", _details(report))
        notes = "".join(f'<li class="text">{escape(note)}</li>' for note in report.notes)
        body += page.section("Notes", notes and f"<p>{NOTES_HEADING}</p><ul>{notes}</ul>")
    about = [f"{result.name} ({result.student})" if result.name else result.student]
    if result.outcome and result.outcome.files:
        about.append("checked: " + ", ".join(result.outcome.files))
    return page.page(f"Feedback on the {lab} lab", " · ".join(about), body)


def _standing(result: StudentResult, max_score: float) -> str:
    if result.score is not None:
        return page.figures({f"out of {number_text(max_score)} points": number_text(result.score)})
    problem = result.outcome.problem if result.outcome else "Nothing was handed in."
    return (
        '<div class="notice" style="margin-top: 1em"><b>This has no score yet, which is not the '
        "same as a zero.</b> Your instructor will look at it."
        f'<p class="text">{escape(problem)}</p></div>'
    )


def _parts(report: Report) -> str:
    rows = [
        page.text_cell(part.name)
        + page.number_cell(f"{number_text(part.score)} / {number_text(part.max_score)}")
        + page.text_cell(_summary(part))
        for part in report.parts
    ]
    return page.table(("Part", "Points", "Result"), rows)


def _summary(part: PartResult) -> str:
    """Of the hidden checks it tells only the sum."""
    shown = PartResult(part.name, tuple(check for check in part.checks if not check.hidden))
    hidden = PartResult(part.name, tuple(check for check in part.checks if check.hidden))
    if not hidden.checks:
        return verdict(shown)
    points = f"hidden checks: {number_text(hidden.score)} of {number_text(hidden.max_score)} points"
    if not shown.checks:
        return points
    return f"{'the checks below passed' if shown.passed else verdict(shown)}; {points}"


def _details(report: Report) -> str:
    shown = tuple(check for check in report.checks if not check.hidden)
    if not shown:
        return ""
    caution = "" if shown == report.checks else "<p>These sums leave out the hidden checks.</p>"
    return caution + str(report_html(replace(report, checks=shown, notes=())))


def _adjustments(result: StudentResult) -> str:
    rows = []
    for each in result.adjustments:
        changes = [] if each.score is None else [f"score set to {number_text(each.score)}"]
        if each.points:
            changes.append(("+" if each.points > 0 else "−") + number_text(abs(each.points)))
        if changes or each.comment:
            rows.append(page.number_cell(", ".join(changes)) + page.text_cell(each.comment))
    return page.table(("Points", "Comment"), rows)
