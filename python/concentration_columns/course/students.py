"""Each student's score, from the store, the gradebook and what was entered by hand."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from concentration_columns.course.adjustments import read_adjustments, template
from concentration_columns.course.entries import (
    ADJUSTMENTS,
    CHECKS,
    DAYS_LATE,
    EXTENSION,
    ManualEntry,
    read_entries,
)
from concentration_columns.course.folder import GradesFolder
from concentration_columns.course.history import counted_submissions
from concentration_columns.course.marks import Marks, maxima_of
from concentration_columns.course.score import Score, score_of
from concentration_columns.course.store import Store
from concentration_columns.grading.reports.report import Report
from concentration_columns.lms import SITES
from concentration_columns.lms.roster import Roster
from concentration_columns.lms.table import table_bytes
from concentration_columns.submission.entries import is_junk, natural_order
from concentration_columns.submission.errors import CourseError
from concentration_columns.submission.model import GradeResult, Submission
from concentration_columns.support.words import listed, number_text


@dataclass(frozen=True)
class Student:
    """Or a group that hands in as one."""

    id: str
    name: str
    submission: Submission | None
    result: GradeResult | None
    score: Score
    warnings: tuple[str, ...] = ()
    """About the gradebook, and which work was graded."""
    in_gradebook: str = ""
    """Such as "17.2 out of 20", where that is not the score itself."""

    @property
    def version(self) -> str:
        return self.submission.version if self.submission else ""

    @property
    def report(self) -> Report | None:
        return self.result.report if self.result else None

    @property
    def provisional_score(self) -> float | None:
        return self.result.provisional.score if self.result and self.result.provisional else None

    @property
    def late(self) -> bool | None:
        said, days = self.submission.late if self.submission else None, self.score.days_late
        return days > 0 if said is None and days is not None else said

    @property
    def problem(self) -> str:
        """Why the checks gave no score, unless a person has."""
        return self.result.problem if self.result and self.score.given is None else ""

    @property
    def waiting_for(self) -> str:
        """Why there is no score, in words for the student."""
        if self.result is None:
            return "Nothing was handed in."
        if self.score.status == "unmarked":
            return f"Not yet marked: {', '.join(self.score.unmarked)}."
        return self.problem or "Something needs to be confirmed first."

    @property
    def remarks(self) -> tuple[str, ...]:
        """About the checks' mark, unless a person has set another."""
        if self.result is None or self.score.given is not None:
            return ()
        score = self.provisional_score
        provisional = () if score is None else (f"Provisional score: {number_text(score)}.",)
        return (*provisional, *self.result.remarks)

    @property
    def to_look_at(self) -> tuple[str, ...]:
        return (*self.remarks, *(self.result.warnings if self.result else ()), *self.score.flags)

    @property
    def note(self) -> str:
        """All that the instructor should know, on one line."""
        score, notes = self.score, [self.problem, *self.to_look_at]
        if score.is_set_in_a_row:
            notes[0] = f"The score was set in {ADJUSTMENTS}."
        elif score.given is not None:
            notes[0] = "The checks' score was set by a marker."
        if score.regrade:
            notes.append(f"It was regraded by {score.regrade.author}.")
        if score.status == "unmarked":
            notes.append(self.waiting_for)
        if score.total is None and any(each.points for each in score.adjustments):
            notes.append("The adjustment's points count once there is a score.")
        return " | ".join(line for note in (*notes, *self.warnings) for line in note.splitlines())


class ClassList:
    """It takes new entries into the store, and writes nothing. It raises CourseError."""

    def __init__(self, folder: GradesFolder, store: Store) -> None:
        self.store, self.assignment = store, store.assignment
        self.notices: list[str] = []
        self.histories = store.histories()
        self.submissions = store.submissions()
        self.roster = roster = roster_of(store, list(self.submissions.values()))
        # Without a gradebook, the last results are all that tells who handed nothing in.
        published, known = store.index.published, {each.student for each in store.index.submissions}
        missing = {who: each.name for who, each in published.items() if who not in known}
        if roster:
            missing = roster.missing
            self.submissions = {who: roster.as_listed(s) for who, s in self.submissions.items()}
        names = missing | {who: each.name for who, each in self.submissions.items()}
        self.names = {who: names[who] for who in sorted(names, key=natural_order)}
        self._maxima = store.index.published_maxima or maxima_of(store.assignment)
        self.rows = self._read_adjustments(folder)
        seen = [*store.entries, *self._read_marks(folder), *self.rows]
        store.entries = list(dict.fromkeys(seen))
        self.take_entries()

    def take_entries(self) -> None:
        """Call it when the store has new ones."""
        self._entries: dict[str, list[ManualEntry]] = defaultdict(list)
        for each in (*(e for e in self.store.entries if e.kind != "adjustment"), *self.rows):
            self._entries[each.student].append(each)

    def entries_of(self, student: str) -> list[ManualEntry]:
        """With those that the class shares."""
        return [*self._entries[""], *self._entries[student]]

    def marks(self, student: str, version: str | None = None) -> Marks:
        """As they are for the work that counts, or for another version."""
        now = self.submissions[student].version if student in self.submissions else ""
        return Marks(self.assignment, version or now, self.entries_of(student))

    def students(self) -> Iterator[Student]:
        """One at a time, since each holds a report."""
        teammates = self.roster.may_be_in_groups if self.roster else ()
        for who in self.names:
            if who not in teammates or self._entries[who]:
                yield self.student(who)

    def student(self, who: str) -> Student:
        submission = self.submissions.get(who)
        marks = self.marks(who)
        regrades = marks.of("regrade")
        regrade = regrades[0] if len(regrades) == 1 else None
        result = self.store.result_of(submission, regrade) if submission else None
        score = score_of(self.assignment, submission, result, marks)
        warnings = tuple(self._warnings(submission, score, marks)) if submission else ()
        student = Student(who, self.names[who], submission, result, score, warnings)
        most = self.roster.book.maximum if self.roster and self.roster.takes(who) else None
        if self.roster and most and score.total is not None:
            grade = self.roster.grade_for(score.total)
            if abs(grade - score.total) > 0.005:
                words = f"{number_text(grade)} out of {number_text(most)}"
                return replace(student, in_gradebook=words)
        return student

    def _warnings(self, submission: Submission, score: Score, marks: Marks) -> Iterator[str]:
        history = self.histories[submission.student]
        if history[-1].copy != submission.copy:
            later = "the later work that this folder holds"
            counts = f"the {submission.added_as} that you added" if submission.added_as else later
            yield f"The download has earlier work, so {counts} counts."
        elif submission.note:
            yield submission.note
        is_settled = marks.current(DAYS_LATE)
        has_a_time = submission.submitted or submission.late is not None
        if has_a_time and not is_settled and self.assignment.lab.rubric.late:
            yield from self._doubts_about_the_time(history)
        if self.roster:
            is_seen = is_settled or marks.current(EXTENSION)
            yield from self.roster.remarks(submission, bool(score.days_late) and not is_seen)

    def _doubts_about_the_time(self, history: list[Submission]) -> Iterator[str]:
        *earlier, now = counted_submissions(history)
        replaced = [each for each in earlier if each.copy not in ("", now.copy)]
        export, said = self.store.index.export, "Lateness is judged by the work that this replaced."
        if not replaced or any(each.copy == now.copy and each.submitted for each in history):
            return
        if now.added_as:
            yield f"{said} Add it again with --submitted to change that."
        elif now.late is None and export and export.copy == replaced[-1].gradebook:
            yield f"{said} Give a new worksheet to change that."

    def _read_marks(self, folder: GradesFolder) -> Iterator[ManualEntry]:
        paths = folder.markers_files()
        self.notices += (
            f"{path} is not read. A marker's file must be a .json file directly in {path.parent}."
            for path in sorted(folder.marks.glob("*"))
            if path not in paths and not is_junk(path.name)
        )
        maxima = self._maxima | self.store.index.converted_maxima
        for path in paths:
            entries = read_entries(path, self.assignment.lab.rubric.lab, maxima)
            if strangers := sorted({each.student for each in entries} - {"", *self.names}):
                self.notices.append(f"{path} has marks for {listed(strangers)}, not in this class.")
            parts = {each.part for each in entries if each.kind == "mark"}
            if dropped := sorted(parts - {DAYS_LATE, EXTENSION, *maxima_of(self.assignment)}):
                self.notices.append(
                    f"{path} has marks for {listed(dropped)}, which the rubric does not have. "
                    "They do not count."
                )
            yield from entries

    def _read_adjustments(self, folder: GradesFolder) -> list[ManualEntry]:
        index, path, late = self.store.index, folder.adjustments, self.assignment.lab.rubric.late
        self.adjustments_file = table_bytes(path) if path.exists() else template(late)
        """What adjustments.csv should hold."""
        self.rewrites_adjustments = not path.exists()
        rows = read_adjustments(path, self.adjustments_file, self.names, late)
        counted = {
            (who, row)
            for who, each in index.published.items()
            for row in each.adjustments
            if who in self.names
        }
        if not rows and index.adjustments and (counted or not path.exists()):
            earlier = self.store.read(index.adjustments)
            try:
                rows = read_adjustments(path, earlier, self.names, late)
            except CourseError:
                raise CourseError(
                    f"{path} has no rows, and its earlier ones no longer all fit the class. Copy "
                    f"those that should count from {folder.record / index.adjustments}. If none "
                    "should, write one row with only a student's id."
                ) from None
            if rows:
                self.adjustments_file, self.rewrites_adjustments = earlier, True
                self.notices.append(
                    f"{path} had no rows, so its earlier ones are restored and count. To undo the "
                    "last row, leave the student's id in it and clear its other cells."
                )
        first = {(e.student, e.id): e for e in self.store.entries[::-1] if e.kind == "adjustment"}
        left = {who for who, _ in counted - {(row.student, row.id) for row in rows}}
        if gone := sorted(left - {row.student for row in rows}, key=natural_order):
            self.notices.append(f"{path} no longer has the rows for {listed(gone, 50)}.")

        def for_what_was_shown(row: ManualEntry) -> ManualEntry:
            if seen := first.get((row.student, row.id)):
                return replace(row, version=seen.version, out_of=seen.out_of)
            shown = index.published.get(row.student) or self.submissions.get(row.student)
            return replace(row, version=shown.version if shown else "", out_of=self._maxima[CHECKS])

        return list(map(for_what_was_shown, rows))


def roster_of(store: Store, submissions: list[Submission]) -> Roster | None:
    book, export = store.gradebook(), store.index.export
    if not (book and export):
        return None
    path = book.table.path
    if other := {each.site for each in submissions} - {"", book.site}:
        raise CourseError(
            f"The submissions are from {other.pop()}, but {path} is from {book.site}."
        )
    roster = SITES[book.site].ROSTER(book, submissions, export.groups)
    roster.scale_from(store.assignment.max_score, export.scale)
    if len(roster.unlisted) == len(submissions):
        why = roster.why_nobody_matches(submissions[0])
        raise CourseError(f"No submission matches a row of {path}. {why}")
    return roster
