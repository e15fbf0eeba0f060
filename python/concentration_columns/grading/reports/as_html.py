"""Reports and feedback as HTML that survives in an untrusted notebook, in any theme."""

from collections.abc import Iterable, Iterator

from markupsafe import Markup

from concentration_columns.display.markup import (
    GREY,
    NO_MATH,
    div,
    element,
    with_code,
    wrapping_row,
)
from concentration_columns.display.pictures.reading import picture_of
from concentration_columns.grading.reports import as_text
from concentration_columns.grading.reports.report import (
    Hint,
    PartResult,
    Report,
    first_to_fix,
    score_text,
    worth_showing,
)
from concentration_columns.student_code.feedback import Feedback, Panel

_COLOURS = {"passed": "#2e9e5b", "failed": "#d9730d", "not started": "#888888"}
_SIGNS = {"passed": "✓", "failed": "✗", "not started": "○"}
_HINT = "font-weight:bold"
_CODE = f"margin:0.3em 0;padding:0.5em;background-color:{GREY};white-space:pre-wrap"


def report_html(report: Report) -> Markup:
    """It opens with the failure to fix first. The other failures are folded away."""
    first = first_to_fix(report.checks)
    if report.problem:
        boxes = [_box("failed", _paragraph(f"Nothing could be checked. {report.problem}"))]
    else:
        boxes = [_box(part.status, *_part(part, report)) for part in report.parts]
    if len(boxes) > 1:
        only = " checked here" if report.left_out else ""
        boxes.append(div("font-weight:bold", f"Total: {score_text(report)}{only}"))
    if first and first.feedback and not report.problem:
        title = element("b", "", f"{_SIGNS['failed']} {first.part}: {first.title}")
        explained = feedback_html(first.feedback, report.hints, as_text.offer(report))
        boxes.insert(0, _box("failed", div("", title), explained))
    if report.left_out and not report.problem:
        boxes.append(_paragraph(report.left_out))
    if advice := as_text.next_step(report):
        boxes.append(_paragraph(advice))
    return element("div", "max-width:52em;line-height:1.5", *boxes, classes=NO_MATH)


def _part(part: PartResult, report: Report) -> Iterator[Markup]:
    name = element("b", "", f"{_SIGNS[part.status]} {part.name}")
    yield div("", name, f": {score_text(part)}", f", {part.status}" * (part.status != "failed"))
    if part.status == "not started" and (reason := part.checks[0].feedback):
        yield _paragraph(reason.message)
        return
    first, explained = first_to_fix(report.checks), worth_showing(report.checks)
    for check in part.checks:
        title = f"{_SIGNS[check.status]} {check.title}"
        if check is first:
            yield div("", f"{title} (explained above)")
        elif check.feedback and check in explained:
            summary = element("summary", "cursor:pointer", title)
            yield element("details", "", summary, feedback_html(check.feedback))
        else:
            yield div("", title)


def feedback_html(feedback: Feedback, hints: Iterable[Hint] = (), offer: str = "") -> Markup:
    return div("margin:0 0 0.6em 1.2em", *_feedback(feedback, hints, offer))


def _feedback(feedback: Feedback, hints: Iterable[Hint], offer: str) -> Iterator[Markup]:
    yield div("font-weight:bold", *map(_paragraph, as_text.headlines(feedback)))
    yield _paragraph(feedback.message)
    if feedback.details:
        yield element("pre", _CODE, feedback.details)
    yield wrapping_row(*map(_panel, feedback.panels))
    if any(panel.is_text for panel in feedback.panels):
        yield _paragraph(as_text.TEXT_LEGEND)
    yield div(_HINT, *(_paragraph(str(hint)) for hint in hints))
    if offer:
        yield _paragraph(offer)
    if feedback.reproduce:
        yield _paragraph(as_text.PASTE_HEADING) + element("pre", _CODE, feedback.reproduce)


def _panel(panel: Panel) -> Markup:
    style = "margin:0.2em 1.5em 0.4em 0;max-width:100%;overflow-x:auto"
    return div(style, div("font-style:italic", panel.title), picture_of(panel))


def _box(status: str, *children: Markup) -> Markup:
    style = f"border-left:4px solid {_COLOURS[status]};padding:0.2em 0.8em;margin:0.5em 0"
    return div(style, *children)


def _paragraph(text: str) -> Markup:
    return div("margin:0.3em 0", Markup("<br>").join(map(with_code, text.split("\n"))))
