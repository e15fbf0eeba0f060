"""Tells whose each file is, in a plain folder or in a course site's download."""

import zipfile
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path, PurePosixPath

from concentration_columns.lms import SITES
from concentration_columns.lms.plain_folder import (
    Expected,
    is_nobodys,
    is_wrapper,
    require_one_entry_each,
)
from concentration_columns.lms.uploads import Upload
from concentration_columns.submission.entries import (
    Entry,
    file_entry,
    folder_entries,
    is_junk,
    natural_order,
    zip_entries,
)
from concentration_columns.submission.errors import CourseError
from concentration_columns.submission.model import Submission
from concentration_columns.submission.unpacking import ZIP_ERRORS, is_code
from concentration_columns.support.words import listed


@dataclass(frozen=True)
class Download:
    site: str
    submissions: list[Submission]
    """Their files are not read yet, so they have no version."""
    entries: dict[str, list[Entry]]
    """By student."""
    is_one_students: bool = False
    """It is one student's work by itself, and not a class that happens to be of one."""


@contextmanager
def open_download(
    path: Path, expected: Expected, skip: Collection[Path] = (), student: str | None = None
) -> Iterator[Download]:
    """The students' files can be read until the block ends.

    `skip` holds resolved paths. `student` owns every file.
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
                f"{path} is neither a folder nor a complete zip file. If it is the course site's "
                "zip, download it again."
            ) from None
        if student and entries:
            download = Download("", [Submission(student)], {student: entries}, True)
        else:
            entries = _unwrapped(entries, path, expected)
            download = _by_student(entries, expected.enrolled, is_alone)
            if not download.site and not is_alone:
                notes = require_one_entry_each(path, download.entries, expected, _is_a_download)
                for at, each in enumerate(download.submissions):
                    download.submissions[at] = replace(each, note=notes.get(each.student, ""))
        del entries
        if not download.submissions:
            raise CourseError(f"{path} holds no submissions.")
        yield download


def _unwrapped(entries: list[Entry], path: Path, expected: Expected) -> list[Entry]:
    """Steps into the folders that only wrap the class, as zipping or unzipping adds them."""
    while True:
        uploads = _read_names({entry.parts[0] for entry in entries})[1]
        entries = [e for e in entries if e.parts[0] in uploads or not is_nobodys(e.parts[0])]
        strays = [entry for entry in entries if entry.refusal and len(entry.parts) == 1]
        tops = {entry.parts[0] for entry in entries} - {entry.parts[0] for entry in strays}
        inner = [entry.at(*entry.parts[1:]) for entry in entries if len(entry.parts) > 1]
        names = {entry.parts[0] for entry in inner if not is_junk(entry.parts[0])}
        if len(tops) != 1 or not names:
            return entries
        # A site may name a folder for each student.
        if any(not each.file for each in uploads.values() if each):
            return entries
        if not _is_a_download(names) and not is_wrapper(tops.pop(), inner, path, expected):
            return entries
        entries = inner + strays


def _is_a_download(names: Collection[str]) -> bool:
    return bool(_read_names(names)[0])


def _read_names(names: Collection[str]) -> tuple[str, dict[str, Upload | None]]:
    return _read({name: Entry((name,)) for name in names}, ())


def _read(
    tops: Mapping[str, Entry], enrolled: Collection[str]
) -> tuple[str, dict[str, Upload | None]]:
    for name, site in SITES.items():
        if uploads := site.read_download(tops, enrolled):
            return name, uploads
    return "", {}


def _plain_upload(top: str, is_folder: bool) -> Upload:
    stem = PurePosixPath(top).stem
    if is_code(top) and is_code(stem):
        stem = PurePosixPath(stem).stem
    return Upload(Submission(top)) if is_folder else Upload(Submission(stem), top)


def _by_student(entries: list[Entry], enrolled: Collection[str], is_alone: bool) -> Download:
    site, uploads = _read({entry.parts[0]: entry for entry in entries}, enrolled)
    folders = {entry.parts[0] for entry in entries if entry.is_folder or len(entry.parts) > 1}
    on_the_site = {each.submission.student for each in uploads.values() if each}
    own: dict[str, dict[str, list[Entry]]] = defaultdict(lambda: defaultdict(list))
    for entry in entries:
        top = entry.parts[0]
        if top not in uploads:
            uploads[top] = _plain_upload(top, top in folders)
        if upload := uploads[top]:
            files = own[upload.submission.student][top]
            parts = (upload.file, *entry.parts[1:]) if upload.file else entry.parts[1:]
            if (parts or not entry.is_folder) and not upload.is_receipt:
                files.append(entry.at(*parts or ("submission",)))
    download = Download(site, [], {}, is_alone)
    for student in sorted(own, key=natural_order):
        attempts = [(each, files) for top, files in own[student].items() if (each := uploads[top])]
        submission, download.entries[student] = _latest(attempts)
        download.submissions.append(replace(submission, site=site * (student in on_the_site)))
    return download


def _latest(uploads: list[tuple[Upload, list[Entry]]]) -> tuple[Submission, list[Entry]]:
    """Of one student's several attempts."""
    every = [upload.submission for upload, _ in uploads]
    last = max((each for each, _ in uploads), key=lambda u: u.submission.submitted or datetime.min)
    counted = [(upload, files) for upload, files in uploads if upload.attempt == last.attempt]
    said = [upload.submission for upload, _ in counted]
    entries = [entry for _, files in counted for entry in files]
    names = sorted({each.name for each in every})
    earlier = {entry.parts[-1] for _, files in uploads for entry in files if not entry.is_folder}
    left_out = sorted(filter(is_code, earlier - {entry.parts[-1] for entry in entries}))
    if len(names) > 1:
        entries = [Entry(("submission",), refusal="Files under different names carry this id.")]
    elif len(counted) < len(uploads) and not all(each.submitted for each in every):
        entries = [Entry(("submission",), refusal="It is unclear which attempt is the latest.")]
    time = last.submission.submitted
    note = f"Only an earlier attempt has {listed(left_out)}. The latest counts." * bool(left_out)
    submission = replace(
        last.submission,
        name=" / ".join(filter(None, names)),
        late=max((each.late for each in said if each.late is not None), default=None),
        attempt=int(f"{time:%Y%m%d%H%M%S}") if time else max(each.attempt for each in said),
        feedback_names={file: name for each in said for file, name in each.feedback_names.items()},
        note=note,
    )
    return submission, entries
