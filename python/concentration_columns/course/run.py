"""One run of the grade command, from the download to the files that it writes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from concentration_columns.course.assignment import Assignment
from concentration_columns.course.batch import Batch, OnProgress
from concentration_columns.course.errors import CourseError
from concentration_columns.course.gradebook.adjustments import read_adjustments
from concentration_columns.course.gradebook.exports import Gradebook
from concentration_columns.course.gradebook.roster import Roster
from concentration_columns.course.intake.download import natural_order, open_download
from concentration_columns.course.output import OutputFolder
from concentration_columns.course.results import StudentResult, StudentStatus


@dataclass(frozen=True)
class Finished:
    statuses: Counter[StudentStatus]
    reused: int
    """How many submissions had not changed since an earlier run."""
    notes: dict[str, str]
    """By student, whatever needs the instructor's attention."""


def grade_class(
    assignment: Assignment,
    submissions: Path,
    out: OutputFolder,
    *,
    gradebook: Gradebook | None = None,
    scale: bool | None = None,
    jobs: int = 1,
    on_progress: OnProgress = lambda doing, done, total: None,
) -> Finished:
    """Raises CourseError. Every input is examined before any grading is done."""
    inputs = [submissions.resolve(), *([gradebook.table.path.resolve()] if gradebook else [])]
    _refuse_overlap(inputs, out)
    out.require_no_other_lab(assignment.lab.rubric.lab)
    skip = {*inputs, *(path.resolve() for path in out.contents)}
    if not assignment.lab.folder.resolve().is_relative_to(out.path.resolve()):
        skip.add(out.path.resolve())
    lab_folder = assignment.lab.folder.resolve()
    with open_download(submissions, assignment.lab.rubric.file, {*skip, lab_folder}) as download:
        roster = gradebook and Roster(gradebook, download, assignment.max_score, scale)
        submitted = roster.students if roster else download.students
        everyone = [*submitted, *(roster.missing if roster else ())]
        adjustments = read_adjustments(out.adjustments, {student.id for student in everyone})
        out.prepare(with_gradebook=roster is not None)
        chosen = {who: each.file for who, own in adjustments.items() for each in own if each.file}
        fingerprint = assignment.fingerprint([p for p in skip if not lab_folder.is_relative_to(p)])
        batch = Batch(assignment, fingerprint, out, chosen)
        batch.run(submitted, jobs, on_progress)
    handed_in = {student.id for student in submitted}
    notes: dict[str, str] = {}

    def results() -> Iterator[StudentResult]:
        for done, student in enumerate(sorted(everyone, key=lambda s: natural_order(s.id)), 1):
            outcome = batch.outcome(student.id) if student.id in handed_in else None
            own = adjustments.get(student.id, ())
            result = StudentResult(student.id, student.name, student.late, outcome, own)
            if roster:
                result = roster.enter(result)
            if result.status == "needs_review" or result.warning or result.remarks:
                notes[student.id] = result.note
            on_progress("Writing", done, len(everyone))
            yield result

    out.require_writable(with_gradebook=roster is not None)
    statuses = out.write_results(results(), assignment)
    if roster:
        out.write(out.gradebook, roster.filled())
    batch.forget_the_rest()
    return Finished(statuses, batch.reused, notes)


def _refuse_overlap(inputs: list[Path], out: OutputFolder) -> None:
    if out.path.resolve() == inputs[0]:
        raise CourseError("The grades need a folder of their own. Give another with --out.")
    for path in inputs:
        if any(path.is_relative_to(own.resolve()) for own in out.contents):
            raise CourseError(
                f"{path} is among the files that this run writes. Keep what the course site gave "
                f"you outside {out.path}."
            )
