"""The pieces of the page that show one student, as HTML in which their text stays text."""

from collections import defaultdict
from typing import Any

from concentration_columns.course.entries import CHECKS, standing
from concentration_columns.course.students import Student
from concentration_columns.grading.reports.as_html import feedback_html
from concentration_columns.marking.changes import MOST_CHARACTERS, place_name
from concentration_columns.marking.hiding import Hidden, Shown
from concentration_columns.marking.session import Session
from concentration_columns.marking.sources import MOST_LINES
from concentration_columns.support.templates import html_templates
from concentration_columns.support.words import number_text

_TEMPLATES = html_templates("marking", lstrip_blocks=True)
_TEMPLATES.filters["number"] = number_text
_TEMPLATES.tests["starts_with"] = str.startswith
_TEMPLATES.globals |= {
    "CHECKS": CHECKS,
    "MOST_CHARACTERS": MOST_CHARACTERS,
    "MOST_LINES": MOST_LINES,
    "feedback_html": feedback_html,
    "place_name": place_name,
}


def student_html(session: Session, student: Student, *pieces: str) -> dict[str, str]:
    """By name, each of the `pieces`, which are templates."""
    values = _values(session, student)
    rendered = {name: _TEMPLATES.get_template(f"{name}.html").render(values) for name in pieces}
    # A student's code can print half of a surrogate pair.
    return {name: text.encode("utf-8", "replace").decode() for name, text in rendered.items()}


def _values(session: Session, student: Student) -> dict[str, Any]:
    sources, marks, result = session.sources(student), session.marks(student), student.result
    assert result, "only those with work are marked"
    names = [source.name for source in sources]
    comments: dict[str, dict[str, str]] = defaultdict(dict)
    for each in marks.comments:
        place = (
            place_name(names.index(each.file), each.cell, each.line) if each.file in names else ""
        )
        # Two copies of a marker's file may each have changed the comment.
        comments[place][each.author] = (
            f"{comments[place].get(each.author, '')}\n{each.text}".strip()
        )
    own = standing(e for e in session.listing.entries_of(student.id) if e.author == session.marker)
    own = [each for each in own if (each.kind, each.version) == ("mark", student.version)]
    return {
        "student": student,
        "result": result,
        "report": result.report or result.provisional,
        "assignment": session.listing.assignment,
        "me": session.marker,
        "marks": marks,
        "mine": {each.part: each for each in own if each.fits(marks.maxima.get(each.part))},
        "sources": sources,
        "comments": dict(comments),
        "hide": Hidden(student.id, student.name, names or result.files)
        if session.hides_names
        else Shown(),
    }
