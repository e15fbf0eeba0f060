"""Reads all that was entered by hand in a grades folder, and puts it into each student's sum."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from concentration_columns.course.adjustments import Adjustment, read_adjustments
from concentration_columns.course.by_hand.first_seen import FirstSeen, row_key
from concentration_columns.course.by_hand.marks_file import (
    CHECKS,
    MARKS_FOLDER,
    marks_paths,
    read_marks_file,
)
from concentration_columns.course.by_hand.out_of_date import remove_notice, state_of_marks
from concentration_columns.course.by_hand.student_marks import StudentMarks, with_marks
from concentration_columns.course.late_work import days_late, extended, late_line, times_text
from concentration_columns.course.results import StudentResult, SumLine, number_text
from concentration_columns.submission.assignment import Assignment
from concentration_columns.submission.entries import is_junk
from concentration_columns.support.words import counted, listed

_ADJUSTMENTS = "adjustments.csv"


def read_entered(folder: Path, assignment: Assignment, students: Collection[str]) -> "Entered":
    """Raises CourseError for a file that cannot be used. It writes nothing."""
    return Entered(folder, assignment, students)


class Entered:
    """Whatever is in doubt becomes a flag. A doubt about the score also holds the score back."""

    def __init__(self, folder: Path, assignment: Assignment, students: Collection[str]) -> None:
        self._assignment = assignment
        self._students = set(students)
        self._policy = assignment.lab.rubric.late
        self._rows = read_adjustments(folder / _ADJUSTMENTS, students, self._policy)
        self._folder, self._marks_read = folder, state_of_marks(folder)
        lab = assignment.lab.rubric.lab
        self.marks_files = [read_marks_file(path, lab) for path in marks_paths(folder)]
        self._first_seen = FirstSeen(folder)
        self._untimed: dict[str, None] = {}

    @property
    def chosen(self) -> dict[str, str]:
        """The file to grade, for the students whose instructor has named one."""
        return {who: row.file for who, rows in self._rows.items() for row in rows if row.file}

    @property
    def notices(self) -> list[str]:
        """About the whole class, once every result has been `applied`."""
        read = {file.path for file in self.marks_files}
        notices = [
            f"{path} is not read. A marker's file must be a .json file directly in {path.parent}."
            for path in sorted(self._folder.glob(f"{MARKS_FOLDER}/*"))
            if path not in read and not is_junk(path.name)
        ]
        for file in self.marks_files:
            if strangers := [who for who in file.sheets if who not in self._students]:
                notices.append(f"{file.path} has marks for {listed(strangers)}, not in this class.")
            sheets = (sheet for own in file.sheets.values() for sheet in own.values())
            parts = {part for sheet in sheets for part in sheet.marks}
            if dropped := sorted(parts - {CHECKS, *self._assignment.hand_parts}):
                notices.append(
                    f"{file.path} has marks for {listed(dropped)}, which the rubric does not have. "
                    "They do not count."
                )
        if self._untimed:
            notices.append(
                f"No late penalty was charged for {counted(len(self._untimed), 'submission')} with "
                f"no time of handing in ({listed(self._untimed)}). Put days_late in "
                f"{_ADJUSTMENTS}, or give the time: --submitted for one student's work, or "
                "--gradebook for a download from Moodle."
            )
        return notices

    def remember(self) -> None:
        """Call it once the results have been written."""
        self._first_seen.save()
        remove_notice(self._folder, self._marks_read)

    def marks_of(self, result: StudentResult) -> StudentMarks:
        return StudentMarks(self.marks_files, result.student, result.version)

    def outdated_rows(self, result: StudentResult) -> list[Adjustment]:
        """The student's adjustments that were entered for other work, and are not confirmed."""
        if result.outcome and not result.version:
            return []
        rows = [row for row in self._rows.get(result.student, ()) if row.is_about_the_work]
        versions = self._first_seen.versions_of(result, rows)
        return [
            row
            for row in rows
            if (row.for_version or versions[row_key(row)] != result.version)
            and not self._is_confirmed(row, result)
        ]

    def applied(self, result: StudentResult) -> StudentResult:
        """`result` holds only what the site and the checks say."""
        rows, outdated = self._rows.get(result.student, ()), self.outdated_rows(result)
        result = replace(
            result,
            checks_max=self._assignment.checks_max,
            adjustments=tuple(row for row in rows if row not in outdated),
        )
        for row in outdated:
            flag = (
                f"The row of {_ADJUSTMENTS} with {row_text(row)} was entered for other work than "
                f"is here now. Delete it, or {_how_to_confirm(result)}."
            )
            result = result.flagged(flag, holds=row.changes_the_score)
        result = with_marks(result, self.marks_of(result), self._assignment.hand_parts)
        result = self._with_lateness(result, rows)
        return replace(result, flags=(*result.flags, *self._likely_slips(result)))

    def _is_confirmed(self, row: Adjustment, result: StudentResult) -> bool:
        is_in_the_file = row.for_version.casefold() == _version_label(result)
        return is_in_the_file or row_key(row) in self.marks_of(result).kept

    def _with_lateness(self, result: StudentResult, rows: Collection[Adjustment]) -> StudentResult:
        policy = self._policy
        if policy is None or result.outcome is None:
            return result
        days = next((r.days_late for r in result.adjustments if r.days_late is not None), None)
        extension = next((row.extension for row in rows if row.extension is not None), None)
        advice = f"Put the days to charge, or 0, under days_late in {_ADJUSTMENTS}."
        when = ""
        if days is None and result.submitted:
            due = extended(policy, extension)
            days = days_late(policy, result.submitted, due)
            when = times_text(policy, result.submitted, due)
            if days and result.late is False:
                flag = f"{when} The site does not call that late, so it may know of an extension."
                return result.flagged(f"{flag} {advice}", holds=True)
        elif days is None and result.late:
            flag = f"The site says that the work is late, but not by how much. {advice}"
            result = replace(result, late_line=SumLine("late", "Handed in late", None))
            return result.flagged(flag, holds=True)
        elif days is None and result.late is None:
            self._untimed[result.student] = None
        if days is not None and result.late is None:
            result = replace(result, late=days > 0)
        if not days:
            return replace(result, days_late=days)
        line = late_line(policy, days, result.score, self._assignment.max_score)
        line = replace(line, comment=f"{line.comment}. {when}".strip())
        return replace(result, days_late=days, late_line=line)

    def _likely_slips(self, result: StudentResult) -> Iterator[str]:
        """They count as they are written, since bonus points and repeated rows may be meant."""
        rows = [row for row in result.adjustments if not self._is_confirmed(row, result)]
        if_meant = f"If that is meant, {_how_to_confirm(result)}."
        for points, times in Counter(row.points for row in rows if row.points).items():
            if times > 1:
                yield (
                    f"{_ADJUSTMENTS} has {times} rows that give {_signed(points)}. Each counts. "
                    f"{if_meant}"
                )
        most, checks_max = self._assignment.max_score, self._assignment.checks_max
        # A late penalty, or a part that is not yet marked, must not hide a slip.
        earned = round(sum(line.points or 0 for line in result.lines if line.kind != "late"), 6)
        if earned > most and any(row.points > 0 or row.score for row in rows):
            yield (
                f"{_ADJUSTMENTS} takes the score to {number_text(earned)}, above the maximum of "
                f"{number_text(most)}. {if_meant}"
            )
        elif any((row.score or 0) > checks_max for row in rows):
            yield (
                f"The score in {_ADJUSTMENTS} stands for the checks alone, and is above their "
                f"{number_text(checks_max)}. {if_meant}"
            )


def _version_label(result: StudentResult) -> str:
    """It starts with a letter, so that no spreadsheet takes it for a number."""
    return f"v{result.version[:6].casefold() or 'none'}"


def _how_to_confirm(result: StudentResult) -> str:
    if result.outcome and not result.version:
        return "it can stay"
    return f"write {_version_label(result)} in the row's for_version column"


def row_text(row: Adjustment) -> str:
    """Such as "score 85 and points -2"."""
    cells = {
        "score": "" if row.score is None else number_text(row.score),
        "points": _signed(row.points) if row.points else "",
        "file": row.file,
        "days_late": "" if row.days_late is None else row.days_late,
    }
    filled = [f"{name} {cell}" for name, cell in cells.items() if cell != ""]
    return listed(filled) or "only a comment"


def _signed(points: float) -> str:
    return f"{'+' if points > 0 else ''}{number_text(points)}"
