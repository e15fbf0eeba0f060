"""The pieces of the page that show one student, as HTML in which their text stays text."""

from collections import Counter, defaultdict
from datetime import datetime
from typing import Any

from concentration_columns.course.adjustments import MOST_DAYS
from concentration_columns.course.entries import CHECKS, DAYS_LATE, EXTENSION, ManualEntry, standing
from concentration_columns.course.students import Student
from concentration_columns.grading.reports.as_html import feedback_html
from concentration_columns.marking.changes import MOST_CHARACTERS, Editor, place_name, value_of
from concentration_columns.marking.hiding import Shown, shown_as
from concentration_columns.marking.session import Session
from concentration_columns.marking.sources import MOST_LINES
from concentration_columns.submission.assignment import Assignment
from concentration_columns.submission.unpacking import is_code
from concentration_columns.support.templates import html_templates
from concentration_columns.support.words import counted, number_text


def _number(value: float | datetime) -> str:
    return f"{value:%Y-%m-%d %H:%M}" if isinstance(value, datetime) else number_text(value)


_TEMPLATES = html_templates("marking", lstrip_blocks=True)
_TEMPLATES.filters |= {"number": _number, "counted": counted}
_TEMPLATES.tests["code"] = is_code
_TEMPLATES.globals |= {
    "CHECKS": CHECKS,
    "DAYS_LATE": DAYS_LATE,
    "EXTENSION": EXTENSION,
    "MOST_CHARACTERS": MOST_CHARACTERS,
    "MOST_DAYS": MOST_DAYS,
    "MOST_LINES": MOST_LINES,
    "feedback_html": feedback_html,
    "place_name": place_name,
    "value_of": value_of,
}


def student_html(session: Session, student: Student, with_work: bool) -> dict[str, Any]:
    """The side of the page by piece, the comments by their place, and perhaps the code."""
    editor, result = Editor(session, student, student.version), student.result
    assert result, "only those with work are marked"
    marks, names = editor.marks, [source.name for source in editor.sources]
    comments = defaultdict(list)
    for each in marks.comments:
        is_placed = each.file in names
        place = place_name(names.index(each.file), each.cell, each.line) if is_placed else ""
        comments[place].append(each)
    chosen = "|".join(each.file for each in marks.of("regrade") or marks.rows)
    values = {
        "student": student,
        "result": result,
        "assignment": session.listing.assignment,
        "me": session.marker,
        "editor": editor,
        "marks": marks,
        "uses": _uses(session),
        "sources": editor.sources,
        "chosen": [name for name in names if name in chosen.split("|")],
        "comments": comments,
        "hide": shown_as(student, editor.sources, session.hides_names),
    }
    pieces = ["marks", "sum", "checks", *["work"] * with_work]
    return {
        "html": {name: _render(name, values) for name in pieces},
        "notes": {at: _render("note", values | {"place": at}) for at in list(comments) if at},
        "phrases": session.phrases(),
    }


def run_html(run: ManualEntry, hide: Shown, assignment: Assignment) -> str:
    return _render(
        "run", {"run": run, "result": run.result, "hide": hide, "assignment": assignment}
    )


def _uses(session: Session) -> Counter[str]:
    """How many students have each deduction, for any of their work."""
    marks = (each for each in standing(session.listing.store.entries) if each.kind == "mark")
    return Counter(item for _, item in {(each.student, i) for each in marks for i in each.items})


def _render(name: str, values: dict[str, Any]) -> str:
    # A student's code can print half of a surrogate pair.
    return (
        _TEMPLATES.get_template(f"{name}.html").render(values).encode("utf-8", "replace").decode()
    )
