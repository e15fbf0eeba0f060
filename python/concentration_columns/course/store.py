"""The lasting record of a class: its submissions, results, rubric and gradebook.

Files are named by their content and class.json is replaced last, so a run that is stopped leaves
the store as it was.
"""

import contextlib
import functools
import hashlib
import io
import json
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from concentration_columns.course.entries import ManualEntry
from concentration_columns.course.history import counted_submissions
from concentration_columns.course.saving import reading, replacing
from concentration_columns.lms import read_gradebook
from concentration_columns.lms.gradebook import Gradebook
from concentration_columns.submission.assignment import AssignedCheck, Assignment
from concentration_columns.submission.entries import natural_order
from concentration_columns.submission.errors import CourseError
from concentration_columns.submission.model import GradeResult, Submission
from concentration_columns.submission.unpacking import Files
from concentration_columns.support.records import from_data, to_data
from concentration_columns.support.words import number_text

STORE_VERSION = 3
RESULTS_VERSION = 2
INDEX = "class.json"


@dataclass
class Export:
    """The gradebook that was last given, and how to fill it."""

    copy: str
    name: str
    column: str | None = None
    scale: bool | None = None
    groups: bool | None = None
    first_grades: dict[str, str] = field(default_factory=dict)
    """By student, what was first written into it, and so may have been uploaded."""


@dataclass(frozen=True)
class Published:
    """What the last results showed of a student. A new adjustment is about that."""

    name: str
    version: str
    score: float | None
    adjustments: tuple[str, ...] = ()


@dataclass
class Index:
    """What class.json holds."""

    rubric: str = ""
    cases: str = ""
    """Those of the instructor's own exercises."""
    seed: int = 0
    hints: bool = False
    checks: tuple[AssignedCheck, ...] = ()
    lab_name: str = ""
    lab_path: str = ""
    """From the grades folder to a lab that has files which grading needs."""
    export: Export | None = None
    submissions: list[Submission] = field(default_factory=list)
    """Every one that has come, in that order."""
    absent: list[str] = field(default_factory=list)
    """The students whom the last download did not have."""
    results: dict[str, str] = field(default_factory=dict)
    """By student, the stored result of the submission that counts. Likewise by a regrade's id."""
    published: dict[str, Published] = field(default_factory=dict)
    published_maxima: dict[str, float] = field(default_factory=dict)
    converted_maxima: dict[str, float] = field(default_factory=dict)
    """Those of a folder when it was converted, for markers' files that are as old."""
    adjustments: str = ""
    """The stored adjustments.csv that was last read."""


@functools.lru_cache(maxsize=500)
def _parsed(result: bytes) -> GradeResult:
    """Cached, since the marking page adds the whole class up again after a change."""
    return from_data(json.loads(result), GradeResult)


@dataclass
class Store:
    folder: Path
    assignment: Assignment
    index: Index = field(default_factory=Index)
    entries: list[ManualEntry] = field(default_factory=list)
    """Every one that was ever seen."""
    unsaved: dict[str, bytes] = field(default_factory=dict)
    """Files by path, that are not on the disk yet."""
    is_writing: bool = False
    """Whether a new file goes to the disk at once."""

    def histories(self) -> dict[str, list[Submission]]:
        """By student, in order of their ids."""
        found: dict[str, list[Submission]] = defaultdict(list)
        for each in self.index.submissions:
            found[each.student] = [] if each.is_removal else [*found[each.student], each]
        return {who: found[who] for who in sorted(found, key=natural_order) if found[who]}

    def submissions(self) -> dict[str, Submission]:
        """The one that counts for each student."""
        return {who: counted_submissions(own)[-1] for who, own in self.histories().items()}

    def files(self, copy: str) -> Files:
        with reading(self.folder / (name := f"work/{copy}.zip")):
            archive = zipfile.ZipFile(io.BytesIO(self.read(name)))
            return {name: archive.read(name) for name in archive.namelist()}

    def files_of(self, submission: Submission) -> Files:
        return self.files(submission.copy) if submission.copy and not submission.refusal else {}

    def keep_files(self, copy: str, files: Files) -> None:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, data in files.items():
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 1)
        self.keep(f"work/{copy}.zip", packed.getvalue())

    def result(self, name: str) -> GradeResult:
        with reading(self.folder / name):
            return _parsed(self.read(name))

    def result_of(self, submission: Submission, regrade: ManualEntry | None = None) -> GradeResult:
        if regrade and (name := self.index.results.get(regrade.id)):
            return self.result(name)
        if regrade and regrade.result:
            return self._if_still_valid(regrade.result)
        if submission.refusal:
            return GradeResult(problem=submission.refusal)
        name = self.index.results[submission.student]
        if name not in self.unsaved and not (self.folder / name).exists():
            raise CourseError(
                f"{self.folder} has no result for {submission.student}. Run grade again."
            )
        result = self.result(name)
        return result if submission.copy else self._if_still_valid(result)

    def keep_result(self, name: str, result: GradeResult) -> None:
        self.keep(name, json.dumps(to_data(result)).encode())

    def gradebook(self) -> Gradebook | None:
        if not (export := self.index.export):
            return None
        return read_gradebook(Path(export.name), export.column, self.read(export.copy))

    def keep_input(self, data: bytes, ending: str) -> str:
        self.keep(name := f"inputs/{hashlib.sha256(data).hexdigest()[:16]}{ending}", data)
        return name

    def read(self, name: str) -> bytes:
        with reading(self.folder / name):
            return self.unsaved[name] if name in self.unsaved else (self.folder / name).read_bytes()

    def keep(self, name: str, data: bytes) -> None:
        if not self.is_writing:
            self.unsaved[name] = data
            return
        with contextlib.suppress(OSError):
            if (self.folder / name).read_bytes() == data:
                return
        with replacing(self.folder / name) as file:
            file.write(data)

    def save(self) -> None:
        self.is_writing = True
        while self.unsaved:
            self.keep(*self.unsaved.popitem())
        assignment, index = self.assignment, self.index
        index.rubric = self.keep_input(assignment.lab.rubric.to_toml().encode(), ".toml")
        own = assignment.lab.rubric.variant.own
        index.cases = self.keep_input(own.to_json(), ".json") if own else ""
        index.seed, index.hints, index.checks = assignment.seed, assignment.hints, assignment.checks
        data = {"version": STORE_VERSION, **to_data(index)}
        self.keep(INDEX, json.dumps(data, indent=1).encode())

    def remove_unused(self) -> None:
        """Work and entries are never removed. All else can be made again."""
        index = self.index
        used = {index.rubric, index.cases, index.adjustments, index.export and index.export.copy}
        for path in (*self.folder.glob("results/*"), *self.folder.glob("inputs/*")):
            if path.relative_to(self.folder).as_posix() not in {*used, *index.results.values()}:
                with contextlib.suppress(OSError):
                    path.unlink()

    def _if_still_valid(self, result: GradeResult) -> GradeResult:
        """For one that has not been graded again since the rubric may have changed."""
        report = result.report
        now = {(each.part, each.name, each.points, each.hidden) for each in self.assignment.checks}
        if not report or now == {(c.part, c.name, c.max_score, c.hidden) for c in report.checks}:
            return result
        earlier = (
            f"It had {number_text(report.score)} of {number_text(report.max_score)}. Grade its "
            "download again."
        )
        problem = "The rubric has changed since this was graded."
        return GradeResult(problem=problem, files=result.files, remarks=(earlier,))
