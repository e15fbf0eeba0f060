"""What grades.csv and results.json say of each student."""

import csv
import io
import json
from collections.abc import Sequence

import concentration_columns
from concentration_columns.course.store import RESULTS_VERSION
from concentration_columns.course.students import Student
from concentration_columns.submission.assignment import Assignment
from concentration_columns.submission.model import GradeResult, Submission
from concentration_columns.support.records import to_data
from concentration_columns.support.words import number_text

_FIRST_COLUMNS = ("student", "status", "score", "max_score")
_LAST_COLUMNS = ("adjustment", "name", "late", "note")
_LATE_COLUMNS = ("submitted", "days_late", "late_penalty")


def header(assignment: Assignment) -> str:
    last = (*_LAST_COLUMNS, *(_LATE_COLUMNS if assignment.lab.rubric.late else ()))
    parts = (
        f"{name} (part)" if name in (*_FIRST_COLUMNS, *last) else as_text(name)
        for name in (*assignment.parts, *assignment.hand_parts)
    )
    return "\ufeff" + csv_line([*_FIRST_COLUMNS, *parts, *last])


def row(student: Student, assignment: Assignment) -> str:
    score, report = student.score, student.report
    earned = {part.name: part.score for part in report.parts} if report else {}
    marked = {line.label: line.points for line in score.of("hand")}
    numbers = [
        score.total,
        assignment.max_score,
        *map(earned.get, assignment.parts),
        *map(marked.get, assignment.hand_parts),
        sum(each.points for each in score.adjustments) or None,
    ]
    cells = [
        as_text(student.id),
        score.status,
        *map(_number, numbers),
        as_text(student.name),
        {None: "", True: "yes", False: "no"}[student.late],
        as_text(student.note),
    ]
    if assignment.lab.rubric.late:
        time = student.submission and student.submission.submitted
        taken = next((-line.points for line in score.of("late") if line.points is not None), None)
        cells += [
            time.isoformat(" ", "minutes") if time else "",
            *map(_number, (score.days_late, taken)),
        ]
    return csv_line(cells)


def results_opening(assignment: Assignment) -> str:
    """All of results.json that stands before the first student."""
    rubric = assignment.lab.rubric
    parts = [
        {
            "name": name,
            "max_score": points,
            "depends_on": rubric.part(name).depends_on,
            "limits": to_data(rubric.part(name).limits),
            "checks": [
                _some(check, "name", "points", "hidden")
                for check in assignment.checks
                if check.part == name
            ],
        }
        for name, points in assignment.parts.items()
    ]
    by_hand = [{"name": name, "max_score": most} for name, most in assignment.hand_parts.items()]
    opening = {
        "version": RESULTS_VERSION,
        "package_version": concentration_columns.__version__,
        "lab": rubric.lab,
        "seed": assignment.seed,
        "max_score": assignment.max_score,
        "rubric": {"file": rubric.file, "parts": parts, "by_hand": by_hand},
    }
    return f'{json.dumps(opening).removesuffix("}")}, "students": ['


def results_entry(student: Student) -> dict[str, object]:
    score, report, submission = student.score, student.report, student.submission or Submission("")
    return {
        "student": student.id,
        "name": student.name,
        "status": score.status,
        "score": score.total,
        "provisional_score": student.provisional_score,
        "late": student.late,
        "note": student.note,
        **_some(student.result or GradeResult(), "fault", "files"),
        "adjustments": [
            {"comment": each.text, **_some(each, "points", "score", "file")}
            for each in score.adjustments
        ],
        "parts": {part.name: part.score for part in report.parts} if report else None,
        "report": to_data(report),
        "sum": to_data(score.lines),
        "days_late": score.days_late,
        "comments": [
            _some(each, "text", "file", "cell", "line", "code") for each in score.comments
        ],
        "flags": score.flags,
        "edit": score.regrade.code if score.regrade else "",
        "work_version": submission.version if submission.copy else "",
        "submitted": to_data(submission.submitted),
    }


def _some(value: object, *names: str) -> dict[str, object]:
    return {name: getattr(value, name) for name in names}


def _number(number: float | None) -> str:
    return "" if number is None else number_text(number)


def as_text(cell: str) -> str:
    """Keeps a spreadsheet from taking the cell for a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def csv_line(cells: Sequence[str]) -> str:
    line = io.StringIO()
    # Where Excel splits at semicolons, an unquoted one would let a formula start a cell.
    risky = any(";" in cell or "\t" in cell for cell in cells)
    csv.writer(line, quoting=csv.QUOTE_ALL if risky else csv.QUOTE_MINIMAL).writerow(cells)
    return line.getvalue()
