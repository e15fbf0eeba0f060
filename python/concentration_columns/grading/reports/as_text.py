"""Reports and feedback as plain text."""

import textwrap
from itertools import zip_longest

from concentration_columns._words import counted
from concentration_columns.grading.reports.report import PartResult, Report, worth_showing
from concentration_columns.student_code.feedback import Feedback, Panel

_WIDTH = 78
_GAP = "    "
_ASCII = {"↗": "/", "↘": "\\", "·": "_", "↵": "$", "→": ">", "␍": "<", "…": "..."}

TEXT_LEGEND = "· is a space and ↵ ends a line."
PASTE_HEADING = "To see it yourself, run these lines:"
NOTES_HEADING = "These lines outside your functions did not finish. That costs no points."


def report_text(report: Report) -> str:
    sections = [
        f"{check.part}: {check.title}\n{textwrap.indent(feedback_text(check.feedback), '  ')}"
        for check in worth_showing(report.checks)
        if check.feedback
    ]
    return "\n\n".join([*sections, score_table(report)])


def score_table(report: Report) -> str:
    if report.problem:
        return f"Nothing could be checked. {report.problem}"
    rows = [(p.name, f"{p.score:g}", f"{p.max_score:g}", verdict(p)) for p in report.parts]
    rows.append(("total", f"{report.score:g}", f"{report.max_score:g}", ""))
    names, scores, most = (max(len(row[column]) for row in rows) for column in range(3))
    lines = [f"{a:<{names}}  {b:>{scores}} / {c:<{most}}  {d}".rstrip() for a, b, c, d in rows]
    if report.notes:
        lines += ["", NOTES_HEADING, *(f"  {note}" for note in report.notes)]
    return "\n".join(lines)


def verdict(part: PartResult) -> str:
    """A part's state in a few words."""
    if part.status != "failed":
        return part.status
    failures = [check.feedback for check in part.checks if check.feedback]
    if mend_first := next((each.mend_first for each in failures if each.mend_first), None):
        return f"mend {', '.join(mend_first)} first"
    return "; ".join(part.mistakes[:2]) or f"{counted(len(failures), 'check')} to go"


def advice(feedback: Feedback) -> str:
    """What to do before reading the rest of the feedback, if anything."""
    if not feedback.mend_first:
        return ""
    *others, last = feedback.mend_first
    if others:
        return f"Mend {', '.join(others)} and {last} first, because this part depends on them."
    return f"Mend {last} first, because this part depends on it."


def feedback_text(feedback: Feedback) -> str:
    sections = [advice(feedback)]
    if feedback.mistake and feedback.cause == "wrong":
        sections.append(f"Likely mistake: {feedback.mistake}")
    sections += [_wrapped(feedback.message), textwrap.indent(feedback.details, _GAP)]
    sections.append(textwrap.indent(_side_by_side(feedback.panels), _GAP))
    if any(panel.is_text for panel in feedback.panels):
        sections.append(f"{TEXT_LEGEND} ^ points at a difference.")
    if feedback.reproduce:
        sections += [PASTE_HEADING, feedback.reproduce]
    return "\n\n".join(filter(None, sections))


def encodable(text: str, encoding: str) -> str:
    """`text` with stand-ins for the characters that an old console cannot show."""
    for character, stand_in in _ASCII.items():
        if not character.encode(encoding, "ignore"):
            text = text.replace(character, stand_in)
    return text.encode(encoding, "replace").decode(encoding)


def _wrapped(message: str) -> str:
    lines = message.split("\n")
    return "\n".join(textwrap.fill(line, _WIDTH, break_on_hyphens=False) for line in lines)


def _side_by_side(panels: tuple[Panel, ...]) -> str:
    columns = [[panel.title, *_panel_lines(panel)] for panel in panels]
    widths = [max(map(len, column)) for column in columns]
    if sum(widths) + len(_GAP) * len(widths) > _WIDTH:
        return "\n\n".join("\n".join(line.rstrip() for line in column) for column in columns)
    return "\n".join(
        _GAP.join(map(str.ljust, line, widths)).rstrip()
        for line in zip_longest(*columns, fillvalue="")
    )


def _panel_lines(panel: Panel) -> list[str]:
    marked = set(panel.marked)
    width = max((len(cell) for row in panel.rows for cell in row), default=1)
    lines = []
    for row, cells in enumerate(panel.rows):
        if not panel.is_text:
            frames = ("[{}]" if (row, col) in marked else " {} " for col in range(len(cells)))
            lines.append("".join(map(str.format, frames, (cell.rjust(width) for cell in cells))))
            continue
        lines.append("".join(cells))
        if any(marked_row == row for marked_row, _ in marked):
            lines.append("".join("^" if (row, c) in marked else " " for c in range(len(cells))))
    return lines or ["(nothing)"]
