"""What one run is asked to change in the record of a class."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from concentration_columns.course.arrivals import identified, kept
from concentration_columns.course.batch import OnProgress
from concentration_columns.course.class_list import ClassList
from concentration_columns.course.members import Member, updated
from concentration_columns.course.output import OutputFolder
from concentration_columns.course.record import Export, Record
from concentration_columns.lms.download import Download, Student
from concentration_columns.lms.gradebook import Gradebook
from concentration_columns.submission.assignment import Assignment
from concentration_columns.submission.errors import CourseError
from concentration_columns.support.words import listed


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
    has_a_seed: bool = False


class Changes:
    """Raises CourseError for whatever cannot be done. Nothing is written before `taken_in`."""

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
        earlier, record.assignment = record.assignment, assignment
        for student in request.remove:
            if record.members.pop(student, None) is None:
                raise CourseError(f"--remove names {student!r}, who has no work in {out.path}.")
        self._export_before = record.export and record.export.copy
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
        is_the_same_problem = assignment.lab.rubric.variant == earlier.lab.rubric.variant
        if not is_the_same_problem or assignment.checks != earlier.checks:
            self.notices.append(
                "The lab's rules, checks or points have changed, for the whole class. If you named "
                "the wrong lab, run this again with the right one."
            )
        if others := [student for student in absent if student in record.members]:
            self._spare(others, earlier, request.has_a_seed)
        from_the_site = {student: each for student, each in arrived.items() if each.site}
        both = {**arrived, **record.members, **from_the_site}
        self.chosen = ClassList(out.path, replace(record, members=both), book).entered.chosen
        out.require_writable(with_gradebook=book is not None)

    def taken_in(self, on_progress: OnProgress) -> Record:
        record = self._record
        self._out.prepare(record.assignment)
        if self._book and record.export:
            record.keep_gradebook(self._book, record.export)
        is_the_same_export = record.export and record.export.copy == self._export_before
        if not is_the_same_export:
            for member in record.members.values():
                if member.work and not member.work.added_as:
                    record.amend(member.id, has_an_earlier_time=False)
        for done, (arrival, student) in enumerate(self._arrivals, 1):
            known = record.members.get(arrival.id)
            now = record.members[arrival.id] = updated(known, kept(arrival, student, record))
            is_resubmitted = known and now.superseded[len(known.superseded) :] not in ((), ("",))
            if is_resubmitted and is_the_same_export and arrival.site == "Moodle":
                record.amend(arrival.id, has_an_earlier_time=True)
            on_progress("Reading", done, len(self._arrivals))
        return record

    def _spare(self, others: list[str], earlier: Assignment, has_a_seed: bool) -> None:
        """An option that is left out does not change the marks of those who are not in this run."""
        record, now = self._record, self._record.assignment
        if not any(record.members[student].work for student in others):
            return
        hints = now.hints or (earlier.hints and now.lab.rubric.hints)
        record.assignment = replace(now, seed=now.seed if has_a_seed else earlier.seed, hints=hints)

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
