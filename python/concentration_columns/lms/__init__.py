"""The course sites, one file each. No other folder names one."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Protocol

from concentration_columns.lms import blackboard, brightspace, canvas, moodle
from concentration_columns.lms.gradebook import Gradebook
from concentration_columns.lms.roster import Roster
from concentration_columns.lms.table import Row, Table, read_table
from concentration_columns.lms.uploads import StudentFeedback, Upload
from concentration_columns.submission.entries import Entry
from concentration_columns.submission.errors import CourseError
from concentration_columns.submission.model import Submission


class LMS(Protocol):
    """Each site's module is one."""

    NAME: str

    def read_download(
        self, tops: Mapping[str, Entry], enrolled: Collection[str]
    ) -> dict[str, Upload | None]:
        """What each name at the top says, or None for nobody's. Nothing, for another site's."""

    def is_gradebook(self, rows: Sequence[Row]) -> bool:
        """Whether the first of these is the header of its export."""

    def read_gradebook(self, table: Table, column: str | None) -> Gradebook: ...

    @property
    def ROSTER(self) -> type[Roster]:
        """It matches the class to the gradebook, and writes the grades."""

    def feedback_file(
        self, submission: Submission, feedback: StudentFeedback
    ) -> tuple[str, bytes] | None:
        """Its name in feedback.zip, and its content."""


# Canvas's names are the easiest to mistake, so it comes last.
_ALL: tuple[LMS, ...] = (blackboard, brightspace, moodle, canvas)
SITES = {site.NAME: site for site in _ALL}


def read_gradebook(path: Path, column: str | None = None, data: bytes | None = None) -> Gradebook:
    """`column` names the column to fill, where the file leaves a choice."""
    table = read_table(
        path,
        lambda rows: any(site.is_gradebook(rows) for site in _ALL),
        "is neither a Canvas gradebook, whose header starts Student,ID, nor a Moodle grading "
        "worksheet, whose rows start like Participant 123, nor a Blackboard or Brightspace "
        "gradebook with Username and a column of points. Export it again.",
        data,
    )
    # Moodle's is told by its rows alone, which is the easiest to mistake.
    sites = sorted(_ALL, key=lambda site: site is moodle)
    site = next(site for site in sites if site.is_gradebook([table.header, *table.rows[:20]]))
    book = site.read_gradebook(table, column)
    if not book.students:
        raise CourseError(f"{path} lists no students.")
    for each in book.students:
        if any(each.row.cells[len(table.header.cells) :]):
            raise table.error(each.row, "this row has more cells than the header.")
    return book
