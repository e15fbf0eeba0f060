"""Writes everything that is made from a class's folder: grades, pages, gradebook and feedback."""

import contextlib
import hashlib
import json
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from concentration_columns.course import grades_table
from concentration_columns.course.batch import OnProgress
from concentration_columns.course.entries import ADJUSTMENTS
from concentration_columns.course.folder import OUT_OF_DATE, GradesFolder, remove, state_of
from concentration_columns.course.marks import maxima_of
from concentration_columns.course.pages.class_page import ClassPage
from concentration_columns.course.pages.page import student_page
from concentration_columns.course.pages.student_text import student_text
from concentration_columns.course.saving import replacing
from concentration_columns.course.score import Status
from concentration_columns.course.store import Published
from concentration_columns.course.students import ClassList, Student
from concentration_columns.lms import SITES
from concentration_columns.lms.uploads import StudentFeedback
from concentration_columns.submission.unpacking import portable_name
from concentration_columns.support.files import ZIP_SIGNATURE, is_ours
from concentration_columns.support.words import counted, listed

_CHANGED = "changed"


@dataclass
class Summary:
    statuses: Counter[Status] = field(default_factory=Counter)
    notes: dict[str, str] = field(default_factory=dict)
    """By student, whatever needs the instructor's attention."""
    notices: list[str] = field(default_factory=list)
    """The same for the whole class."""
    changes: dict[str, tuple[float | None, float | None]] = field(default_factory=dict)
    """By student, the score that the last results showed and the one now, where they differ."""
    gradebook: Path | None = None
    column: str = ""
    """The heading that the gradebook has the grades under."""
    has_feedback_zip: bool = False
    reused: int = 0
    """How many submissions had not changed since an earlier run."""


def publish(out: GradesFolder, wait: bool = True) -> Summary:
    """Needs neither the download nor the lab. Raises CourseError, or FolderBusy unless `wait`."""
    if not out.drafts.is_dir():
        out.open()
    with out.locked((lambda: None) if wait else None):
        marks = state_of(*out.markers_files())
        listing = ClassList(out, out.open())
        out.require_writable(listing.roster.book if listing.roster else None)
        out.prepare()
        out.save(listing.store)
        return write_outputs(out, listing, marks=marks)


def summary_of(listing: ClassList) -> Summary:
    summary = Summary()
    for _ in _students(listing, summary):
        pass
    return summary


def write_outputs(
    out: GradesFolder,
    listing: ClassList,
    on_progress: OnProgress = lambda doing, done, total: None,
    marks: object = None,
) -> Summary:
    """Call it with the lock held. `marks` is the state of the markers' files as they were read."""
    assignment, store, roster = listing.assignment, listing.store, listing.roster
    marks = state_of(*out.markers_files()) if marks is None else marks
    if listing.rewrites_adjustments:
        out.write(out.adjustments, listing.adjustments_file)
    summary, class_page = Summary(), ClassPage(assignment)
    pages: set[str] = set()
    left_out = []
    with (
        replacing(out.results, out.drafts) as everything,
        replacing(out.grades, out.drafts) as grades,
        _feedback_zip(out, listing, summary) as archive,
    ):
        everything.write(grades_table.results_opening(assignment).encode())
        grades.write(_encoded(grades_table.header(assignment)))
        for index, student in enumerate(_students(listing, summary)):
            data = json.dumps(grades_table.results_entry(student))
            everything.write(f"{',' if index else ''}\n{data}".encode())
            grades.write(_encoded(grades_table.row(student, assignment)))
            link = None
            if student.score.status != "missing":
                page = _encoded(student_page(student, assignment))
                path = out.feedback / _page_name(student.id, pages)
                out.write(path, page)
                pages.add(path.name.casefold())
                link = f"{out.feedback.name}/{path.name}"
                if archive and student.result and not _add(archive, listing, student, page):
                    left_out.append(student.id)
            class_page.add(student, link)
            on_progress("Writing", index + 1, len(listing.names))
        everything.write(b"\n]}\n")
    if left_out:
        summary.notices.append(
            f"feedback.zip has nothing for {listed(left_out)}, since the site has no upload of "
            "theirs that it could safely be attached to. Send them their pages yourself."
        )
    if roster:
        summary.gradebook, summary.column = out.gradebook(roster.book.ending), roster.book.title
        out.write(summary.gradebook, filled := roster.filled())
        # One that an earlier run wrote under the other ending must not be uploaded in its place.
        with contextlib.suppress(OSError):
            other = out.gradebook(".xls" if summary.gradebook == out.gradebook() else ".csv")
            if other.read_bytes().splitlines()[:1] == filled.splitlines()[:1]:
                other.unlink()
    out.write(out.class_page, _encoded(class_page.html(out.copies, summary.notices)))
    store.index.adjustments = store.keep_input(listing.adjustments_file, ".csv")
    out.save(store)
    others = (path for path in out.feedback.glob("*.html") if path.name.casefold() not in pages)
    remove(filter(is_ours, others))
    if state_of(*out.markers_files()) == marks:
        remove([out.path / OUT_OF_DATE])
    return summary


def _students(listing: ClassList, summary: Summary) -> Iterator[Student]:
    """Enters each in the gradebook and the summary, and notes in the store what is shown."""
    roster, index, assignment = listing.roster, listing.store.index, listing.assignment
    published, untimed, in_review, has_penalties = {}, [], [], False
    for student in listing.students():
        who, score, submission = student.id, student.score, student.submission
        if roster:
            comment = student_text(student, assignment, brief=True) if roster.takes_comments else ""
            warnings = roster.enter(who, score.total, comment)
            student = replace(student, warnings=(*student.warnings, *warnings))
        summary.statuses[score.status] += 1
        if score.status == "needs_review" or student.warnings or student.to_look_at:
            summary.notes[who] = student.note
        if score.status == "needs_review":
            in_review.append(who)
        if submission and student.late is None and assignment.lab.rubric.late:
            untimed.append(who)
        has_penalties |= any(line.points for line in score.of("late"))
        rows = tuple(row.id for row in score.adjustments if not row.is_blank)
        published[who] = Published(student.name, student.version, score.total, rows)
        yield student
    for who in {**index.published, **published} if index.published else ():
        then, now = (
            some[who].score if who in some else None for some in (index.published, published)
        )
        if then != now:
            summary.changes[who] = then, now
    index.published, index.published_maxima = published, maxima_of(assignment)
    summary.notices[:0] = listing.notices
    if untimed:
        summary.notices.append(
            f"No late penalty was charged for {counted(len(untimed), 'submission')} with no time "
            f"of handing in ({listed(untimed)}). Put days_late in {ADJUSTMENTS}, or give the time: "
            "--submitted for one student's work, or --gradebook if the export has the times."
        )
    if roster and index.export:
        # A site may count a feedback file as grading, and a grade that changes back as changed.
        first = dict.fromkeys(in_review, "") | roster.grades | index.export.first_grades
        regraded = [who for who, grade in roster.grades.items() if first[who] != grade]
        index.export.first_grades = first | dict.fromkeys(regraded, _CHANGED)
        summary.notices += roster.notices(regraded, has_penalties)


@contextlib.contextmanager
def _feedback_zip(
    out: GradesFolder, listing: ClassList, summary: Summary
) -> Iterator[zipfile.ZipFile | None]:
    """It is written only if the site takes one."""
    path = out.feedback_zip
    if not any(each.feedback_names for each in listing.submissions.values()):
        remove(filter(is_ours, [path]))
        yield None
    elif path.exists() and not is_ours(path):
        summary.notices.append(
            f"{path} is your own, so it was not changed. Move it to get one for the site."
        )
        yield None
    else:
        with replacing(path, out.drafts) as file, zipfile.ZipFile(file, "w") as archive:
            archive.comment, summary.has_feedback_zip = ZIP_SIGNATURE, True
            yield archive


def _add(archive: zipfile.ZipFile, listing: ClassList, student: Student, page: bytes) -> bool:
    submission, result, roster = student.submission, student.result, listing.roster
    assert submission is not None
    assert result is not None
    has_left = roster and student.id in roster.unlisted and student.id in listing.store.index.absent
    site = SITES.get(submission.site or (roster.book.site if roster else ""))
    text = partial(student_text, student, listing.assignment)
    feedback = StudentFeedback(
        page, text, partial(listing.store.files_of, submission), result.files
    )
    if file := site and not has_left and site.feedback_file(submission, feedback):
        archive.writestr(zipfile.ZipInfo(file[0]), file[1], zipfile.ZIP_DEFLATED)
    return bool(file)


def _page_name(student: str, taken: set[str]) -> str:
    name = portable_name(student)
    if name != student or f"{name}.html".casefold() in taken:
        name += "-" + hashlib.sha256(student.encode()).hexdigest()[:8]
    return f"{name}.html"


def _encoded(text: str) -> bytes:
    # A student's code can print half of a surrogate pair.
    return text.encode("utf-8", "replace")
