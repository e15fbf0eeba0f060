"""Tells whose each file is, in a plain folder or in a course site's download."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path, PurePosixPath

from concentration_columns.lms import blackboard, brightspace, canvas, moodle
from concentration_columns.lms.label import Label, Site
from concentration_columns.submission.entries import (
    Entry,
    file_entry,
    folder_entries,
    is_junk,
    zip_entries,
)
from concentration_columns.submission.errors import CourseError
from concentration_columns.submission.unpacking import ZIP_ERRORS, is_code
from concentration_columns.support.words import listed

# Canvas's names are the easiest to mistake, so it comes last.
_SITES: dict[Site, Callable[[Mapping[str, Entry], Collection[str]], dict[str, Label]]] = {
    "Moodle": moodle.labels,
    "Blackboard": blackboard.labels,
    "Brightspace": brightspace.labels,
    "Canvas": canvas.labels,
}


@dataclass(frozen=True, slots=True)
class Student:
    id: str
    name: str = ""
    late: bool | None = None
    """None where the download does not say."""
    entries: tuple[Entry, ...] = ()
    site: Site | None = None
    submitted: datetime | None = None
    attempt: int = 0
    """Larger for later work, or 0."""
    replies: dict[str, str] = field(default_factory=dict)
    note: str = ""


@dataclass(frozen=True)
class Download:
    site: Site | None
    students: list[Student]
    is_one_students: bool = False
    """It is one student's work by itself, and not a class that happens to be of one."""


@contextmanager
def open_download(
    path: Path,
    lab_file: str,
    skip: Collection[Path] = (),
    student: str | None = None,
    enrolled: Collection[str] = (),
) -> Iterator[Download]:
    """The students' files can be read until the block ends.

    `skip` holds resolved paths. `student` owns every file. `enrolled` holds the site's ids, if they
    are known.
    """
    is_alone = not path.is_dir() and (is_code(path.name) or bool(student))
    with ExitStack() as stack:
        try:
            if path.is_dir():
                entries = list(folder_entries(path, skip))
            elif is_alone:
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
        if student and entries:
            download = Download(None, [Student(student, entries=tuple(entries))], True)
        else:
            download = _by_student(_unwrapped(entries, path, lab_file), enrolled, is_alone)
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
        if len(tops) != 1 or not names or _site_of(tops) in ("Moodle", "Brightspace"):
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
    return _labelled({name: Entry((name,)) for name in names}, ())[0]


def _labelled(
    tops: Mapping[str, Entry], enrolled: Collection[str]
) -> tuple[Site | None, dict[str, Label]]:
    for site, labels_of in _SITES.items():
        if labels := labels_of(tops, enrolled):
            return site, labels
    return None, {}


def _plain_label(top: str, is_folder: bool) -> Label:
    stem = PurePosixPath(top).stem
    if is_code(top) and is_code(stem):
        stem = PurePosixPath(stem).stem
    return Label(top) if is_folder else Label(stem, file=top)


def _by_student(entries: list[Entry], enrolled: Collection[str], is_alone: bool) -> Download:
    site, labels = _labelled({entry.parts[0]: entry for entry in entries}, enrolled)
    folders = {entry.parts[0] for entry in entries if entry.is_folder or len(entry.parts) > 1}
    own: dict[str, dict[Label, list[Entry]]] = defaultdict(lambda: defaultdict(list))
    for entry in entries:
        top = entry.parts[0]
        if site == "Brightspace" and top == brightspace.INDEX:
            continue
        label = labels.get(top) or _plain_label(top, top in folders)
        files = own[label.id][label]
        parts = (label.file, *entry.parts[1:]) if label.file else entry.parts[1:]
        if (parts or not entry.is_folder) and not label.is_receipt:
            files.append(entry.at(*parts or ("submission",)))
    on_the_site = {label.id for label in labels.values()}
    students = [
        _student(who, own[who], site if who in on_the_site else None)
        for who in sorted(own, key=natural_order)
    ]
    return Download(site, students, is_alone)


def _student(who: str, files: Mapping[Label, list[Entry]], site: Site | None) -> Student:
    """Of several attempts, the latest."""
    last = max(files, key=lambda label: label.submitted or datetime.min)
    labels = [label for label in files if label.attempt == last.attempt]
    entries = [entry for label in labels for entry in files[label]]
    names = sorted({label.name for label in files})
    earlier = {entry.parts[-1] for each in files.values() for entry in each if not entry.is_folder}
    left_out = sorted(filter(is_code, earlier - {entry.parts[-1] for entry in entries}))
    if len(names) > 1:
        entries = [Entry(("submission",), refusal="Files under different names carry this id.")]
    elif len(labels) < len(files) and not all(label.submitted for label in files):
        entries = [Entry(("submission",), refusal="It is unclear which attempt is the latest.")]
    clock = int(f"{last.submitted:%Y%m%d%H%M%S}") if last.submitted else 0
    return Student(
        who,
        " / ".join(filter(None, names)),
        max((label.late for label in labels if label.late is not None), default=None),
        tuple(entries),
        site,
        last.submitted,
        clock or max(label.attachment for label in labels),
        {label.file: label.reply for label in labels if label.reply},
        f"Only an earlier attempt has {listed(left_out)}. The latest counts." if left_out else "",
    )
