"""Reads the instructor's exported gradebook, or Moodle's grading worksheet."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from concentration_columns.lms.label import Site
from concentration_columns.lms.table import Row, Table, parse_number, read_table
from concentration_columns.lms.times import site_time
from concentration_columns.submission.errors import CourseError

_ASSIGNMENT = re.compile(r"(?P<title>.*?)\s*\((?P<id>[0-9]+)\)", re.DOTALL)
_BLACKBOARD_COLUMN = re.compile(
    r"(?P<title>.*?) *\[total pts: (?P<most>[0-9.,]+) score\] *\|(?P<id>[0-9]+)", re.DOTALL
)
_BRIGHTSPACE_COLUMN = re.compile(
    r"(?P<title>.*?) points grade(?: <.*?max ?points: ?(?P<most>[0-9.,]+).*>)?", re.DOTALL
)
_PARTICIPANT = re.compile(r"[^0-9,;\t|]+([0-9]+)")
_CANVAS_IDS = ("id", "sis user id", "sis login id", "integration id")
_MOODLE_MAXIMUM = re.compile(r"[0-9]+[.,][0-9]+")


@dataclass(frozen=True, slots=True)
class Enrolment:
    row: Row
    id: str
    name: str
    other_ids: tuple[str, ...]
    """Logins and the like, which the files of a plain folder may be named after."""
    late: bool | None = None
    submitted: datetime | None = None
    status: str = ""
    is_locked: bool = False


@dataclass(frozen=True)
class Gradebook:
    site: Site
    table: Table
    column: int
    maximum: str
    """The points possible as the file spells them, or nothing."""
    enrolled: list[Enrolment]

    def column_named(self, heading: str) -> int | None:
        headings = _headings(self.table.header)
        return headings.index(heading) if heading in headings else None

    @property
    def title(self) -> str:
        return self.table.header[self.column]


def read_gradebook(path: Path, column: str | None = None) -> Gradebook:
    """`column` names the column to fill, where the file leaves a choice."""
    table = read_table(
        path,
        lambda rows: _is_keyed(rows[0]) or _is_canvas(rows[0]) or _is_moodle(rows),
        "is neither a Canvas gradebook, whose header starts Student,ID, nor a Moodle grading "
        "worksheet, whose rows start like Participant 123, nor a Blackboard or Brightspace "
        "gradebook with Username and a column of points. Export it again.",
    )
    read = _keyed if _is_keyed(table.header) else _canvas if _is_canvas(table.header) else _moodle
    gradebook = read(table, column)
    if not gradebook.enrolled:
        raise CourseError(f"{path} lists no students.")
    for enrolment in gradebook.enrolled:
        if any(enrolment.row.cells[len(table.header.cells) :]):
            raise table.error(enrolment.row, "this row has more cells than the header.")
    return gradebook


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).replace("_", " ").casefold().split())


def _headings(header: Row) -> list[str]:
    return [_plain(cell) for cell in header.cells]


def _is_canvas(header: Row) -> bool:
    headings = _headings(header)
    has_more = "section" in headings or any(map(_ASSIGNMENT.fullmatch, headings))
    return "id" in headings and has_more


def _is_keyed(header: Row) -> bool:
    """Blackboard's and Brightspace's differ in little but how they head a column of points."""
    headings = _headings(header)
    return bool({"username", "orgdefinedid"} & set(headings)) and any(map(_points_column, headings))


def _points_column(heading: str) -> re.Match[str] | None:
    return _BLACKBOARD_COLUMN.fullmatch(heading) or _BRIGHTSPACE_COLUMN.fullmatch(heading)


def _is_moodle(rows: Sequence[Row]) -> bool:
    """Goes by the rows, since Moodle translates the header."""
    header, *below = rows
    if {"identifier", "grade"} <= set(_headings(header)):
        return True
    is_wide = sum(map(bool, header.cells)) >= 5 and not _PARTICIPANT.fullmatch(header[0])
    is_numbered = bool(below) and all(_PARTICIPANT.fullmatch(row[0]) for row in below)
    return is_wide and is_numbered and "end-of-line indicator" not in _headings(header)


def _canvas(table: Table, wanted: str | None) -> Gradebook:
    headings = _headings(table.header)
    at = headings.index("id")
    ids = [index for index, heading in enumerate(headings) if heading in _CANVAS_IDS]
    names = [headings.index("student")] if "student" in headings else range(at)
    enrolled, preamble = [], []
    for row in table.rows:
        if number := re.fullmatch(r"([0-9]+)(\.0)?", row[at]):
            name = ", ".join(row[index] for index in names)
            enrolled.append(Enrolment(row, number[1], name, tuple(row[index] for index in ids)))
        elif row[at]:
            raise table.error(row, f"{row[at]!r} is not a Canvas ID. Export the gradebook again.")
        elif not enrolled:
            preamble.append(row)

    def maximum(column: int) -> str:
        return next((r[column] for r in preamble if parse_number(r[column]) is not None), "")

    assignments = [
        index
        for index, heading in enumerate(headings)
        if _ASSIGNMENT.fullmatch(heading) or maximum(index)
    ]
    if not assignments:
        raise CourseError(f"{table.path} has no assignment. Create it in Canvas and export again.")
    column = _chosen(table, assignments, wanted)
    return Gradebook("Canvas", table, column, maximum(column), enrolled)


def _keyed(table: Table, wanted: str | None) -> Gradebook:
    headings = _headings(table.header)
    points = {at: found for at, each in enumerate(headings) if (found := _points_column(each))}
    column = _chosen(table, list(points), wanted)
    site: Site = "Blackboard" if points[column].re is _BLACKBOARD_COLUMN else "Brightspace"

    def cells(row: Row, *names: str) -> list[str]:
        found = (row[headings.index(name)].lstrip("#") for name in names if name in headings)
        return list(filter(None, found))

    enrolled = []
    for row in table.rows:
        if not (keys := cells(row, "username", "orgdefinedid")):
            raise table.error(row, "this row has no username. Export the gradebook again.")
        name = " ".join(cells(row, "first name", "last name"))
        enrolled.append(Enrolment(row, keys[0], name, (*keys, *cells(row, "student id", "email"))))
    return Gradebook(site, table, column, points[column]["most"] or "", enrolled)


def _moodle(table: Table, wanted: str | None) -> Gradebook:
    headings = _headings(table.header)
    at = headings.index("identifier") if "identifier" in headings else 0
    if "scale" in headings:
        raise CourseError(
            f"{table.path} is for an assignment that is graded on a scale. Set its grade type "
            "to Point in Moodle, and download the worksheet again."
        )
    # In every language the grade comes just before the maximum, which is the same for all.
    constants = [
        index
        for index in range(at + 2, len(headings))
        if len({row[index] for row in table.rows}) == 1
        and (_MOODLE_MAXIMUM.fullmatch(table.rows[0][index]) or table.rows[0][index].isdecimal())
    ]
    maxima = [headings.index("maximum grade")] if "maximum grade" in headings else constants[-1:]
    if not wanted and "grade" in headings:
        column = headings.index("grade")
    elif not wanted and maxima:
        column = maxima[0] - 1
    else:
        column = _chosen(table, [i for i in range(len(headings)) if i != at], wanted)
    enrolled = []
    for row in table.rows:
        number = _PARTICIPANT.fullmatch(row[at])
        if not number:
            raise table.error(row, f"{row[at]!r} is not an identifier like Participant 123.")
        enrolled.append(_participant(row, number[1], headings, at, column))
    maximum = table.rows[0][maxima[0]] if maxima and enrolled else ""
    if maxima and enrolled and parse_number(maximum) is None:
        raise table.error(table.rows[0], f"the maximum grade {maximum!r} is not a number.")
    return Gradebook("Moodle", table, column, maximum, enrolled)


def _participant(row: Row, number: str, headings: list[str], at: int, grade: int) -> Enrolment:
    name_at = headings.index("full name") if "full name" in headings else at + 1
    # An anonymous worksheet goes from the identifier straight to the status and the grade.
    is_named = "full name" in headings or ("identifier" not in headings and grade > at + 2)
    cells = dict(zip(headings, row.cells, strict=False))
    status = cells.get("status", "")
    is_late = re.search(r"\blate\b", status, re.IGNORECASE)
    return Enrolment(
        row,
        number,
        row[name_at] if is_named else "",
        (number, *row.cells[name_at + 1 : grade]),
        late=bool(is_late) if is_late or status.lower().startswith("submitted") else None,
        submitted=site_time(cells.get("last modified (submission)", "")),
        status=status,
        is_locked=cells.get("grade can be changed", "").lower() == "no",
    )


def _chosen(table: Table, columns: list[int], wanted: str | None) -> int:
    def names_of(column: int) -> tuple[str, ...]:
        heading = _plain(table.header[column])
        found = _points_column(heading) or _ASSIGNMENT.fullmatch(heading)
        return (heading, found["title"], found.groupdict().get("id", "")) if found else (heading,)

    matches = [column for column in columns if not wanted or _plain(wanted) in names_of(column)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        problem = "has several columns that could take these grades"
    else:
        problem = f"has no column {wanted!r} that takes grades"
    choices = "".join(f'\n  --column "{table.header[column]}"' for column in matches or columns)
    raise CourseError(f"{table.path} {problem}. Choose one:{choices}")
