"""The instructor's own corrections, in a CSV file that grading reads and never rewrites."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from concentration_columns.course.errors import CourseError
from concentration_columns.course.gradebook.table import Row, Table, parse_number, read_table

COLUMNS = ("student", "points", "comment", "score", "file")
TEMPLATE = ("\ufeff" + ",".join(COLUMNS) + "\r\n").encode()
# What spreadsheets and Notepad save it as, unless they are told otherwise.
_OTHER_ENDINGS = (".xlsx", ".xls", ".ods", ".numbers", ".txt", ".csv.txt", ".csv.csv")


@dataclass(frozen=True)
class Adjustment:
    points: float = 0
    """Added to the score."""
    comment: str = ""
    score: float | None = None
    """Takes the place of the checks' score."""
    file: str = ""
    """The file to grade, where there is a choice."""

    def to_dict(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in COLUMNS[1:]}


def read_adjustments(path: Path, students: Collection[str]) -> dict[str, tuple[Adjustment, ...]]:
    """Raises CourseError, with the line, for a row that cannot be applied as it stands."""
    found = _read(path, students) if path.exists() and path.stat().st_size else {}
    for ending in () if found else _OTHER_ENDINGS:
        if (other := path.with_name(path.stem + ending)).exists():
            raise CourseError(
                f"{other} is not read, and {path.name} has no rows. Save it as CSV under the name "
                f"{path.name}, or move it away."
            )
    return found


def _read(path: Path, students: Collection[str]) -> dict[str, tuple[Adjustment, ...]]:
    expected = f"needs a first row that names its columns, such as {','.join(COLUMNS[:3])}."
    table = read_table(path, _is_header, expected)
    columns = _columns(table)
    spellings = defaultdict(list)
    for student in students:
        spellings[as_retyped(student)].append(student)
    found: dict[str, tuple[Adjustment, ...]] = {}
    for row in table.rows:
        cells = {name: row[columns[name]] if name in columns else "" for name in COLUMNS}
        _refuse_stray_cells(table, row)
        written = cells["student"]
        matches = [written] if written in students else spellings.get(as_retyped(written), [])
        if len(matches) != 1:
            who = "more than one student" if matches else "nobody in this class"
            advice = "Write it as grades.csv does. A missing student is known only by --gradebook."
            raise table.error(row, f"{written!r} is {who}. {advice}")
        points, score = (_number(table, row, name, cells[name]) for name in ("points", "score"))
        if score is not None and score < 0:
            raise table.error(row, "a score cannot be negative. To take points off, use points.")
        comment = re.sub(r"\r*\n|\r", "\n", cells["comment"])
        own = (*found.get(matches[0], ()), Adjustment(points or 0, comment, score, cells["file"]))
        if sum(a.score is not None for a in own) > 1 or sum(bool(a.file) for a in own) > 1:
            raise table.error(row, f"a row above already gives {written!r} a score or a file.")
        found[matches[0]] = own
    return found


def as_retyped(student: str) -> str:
    """An id without what a spreadsheet changes: case, leading zeros, a guarding apostrophe."""
    text = unicodedata.normalize("NFKC", student).strip().removeprefix("'").casefold()
    number = re.fullmatch(r"0*([0-9]+)(\.0)?", text)
    return number[1] if number else text


def _heading(cell: str) -> str:
    return "comment" if cell.lower() == "comments" else cell.lower()


def _is_header(rows: Sequence[Row]) -> bool:
    headings = set(map(_heading, rows[0].cells))
    return "student" in headings and len(headings - {""}) > 1


def _columns(table: Table) -> dict[str, int]:
    columns: dict[str, int] = {}
    headings = list(map(_heading, table.header.cells))
    absent = [name for name in COLUMNS if name not in headings]
    for index, name in enumerate(headings):
        # A misspelt heading would drop every adjustment beneath it without a word.
        may_be_meant = {"points", "comment"} & set(absent) or get_close_matches(name, absent)
        if name not in (*COLUMNS, "name", "") and may_be_meant:
            problem = f"{table.header[index]!r} is not one of the columns {', '.join(COLUMNS)}."
            raise table.error(table.header, problem)
        if name and columns.setdefault(name, index) != index:
            raise table.error(table.header, f"there are two columns called {name}.")
    return columns


def _refuse_stray_cells(table: Table, row: Row) -> None:
    for index, cell in enumerate(row.cells):
        if cell and not table.header[index]:
            raise table.error(row, f"{cell!r} is under no heading. {_quoting_advice(table)}")


def _quoting_advice(table: Table) -> str:
    return f"If a cell holds a {table.separator!r}, put quotation marks round that cell."


def _number(table: Table, row: Row, column: str, text: str) -> float | None:
    number = parse_number(text)
    if text and number is None:
        problem = f"{column} must be a number such as 2 or 1.5, not {text!r}."
        raise table.error(row, f"{problem} {_quoting_advice(table)}")
    return number
