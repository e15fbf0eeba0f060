"""Everyone's result, from the record, the gradebook and what was entered by hand."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from concentration_columns.course.by_hand.entered import read_entered
from concentration_columns.course.members import Member, Work
from concentration_columns.course.record import Record, in_order
from concentration_columns.course.results import StudentResult
from concentration_columns.lms.gradebook import Gradebook
from concentration_columns.lms.roster import Roster


class ClassList:
    """Raises CourseError if these do not fit together. It writes nothing."""

    def __init__(self, folder: Path, record: Record, gradebook: Gradebook | None) -> None:
        self._record = record
        everyone = list(record.members.values())
        self.roster = None
        if gradebook and (export := record.export):
            most = record.assignment.max_score
            self.roster = Roster(gradebook, everyone, most, export.scale, export.groups)
            everyone = [*self.roster.students, *self.roster.missing]
        self.members = {member.id: member for member in in_order(everyone)}
        self.entered = read_entered(folder, record.assignment, self.members.keys())

    def results(self, only: str | None = None) -> Iterator[StudentResult]:
        """One at a time, since each holds a report."""
        for member in self.members.values():
            if only in (None, member.id):
                result = self._result(member)
                is_a_teammate = self.roster and member.id in self.roster.may_be_in_groups
                if not is_a_teammate or result.note or result.adjustments:
                    yield result

    def _result(self, member: Member) -> StudentResult:
        work = member.work or Work()
        result = StudentResult(
            member.id,
            member.name,
            work.late,
            self._record.outcome(member.id),
            version=work.version,
            submitted=work.submitted,
        )
        result = self.entered.applied(result)
        return replace(result, warning="\n".join(self._warnings(work, result)))

    def _warnings(self, work: Work, result: StudentResult) -> Iterator[str]:
        """About which work was graded, and when it came."""
        status = self.roster.status_of(result.student) if self.roster else ""
        rows = result.adjustments
        if work.is_ahead:
            later = "the later work that this folder holds"
            counts = f"the {work.added_as} that you added" if work.added_as else later
            yield f"The download has earlier work, so {counts} counts."
        elif work.note:
            yield work.note
        if status.lower().startswith("draft") and not work.added_as:
            yield "Moodle has this as a draft, which the student did not submit."
        if any(row.days_late is not None for row in rows):
            return
        has_a_time = work.submitted or work.late is not None
        if work.has_an_earlier_time and has_a_time and self._record.assignment.lab.rubric.late:
            way = "Add it again with --submitted" if work.added_as else "Give a fresh worksheet"
            yield f"Lateness is judged by the work that this replaced. {way} to change that."
        extension = re.search(r"(?i)extension granted until:? *(.*?)(?: - |$)", status)
        if extension and result.days_late and all(row.extension is None for row in rows):
            yield f"Moodle shows an extension until {extension[1]}. Enter it in adjustments.csv."
