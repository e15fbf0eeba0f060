"""Tells whose each file is, in a plain folder or in Canvas's or Moodle's download."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any, Literal, cast

from concentration_columns.course.errors import CourseError
from concentration_columns.course.intake import canvas, moodle
from concentration_columns.course.intake.entries import (
    Entry,
    file_entry,
    folder_entries,
    is_junk,
    zip_entries,
)
from concentration_columns.course.intake.label import Label
from concentration_columns.course.intake.unpacking import ZIP_ERRORS, is_code

Site = Literal["Canvas", "Moodle"]

_SITES: dict[Site, Any] = {"Moodle": moodle, "Canvas": canvas}


@dataclass(frozen=True, slots=True)
class Student:
    id: str
    name: str = ""
    late: bool | None = None
    """None where the download does not say."""
    entries: tuple[Entry, ...] = ()


@dataclass(frozen=True)
class Download:
    site: Site | None
    students: list[Student]


@contextmanager
def open_download(path: Path, lab_file: str, skip: Collection[Path] = ()) -> Iterator[Download]:
    """The students' files can be read until the block ends. `skip` holds resolved paths."""
    with ExitStack() as stack:
        try:
            if path.is_dir():
                entries = list(folder_entries(path, skip))
            elif is_code(path.name):
                entries = [file_entry(path, (path.name,))]
            else:
                entries = list(zip_entries(stack.enter_context(zipfile.ZipFile(path))))
        except OSError as error:
            raise CourseError(f"{path} cannot be read: {error.strerror}.") from None
        except ZIP_ERRORS:
            raise CourseError(
                f"{path} is neither a folder nor a whole zip file. If it is the course site's "
                "zip, download it again."
            ) from None
        download = _by_student(_unwrapped(entries, path, lab_file))
        del entries
        if not download.students:
            raise CourseError(f"{path} holds no submissions.")
        yield download


def natural_order(text: str) -> tuple[list[tuple[int, str]], str]:
    """A sort key that puts student2 before student10."""
    pieces = re.findall(r"[0-9]+|[^0-9]+", text.casefold())
    return [(len(piece) if piece[0] in "0123456789" else 0, piece) for piece in pieces], text


def _unwrapped(entries: list[Entry], path: Path, lab_file: str) -> list[Entry]:
    """Steps into the folders that only wrap the class, as zipping or unzipping adds them."""
    while True:
        entries = [entry for entry in entries if not _is_nobodys(entry.parts[0])]
        strays = [entry for entry in entries if entry.refusal and len(entry.parts) == 1]
        tops = {entry.parts[0] for entry in entries} - {entry.parts[0] for entry in strays}
        inner = [entry.at(*entry.parts[1:]) for entry in entries if len(entry.parts) > 1]
        names = {entry.parts[0] for entry in inner if not is_junk(entry.parts[0])}
        if len(tops) != 1 or not names or _site_of(tops) == "Moodle":
            return entries
        if not _site_of(names) and not _is_wrapper(tops.pop(), names, path, lab_file):
            return entries
        entries = inner + strays


def _is_nobodys(name: str) -> bool:
    return is_junk(name) or name.lower() in ("readme", "readme.md", "readme.txt")


def _is_wrapper(folder: str, holds: set[str], path: Path, lab_file: str) -> bool:
    """Whether a lone folder is the class, and not its only student."""
    if lab_file in holds:
        return False
    if folder == path.resolve().stem:
        return True
    return len(holds) > 1 and not (path.is_dir() and any(map(is_code, holds)))


def _site_of(names: Collection[str]) -> Site | None:
    return next((site for site, module in _SITES.items() if module.made(names)), None)


def _label(entry: Entry, site: Site | None, is_folder: bool) -> Label:
    top = entry.parts[0]
    if site and (label := _SITES[site].label_of(top)):
        return cast(Label, label)
    stem = PurePosixPath(top).stem
    if is_code(top) and is_code(stem):
        stem = PurePosixPath(stem).stem
    return Label(top) if is_folder else Label(stem, file=top)


def _by_student(entries: list[Entry]) -> Download:
    site = _site_of({entry.parts[0] for entry in entries})
    labels: dict[str, set[tuple[str, bool | None]]] = defaultdict(set)
    files: dict[str, list[Entry]] = defaultdict(list)
    folders = {entry.parts[0] for entry in entries if entry.is_folder or len(entry.parts) > 1}
    for entry in entries:
        label = _label(entry, site, entry.parts[0] in folders)
        labels[label.id].add((label.name, label.late))
        parts = (label.file, *entry.parts[1:]) if label.file else entry.parts[1:]
        if not entry.is_folder or parts:
            files[label.id].append(entry.at(*parts or ("submission",)))
    students = []
    for student_id in sorted(labels, key=natural_order):
        names = sorted({name for name, _ in labels[student_id]})
        lateness = [late for _, late in labels[student_id] if late is not None]
        own = files[student_id]
        if len(names) > 1:
            own = [Entry(("submission",), refusal="Files under different names carry this id.")]
        name = " / ".join(filter(None, names))
        students.append(Student(student_id, name, max(lateness, default=None), tuple(own)))
    return Download(site, students)
