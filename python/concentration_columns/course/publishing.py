"""Writes everything that is made from a class's folder: grades, pages, gradebook and feedback."""

import contextlib
import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from concentration_columns.course import grades_table
from concentration_columns.course.batch import OnProgress
from concentration_columns.course.class_list import ClassList
from concentration_columns.course.earlier_results import RESULTS_VERSION
from concentration_columns.course.gradebook.regrades import regrade_notices
from concentration_columns.course.output import OutputFolder, is_our_page
from concentration_columns.course.pages.class_page import ClassSummary
from concentration_columns.course.pages.student_page import student_page
from concentration_columns.course.pages.student_text import student_text
from concentration_columns.course.record import Record
from concentration_columns.course.replies.feedback_zip import feedback_zip
from concentration_columns.course.results import StudentResult, StudentStatus
from concentration_columns.course.saving import replacing
from concentration_columns.submission.unpacking import portable_name


@dataclass(frozen=True)
class Finished:
    statuses: Counter[StudentStatus]
    notes: dict[str, str]
    """By student, whatever needs the instructor's attention."""
    notices: tuple[str, ...] = ()
    """The same for the whole class."""
    column: str | None = None
    """The heading that the gradebook has the grades under."""
    has_feedback_zip: bool = False
    reused: int = 0
    """How many submissions had not changed since an earlier run."""


def results(out: OutputFolder, record: Record, only: str | None = None) -> Iterator[StudentResult]:
    """With what is entered by hand as it stands now. It writes nothing."""
    return ClassList(out.path, record, record.gradebook()).results(only)


def publish(out: OutputFolder, wait: bool = True) -> Finished:
    """Needs neither the download nor the lab. Raises CourseError, or FolderBusy unless `wait`."""
    if not out.cache.is_dir():
        out.open_record()
    with out.locked((lambda: None) if wait else None):
        record = out.open_record()
        out.require_writable(with_gradebook=record.export is not None)
        out.prepare(record.assignment)
        if record.unsaved:
            record.save()
        return write_outputs(out, record)


def write_outputs(
    out: OutputFolder, record: Record, on_progress: OnProgress = lambda doing, done, total: None
) -> Finished:
    """Call it with the lock held. It holds one result at a time."""
    assignment = record.assignment
    listing = ClassList(out.path, record, record.gradebook())
    roster = listing.roster
    summary = ClassSummary(assignment)
    notes: dict[str, str] = {}
    pages: set[str] = set()
    in_review: list[str] = []
    with (
        replacing(out.results, out.drafts) as everything,
        replacing(out.grades, out.drafts) as grades,
        feedback_zip(out, record, listing.members) as replies,
    ):
        opening = json.dumps({"version": RESULTS_VERSION, **assignment.to_dict()})
        everything.write(f'{opening.removesuffix("}")}, "students": ['.encode())
        grades.write(_encoded(grades_table.header(assignment)))
        for index, result in enumerate(listing.results()):
            if roster:
                comment = (
                    student_text(result, assignment, brief=True) if roster.takes_comments else ""
                )
                warnings = (result.warning, *roster.enter(result.student, result.score, comment))
                result = replace(result, warning="\n".join(filter(None, warnings)))
            if result.status == "needs_review":
                in_review.append(result.student)
            remarks = (result.warning, *result.remarks, *result.code_warnings, *result.flags)
            if result.status == "needs_review" or any(remarks):
                notes[result.student] = result.note
            everything.write(f"{',' if index else ''}\n{json.dumps(_as_json(result))}".encode())
            grades.write(_encoded(grades_table.row(result, assignment)))
            link = None
            if result.status != "missing":
                page = _encoded(student_page(result, assignment))
                path = out.feedback / _page_name(result.student, pages)
                out.write(path, page)
                pages.add(path.name.casefold())
                link = f"{out.feedback.name}/{path.name}"
                replies.add(result, page)
            summary.add(result, link)
            on_progress("Writing", index + 1, len(listing.members))
        everything.write(b"\n]}\n")
    notices = [*listing.entered.notices, *replies.notices()]
    if roster:
        out.write(out.gradebook, roster.filled())
        notices += (*roster.notices(), *regrade_notices(record, roster, in_review))
    out.write(out.class_page, _encoded(summary.html(out.copies, notices)))
    listing.entered.remember()
    _remove_other_pages(out, pages)
    column = roster.gradebook.title if roster else None
    return Finished(summary.statuses, notes, tuple(notices), column, replies.is_written)


def _as_json(result: StudentResult) -> dict[str, object]:
    submitted = result.submitted and result.submitted.isoformat()
    return {**result.to_dict(), "work_version": result.version, "submitted": submitted}


def _page_name(student: str, taken: set[str]) -> str:
    name = portable_name(student)
    if name != student or f"{name}.html".casefold() in taken:
        name += "-" + hashlib.sha256(student.encode()).hexdigest()[:8]
    return f"{name}.html"


def _remove_other_pages(out: OutputFolder, pages: set[str]) -> None:
    for path in out.feedback.glob("*.html"):
        if path.name.casefold() not in pages and is_our_page(path):
            with contextlib.suppress(OSError):
                path.unlink()


def _encoded(text: str) -> bytes:
    # A student's code can print half of a surrogate pair.
    return text.encode("utf-8", "replace")
