"""One run of the grade command, from the download to the files that it writes."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from concentration_columns.course.batch import Batch, OnProgress
from concentration_columns.course.changes import Changes, Request
from concentration_columns.course.output import OutputFolder
from concentration_columns.course.publishing import Finished, write_outputs
from concentration_columns.course.record import Record
from concentration_columns.course.results import number_text
from concentration_columns.lms.download import open_download
from concentration_columns.lms.gradebook import read_gradebook
from concentration_columns.similarity.search import look_for_copies
from concentration_columns.submission.assignment import Assignment
from concentration_columns.submission.errors import CourseError
from concentration_columns.submission.unpacking import Files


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
            Changes(assignment, request, download, book, out)
        with out.locked(on_wait):
            changes = Changes(assignment, request, download, book, out)
            record = changes.taken_in(on_progress)
            unused = [path for path in skip if not lab_folder.is_relative_to(path)]
            batch = Batch(record, record.assignment.fingerprint(unused), out, changes.chosen)
            batch.run(jobs, on_progress)
            out.require_writable(with_gradebook=record.export is not None)
            record.save()
            look_for_copies(assignment, _works(record), out.copies)
            finished = write_outputs(out, record, on_progress)
            batch.forget_the_rest()
    notices = [*changes.notices, *finished.notices]
    if hidden := assignment.lab.rubric.hidden_points:
        notices.append(
            f"{assignment.lab.folder} is the students' folder, which lacks the hidden checks and "
            f"their {number_text(hidden)} points. Grade with your own folder."
        )
    return replace(finished, reused=batch.reused, notices=tuple(notices))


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
