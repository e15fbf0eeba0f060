"""The instructor's own corrections, in a CSV file of one entry a row."""

import contextlib
import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime
from difflib import get_close_matches
from pathlib import Path

from dateutil.parser import isoparse

from concentration_columns.course.entries import ManualEntry
from concentration_columns.grading.rubric import LatePolicy
from concentration_columns.lms.table import Row, Table, as_retyped, parse_number, read_table
from concentration_columns.submission.errors import CourseError
from concentration_columns.support.files import decode_text

COLUMNS = ("student", "points", "comment", "score", "file")
# Without a deadline in the rubric, columns of these names are the instructor's own.
_LATE_COLUMNS = ("extension", "days_late")
_ONCE_A_STUDENT = {"score": "a score", "file": "a file"}
_ONCE_A_STUDENT |= {"extension": "an extension", "days_late": "the days late"}
MOST_DAYS = 1000
# What spreadsheets and Notepad save it as, unless they are told otherwise.
_OTHER_ENDINGS = (".xlsx", ".xls", ".ods", ".numbers", ".txt", ".csv.txt", ".csv.csv")


def template(late: LatePolicy | None) -> bytes:
    """An empty file, which Excel opens as UTF-8."""
    return ("\ufeff" + ",".join([*_columns_for(late), "for_version"]) + "\r\n").encode()


def read_adjustments(
    path: Path, data: bytes, students: Collection[str], late: LatePolicy | None = None
) -> list[ManualEntry]:
    """Raises CourseError, with the line, for a row that cannot be applied as it stands."""
    found = _read(path, data, students, late) if decode_text(data).strip() else []
    for ending in () if found else _OTHER_ENDINGS:
        if (other := path.with_name(path.stem + ending)).exists():
            raise CourseError(
                f"{other} is not read, and {path.name} has no rows. Save it as CSV under the name "
                f"{path.name}, or move it away."
            )
    return found


def _columns_for(late: LatePolicy | None) -> tuple[str, ...]:
    return (*COLUMNS, *(_LATE_COLUMNS if late else ()))


def _read(
    path: Path, data: bytes, students: Collection[str], late: LatePolicy | None
) -> list[ManualEntry]:
    expected = f"needs a first row that names its columns, such as {','.join(COLUMNS[:3])}."
    table = read_table(path, _is_header, expected, data)
    columns = _columns(table, _columns_for(late))
    spellings = defaultdict(list)
    for student in students:
        spellings[as_retyped(student)].append(student)
    found: dict[str, list[ManualEntry]] = defaultdict(list)
    for row in table.rows:
        cells = defaultdict(str, {name: row[index] for name, index in columns.items()})
        _refuse_stray_cells(table, row)
        written = cells["student"]
        matches = [written] if written in students else spellings.get(as_retyped(written), [])
        if len(matches) != 1:
            who = "more than one student" if matches else "nobody in this class"
            advice = "Write it as grades.csv does. A missing student is known only by --gradebook."
            raise table.error(row, f"{written!r} is {who}. {advice}")
        entry, own = _adjustment(table, row, cells, late), found[matches[0]]
        own.append(replace(entry, student=matches[0], id=_identity(entry)))
        for name, what in _ONCE_A_STUDENT.items():
            if sum(getattr(each, name) not in (None, "") for each in own) > 1:
                raise table.error(row, f"a row above already gives {written!r} {what}.")
    return [entry for own in found.values() for entry in own]


def _adjustment(
    table: Table, row: Row, cells: dict[str, str], late: LatePolicy | None
) -> ManualEntry:
    points, score = (_number(table, row, name, cells[name]) for name in ("points", "score"))
    if score is not None and score < 0:
        raise table.error(row, "a score cannot be negative. To take points off, use points.")
    comment = re.sub(r"\r*\n|\r", "\n", cells["comment"])
    found = ManualEntry("adjustment", "", points=points or 0, text=comment, score=score)
    found = replace(found, file=cells["file"], for_version=cells["for_version"])
    if late is None:
        return found
    days = _number(table, row, "days_late", cells["days_late"])
    if days is not None and not (days.is_integer() and 0 <= days <= MOST_DAYS):
        raise table.error(row, f"days_late must be a whole number from 0 to {MOST_DAYS}.")
    extension = _extension(table, row, cells["extension"], late) if cells["extension"] else None
    return replace(found, extension=extension, days_late=None if days is None else int(days))


def _extension(table: Table, row: Row, text: str, late: LatePolicy) -> float | datetime:
    days = parse_number(text)
    if days is not None and 0 <= days <= MOST_DAYS:
        return days
    deadline = late.deadline.replace(tzinfo=None)
    with contextlib.suppress(ValueError):
        due = isoparse(text.lstrip("'"))
        due = due if ":" in text else datetime.combine(due, deadline.time())
        if due.tzinfo is None and text.count("-") == 2 and 0 <= (due - deadline).days <= MOST_DAYS:
            return due
    raise table.error(
        row,
        f"extension must be a number of days, or a date from {deadline:%Y-%m-%d} on, not {text!r}. "
        "A spreadsheet may rewrite a date, so days are safer.",
    )


def _identity(row: ManualEntry) -> str:
    """A row with a number stays the same row when its comment is reworded."""
    effect = [float(row.points), row.score, row.file, row.days_late]
    identity = effect if row.changes_the_score else row.text.split()
    return hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:12]


def _heading(cell: str) -> str:
    spellings = {"comments": "comment", "days late": "days_late", "for version": "for_version"}
    return spellings.get(cell.lower(), cell.lower())


def _is_header(rows: Sequence[Row]) -> bool:
    headings = set(map(_heading, rows[0].cells))
    return "student" in headings and len(headings - {""}) > 1


def _columns(table: Table, known: Sequence[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    headings = list(map(_heading, table.header.cells))
    absent = [name for name in known if name not in headings]
    for index, name in enumerate(headings):
        # A misspelt heading would drop every adjustment beneath it without a word.
        may_be_meant = {"points", "comment"} & set(absent) or get_close_matches(name, absent)
        if name not in (*known, "for_version", "name", "") and may_be_meant:
            problem = f"{table.header[index]!r} is not one of the columns {', '.join(known)}."
            raise table.error(table.header, problem)
        if name and columns.setdefault(name, index) != index:
            raise table.error(table.header, f"there are two columns called {name}.")
    return columns


def _refuse_stray_cells(table: Table, row: Row) -> None:
    for index, cell in enumerate(row.cells):
        if cell and not table.header[index]:
            raise table.error(row, f"{cell!r} is under no heading. {_quoting_advice(table)}")


def _quoting_advice(table: Table) -> str:
    return f"If a cell holds a {table.separator!r}, put quotation marks around that cell."


def _number(table: Table, row: Row, column: str, text: str) -> float | None:
    number = parse_number(text)
    if text and number is None:
        problem = f"{column} must be a number such as 2 or 1.5, not {text!r}."
        raise table.error(row, f"{problem} {_quoting_advice(table)}")
    return number
