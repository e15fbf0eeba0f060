"""grades.csv: a row for each student, in a form that a spreadsheet takes for text and numbers."""

import csv
import io
from collections.abc import Sequence

from concentration_columns.course.results import StudentResult, number_text
from concentration_columns.submission.assignment import Assignment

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


def row(result: StudentResult, assignment: Assignment) -> str:
    earned = {part.name: part.score for part in result.report.parts} if result.report else {}
    numbers = [
        result.score,
        assignment.max_score,
        *map(earned.get, assignment.parts),
        *map(result.hand_scores.get, assignment.hand_parts),
        result.adjustment or None,
    ]
    cells = [
        as_text(result.student),
        result.status,
        *map(_number, numbers),
        as_text(result.name),
        {None: "", True: "yes", False: "no"}[result.late],
        as_text(result.note),
    ]
    if assignment.lab.rubric.late:
        submitted = result.submitted.isoformat(" ", "minutes") if result.submitted else ""
        cells += [submitted, _number(result.days_late), _number(result.late_penalty)]
    return csv_line(cells)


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
