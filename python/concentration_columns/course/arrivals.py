"""Takes a download, or one student's files, into the record of a class."""

import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from concentration_columns.course.adjustments import as_retyped
from concentration_columns.course.gradebook.matching import ids_by_other_id
from concentration_columns.course.members import Member, Work
from concentration_columns.course.record import Record
from concentration_columns.grading.assignment_notebook import NOTEBOOK_FILE
from concentration_columns.lms.download import Download, Student
from concentration_columns.lms.gradebook import Gradebook
from concentration_columns.submission.discovery.version import meant_name
from concentration_columns.submission.errors import CourseError, NeedsReview
from concentration_columns.submission.unpacking import read_submission


def identified(
    download: Download, record: Record, gradebook: Gradebook | None, path: Path, is_named: bool
) -> list[tuple[Member, Student]]:
    """Whose each submission is. `is_named` says that the instructor gave the student's id."""
    known = record.members
    site = next((member.site for member in known.values() if member.site), None)
    if site and download.site not in (None, site):
        raise CourseError(
            f"{path} is from {download.site}, but this class is from {site}. Give it a folder of "
            "its own with --out."
        )
    spellings = defaultdict(list)
    for student_id in known:
        spellings[as_retyped(student_id)].append(student_id)
    on_the_site = {}
    if gradebook and not download.site:
        on_the_site = ids_by_other_id(gradebook, list(known.values()))
    source = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:16]
    taken = {student.id for student in download.students}
    arrivals = []
    for student in download.students:
        whose = student.id
        if whose not in known and not student.site:
            key = as_retyped(whose)
            same = spellings.get(key) or ([on_the_site[key]] if key in on_the_site else [])
            if len(same) == 1 and same[0] not in taken:
                taken.add(whose := same[0])
        work = Work(
            late=student.late,
            submitted=student.submitted,
            attempt=student.attempt,
            source=source,
            note=student.note,
            added_as=path.resolve().name if download.is_one_students else "",
        )
        arrivals.append((Member(whose, student.name, work, student.site, student.replies), student))
    if known and not is_named and not download.site and known.keys().isdisjoint(taken):
        _require_names([member.id for member, _ in arrivals], record, path)
    return arrivals


def _require_names(students: list[str], record: Record, path: Path) -> None:
    """Refuses a name that anybody's file may have, since the next such file would replace it."""
    names = {record.assignment.lab.rubric.file, NOTEBOOK_FILE}
    names.update(name for each in record.members for name in record.files(each))
    usual = {_plain_name(name).casefold() for name in names}
    for student in students:
        if _plain_name(f"{student}.py").casefold() in usual:
            raise CourseError(
                f"The name {student} does not tell whose work {path} is. Add --student ID, with "
                "the id as grades.csv has it, or a new one."
            )


def kept(arrival: Member, student: Student, record: Record) -> Member:
    """Copies the student's files into the record, and notes their version."""
    assert arrival.work
    try:
        files, sizes, ignored = read_submission(student.entries)
    except NeedsReview as refusal:
        copy = _digest([(entry.path, entry.size) for entry in student.entries])
        return replace(
            arrival, work=replace(arrival.work, version=copy, copy=copy, refusal=str(refusal))
        )
    # A document is not read, so only its size tells that it has changed.
    contents = {path: (hashlib.sha256(files[path]).hexdigest(), sizes[path]) for path in files}
    copy = _digest(contents.items())
    version = _digest([(_plain_name(path), each) for path, each in contents.items()])
    record.keep_files(copy, files)
    others = [(path, hashlib.sha256(data).hexdigest()) for path, data in ignored.items()]
    if apart := _digest(others) if others else "":
        record.keep_files(apart, ignored)
    return replace(arrival, work=replace(arrival.work, version=version, copy=copy, ignored=apart))


def _plain_name(path: str) -> str:
    """Without its folders, since the name of a zip may have been numbered too."""
    return meant_name(PurePosixPath(path).name)


def _digest(listing: Collection[Sequence[object]]) -> str:
    return hashlib.sha256(json.dumps(sorted(map(list, listing))).encode()).hexdigest()[:16]
