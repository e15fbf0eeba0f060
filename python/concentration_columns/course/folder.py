"""The folder of a class: its store, what is entered by hand, and all that is made from them."""

import contextlib
import json
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path

import filelock

from concentration_columns.authoring.stored import OwnLab
from concentration_columns.course.entries import (
    ADJUSTMENTS,
    ManualEntry,
    new_id,
    read_entries,
    write_entries,
)
from concentration_columns.course.saving import (
    cannot_write,
    reading,
    replacing,
    require_version,
    require_writable,
)
from concentration_columns.course.store import INDEX, RESULTS_VERSION, STORE_VERSION, Index, Store
from concentration_columns.grading.lab_folder import Lab
from concentration_columns.grading.rubric import read_rubric
from concentration_columns.lms.gradebook import Gradebook
from concentration_columns.migrations import class_folder
from concentration_columns.submission.assignment import Assignment
from concentration_columns.submission.errors import CourseError
from concentration_columns.support.files import is_ours
from concentration_columns.support.records import from_data

OUT_OF_DATE = "GRADES-ARE-OUT-OF-DATE.txt"


class FolderBusy(CourseError):
    """Another command is writing to the folder."""


class GradesFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.grades = path / "grades.csv"
        self.results = path / "results.json"
        self.adjustments = path / ADJUSTMENTS
        self.marks = path / "marks"
        self.class_page = path / "class.html"
        self.feedback = path / "feedback"
        self.feedback_zip = path / "feedback.zip"
        self.record = path / "record"
        self.entries = self.record / "entries"
        self.copies = self.record / "copies.json"
        self.cache = path / ".cache"
        self.drafts = self.cache / "drafts"
        self._files_read: dict[Path, list[ManualEntry]] = {}
        self._own_file: Path | None = None

    def gradebook(self, ending: str = ".csv") -> Path:
        return self.path / f"gradebook{ending}"

    @property
    def contents(self) -> list[Path]:
        made = [self.grades, self.results, self.class_page, self.feedback, self.feedback_zip]
        kept = [self.adjustments, self.marks, self.record, self.cache]
        return [*made, self.gradebook(), self.gradebook(".xls"), *kept]

    def markers_files(self) -> list[Path]:
        paths = sorted(self.marks.glob("*.[jJ][sS][oO][nN]"))
        return [path for path in paths if not path.name.startswith(".")]

    def open(self) -> Store:
        """As the last run left it. Raises CourseError."""
        if not (self.record / INDEX).exists() and class_folder.has_lost_its_record(self.path):
            raise CourseError(f"{self.record} is missing or incomplete. Grade the download again.")
        if store := self.open_if_any():
            return store
        raise CourseError(f"{self.path} holds no grades. Give the folder that grade's --out named.")

    def open_if_any(self) -> Store | None:
        """It writes nothing. An earlier format is converted, and stays so once it is saved."""
        path = self.record / INDEX
        if not path.exists() and not is_ours(path := self.results):
            return None
        with reading(path):
            data = json.loads(path.read_bytes())
            require_version(path, data, RESULTS_VERSION if path == self.results else STORE_VERSION)
            data, files, entries = class_folder.upgraded(data, self.path)
            index = from_data(data, Index)
            own = (
                OwnLab.from_json((self.record / index.cases).read_bytes()) if index.cases else None
            )
            rubric = read_rubric(self.record / index.rubric, files.get(index.rubric), own)
            assignment = Assignment(Lab(self.record, rubric), index.seed, index.checks, index.hints)
            converted = from_data(entries, list[ManualEntry])
        store = Store(self.record, assignment, index, converted, files)
        store.entries += self._stored_entries(store)
        return store

    def _stored_entries(self, store: Store, but: Path | None = None) -> list[ManualEntry]:
        paths = sorted(self.entries.glob("[!.]*.json"))
        for path in paths:
            if path not in self._files_read:
                try:
                    self._files_read[path] = read_entries(path, store.assignment.lab.rubric.lab, {})
                except CourseError:
                    # A marker's page has just written it again, under another name.
                    if path.exists():
                        raise
        return [each for path in paths if path != but for each in self._files_read.get(path, ())]

    def keep_entries(self, store: Store, drafts: Collection[ManualEntry] = ()) -> None:
        """Adds the store's to those on the disk. `drafts` are half-typed ones, since replaced.

        No two writers share a file, and no name is used twice. So no lock is needed, and copying
        one folder over another loses nothing.
        """
        old = self._own_file
        others, own = self._stored_entries(store, old), self._files_read.get(old, []) if old else []
        both = dict.fromkeys([*others, *own, *store.entries])
        store.entries, stored = [each for each in both if each not in drafts], set(others)
        if (new := [each for each in store.entries if each not in stored]) != own:
            path = self.entries / f"{time.time_ns():x}-{new_id()}.json"
            write_entries(path, store.assignment.lab.rubric.lab, new)
            self._own_file, self._files_read[path] = path, new
            if old:
                remove([old])
        for path in self._files_read.keys() - set(self.entries.glob("*")):
            del self._files_read[path]

    def save(self, store: Store) -> None:
        """Call it with the lock held."""
        self.keep_entries(store)
        store.save()
        class_folder.remove_leftovers(self.path)

    @contextlib.contextmanager
    def locked(self, on_wait: Callable[[], None] | None) -> Iterator[None]:
        """Without `on_wait`, it raises FolderBusy. The system frees a killed process's lock."""
        lock = filelock.FileLock(self.cache / "grades.lock")
        try:
            self.drafts.mkdir(parents=True, exist_ok=True)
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

    def require_writable(self, book: Gradebook | None) -> None:
        """Raises CourseError now, rather than after the grading, if the run could not be saved."""
        paths = [self.grades, self.results, self.class_page]
        paths += [self.gradebook(book.ending)] if book else []
        # A CSV file cannot say who wrote it, so the files beside it must.
        signs = [(self.record / INDEX).exists(), self.drafts.is_dir(), *map(is_ours, paths)]
        for path in () if any(signs) else (*paths, self.record):
            if path.exists():
                raise CourseError(
                    f"{path} is not from an earlier run, and would be overwritten. Move it, or "
                    "choose another folder with --out."
                )
        for path in paths:
            require_writable(path)

    def prepare(self) -> None:
        """Call it with the lock held."""
        remove(self.drafts.glob("*"))
        for folder in (self.feedback, self.marks):
            try:
                folder.mkdir(exist_ok=True)
            except OSError as error:
                raise cannot_write(folder, error) from None

    def write(self, path: Path, data: bytes) -> None:
        with replacing(path, self.drafts) as file:
            file.write(data)

    def say_out_of_date(self) -> None:
        with replacing(self.path / OUT_OF_DATE) as file:
            file.write(
                b"Marks have been saved that are not yet in grades.csv, the pages or the gradebook."
                b"\nTo bring those up to date, run this in this folder:\n\n"
                b"    concentration-columns mark . --update\n"
            )


def remove(paths: Iterable[Path]) -> None:
    for path in paths:
        with contextlib.suppress(OSError):
            path.unlink()


def state_of(*paths: Path) -> object:
    """Something that differs once any of these files has been saved again."""
    state = []
    for path in paths:
        with contextlib.suppress(OSError):
            found = path.stat()
            state.append((path, found.st_mtime_ns, found.st_size, found.st_ino))
    return state
