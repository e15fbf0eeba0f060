"""Reports and feedback as HTML that survives in an untrusted notebook, in any theme.

Styles are inline, text keeps the page's colour, and tints are translucent.
"""

from html import escape

from concentration_columns.grading.reports import as_text
from concentration_columns.grading.reports.report import (
    CheckResult,
    PartResult,
    Report,
    worth_showing,
)
from concentration_columns.student_code.feedback import Feedback, Panel

_TINT = "rgba(128, 128, 128, 0.14)"
_COLOURS = {"passed": "#2e9e5b", "failed": "#d9730d", "not started": "#888888"}
_SIGNS = {"passed": "✓", "failed": "✗", "not started": "○"}
_MARK = "border: 2px solid #d9730d; background-color: rgba(217, 115, 13, 0.25); font-weight: bold"


def report_html(report: Report) -> str:
    if report.problem:
        return _box(_paragraph(f"Nothing could be checked. {report.problem}"), "failed")
    explained = worth_showing(report.checks)
    parts = report.parts
    html = "".join(_part_html(part, explained) for part in parts)
    if len(parts) > 1:
        html += f"<div><b>Total: {report.score:g} of {report.max_score:g} points</b></div>"
    return f'<div style="max-width: 52em; line-height: 1.5">{html}</div>'


def feedback_html(feedback: Feedback) -> str:
    html = _paragraph(as_text.advice(feedback), "font-weight: bold")
    if feedback.mistake and feedback.cause == "wrong":
        html += _paragraph(f"Likely mistake: {feedback.mistake}", "font-weight: bold")
    html += _paragraph(feedback.message) + _code(feedback.details)
    if feedback.panels:
        panels = "".join(map(_panel_html, feedback.panels))
        html += f'<div style="display: flex; flex-wrap: wrap">{panels}</div>'
    if any(panel.is_text for panel in feedback.panels):
        html += _paragraph(as_text.TEXT_LEGEND)
    if feedback.reproduce:
        html += _paragraph(as_text.PASTE_HEADING) + _code(feedback.reproduce)
    return html


def _part_html(part: PartResult, explained: list[CheckResult]) -> str:
    state = "" if part.status == "failed" else f", {part.status}"
    html = (
        f"<div><b>{_SIGNS[part.status]} {escape(part.name)}</b>: "
        f"{part.score:g} of {part.max_score:g} points{state}</div>"
    )
    if part.status == "not started":
        reason = part.checks[0].feedback
        return _box(html + _paragraph(reason.message if reason else ""), part.status)
    for check in part.checks:
        html += f"<div>{_SIGNS[check.status]} {escape(check.title)}</div>"
        if check.feedback and check in explained:
            html += f'<div style="margin: 0 0 0.6em 1.2em">{feedback_html(check.feedback)}</div>'
    return _box(html, part.status)


def _box(html: str, status: str) -> str:
    style = f"border-left: 4px solid {_COLOURS[status]}; padding: 0.2em 0.8em; margin: 0.5em 0"
    return f'<div style="{style}">{html}</div>'


def _paragraph(text: str, style: str = "") -> str:
    # MathJax leaves these classes alone, so a student's dollar signs stay text.
    opening = f'<div class="tex2jax_ignore mathjax_ignore" style="margin: 0.3em 0; {style}">'
    return text and opening + escape(text).replace("\n", "<br>") + "</div>"


def _code(text: str) -> str:
    style = f"margin: 0.3em 0; padding: 0.5em; background-color: {_TINT}; white-space: pre-wrap"
    return text and f'<pre style="{style}">{escape(text)}</pre>'


def _panel_html(panel: Panel) -> str:
    size = "padding: 0" if panel.is_text else "padding: 0.15em 0.5em"
    plain = f"border: 2px solid transparent; background-color: {_TINT}"
    marked = set(panel.marked)
    rows = "".join(
        '<tr style="background-color: transparent">'
        + "".join(
            f'<td style="{size}; text-align: center; {_MARK if (row, col) in marked else plain}">'
            f"{escape(cell)}</td>"
            for col, cell in enumerate(cells)
        )
        + "</tr>"
        for row, cells in enumerate(panel.rows)
    )
    style = (
        "font-family: monospace; font-size: 1em; margin: 0; border-collapse: separate; "
        f"border-spacing: {0 if panel.is_text else 1}px"
    )
    table = f'<table style="{style}">{rows}</table>' if rows else "(nothing)"
    return f'<div style="margin: 0.2em 1.5em 0.4em 0"><i>{escape(panel.title)}</i>{table}</div>'
