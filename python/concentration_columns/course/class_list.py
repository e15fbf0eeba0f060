"""Everyone's result, from the record, the gradebook and what was entered by hand."""

from collections.abc import Iterator
from pathlib import Path

from concentration_columns.course.by_hand.entered import read_entered
from concentration_columns.course.gradebook.exports import Gradebook
from concentration_columns.course.gradebook.roster import Roster
from concentration_columns.course.members import Member, Work
from concentration_columns.course.record import Record, in_order
from concentration_columns.course.results import StudentResult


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
            warning=work.note,
            version=work.version,
            submitted=work.submitted,
        )
        return self.entered.applied(result)
