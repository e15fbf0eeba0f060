"""The folder of a class: its record, what is entered by hand, and all that is made from them."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

import filelock

from concentration_columns.course.adjustments import template
from concentration_columns.course.earlier_results import record_from_results
from concentration_columns.course.pages.page import SIGNATURE
from concentration_columns.course.record import INDEX, Record, read_record
from concentration_columns.course.saving import cannot_write, replacing, require_writable
from concentration_columns.submission.assignment import Assignment
from concentration_columns.submission.errors import CourseError


class FolderBusy(CourseError):
    """Another command is writing to the folder."""


class OutputFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.grades = path / "grades.csv"
        self.results = path / "results.json"
        self.gradebook = path / "gradebook.csv"
        self.adjustments = path / "adjustments.csv"
        self.class_page = path / "class.html"
        self.feedback = path / "feedback"
        self.feedback_zip = path / "feedback.zip"
        self.record = path / "record"
        self.cache = path / ".cache"
        self.drafts = self.cache / "drafts"
        self.copies = self.record / "copies.json"

    @property
    def contents(self) -> list[Path]:
        kept = [self.adjustments, self.path / "marks", self.record, self.cache]
        return [*self._replaced(with_gradebook=True), self.feedback, self.feedback_zip, *kept]

    def open_record(self) -> Record:
        """As the last run left it. Raises CourseError."""
        if record := self._record(to_regrade=False):
            return record
        raise CourseError(f"{self.path} holds no grades. Give the folder that grade's --out named.")

    def record_for(self, assignment: Assignment) -> Record:
        """The class so far, which may be empty. It must be of this assignment's lab."""
        record = self._record(to_regrade=True) or Record(self.record, assignment)
        if (earlier := record.assignment.lab.rubric.lab) != assignment.lab.rubric.lab:
            raise CourseError(
                f"{self.path} holds the grades and adjustments of the {earlier} lab. Give this lab "
                "a folder of its own with --out."
            )
        return record

    def known_ids(self) -> set[str]:
        """The course site's ids in the gradebook that was last given."""
        with contextlib.suppress(CourseError):
            if (self.record / INDEX).exists() and (book := read_record(self.record).gradebook()):
                return {each.id for each in book.enrolled}
        return set()

    @contextlib.contextmanager
    def locked(self, on_wait: Callable[[], None] | None) -> Iterator[None]:
        """Without `on_wait`, it raises FolderBusy. The system frees a killed process's lock."""
        lock = filelock.FileLock(self.cache / "grades.lock")
        try:
            self.cache.mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire(timeout=0)
            except filelock.Timeout:
                if on_wait is None:
                    raise FolderBusy(f"Another command is writing to {self.path}.") from None
                on_wait()
                lock.acquire()
        except OSError as error:
            raise cannot_write(self.path, error) from None
        try:
            yield
        finally:
            lock.release()

    def require_writable(self, with_gradebook: bool) -> None:
        """Raises CourseError now, rather than after the grading, if the run could not be saved."""
        for path in (*self._replaced(with_gradebook), self.record):
            if path.exists() and not self._is_ours:
                raise CourseError(
                    f"{path} is not from an earlier run, and would be overwritten. Move it, or "
                    "choose another folder with --out."
                )
        for path in self._replaced(with_gradebook):
            require_writable(path)

    def prepare(self, assignment: Assignment) -> None:
        """Call it with the lock held."""
        for leftover in self.drafts.glob("*"):
            with contextlib.suppress(OSError):
                leftover.unlink()
        try:
            self.drafts.mkdir(parents=True, exist_ok=True)
            self.feedback.mkdir(exist_ok=True)
        except OSError as error:
            raise cannot_write(self.path, error) from None
        if not self.adjustments.exists():
            self.write(self.adjustments, template(assignment))

    def write(self, path: Path, data: bytes) -> None:
        with replacing(path, self.drafts) as file:
            file.write(data)

    @property
    def _is_ours(self) -> bool:
        return (
            (self.record / INDEX).is_file()
            or self.drafts.is_dir()
            or is_our_page(self.class_page)
            or b'"package_version": ' in _opening(self.results)
        )

    def _record(self, to_regrade: bool) -> Record | None:
        if (self.record / INDEX).exists():
            return read_record(self.record)
        if self.results.exists() and self._is_ours:
            return record_from_results(self.results, self.cache, self.record, to_regrade)
        return None

    def _replaced(self, with_gradebook: bool) -> list[Path]:
        always = [self.grades, self.results, self.class_page]
        return [*always, self.gradebook] if with_gradebook else always


def is_our_page(path: Path) -> bool:
    return _opening(path).startswith(SIGNATURE.encode())


def _opening(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(200)
    except OSError:
        return b""
