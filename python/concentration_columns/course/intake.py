"""Reads a download, or one student's files, into submissions for the store."""

import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from concentration_columns.course.store import Store
from concentration_columns.grading.lab_folder import Lab
from concentration_columns.lms import SITES
from concentration_columns.lms.download import Download
from concentration_columns.lms.gradebook import Gradebook, RosterRow
from concentration_columns.lms.plain_folder import Expected
from concentration_columns.lms.table import as_retyped
from concentration_columns.submission.discovery.blank_copies import is_the_starter
from concentration_columns.submission.discovery.version import meant_name
from concentration_columns.submission.entries import Entry
from concentration_columns.submission.errors import CourseError, NeedsReview
from concentration_columns.submission.model import Submission
from concentration_columns.submission.unpacking import Files, read_submission


def expected_of(lab: Lab, store: Store, book: Gradebook | None) -> Expected:
    known = store.submissions()
    return Expected(
        lab.rubric.file,
        lab.definition.whole_file or rf"(?:class|def)\s+{lab.definition.subjects[0]}\s*[:(]",
        partial(is_the_starter, lab=lab),
        {each.id for each in book.students} if book else (),
        lambda name: name in known or bool(book and len(book.rows_named_by(name)) == 1),
    )


def arrivals(
    download: Download, path: Path, store: Store, book: Gradebook | None, is_named: bool
) -> Iterator[tuple[Submission, list[Entry]]]:
    """Under the ids that the class has. `is_named` says that the instructor gave the student's."""
    known = store.submissions()
    site = next((each.site for each in known.values() if each.site), "")
    if site and download.site not in ("", site):
        raise CourseError(
            f"{path} is from {download.site}, but this class is from {site}. Give it a folder of "
            "its own with --out."
        )
    ids = _ids_in_the_class(download, known, None if download.site else book)
    if known and not is_named and not download.site and known.keys().isdisjoint(ids.values()):
        _require_names(list(ids), store, path)
    source = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:16]
    added_as = path.resolve().name if download.is_one_students else ""
    for each in download.submissions:
        arrival = replace(each, student=ids[each.student], source=source, added_as=added_as)
        yield arrival, download.entries[each.student]


def _ids_in_the_class(
    download: Download, known: dict[str, Submission], book: Gradebook | None
) -> dict[str, str]:
    """A name that the instructor chose may be an id retyped, or a login that has a row."""
    spellings = defaultdict(list)
    owners: dict[RosterRow, str] = {}
    for student in known:
        spellings[as_retyped(student)].append(student)
    if book:
        roster = SITES[book.site].ROSTER(book, list(known.values()))
        uses_the_sites_ids = any(each.site for each in known.values())
        for student, rows in roster.rows.items():
            if uses_the_sites_ids or student in known:
                owners |= dict.fromkeys(rows, student)
    ids = {each.student: each.student for each in download.submissions}
    for each in download.submissions:
        if each.student not in known and not each.site:
            rows = book.rows_named_by(each.student) if book else []
            same = spellings.get(as_retyped(each.student)) or [*{owners.get(r, "") for r in rows}]
            if len(same) == 1 and same[0] not in ("", *ids.values()):
                ids[each.student] = same[0]
    return ids


def _require_names(students: list[str], store: Store, path: Path) -> None:
    """Refuses a name that anybody's file may have, since the next such file would replace it."""
    expected = Expected(store.assignment.lab.rubric.file)
    names = (name for each in store.submissions().values() for name in store.files_of(each))
    usual = {_plain_name(name).casefold() for name in names}
    for student in students:
        if expected.is_anybodys(file := f"{student}.py") or _plain_name(file).casefold() in usual:
            raise CourseError(
                f"The name {student} does not show whose work {path} is. Add --student ID, with "
                "the id as grades.csv has it, or a new one."
            )


def with_version(
    submission: Submission, entries: list[Entry]
) -> tuple[Submission, dict[str, Files]]:
    """Reads the student's files, and gives them by the names to store them under."""
    try:
        files, sizes, ignored = read_submission(entries)
    except NeedsReview as refusal:
        copy = _digest([(entry.path, entry.size) for entry in entries])
        return replace(submission, version=copy, copy=copy, refusal=str(refusal)), {}
    # A document is not read, so only its size tells that it has changed.
    contents = {path: (hashlib.sha256(files[path]).hexdigest(), sizes[path]) for path in files}
    copy = _digest(contents.items())
    version = _digest([(_plain_name(path), each) for path, each in contents.items()])
    others = [(path, hashlib.sha256(data).hexdigest()) for path, data in ignored.items()]
    apart = _digest(others) if others else ""
    stored = {apart: ignored, copy: files} if apart else {copy: files}
    return replace(submission, version=version, copy=copy, ignored=apart), stored


def _plain_name(path: str) -> str:
    """Without its folders, since the name of a zip may have been numbered too."""
    return meant_name(PurePosixPath(path).name)


def _digest(listing: Collection[Sequence[object]]) -> str:
    return hashlib.sha256(json.dumps(sorted(map(list, listing))).encode()).hexdigest()[:16]
