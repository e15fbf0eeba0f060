"""The pieces of the page that show one student, as HTML in which their text stays text."""

from collections import defaultdict
from datetime import datetime
from typing import Any

from concentration_columns.course.adjustments import MOST_DAYS
from concentration_columns.course.entries import CHECKS, DAYS_LATE, EXTENSION, ManualEntry
from concentration_columns.course.students import Student
from concentration_columns.grading.reports.as_html import feedback_html
from concentration_columns.marking.changes import MOST_CHARACTERS, Editor, place_name, value_of
from concentration_columns.marking.hiding import Shown, shown_as, shown_lines
from concentration_columns.marking.session import Session
from concentration_columns.marking.sources import MOST_LINES, Block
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


def student_html(session: Session, student: Student, version: str | None) -> dict[str, Any]:
    """The side of the page by piece, the comments by their place, and the code.

    A page that names the `version` that it shows has the code already.
    """
    editor, result = Editor(session, student, version or student.version), student.result
    assert result, "only those with work are marked"
    marks, names = editor.marks, [source.name for source in editor.sources]
    comments = defaultdict(list)
    for each in marks.comments:
        is_placed = each.file in names
        place = place_name(names.index(each.file), each.cell, each.line) if is_placed else ""
        comments[place].append(each)
    hide = shown_as(student, editor.sources, session.hides_names)
    values = {
        "student": student,
        "result": result,
        "assignment": session.listing.assignment,
        "me": session.marker,
        "editor": editor,
        "marks": marks,
        "uses": session.ticked_for(),
        "sources": editor.sources,
        "comments": comments,
        "hide": hide,
    }
    pieces = ["marks", "sum", "checks", *["work"] * (version is None)]
    return {
        "html": {name: _render(name, values) for name in pieces},
        "notes": {at: _render("note", values | {"place": at}) for at in list(comments) if at},
        "edits": {
            f"{names.index(edit.file)}/{edit.cell or ''}": "\n".join(
                shown_lines(Block(edit.cell, edit.text.splitlines(), True, edit.text), hide)
            )
            for regrade in marks.of("regrade")
            for edit in regrade.edits
        },
        "phrases": session.phrases(),
    }


def run_html(run: ManualEntry, hide: Shown, assignment: Assignment) -> str:
    return _render(
        "run", {"run": run, "result": run.result, "hide": hide, "assignment": assignment}
    )


def _render(name: str, values: dict[str, Any]) -> str:
    # A student's code can print half of a surrogate pair.
    return (
        _TEMPLATES.get_template(f"{name}.html").render(values).encode("utf-8", "replace").decode()
    )
