"""One marker's view of a grades folder, which follows the folder as others change it."""

import hashlib
from collections import Counter
from dataclasses import dataclass, replace

from concentration_columns.course.by_hand.entered import Entered
from concentration_columns.course.by_hand.marks_file import (
    MARKS_FOLDER,
    MarksFile,
    Sheet,
    marks_paths,
    read_marks_file,
)
from concentration_columns.course.by_hand.out_of_date import post_notice, state_of
from concentration_columns.course.by_hand.student_marks import with_marks
from concentration_columns.course.class_list import ClassList
from concentration_columns.course.output import OutputFolder
from concentration_columns.course.record import INDEX
from concentration_columns.course.results import StudentResult
from concentration_columns.marking.sources import Source, sources_of

_MOST_PHRASES = 500


@dataclass(frozen=True)
class Seat:
    """A student's line in the list."""

    key: str
    label: str
    status: str
    score: float | None
    is_flagged: bool
    is_to_do: bool
    """Something is left that can be done on the page. Unknown days late, for one, cannot."""


class Desk:
    """Its methods raise CourseError, and are for one thread at a time."""

    def __init__(self, out: OutputFolder, marker: str, hides_names: bool) -> None:
        self.out = out
        self.hides_names = hides_names
        # Where case does not tell files apart, it must not tell markers apart either.
        known = (path for path in marks_paths(out.path) if path.stem.lower() == marker.lower())
        self.path = next(known, out.path / MARKS_FOLDER / f"{marker}.json")
        self.marker = self.path.stem
        self.seats: dict[str, Seat] = {}
        self._state: object = None
        self.refresh()

    @property
    def entered(self) -> Entered:
        return self._class.entered

    def refresh(self) -> None:
        state = (self._state_of_the_rest(), state_of(self.path))
        if state == self._state:
            return
        self.record = self.out.open_record()
        self._class = ClassList(self.out.path, self.record, self.record.gradebook())
        students = [member.id for member in self._class.members.values() if member.work]
        self._students = {_key(student): student for student in students}
        keys = sorted(self._students) if self.hides_names else self._students
        self._numbers = {key: number for number, key in enumerate(keys, 1)}
        self.seats = {key: self._seat(key) for key in keys}
        self._state = state

    def result(self, key: str) -> StudentResult:
        return next(self._class.results(only=self._students[key]))

    def sources(self, result: StudentResult) -> list[Source]:
        graded = result.outcome.files if result.outcome else ()
        return sources_of(self.record.files(result.student), graded)

    def phrases(self) -> list[str]:
        """Each line of every marker's comments, the most used first."""
        uses = Counter(
            line.strip()
            for file in self.entered.marks_files
            for sheets in reversed(file.sheets.values())
            for sheet in sheets.values()
            for comment in sheet.comments
            for line in comment.text.splitlines()
            if line.strip()
        )
        return [phrase for phrase, _ in uses.most_common(_MOST_PHRASES)]

    def save(self, result: StudentResult, sheet: Sheet) -> None:
        lab, rest = self.record.assignment.lab.rubric.lab, self._state_of_the_rest()
        mine = read_marks_file(self.path, lab) if self.path.exists() else MarksFile(self.path, lab)
        sheets = mine.sheets.setdefault(result.student, {})
        sheets.pop(result.version, None)
        sheets[result.version] = sheet
        post_notice(self.out.path)
        mine.save()
        self._class = ClassList(self.out.path, self.record, self.record.gradebook())
        self.seats[_key(result.student)] = self._seat(_key(result.student))
        self._state = (rest, state_of(self.path))

    def _state_of_the_rest(self) -> object:
        others = (path for path in marks_paths(self.out.path) if path != self.path)
        return state_of(self.out.record / INDEX, self.out.adjustments, *others)

    def _seat(self, key: str) -> Seat:
        result = self.result(key)
        label = f"{result.name} ({result.student})" if result.name else result.student
        if self.hides_names:
            label = f"Student {self._numbers[key]}"
        marked = with_marks(
            replace(result, flags=(), on_hold=False, late_line=None),
            self.entered.marks_of(result),
            self.record.assignment.hand_parts,
        )
        is_to_do = bool(self.entered.outdated_rows(result)) or marked.score is None or marked.flags
        return Seat(key, label, result.status, result.score, bool(result.flags), bool(is_to_do))


def _key(student: str) -> str:
    """The same on every marker's computer, so that hidden names come in one order for all."""
    return hashlib.sha256(student.encode("utf-8", "replace")).hexdigest()[:16]
