"""The lasting record of a class: its work, its outcomes, its rubric and its gradebook.

Files are named by their content and class.json is replaced last, so a run that is stopped leaves
the record as it was.
"""

import contextlib
import hashlib
import io
import json
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from concentration_columns.course.members import Member
from concentration_columns.course.results import GradeResult, number_text
from concentration_columns.course.saving import cannot_write, replacing
from concentration_columns.grading.lab_folder import Lab
from concentration_columns.grading.rubric import read_rubric
from concentration_columns.lms.download import natural_order
from concentration_columns.lms.gradebook import Gradebook, read_gradebook
from concentration_columns.submission.assignment import AssignedCheck, Assignment
from concentration_columns.submission.errors import CourseError
from concentration_columns.submission.unpacking import ZIP_ERRORS, Files

RECORD_VERSION = 2
INDEX = "class.json"


@dataclass(frozen=True)
class Export:
    """The gradebook that was last given, and how to fill it."""

    copy: str
    name: str
    column: str | None = None
    scale: bool | None = None
    groups: bool | None = None


@dataclass
class Record:
    folder: Path
    assignment: Assignment
    members: dict[str, Member] = field(default_factory=dict)
    export: Export | None = None
    unsaved: dict[str, GradeResult] = field(default_factory=dict)
    """By student, the outcomes that were read from a results.json instead."""

    def files(self, student: str) -> Files:
        """Nothing, if the student's files were not kept."""
        work = self.members[student].work
        if not work or not work.copy or work.refusal:
            return {}
        return self._read_files(work.copy)

    def ignored_files(self, student: str) -> Files:
        """Those in places that grading passes over, which might still be the student's work."""
        work = self.members[student].work
        return self._read_files(work.ignored) if work and work.ignored else {}

    def _read_files(self, copy: str) -> Files:
        path = self._work_path(copy)
        with reading(path), zipfile.ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    def outcome(self, student: str) -> GradeResult | None:
        """None if nothing was handed in."""
        member = self.members.get(student)
        if not member or not member.work:
            return None
        if student in self.unsaved:
            return _if_still_valid(self.unsaved[student], self.assignment)
        with reading(path := self.folder / "outcomes" / member.outcome):
            marking = GradeResult.from_dict(json.loads(path.read_bytes()))
        return marking if member.work.copy else _if_still_valid(marking, self.assignment)

    def gradebook(self) -> Gradebook | None:
        if not self.export:
            return None
        book = read_gradebook(self.folder / "inputs" / self.export.copy, self.export.column)
        return replace(book, table=replace(book.table, path=Path(self.export.name)))

    def amend(self, student: str, **facts: Any) -> None:
        """Changes what is known about the student's work."""
        member = self.members[student]
        assert member.work, "something was handed in"
        self.members[student] = replace(member, work=replace(member.work, **facts))

    def keep_files(self, copy: str, files: Files) -> None:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, data in files.items():
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 1)
        _keep(self._work_path(copy), packed.getvalue())

    def keep_outcome(self, student: str, marking: GradeResult) -> None:
        name = self._keep_by_content("outcomes", json.dumps(marking.to_dict()).encode(), ".json")
        self.members[student] = replace(self.members[student], outcome=name)
        self.unsaved.pop(student, None)

    def keep_gradebook(self, book: Gradebook, export: Export) -> None:
        copy = self._keep_by_content("inputs", book.table.with_cells({}), ".csv")
        self.export = replace(export, copy=copy)

    def save(self) -> None:
        for student, marking in list(self.unsaved.items()):
            if student in self.members:
                self.keep_outcome(student, marking)
        self.members = {each.id: each for each in in_order(self.members.values())}
        assignment = self.assignment
        rubric = self._keep_by_content("inputs", assignment.lab.rubric.to_toml().encode(), ".toml")
        index = {
            "version": RECORD_VERSION,
            "rubric": rubric,
            "seed": assignment.seed,
            "hints": assignment.hints,
            "checks": [asdict(check) for check in assignment.checks],
            "export": self.export and asdict(self.export),
            "members": [member.to_dict() for member in self.members.values()],
        }
        _keep(self.folder / INDEX, json.dumps(index, indent=1).encode())
        # Work is never removed. All else can be made again.
        used = {rubric, self.export and self.export.copy}
        used |= {member.outcome for member in self.members.values()}
        for path in (*self.folder.glob("outcomes/*"), *self.folder.glob("inputs/*")):
            if path.name not in used:
                with contextlib.suppress(OSError):
                    path.unlink()

    def _work_path(self, copy: str) -> Path:
        return self.folder / "work" / f"{copy}.zip"

    def _keep_by_content(self, kind: str, data: bytes, ending: str) -> str:
        name = hashlib.sha256(data).hexdigest()[:16] + ending
        _keep(self.folder / kind / name, data)
        return name


def read_record(folder: Path) -> Record:
    with reading(folder / INDEX):
        index = json.loads((folder / INDEX).read_bytes())
        require_version(folder / INDEX, index, RECORD_VERSION)
        lab = Lab(folder / "inputs", read_rubric(folder / "inputs" / index["rubric"]))
        checks = tuple(AssignedCheck(**check) for check in index["checks"])
        members = {each["id"]: Member.from_dict(each) for each in index["members"]}
        assignment = Assignment(lab, index["seed"], checks, index["hints"])
        return Record(folder, assignment, members, index["export"] and Export(**index["export"]))


def in_order(members: Iterable[Member]) -> list[Member]:
    return sorted(members, key=lambda member: natural_order(member.id))


def require_version(path: Path, document: dict[str, Any], newest: int) -> None:
    if document["version"] > newest:
        raise CourseError(f"{path} is from a newer release. Upgrade concentration-columns.")


@contextlib.contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except CourseError:
        raise
    except (OSError, LookupError, TypeError, AttributeError, *ZIP_ERRORS) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is damaged"
        raise CourseError(
            f"{path} cannot be read: {cause}. Restore it, or move it away and grade the download "
            "again."
        ) from None


def _keep(path: Path, data: bytes) -> None:
    with contextlib.suppress(OSError):
        if path.read_bytes() == data:
            return
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(path.parent, error) from None
    with replacing(path) as file:
        file.write(data)


def _if_still_valid(marking: GradeResult, assignment: Assignment) -> GradeResult:
    """Work that was not kept cannot be graded again, so its mark holds for its own rubric only."""
    report = marking.report
    now = {(each.part, each.name, each.points, each.hidden) for each in assignment.checks}
    if not report or now == {(c.part, c.name, c.max_score, c.hidden) for c in report.checks}:
        return marking
    earlier = (
        f"It had {number_text(report.score)} of {number_text(report.max_score)}. This folder does "
        "not hold the work, so grade its download again."
    )
    problem = "The rubric has changed since this was graded."
    return GradeResult(problem=problem, files=marking.files, remarks=(earlier,))
