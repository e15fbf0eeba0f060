"""What the page may ask to have saved. Making a change twice is the same as making it once.

A change to a box names the values that the box has had, and is refused if another is stored.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from concentration_columns.course.adjustments import MOST_DAYS
from concentration_columns.course.entries import (
    CHECKS,
    DAYS_LATE,
    EXTENSION,
    Kind,
    ManualEntry,
    new_id,
)
from concentration_columns.course.students import Student
from concentration_columns.marking.session import Session
from concentration_columns.support.words import number_text

MOST_CHARACTERS = 10_000
Entries = list[ManualEntry]


class Refused(ValueError):
    """Asking again would not help."""

    def __init__(self, words: str, **details: object) -> None:
        super().__init__(words)
        self.details = details


def make_change(
    session: Session, student: Student, change: Mapping[str, Any], runs: Mapping[str, ManualEntry]
) -> None:
    """Raises ValueError, with words for the marker, for a change that cannot be saved."""
    if not (student.submission and student.submission.copy):
        raise Refused("This folder does not hold the work. Run grade on the download again.")
    editor = Editor(session, student, str(change.get("version")))
    match change:
        case {"do": "mark", "part": str(part), "from": list(seen), "to": value}:
            label = f"the mark for {part.strip('()')}"
            entries = editor.mark(part, value, change.get("out_of"), seen)
        case {"do": "settle", "part": str(part), "over": list(ids), "to": value}:
            label = f"the choice for {part.strip('()')}"
            entries = editor.settle(part, value, change.get("out_of"), ids)
        case {"do": "comment", "place": str(place), "from": list(seen), "to": str(text)}:
            label, entries = "the comment", editor.comment(place, _text(text), seen)
        case {"do": "keep" | "discard" as action, "ids": list(ids)}:
            label = f"{action}ing an entry"
            entries = editor.keep(ids) if action == "keep" else editor.discard(ids)
        case {"do": "deduction", "part": str(part), "item": str(item), "over": list(ids)}:
            label = "the change to a deduction"
            entries = editor.deduction(part, item, ids, change.get("text"), change.get("points"))
        case {"do": "regrade", "run": str(run), "over": list(ids), "text": str(text)}:
            label = "the regrade"
            entries = editor.regrade(runs.get(run), ids, _text(text), change.get("points"))
        case _:
            raise Refused("The server does not know this kind of change. Load the page again.")
    session.save(str(change.get("step") or new_id()), label, student, entries)


def place_name(source: int, cell: int | None, line: int | None) -> str:
    """A file goes by its number, since its name may give the student away."""
    return f"{source}/{cell or ''}/{line}"


class Editor:
    """One marker's boxes for one version of a student's work, and the entries that change them."""

    def __init__(self, session: Session, student: Student, version: str) -> None:
        self._me, self._student, self._version = session.marker, student.id, version
        self._session = session
        self._parts = session.listing.assignment.hand_parts
        self._entries = session.listing.entries_of(student.id)
        self.marks = session.listing.marks(student.id, version)
        self.sources = session.sources(student, version)

    def _entry(self, kind: Kind, **details: Any) -> ManualEntry:
        return ManualEntry(kind, self._student, self._version, **details)

    def _deletion(self, entries: Entries) -> Entries:
        about = entries[0].student if entries else ""
        return [ManualEntry("deletion", about, replaces=_ids(entries))] if entries else []

    def in_the_box(self, part: str) -> Entries:
        return [
            each for each in self.marks.current(part) if each.author == self._me or each.settles
        ]

    def box(self, part: str) -> float | list[str] | None:
        """A number, or the ticked deductions."""
        first, *others = [value_of(each) for each in self.in_the_box(part)] or [None]
        return first if all(each == first for each in others) else None

    def mark(self, part: str, value: Any, out_of: Any, seen: list[Any]) -> Entries:
        """`out_of` is the maximum that the page showed."""
        return self._marked(self._mark(part, value, out_of), seen)

    def _marked(self, new: ManualEntry, seen: list[Any]) -> Entries:
        part, value = new.part, value_of(new)
        if not _is_a_change(self.box(part), seen, value):
            return []
        old = [*self.in_the_box(part), *(e for e in self._history(part) if e.author == self._me)]
        if value is None:
            return self._deletion(old)
        return [replace(new, replaces=_ids(old), settles=any(each.settles for each in old))]

    def settle(self, part: str, value: Any, out_of: Any, over: list[Any]) -> Entries:
        """The value "row" chooses adjustments.csv, and None the checks or the site."""
        current, old = self.marks.current(part), self._history(part)
        new = self._mark(part, None if value == "row" else value, out_of)
        if [value_of(each) for each in current] == [value_of(new)] and current[0].kind == "mark":
            return []
        _require_seen(current, over)
        if value == "row":
            return self._deletion(old)
        if value is None and part != CHECKS:
            return self._deletion(self.marks.outdated(part) + old)
        return [replace(new, replaces=_ids([*old, *current]), settles=True)]

    def _history(self, part: str) -> Entries:
        marks = (each for each in self._entries if (each.kind, each.part) == ("mark", part))
        return [each for each in marks if each.version == self._version or part == EXTENSION]

    def _mark(self, part: str, value: Any, out_of: Any) -> ManualEntry:
        if part in (DAYS_LATE, EXTENSION):
            if value is not None and (_number(value, MOST_DAYS) % 1 and part == DAYS_LATE):
                raise Refused("The days late must be a whole number.")
            return self._entry("mark", part=part, score=value)
        if part not in self.marks.maxima:
            raise Refused(f"The rubric no longer has the part {part}.")
        most = self.marks.maxima[part] if out_of is None else _number(out_of, 10**9)
        if not isinstance(value, list):
            score = None if value is None else _number(value, most)
            return self._entry("mark", part=part, out_of=most, score=score)
        if not value or not all(map(list(self.marks.deductions(part)).__contains__, value)):
            raise Refused("That deduction has been deleted.")
        return self._entry("mark", part=part, out_of=most, items=tuple(sorted(set(value))))

    @cached_property
    def places(self) -> dict[str, ManualEntry]:
        """An empty comment for each place that one can have, by its name."""
        general = self._entry("comment")
        return {"": general} | {
            place_name(index, cell, line): replace(
                general, file=source.name, cell=cell, line=line, code=code
            )
            for index, source in enumerate(self.sources)
            for cell, line, code in source.lines()
        }

    def text_at(self, place: ManualEntry) -> str:
        """Two copies of a marker's file may each have changed the comment, so it may have two."""
        own = (
            e.text for e in self.marks.comments if (e.author, e.place) == (self._me, place.place)
        )
        return "\n".join(dict.fromkeys(own))

    def comment(self, place: str, text: str, seen: list[Any]) -> Entries:
        """A marker has one comment in each place, and an empty one deletes it."""
        if (blank := self.places.get(place)) is None:
            raise Refused("The work has no such line.")
        is_a_change = _is_a_change(self.text_at(blank), [str(each).strip() for each in seen], text)
        return self._commented(blank, text, []) if is_a_change else []

    def _commented(self, blank: ManualEntry, text: str, kept: Entries) -> Entries:
        own = (each for each in self._entries if (each.kind, each.author) == ("comment", self._me))
        old = [each for each in own if (each.version, each.place) == (self._version, blank.place)]
        new = replace(blank, id=new_id(), text=text, replaces=_ids([*old, *kept]))
        return [new] if text else self._deletion(old)

    def keep(self, ids: list[Any]) -> Entries:
        """Adjustments and comments that were entered for other work or another maximum."""
        most, rows = self.marks.maxima[CHECKS], [*self.marks.outdated_rows, *self.marks.rows]
        kept = {row.id for row in rows if row.id in ids and not self.marks.confirm(row)}
        entries = [self._entry("confirmation", part=id, out_of=most) for id in sorted(kept)]
        moved: dict[str, Entries] = {}
        for old in (each for each in self.marks.waiting_comments if each.id in ids):
            moved.setdefault(self.place_for(old), []).append(old)
        for place, comments in moved.items():
            quoted = (
                f"On “{each.code.strip()}”: {each.text}" if each.file and not place else each.text
                for each in comments
            )
            texts = dict.fromkeys([self.text_at(self.places[place]), *quoted])
            entries += self._commented(self.places[place], "\n".join(texts).strip(), comments)
        return entries

    def place_for(self, comment: ManualEntry) -> str:
        """The same code in this work. If that is gone or unclear, the work as a whole."""
        alike = {
            n: each for n, each in self.places.items() if each.file and each.code == comment.code
        }
        found = [name for name, each in alike.items() if each.place == comment.place] or list(alike)
        return found[0] if comment.file and len(found) == 1 else ""

    def discard(self, ids: list[Any]) -> Entries:
        rows = sorted({row.id for row in self.marks.outdated_rows if row.id in ids})
        entries = [*self.marks.waiting_comments, *self.marks.of("regrade")]
        dismissals = [self._entry("dismissal", part=id) for id in rows]
        return dismissals + self._deletion([each for each in entries if each.id in ids])

    def deduction(self, part: str, item: str, over: list[Any], text: Any, points: Any) -> Entries:
        """With no `item` it adds one and ticks it. With no `text` it deletes one."""
        if part not in self._parts:
            raise Refused(f"The rubric no longer has the part {part}.")
        known = self.marks.deductions(part)
        old = known.get(item, [])
        if text is None:
            if self._session.ticked_for()[item]:
                raise Refused("Some students have that deduction, so it is not deleted.")
            return self._deletion(old)
        said = _text(str(text)), -_number(points, self._parts[part])
        if not said[0]:
            raise Refused("A deduction needs a description, which the student will read.")
        # Named after its first words, so that two markers who add the same one have one.
        key = item or next(
            (k for k, own in known.items() if own[-1].text == said[0]), said[0].lower()
        )
        is_there = {(each.text, each.points) for each in known.get(key, ())} == {said}
        if item and is_there:
            return []
        if key in known and not (item or is_there):
            raise Refused(f"That is the deduction “{known[key][-1].text}”. Tick it, or change it.")
        _require_seen(old, over)
        new = ManualEntry("deduction", "", part=part, items=(key,), text=said[0], points=said[1])
        entries = [] if is_there else [replace(new, replaces=_ids(old))]
        if item:
            return entries
        box = self.box(part)
        ticked = tuple(sorted({*(box if isinstance(box, list) else ()), key}))
        mark = self._entry("mark", part=part, out_of=self._parts[part], items=ticked)
        return entries + self._marked(mark, [box])

    def regrade(self, run: ManualEntry | None, over: list[Any], text: str, points: Any) -> Entries:
        if not run or (run.student, run.version) != (self._student, self._version):
            raise Refused("That run of the checks is no longer stored. Run them again.")
        if run.id in (each.id for each in self._entries):
            return []
        scores = [*self._history(CHECKS), *self.marks.outdated(CHECKS)]
        _require_seen([*self.marks.of("regrade"), *self.marks.current(CHECKS)], over)
        if any(each.kind == "adjustment" for each in self.marks.current(CHECKS)):
            raise Refused("adjustments.csv sets this score. Choose the checks' own score first.")
        taken = 0 - _number(points, self.marks.maxima[CHECKS])
        return [
            replace(run, text=text, points=taken, replaces=_ids(self.marks.of("regrade") + scores))
        ]


def value_of(mark: ManualEntry) -> float | list[str] | None:
    return list(mark.items) or mark.score


def _is_a_change(stored: object, seen: list[Any], new: object) -> bool:
    if stored != new and stored not in seen:
        raise Refused("It was changed somewhere else.", stored=stored)
    return stored != new


def _require_seen(entries: Entries, ids: list[Any]) -> None:
    if any(each.id not in ids for each in entries):
        raise Refused("That was changed somewhere else. Look at it again.")


def _ids(entries: Iterable[ManualEntry]) -> tuple[str, ...]:
    """With those that they replaced, which a folder may hold without them."""
    return tuple(dict.fromkeys(id for each in entries for id in (*each.replaces, each.id)))


def _number(value: Any, most: float) -> float:
    if type(value) not in (int, float) or not 0 <= value <= most:
        raise Refused(f"The number must be from 0 to {number_text(most)}.")
    number: float = value
    return number


def _text(text: str) -> str:
    if len(text) > MOST_CHARACTERS:
        raise Refused(f"A comment can have at most {MOST_CHARACTERS:,} characters.")
    return text.strip()
