"""The folder that a run fills: grades.csv, results.json, the pages and the gradebook."""

import contextlib
import csv
import hashlib
import io
import json
import re
import shutil
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import IO

from concentration_columns.course.assignment import Assignment
from concentration_columns.course.errors import CourseError
from concentration_columns.course.gradebook.adjustments import TEMPLATE
from concentration_columns.course.intake.unpacking import portable_name
from concentration_columns.course.pages.class_page import ClassSummary
from concentration_columns.course.pages.page import SIGNATURE
from concentration_columns.course.pages.student_page import student_page
from concentration_columns.course.results import StudentResult, StudentStatus, number_text
from concentration_columns.course.saving import cannot_write, replacing, require_writable

RESULTS_VERSION = 1

_FIRST_COLUMNS = ("student", "status", "score", "max_score")
_LAST_COLUMNS = ("adjustment", "name", "late", "note")


class OutputFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.grades = path / "grades.csv"
        self.results = path / "results.json"
        self.gradebook = path / "gradebook.csv"
        self.adjustments = path / "adjustments.csv"
        self.class_page = path / "class.html"
        self.feedback = path / "feedback"
        self.cache = path / ".cache"
        self.drafts = self.cache / "drafts"

    @property
    def contents(self) -> list[Path]:
        return [*self._replaced(with_gradebook=True), self.adjustments, self.feedback, self.cache]

    def require_writable(self, with_gradebook: bool) -> None:
        for path in self._replaced(with_gradebook):
            require_writable(path)

    def require_no_other_lab(self, lab: str) -> None:
        """Its adjustments would count towards this lab, and its grades would be overwritten."""
        try:
            with self.results.open("rb") as file:
                earlier = re.search(rb'"package_version": "[^"]*", "lab": "(\w+)"', file.read(200))
        except OSError:
            return
        if earlier and earlier[1].decode() != lab:
            raise CourseError(
                f"{self.path} holds the grades and adjustments of the {earlier[1].decode()} lab. "
                "Give this lab a folder of its own with --out."
            )

    def prepare(self, with_gradebook: bool) -> None:
        """Raises CourseError now, rather than after the grading, if the run could not be saved."""
        is_ours = self.drafts.is_dir() or _is_our_page(self.class_page)
        for path in self._replaced(with_gradebook):
            if path.exists() and not is_ours:
                raise CourseError(
                    f"{path} is not from an earlier run, and would be overwritten. Move it, or "
                    "choose another folder with --out."
                )
        self.require_writable(with_gradebook)
        shutil.rmtree(self.drafts, ignore_errors=True)
        try:
            self.drafts.mkdir(parents=True, exist_ok=True)
            self.feedback.mkdir(exist_ok=True)
        except OSError as error:
            raise cannot_write(self.path, error) from None
        if not self.adjustments.exists():
            self.write(self.adjustments, TEMPLATE)

    def write(self, path: Path, data: bytes) -> None:
        with replacing(path, self.drafts) as file:
            file.write(data)

    def write_results(
        self, results: Iterable[StudentResult], assignment: Assignment
    ) -> Counter[StudentStatus]:
        """Holds one result at a time, and returns how many had each status."""
        parts, max_score = assignment.parts, assignment.max_score
        summary = ClassSummary(assignment)
        pages: set[str] = set()
        with (
            replacing(self.results, self.drafts) as everything,
            replacing(self.grades, self.drafts) as grades,
        ):
            opening = json.dumps({"version": RESULTS_VERSION, **assignment.to_dict()}).removesuffix(
                "}"
            )
            everything.write(f'{opening}, "students": ['.encode())
            grades.write("\ufeff".encode())
            _write_row(grades, _header(parts))
            for index, result in enumerate(results):
                line = json.dumps(result.to_dict())
                everything.write(f"{',' if index else ''}\n{line}".encode())
                _write_row(grades, _grades_row(result, parts, max_score))
                link = None
                if result.status != "missing":
                    path = self.feedback / _page_name(result.student, pages)
                    self.write(path, _encoded(student_page(result, assignment)))
                    pages.add(path.name.casefold())
                    link = f"{self.feedback.name}/{path.name}"
                summary.add(result, link)
            everything.write(b"\n]}\n")
        self.write(self.class_page, _encoded(summary.html()))
        for path in self.feedback.glob("*.html"):
            if path.name.casefold() not in pages and _is_our_page(path):
                with contextlib.suppress(OSError):
                    path.unlink()
        return summary.statuses

    def _replaced(self, with_gradebook: bool) -> list[Path]:
        always = [self.grades, self.results, self.class_page]
        return [*always, self.gradebook] if with_gradebook else always


def _is_our_page(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(len(SIGNATURE)) == SIGNATURE.encode()
    except OSError:
        return False


def _page_name(student: str, taken: set[str]) -> str:
    name = portable_name(student)
    if name != student or f"{name}.html".casefold() in taken:
        name += "-" + hashlib.sha256(student.encode()).hexdigest()[:8]
    return f"{name}.html"


def _encoded(text: str) -> bytes:
    # A student's code can print half of a surrogate pair.
    return text.encode("utf-8", "replace")


def _header(parts: Iterable[str]) -> list[str]:
    taken = (*_FIRST_COLUMNS, *_LAST_COLUMNS)
    names = (f"{name} (part)" if name in taken else _as_text(name) for name in parts)
    return [*_FIRST_COLUMNS, *names, *_LAST_COLUMNS]


def _grades_row(result: StudentResult, parts: Iterable[str], max_score: float) -> list[str]:
    earned = {part.name: part.score for part in result.report.parts} if result.report else {}
    numbers = [result.score, max_score, *map(earned.get, parts), result.adjustment or None]
    return [
        _as_text(result.student),
        result.status,
        *("" if number is None else number_text(number) for number in numbers),
        _as_text(result.name),
        {None: "", True: "yes", False: "no"}[result.late],
        _as_text(result.note),
    ]


def _as_text(cell: str) -> str:
    """Keeps a spreadsheet from taking the cell for a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _write_row(file: IO[bytes], cells: Sequence[str]) -> None:
    line = io.StringIO()
    # Where Excel splits at semicolons, an unquoted one would let a formula start a cell.
    risky = any(";" in cell or "\t" in cell for cell in cells)
    csv.writer(line, quoting=csv.QUOTE_ALL if risky else csv.QUOTE_MINIMAL).writerow(cells)
    file.write(_encoded(line.getvalue()))
