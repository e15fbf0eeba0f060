"""One marker's view of a grades folder, which follows the folder as others change it."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from concentration_columns.course.entries import ManualEntry, standing, write_entries
from concentration_columns.course.folder import GradesFolder, state_of
from concentration_columns.course.score import Marks
from concentration_columns.course.store import INDEX
from concentration_columns.course.students import ClassList, Student
from concentration_columns.marking.sources import Source, sources_of

_MOST_PHRASES = 500


class Session:
    """Its methods raise CourseError, and are for one thread at a time."""

    def __init__(self, out: GradesFolder, marker: str, hides_names: bool) -> None:
        self.out = out
        self.hides_names = hides_names
        # Where case does not tell files apart, it must not tell markers apart either.
        known = (path for path in out.markers_files() if path.stem.lower() == marker.lower())
        self.path = next(known, out.marks / f"{marker}.json")
        self.marker = self.path.stem
        self.overview: dict[str, dict[str, object]] = {}
        """Each student's line in the list, by their key."""
        self._typed: set[ManualEntry] = set()
        self._state: object = None
        self.refresh()

    def refresh(self) -> None:
        state = (self._state_of_the_rest(), state_of(self.path))
        if state == self._state:
            return
        self.listing = ClassList(self.out, self.out.open())
        # Now, in case a marker's file is overwritten before the grades are next written.
        self.out.keep_entries(self.listing.store)
        self._students = {_key(student): student for student in self.listing.submissions}
        keys = sorted(self._students) if self.hides_names else self._students
        self._numbers = {key: number for number, key in enumerate(keys, 1)}
        self.overview = {key: self._line(key) for key in keys}
        self._state = state

    def student(self, key: str) -> Student:
        return self.listing.student(self._students[key])

    def marks(self, student: Student) -> Marks:
        return Marks(self.listing.assignment, student.version, self.listing.entries_of(student.id))

    def sources(self, student: Student) -> list[Source]:
        files = self.listing.store.files_of(student.submission) if student.submission else {}
        return sources_of(files, student.result.files if student.result else ())

    def phrases(self) -> list[str]:
        """Each line of every marker's comments, the most used first."""
        comments = (each for each in standing(self.listing.store.entries) if each.kind == "comment")
        lines = [line.strip() for each in comments for line in each.text.splitlines()]
        return [
            phrase for phrase, _ in Counter(filter(None, lines[::-1])).most_common(_MOST_PHRASES)
        ]

    def save(self, student: Student, entries: Sequence[ManualEntry]) -> None:
        store, rest = self.listing.store, self._state_of_the_rest()
        new = [replace(each, author=self.marker) for each in entries]
        replaced = {id for each in new for id in each.replaces}
        # The page saves as one types, and half a word is not worth keeping.
        drafts = {each for each in self._typed if each.id in replaced}
        self._typed = self._typed - drafts | {each for each in new if each.kind == "comment"}
        self._state = None
        self.out.say_out_of_date()
        store.entries += new
        self.out.keep_entries(store, drafts)
        mine = (each for each in store.entries if each.author == self.marker)
        write_entries(self.path, store.assignment.lab.rubric.lab, mine)
        self.listing.take_entries()
        self.overview[_key(student.id)] = self._line(_key(student.id))
        self._state = (rest, state_of(self.path))

    def _state_of_the_rest(self) -> object:
        others = (path for path in self.out.markers_files() if path != self.path)
        return state_of(self.out.record / INDEX, self.out.adjustments, *others)

    def _line(self, key: str) -> dict[str, object]:
        student = self.student(key)
        label = f"{student.name} ({student.id})" if student.name else student.id
        return {
            "key": key,
            "label": f"Student {self._numbers[key]}" if self.hides_names else label,
            "status": student.score.status,
            "score": student.score.total,
            "is_flagged": bool(student.score.flags),
            "is_to_do": student.score.needs_a_marker,
        }


def _key(student: str) -> str:
    """The same on every marker's computer, so that hidden names come in one order for all."""
    return hashlib.sha256(student.encode("utf-8", "replace")).hexdigest()[:16]
