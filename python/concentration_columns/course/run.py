"""One run of the grade command, from the download to the files that it writes."""

import contextlib
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from concentration_columns._words import listed
from concentration_columns.course.arrivals import identified, kept
from concentration_columns.course.assignment import Assignment
from concentration_columns.course.batch import Batch, OnProgress
from concentration_columns.course.class_list import ClassList
from concentration_columns.course.copies.search import look_for_copies
from concentration_columns.course.errors import CourseError
from concentration_columns.course.gradebook.exports import Gradebook, read_gradebook
from concentration_columns.course.intake.download import Download, Student, open_download
from concentration_columns.course.intake.unpacking import Files
from concentration_columns.course.members import Member, updated
from concentration_columns.course.output import OutputFolder
from concentration_columns.course.publishing import Finished, write_outputs
from concentration_columns.course.record import Export, Record


@dataclass(frozen=True)
class Request:
    submissions: Path
    gradebook: Path | None = None
    column: str | None = None
    scale: bool | None = None
    groups: bool | None = None
    student: str | None = None
    """Whose all the submitted files are."""
    submitted: datetime | None = None
    remove: Collection[str] = ()
    remove_absent: bool = False


def grade_class(
    assignment: Assignment,
    request: Request,
    out: OutputFolder,
    *,
    jobs: int = 1,
    on_progress: OnProgress = lambda doing, done, total: None,
    on_wait: Callable[[], None] = lambda: None,
) -> Finished:
    """Raises CourseError. Every input is examined before anything is written or graded."""
    inputs = [path.resolve() for path in (request.submissions, request.gradebook) if path]
    _refuse_overlap(inputs, out)
    book = read_gradebook(request.gradebook, request.column) if request.gradebook else None
    skip = {*inputs, *(path.resolve() for path in out.contents)}
    lab_folder = assignment.lab.folder.resolve()
    if not lab_folder.is_relative_to(out.path.resolve()):
        skip.add(out.path.resolve())
    lab_file, ignored = assignment.lab.rubric.file, {*skip, lab_folder}
    enrolled = {each.id for each in book.enrolled} if book else out.known_ids()
    opened = open_download(request.submissions, lab_file, ignored, request.student, enrolled)
    with opened as download:
        if not out.cache.is_dir():
            # The lock is a file, which a run that is refused should not leave behind.
            _Intake(assignment, request, download, book, out)
        with out.locked(on_wait):
            intake = _Intake(assignment, request, download, book, out)
            record = intake.taken_in(on_progress)
            unused = [path for path in skip if not lab_folder.is_relative_to(path)]
            batch = Batch(record, assignment.fingerprint(unused), out, intake.chosen)
            batch.run(jobs, on_progress)
            out.require_writable(with_gradebook=record.export is not None)
            record.save()
            look_for_copies(assignment, _works(record), out.copies)
            finished = write_outputs(out, record, on_progress)
            batch.forget_the_rest()
    return replace(finished, reused=batch.reused, notices=(*intake.notices, *finished.notices))


class _Intake:
    """What a run would change in the record. Making one writes nothing."""

    def __init__(
        self,
        assignment: Assignment,
        request: Request,
        download: Download,
        book: Gradebook | None,
        out: OutputFolder,
    ) -> None:
        self._out, self._book = out, book
        record = self._record = out.record_for(assignment)
        for student in request.remove:
            if record.members.pop(student, None) is None:
                raise CourseError(f"--remove names {student!r}, who has no work in {out.path}.")
        if book:
            name = book.table.path.name
            record.export = Export("", name, request.column, request.scale, request.groups)
        book = book or record.gradebook()
        self._arrivals = _timed(
            identified(download, record, book, request.submissions, bool(request.student)),
            request.submitted,
        )
        arrived = {member.id: member for member, _ in self._arrivals}
        absent = [each.id for each in record.members.values() if each.id not in arrived]
        for student in absent:
            # A gradebook tells afresh who is missing.
            if request.remove_absent or (book and not record.members[student].work):
                del record.members[student]
        self.notices = self._notices(download, absent, request.remove_absent)
        both = {**record.members, **arrived}
        self.chosen = ClassList(out.path, replace(record, members=both), book).entered.chosen
        out.require_writable(with_gradebook=book is not None)

    def taken_in(self, on_progress: OnProgress) -> Record:
        record = self._record
        self._out.prepare(record.assignment)
        for done, (arrival, student) in enumerate(self._arrivals, 1):
            known = record.members.get(arrival.id)
            record.members[arrival.id] = updated(known, kept(arrival, student, record))
            on_progress("Reading", done, len(self._arrivals))
        if self._book and record.export:
            record.keep_gradebook(self._book, record.export)
        return record

    def _notices(self, download: Download, absent: list[str], removing: bool) -> list[str]:
        known = self._record.members
        if removing:
            return [f"Removed from the class: {listed(absent)}."] if absent else []
        stayed = [student for student in absent if student in known and known[student].work]
        if stayed and download.is_one_students:
            student = self._arrivals[0][0].id
            if student in known and known[student].work:
                return [f"This work now counts for {student}."]
            return [f"This work is added to the class as {student}'s."]
        if stayed:
            return [
                f"Kept from earlier runs, though not among these submissions: {listed(stayed)}. "
                "--remove-absent removes them."
            ]
        return []


def _timed(
    arrivals: list[tuple[Member, Student]], submitted: datetime | None
) -> list[tuple[Member, Student]]:
    if submitted is None:
        return arrivals
    if len(arrivals) > 1:
        raise CourseError("--submitted is for one student's work. Add --student ID.")
    ((member, student),) = arrivals
    assert member.work
    return [(replace(member, work=replace(member.work, submitted=submitted)), student)]


def _works(record: Record) -> Iterator[tuple[str, Files, tuple[str, ...]]]:
    for student in record.members:
        # Files that cannot be read stop a run only when they have to be graded again.
        with contextlib.suppress(CourseError):
            if (files := record.files(student)) and (outcome := record.outcome(student)):
                yield student, files, outcome.files


def _refuse_overlap(inputs: list[Path], out: OutputFolder) -> None:
    if out.path.resolve() == inputs[0]:
        raise CourseError("The grades need a folder of their own. Give another with --out.")
    for path in inputs:
        if any(path.is_relative_to(own.resolve()) for own in out.contents):
            raise CourseError(
                f"{path} is among the files that this run writes. Keep what the course site gave "
                f"you outside {out.path}."
            )
