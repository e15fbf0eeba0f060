"""One run of the grade command, from the download to the files that it writes."""

import contextlib
import os
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from concentration_columns.course.batch import Batch, OnProgress
from concentration_columns.course.entries import ManualEntry
from concentration_columns.course.folder import GradesFolder
from concentration_columns.course.intake import arrivals, expected_of, with_version
from concentration_columns.course.publishing import Summary, summary_of, write_outputs
from concentration_columns.course.same_assignment import lab_name, signs_of_another
from concentration_columns.course.store import Export, Store
from concentration_columns.course.students import ClassList
from concentration_columns.lms import read_gradebook
from concentration_columns.lms.download import open_download
from concentration_columns.lms.table import table_bytes
from concentration_columns.migrations.class_folder import is_for_the_same_work
from concentration_columns.submission.assignment import Assignment
from concentration_columns.submission.entries import Entry
from concentration_columns.submission.errors import CourseError
from concentration_columns.submission.model import Submission
from concentration_columns.support.words import listed, number_text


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
    same_assignment: bool = False
    dry_run: bool = False
    seed: int | None = None


def grade_class(
    assignment: Assignment,
    request: Request,
    out: GradesFolder,
    *,
    jobs: int = 1,
    on_progress: OnProgress = lambda doing, done, total: None,
    on_wait: Callable[[], None] = lambda: None,
    on_graded: Callable[[Store], None] = lambda store: None,
) -> Summary:
    """Raises CourseError. Every input is examined before anything is written or graded."""
    inputs = [path.resolve() for path in (request.submissions, request.gradebook) if path]
    _refuse_overlap(inputs, out)
    skip = {*inputs, *(path.resolve() for path in out.contents)}
    lab_folder = assignment.lab.folder.resolve()
    if not lab_folder.is_relative_to(out.path.resolve()):
        skip.add(out.path.resolve())
    with contextlib.ExitStack() as stack:

        def examined() -> _Run:
            return _Run(assignment, request, out, {*skip, lab_folder}, stack, on_progress)

        # The lock is a file, which a run that is refused should not leave behind.
        if request.dry_run or not out.drafts.is_dir():
            run = examined()
        if not request.dry_run:
            stack.enter_context(out.locked(on_wait))
            run = examined()
            out.prepare()
            run.store.is_writing = True
        store, listing = run.store, run.listing
        for arrival, entries in run.arrivals:
            for name, files in with_version(arrival, entries)[1].items():
                store.keep_files(name, files)
        unused = [path for path in skip if not lab_folder.is_relative_to(path)]
        batch = Batch(listing, store.assignment.fingerprint(unused))
        batch.run(jobs, on_progress)
        _carry_rows_over(listing)
        listing = ClassList(out, store)
        if request.dry_run:
            summary = summary_of(listing)
        else:
            out.require_writable(listing.roster.book if listing.roster else None)
            out.save(store)
            on_graded(store)
            summary = write_outputs(out, listing, on_progress)
            store.remove_unused()
    summary.reused, summary.notices = batch.reused, [*run.notices, *summary.notices]
    if hidden := assignment.lab.rubric.hidden_points:
        summary.notices.append(
            f"{assignment.lab.folder} is the students' folder, which lacks the hidden checks and "
            f"their {number_text(hidden)} points. Grade with your own folder."
        )
    return summary


class _Run:
    """The store as this run changes it, or a CourseError. It writes nothing."""

    def __init__(
        self,
        assignment: Assignment,
        request: Request,
        out: GradesFolder,
        skip: Collection[Path],
        stack: contextlib.ExitStack,
        on_progress: OnProgress,
    ) -> None:
        self.notices: list[str] = []
        self._request, self._out = request, out
        store = self.store = out.open_if_any() or Store(out.record, assignment)
        if (earlier := store.assignment.lab.rubric.lab) != assignment.lab.rubric.lab:
            raise CourseError(
                f"{out.path} holds the grades and adjustments of the {earlier} lab. Give this lab "
                "a folder of its own with --out."
            )
        given = read_gradebook(request.gradebook, request.column) if request.gradebook else None
        book, path = given or store.gradebook(), request.submissions
        expected = expected_of(assignment.lab, store, book)
        download = stack.enter_context(open_download(path, expected, skip, request.student))
        if request.submitted and len(download.submissions) > 1:
            raise CourseError("--submitted is for one student's work. Add --student ID.")
        self.arrivals: list[tuple[Submission, list[Entry]]] = []
        for each, entries in arrivals(download, path, store, book, bool(request.student)):
            each = replace(each, submitted=request.submitted or each.submitted)
            self.arrivals.append((with_version(each, entries)[0], entries))
            on_progress("Reading", len(self.arrivals), len(download.submissions))
        arrived = {each.student: each for each, _ in self.arrivals}
        known = store.submissions()
        if strangers := [student for student in request.remove if student not in known]:
            raise CourseError(f"--remove names {strangers[0]!r}, who has no work in {out.path}.")
        absent = [who for who in known if who not in arrived and who not in request.remove]
        leaving = [*request.remove, *(absent if request.remove_absent else ())]
        signs = signs_of_another(store, assignment, list(arrived.values()), given, leaving)
        if known and not request.same_assignment and (said := " ".join(signs)):
            raise CourseError(
                f"{out.path} seems to hold another assignment or another class. {said} Give this "
                "one a folder of its own with --out. If it is the same, add --same-assignment."
            )
        self._tell_of(absent, known, download.is_one_students)
        self._take(assignment, spares_the_options=bool(absent) and not request.remove_absent)
        if not download.is_one_students:
            store.index.absent = absent
        self._append(leaving)
        self.listing = ClassList(out, store)
        out.require_writable(book)

    def _take(self, assignment: Assignment, spares_the_options: bool) -> None:
        """The lab and the gradebook."""
        store, request, earlier = self.store, self._request, self.store.assignment
        is_the_same_problem = assignment.lab.rubric.variant == earlier.lab.rubric.variant
        if not is_the_same_problem or assignment.checks != earlier.checks:
            self.notices.append(
                "The lab's rules, checks or points have changed, for the whole class. If you named "
                "the wrong lab, run this again with the right one."
            )
        if spares_the_options:
            # One that is left out does not change the marks of those who are not in this run.
            hints = assignment.hints or (earlier.hints and assignment.lab.rubric.hints)
            seed = earlier.seed if request.seed is None else request.seed
            assignment = replace(assignment, seed=seed, hints=hints)
        store.assignment, store.index.lab_name = assignment, lab_name(assignment)
        # On Windows, there is no way from one drive to another.
        with contextlib.suppress(ValueError):
            way = os.path.relpath(assignment.lab.folder.resolve(), self._out.path.resolve())
            store.index.lab_path = Path(way).as_posix() if assignment.needs_its_folder else ""
        if path := request.gradebook:
            copy, old = store.keep_input(table_bytes(path), ".csv"), store.index.export
            first = old.first_grades if old and old.copy == copy else {}
            options = (request.column, request.scale, request.groups)
            store.index.export = Export(copy, path.name, *options, first)

    def _append(self, leaving: list[str]) -> None:
        index = self.store.index
        index.submissions += (Submission(who, is_removal=True) for who in leaving)
        last = {each.student: each for each in index.submissions}
        for arrival, _ in self.arrivals:
            arrival = replace(arrival, gradebook=index.export.copy if index.export else "")
            if arrival != last.get(arrival.student):
                index.submissions.append(arrival)

    def _tell_of(self, absent: list[str], known: Collection[str], is_one_students: bool) -> None:
        student = self.arrivals[0][0].student
        if not absent:
            return
        if self._request.remove_absent:
            self.notices.append(f"Removed from the class: {listed(absent)}.")
        elif is_one_students and student in known:
            self.notices.append(f"This work now counts for {student}.")
        elif is_one_students:
            self.notices.append(f"This work is added to the class as {student}'s.")
        else:
            self.notices.append(
                f"Kept from earlier runs, though not among these submissions: {listed(absent)}. "
                "--remove-absent removes them."
            )


def _carry_rows_over(listing: ClassList) -> None:
    """Onto the first files of a student whose result was stored without any."""
    store, most = listing.store, listing.assignment.checks_max
    for row in listing.rows:
        now, shown = listing.submissions.get(row.student), store.index.published.get(row.student)
        if now and shown and now.version != shown.version == row.version:
            report = store.result_of(now).report
            if is_for_the_same_work(row.version, row.score, report.score if report else None):
                out_of = row.out_of if row.score else most
                kept = ManualEntry("confirmation", row.student, now.version, out_of, part=row.id)
                store.entries.append(kept)


def _refuse_overlap(inputs: list[Path], out: GradesFolder) -> None:
    if out.path.resolve() == inputs[0]:
        raise CourseError("The grades need a folder of their own. Give another with --out.")
    for path in inputs:
        if any(path.is_relative_to(own.resolve()) for own in out.contents):
            raise CourseError(
                f"{path} is among the files that this run writes. Keep what the course site gave "
                f"you outside {out.path}."
            )
