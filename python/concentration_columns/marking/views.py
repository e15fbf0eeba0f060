"""The pieces of the page that show one student, as HTML in which their text stays text."""

from collections import defaultdict
from typing import Any

from concentration_columns.course.by_hand.entered import row_text
from concentration_columns.course.by_hand.first_seen import row_key
from concentration_columns.course.by_hand.marks_file import CHECKS, Sheet
from concentration_columns.course.results import StudentResult, number_text
from concentration_columns.grading.reports.as_html import feedback_html
from concentration_columns.marking.changes import MOST_CHARACTERS, place_name
from concentration_columns.marking.desk import Desk
from concentration_columns.marking.hiding import Hidden, Shown
from concentration_columns.marking.sources import MOST_LINES
from concentration_columns.support.templates import html_templates

_TEMPLATES = html_templates("marking", lstrip_blocks=True)
_TEMPLATES.filters["number"] = number_text
_TEMPLATES.tests["starts_with"] = str.startswith
_TEMPLATES.globals |= {
    "CHECKS": CHECKS,
    "MOST_CHARACTERS": MOST_CHARACTERS,
    "MOST_LINES": MOST_LINES,
    "feedback_html": feedback_html,
    "place_name": place_name,
    "row_key": row_key,
    "row_text": row_text,
}


def student_html(desk: Desk, result: StudentResult, *pieces: str) -> dict[str, str]:
    """By name, each of the `pieces`, which are templates."""
    values = _values(desk, result)
    rendered = {name: _TEMPLATES.get_template(f"{name}.html").render(values) for name in pieces}
    # A student's code can print half of a surrogate pair.
    return {name: text.encode("utf-8", "replace").decode() for name, text in rendered.items()}


def _values(desk: Desk, result: StudentResult) -> dict[str, Any]:
    sources, marks = desk.sources(result), desk.entered.marks_of(result)
    names = [source.name for source in sources]
    comments: dict[str, dict[str, str]] = defaultdict(dict)
    for marker, sheet in marks.current.items():
        for each in sheet.comments:
            is_placed = each.file in names
            place = place_name(names.index(each.file), each.cell, each.line) if is_placed else ""
            comments[place][marker] = each.text
    graded = result.outcome.files if result.outcome else ()
    return {
        "result": result,
        "report": result.report or (result.outcome and result.outcome.provisional),
        "assignment": desk.record.assignment,
        "me": desk.marker,
        "marks": marks,
        "mine": marks.current.get(desk.marker, Sheet()).marks,
        "outdated_rows": desk.entered.outdated_rows(result),
        "sources": sources,
        "comments": dict(comments),
        "hide": Hidden(result, names or graded) if desk.hides_names else Shown(),
    }
