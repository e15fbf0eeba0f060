"""Reports and feedback as plain text."""

import re
import textwrap
from collections.abc import Iterable

from concentration_columns.display.pictures.board_text import side_by_side
from concentration_columns.display.pictures.reading import picture_of
from concentration_columns.grading.reports.report import Hint, PartResult, Report, first_to_fix
from concentration_columns.student_code.feedback import CELL_NOT_RUN, Feedback, Panel
from concentration_columns.support.words import counted, listed

_WIDTH = 78
_GAP = "    "
_CODE = re.compile("`.+?`")
_ASCII = {"↗": "/", "↘": "\\", "·": "_", "↵": "$", "→": ">", "␍": "<", "…": "..."}

TEXT_LEGEND = "· is a space and ↵ ends a line."
PASTE_HEADING = "To see it yourself, run these lines:"
NOTES_HEADING = (
    "These lines outside your functions did not finish. "
    "That matters only if your functions need what these lines make."
)


def report_text(report: Report) -> str:
    """Explains one failure, since the others may follow from it and would scroll it away."""
    sections = [score_table(report)]
    if (check := first_to_fix(report.checks)) and check.feedback:
        explained = textwrap.indent(feedback_text(check.feedback, report.hints), "  ")
        sections.insert(0, f"{check.part}: {check.title}\n{explained}")
    return "\n\n".join(filter(None, [*sections, next_step(report), offer(report)]))


def offer(report: Report) -> str:
    return report.step_call and f"To watch it line by line, run `{report.step_call}`"


def next_step(report: Report, is_explained: bool = True) -> str:
    if report.problem or report.passed or not report.checks:
        return ""
    check = first_to_fix(report.checks)
    unwritten = [each.part for each in report.checks if each.status == "not started"]
    if check and check.feedback and not check.feedback.mend_first:
        if check.grader_fault:
            return "Next: try again. The error above is in the checker, not in your code."
        if not is_explained:
            return f"Next: fix {check.part}. To see why it fails, run pytest with no options."
        if check.mistake == CELL_NOT_RUN:
            return f"Next: run the cell that has {check.part}, and check again."
        return f"Next: fix {check.part}, as explained above, and check again."
    if check and check.feedback:
        first = check.feedback.mend_first[0]
        return (
            f"Next: {'write' if first in unwritten else 'fix'} {first}, which {check.part} needs."
        )
    if len(unwritten) == len(report.checks) and len(report.parts) > 1:
        return f"Nothing is written yet. That is fine. Start with {unwritten[0]}."
    return f"Next: write {unwritten[0]}."


def score_table(report: Report) -> str:
    if report.problem:
        return f"Nothing could be checked. {report.problem}"
    if not report.checks:
        return _wrapped(report.left_out)
    rows = [(p.name, f"{p.score:g}", f"{p.max_score:g}", verdict(p)) for p in report.parts]
    only = "checked here" if report.left_out else ""
    rows.append(("total", f"{report.score:g}", f"{report.max_score:g}", only))
    names, scores, most = (max(len(row[column]) for row in rows) for column in range(3))
    lines = [f"{a:<{names}}  {b:>{scores}} / {c:<{most}}  {d}".rstrip() for a, b, c, d in rows]
    if report.left_out:
        lines += ["", _wrapped(report.left_out)]
    if report.notes:
        lines += ["", _wrapped(NOTES_HEADING), *(f"  {note}" for note in report.notes)]
    return "\n".join(lines)


def verdict(part: PartResult) -> str:
    """A part's state in a few words. It names the failure that is explained first, and no other."""
    check = first_to_fix(part.checks)
    if not (check and check.feedback):
        unfinished = sum(not each.passed for each in part.checks)
        return f"{counted(unfinished, 'check')} to go" if part.status == "failed" else part.status
    if mend_first := check.feedback.mend_first:
        return f"fix {', '.join(mend_first)} first"
    return check.mistake or f'fails "{check.title}"'


def headlines(feedback: Feedback) -> list[str]:
    """What to know before reading the rest of the feedback, if anything."""
    lines = []
    if parts := feedback.mend_first:
        names, them = listed(parts, len(parts)), "them" if parts[1:] else "it"
        lines.append(f"Fix {names} first, because this part depends on {them}.")
    if feedback.mistake and feedback.cause == "wrong":
        lines.append(f"Likely mistake: {feedback.mistake}")
    return lines


def feedback_text(feedback: Feedback, hints: Iterable[Hint] = ()) -> str:
    sections = headlines(feedback)
    sections += [_wrapped(feedback.message), textwrap.indent(feedback.details, _GAP)]
    sections.append(textwrap.indent(_panels_text(feedback.panels), _GAP))
    if any(panel.is_text for panel in feedback.panels):
        sections.append(f"{TEXT_LEGEND} ^ points at a difference.")
    if feedback.reproduce:
        sections += [PASTE_HEADING, feedback.reproduce]
    for hint in hints:
        # A line must not break inside a piece of code.
        joined = _CODE.sub(lambda code: code[0].replace(" ", "\0"), str(hint))
        sections.append(_wrapped(joined).replace("\0", " "))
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


def _panels_text(panels: tuple[Panel, ...]) -> str:
    texts = [f"{panel.title}\n{picture_of(panel)}" for panel in panels]
    together = side_by_side(*texts)
    fits = max(map(len, together.split("\n"))) + len(_GAP) <= _WIDTH
    return together if fits else "\n\n".join(texts)
