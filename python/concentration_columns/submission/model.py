"""What a student handed in, and what the checks gave it."""

from dataclasses import dataclass, field
from datetime import datetime

from concentration_columns.grading.reports.report import Report

GRADER_FAULT = "The grader itself had an error on this submission. The code may be right."


@dataclass(frozen=True)
class Submission:
    student: str
    """The id of a student, or of a group that hands in as one."""
    name: str = ""
    version: str = ""
    """A hash of the files, without the numbers that sites add to their names."""
    copy: str = ""
    """The name of the stored files, if there are any."""
    ignored: str = ""
    """The name of the stored files that are not graded but define a class, if there are any."""
    refusal: str = ""
    """Why the files could not be read."""
    submitted: datetime | None = None
    """Without a zone, it is the course site's own clock."""
    late: bool | None = None
    attempt: int = 0
    """Larger for later work, or 0 where the site does not tell."""
    source: str = ""
    """A hash of the path that it was read from."""
    added_as: str = ""
    """Its name, if it was graded by itself rather than with the class."""
    site: str = ""
    assignment: str = ""
    """The site's name for it, where the download has one."""
    gradebook: str = ""
    """The stored export that was in use when it came."""
    feedback_names: dict[str, str] = field(default_factory=dict)
    """By uploaded file, the name under which the site takes feedback."""
    note: str = ""
    is_removal: bool = False
    """It has no files, and removes all that came before it."""


@dataclass(frozen=True)
class GradeResult:
    """Holds a report or a problem."""

    report: Report | None = None
    problem: str = ""
    """Why there is no score. The student may read it."""
    fault: str = ""
    """What went wrong in the grader. For the instructor only, since it may quote a hidden test."""
    files: tuple[str, ...] = ()
    """Those that were graded."""
    waited: bool = False
    """The wall clock or a lost worker stopped something, so a quieter machine might do better."""
    depends_on_the_machine: bool = False
    """It might get a score in another place or at another time, so the next run tries again."""
    provisional: Report | None = None
    """What the checks gave, if there is a problem only because that mark is in doubt."""
    remarks: tuple[str, ...] = ()
    """What the instructor should know about the mark."""
    earlier_score: float | None = None
    """What an earlier definition gets, if that is more than the provisional score."""
    warnings: tuple[str, ...] = ()
    """For the instructor only, since they may quote a hidden test: what the code tried, say."""
