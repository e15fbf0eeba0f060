"""One marker's view of a grades folder, which follows the folder as others change it."""

import hashlib
import os
from collections import Counter, defaultdict
from dataclasses import replace
from typing import NamedTuple

from concentration_columns.course.entries import ManualEntry, new_id, standing, write_entries
from concentration_columns.course.folder import GradesFolder, state_of
from concentration_columns.course.store import INDEX
from concentration_columns.course.students import ClassList, Student
from concentration_columns.marking.sources import Source, sources_of

_MOST_PHRASES = 500


class Step(NamedTuple):
    """What one undo reverses."""

    id: str
    label: str
    student: str
    before: list[ManualEntry]
    after: list[ManualEntry]


class Session:
    """Its methods raise CourseError, and are for one thread at a time."""

    def __init__(self, out: GradesFolder, marker: str, hides_names: bool) -> None:
        self.out = out
        self.hides_names = hides_names
        # Where file names ignore case, markers' names must ignore it too.
        known = (path for path in out.markers_files() if path.stem.lower() == marker.lower())
        self.path = next(known, out.marks / f"{marker}.json")
        self.marker = self.path.stem
        self.overview: dict[str, dict[str, object]] = {}
        """Each student's line in the list, by their key."""
        self.steps: list[Step] = []
        self.revision = ""
        """It differs once anything that the page shows may have changed."""
        self._state: object = None
        self.refresh()

    def refresh(self) -> None:
        state = (self._state_of_the_rest(), state_of(self.path))
        if state == self._state:
            return
        self.listing = ClassList(self.out, self.out.open())
        # Now, in case a marker's file is overwritten before the grades are next written.
        self.out.keep_entries(self.listing.store)
        self._students = {key_of(student): student for student in self.listing.submissions}
        keys = sorted(self._students) if self.hides_names else self._students
        self._numbers = {key: number for number, key in enumerate(keys, 1)}
        # Late work comes last, so it moves nobody to another marker's share.
        came = dict.fromkeys(each.student for each in self.listing.store.index.submissions)
        self._arrival = {student: number for number, student in enumerate(came)}
        self.overview = {key: self._line(key) for key in keys}
        self._state, self.revision = state, os.urandom(4).hex()

    def student(self, key: str) -> Student:
        return self.listing.student(self._students[key])

    def sources(self, student: Student, version: str) -> list[Source]:
        """Of any version that the student has handed in. Raises ValueError for another."""
        own = [each for each in self.listing.histories[student.id] if each.version == version]
        if not own:
            raise ValueError("This folder no longer holds that version of the work.")
        submission = student.submission if version == student.version else own[-1]
        files = self.listing.store.files_of(submission) if submission else {}
        return sources_of(files, student.result.files if student.result else ())

    def phrases(self) -> list[str]:
        """Each line of every marker's comments, the most used first."""
        comments = (each for each in standing(self.listing.store.entries) if each.kind == "comment")
        lines = [line.strip() for each in comments for line in each.text.splitlines()]
        uses = Counter(filter(None, reversed(lines)))
        return [phrase for phrase, _ in uses.most_common(_MOST_PHRASES)]

    def ticked_for(self) -> dict[str, set[str]]:
        """By deduction, the students who have it for any of their work."""
        found = defaultdict(set)
        for each in standing(self.listing.store.entries):
            for item in each.items if each.kind == "mark" else ():
                found[item].add(each.student)
        return found

    def save(self, step_id: str, label: str, student: Student, entries: list[ManualEntry]) -> None:
        """Changes with one `step_id`, such as the letters of a sentence, are undone together."""
        new = [replace(each, author=self.marker) for each in entries]
        replaced = {id for each in new for id in each.replaces}
        before = [
            each for each in standing(self.listing.entries_of(student.id)) if each.id in replaced
        ]
        goes_on = bool(new and self.steps and self.steps[-1].id == step_id)
        # The page saves as one types, and half a word is not worth keeping.
        drafts = [each for each in before if goes_on and each in self.steps[-1].after]
        self._write(student.id, new, [each for each in drafts if each.kind == "comment"])
        if new:
            before = self.steps.pop().before if goes_on else before
            self.steps.append(Step(step_id, label, student.id, before, new))

    def undo(self, step_id: str) -> None:
        """Raises ValueError if it would overwrite a later change."""
        if not self.steps or self.steps[-1].id != step_id:
            raise ValueError("That is no longer the last change.")
        step = self.steps.pop()
        ids = tuple(each.id for each in step.after)
        if any(set(ids) & set(each.replaces) for each in self.listing.entries_of(step.student)):
            raise ValueError("That has been changed again since, so it is not undone.")
        added = [each for each in step.after if each.kind == "deduction" and not each.replaces]
        if any(self.ticked_for()[each.items[0]] - {step.student} for each in added):
            raise ValueError("Other students have that deduction now, so it is not undone.")
        again = {each: replace(each, id=new_id()) for each in step.before}
        deletion = ManualEntry("deletion", step.after[0].student, author=self.marker, replaces=ids)
        self._write(step.student, [deletion, *again.values()], [])
        # The steps before it now end in the copies.
        for at, earlier in enumerate(self.steps):
            self.steps[at] = earlier._replace(
                after=[again.get(each, each) for each in earlier.after]
            )

    def _write(self, student: str, new: list[ManualEntry], drafts: list[ManualEntry]) -> None:
        store, rest = self.listing.store, self._state_of_the_rest()
        self._state = None
        self.out.say_out_of_date()
        store.entries += new
        self.out.keep_entries(store, drafts)
        # Others' too, since this marker's may tick their deductions or replace their marks.
        marked = (each for each in store.entries if each.kind != "adjustment")
        write_entries(self.path, store.assignment.lab.rubric.lab, marked)
        self.listing.take_entries()
        is_for_all = any(not each.student for each in new)
        keys = self.overview.keys() if is_for_all else self.overview.keys() & {key_of(student)}
        self.overview |= {key: self._line(key) for key in keys}
        self._state, self.revision = (rest, state_of(self.path)), os.urandom(4).hex()

    def _state_of_the_rest(self) -> object:
        others = (path for path in self.out.markers_files() if path != self.path)
        return state_of(self.out.record / INDEX, self.out.adjustments, *others)

    def _line(self, key: str) -> dict[str, object]:
        student, roster = self.student(key), self.listing.roster
        label = f"{student.name} ({student.id})" if student.name else student.id
        rows = roster.rows.get(student.id, []) if roster else []
        return {
            "key": key,
            "label": f"Student {self._numbers[key]}" if self.hides_names else label,
            "status": student.score.status,
            "score": student.score.total,
            "is_flagged": bool(student.score.flags),
            "is_to_do": student.score.needs_a_marker,
            "sections": [name for row in rows if roster for name in roster.book.sections_of(row)],
            "arrival": self._arrival[student.id],
        }


def key_of(student: str) -> str:
    """The same on every marker's computer, so that hidden names come in one order for all."""
    return hashlib.sha256(student.encode("utf-8", "replace")).hexdigest()[:16]
