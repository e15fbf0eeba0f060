"""The files that pass between a student and a course site."""

from collections.abc import Callable
from typing import NamedTuple

from concentration_columns.submission.model import Submission
from concentration_columns.submission.unpacking import Files


class Upload(NamedTuple):
    """What a name at the top of a download says."""

    submission: Submission
    file: str = ""
    """The student's own name for it, unless it is a folder."""
    attempt: str = ""
    """Distinguishes a student's attempts, where the download holds them all."""
    is_receipt: bool = False


class StudentFeedback(NamedTuple):
    page: bytes
    text: Callable[[], str]
    files: Callable[[], Files]
    graded: tuple[str, ...]


def feedback_page(submission: Submission, feedback: StudentFeedback) -> tuple[str, bytes] | None:
    """For a site that hands the page out as it is."""
    return next(((name, feedback.page) for name in submission.feedback_names.values()), None)
