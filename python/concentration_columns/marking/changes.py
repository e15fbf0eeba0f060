"""What the page may ask to have saved. Making a change twice is the same as making it once."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from concentration_columns.course.entries import CHECKS, ManualEntry
from concentration_columns.course.students import Student
from concentration_columns.marking.session import Session
from concentration_columns.support.words import number_text

MOST_CHARACTERS = 10_000


def make_change(session: Session, student: Student, change: Mapping[str, Any]) -> None:
    """Raises ValueError, with words for the marker, for a change that can never be saved."""
    editor = _Editor(session, student)
    if change.get("version") != student.version:
        raise ValueError("The student's work changed while this page was open. Look at it again.")
    if not (student.submission and student.submission.copy):
        raise ValueError("This folder does not hold the work. Run grade on the download again.")
    match change:
        case {"do": "unmark", "part": str(part)}:
            entries = editor.deletion(editor.own(editor.marks_for(part)))
        case {"do": "mark" | "settle" as action, "part": str(part), "points": points}:
            entries = editor.mark(part, points, change.get("out_of"), settles=action == "settle")
        case {"do": "comment", "place": str(place), "text": str(text)}:
            if len(text) > MOST_CHARACTERS:
                raise ValueError(f"A comment can have at most {MOST_CHARACTERS:,} characters.")
            if (blank := editor.blank_comments().get(place)) is None:
                raise ValueError("The work has no such line.")
            entries = editor.comment(replace(blank, text=text.strip()))
        case {"do": "keep-row", "row": str(row)}:
            is_outdated = any(each.id == row for each in student.score.outdated)
            most = editor.marks.maxima[CHECKS]
            entries = [editor.entry("confirmation", part=row, out_of=most)] * is_outdated
        case {"do": "keep-earlier"}:
            entries = list(editor.carried_over())
        case _:
            raise ValueError("This is no change that the server knows. Load the page again.")
    session.save(student, entries)


def place_name(source: int, cell: int | None, line: int | None) -> str:
    """A file goes by its number, since its name may give the student away."""
    return f"{source}/{cell or ''}/{line}"


class _Editor:
    """Gives the entries that make a change to one student's present work."""

    def __init__(self, session: Session, student: Student) -> None:
        self._session, self._student = session, student
        self.marks = session.marks(student)
        entries = session.listing.entries_of(student.id)
        self._entries = [each for each in entries if each.version == student.version]

    def entry(self, kind: Any, **details: Any) -> ManualEntry:
        return ManualEntry(kind, self._student.id, self._student.version, **details)

    def own(self, entries: Iterable[ManualEntry]) -> list[ManualEntry]:
        return [each for each in entries if each.author == self._session.marker]

    def marks_for(self, part: str) -> list[ManualEntry]:
        return [each for each in self._entries if (each.kind, each.part) == ("mark", part)]

    def deletion(self, entries: list[ManualEntry]) -> list[ManualEntry]:
        return [self.entry("deletion", replaces=_ids(entries))] if entries else []

    def mark(self, part: str, points: Any, out_of: Any, settles: bool) -> list[ManualEntry]:
        """`out_of` is the maximum that the page showed."""
        if (most := self.marks.maxima.get(part)) is None:
            raise ValueError(f"The rubric no longer has the part {part}.")
        if out_of not in (None, most):
            raise ValueError(f"{part} is now out of {number_text(most)}. Look at it again.")
        is_in_range = type(points) in (int, float) and 0 <= points <= most
        if not (is_in_range or (points is None and part == CHECKS)):
            raise ValueError(f"The mark for {part} must be from 0 to {number_text(most)}.")
        current, old = self.marks.current(part), self.marks_for(part)
        if not settles:
            current, old = self.own(current), self.own(old)
        if [each.score for each in current] == [points]:
            return []
        return [self.entry("mark", part=part, score=points, out_of=most, replaces=_ids(old))]

    def blank_comments(self) -> dict[str, ManualEntry]:
        """By the name of their place."""
        return {"": self.entry("comment")} | {
            place_name(index, cell, line): self.entry(
                "comment", file=source.name, cell=cell, line=line, code=code
            )
            for index, source in enumerate(self._session.sources(self._student))
            for cell, line, code in source.lines()
        }

    def comment(self, new: ManualEntry) -> list[ManualEntry]:
        """A marker has one comment in each place, and an empty one deletes it."""
        old = [e for e in self.own(self._entries) if (e.kind, e.place) == ("comment", new.place)]
        return [replace(new, replaces=_ids(old))] if new.text else self.deletion(old)

    def carried_over(self) -> Iterator[ManualEntry]:
        for part, most in self._session.listing.assignment.hand_parts.items():
            given = self.marks.outdated(part)
            if len({each.score for each in given}) == 1 and all(each.fits(most) for each in given):
                yield from self.mark(part, given[0].score, most, settles=False)
        blanks = list(self.blank_comments().values())
        texts = {each.place: each.text for each in self.own(self.marks.comments)}
        changed = {}
        for old in self.marks.earlier_comments:
            new = _followed(old, blanks)
            if new.text not in (there := texts.get(new.place, "")):
                texts[new.place] = f"{there}\n{new.text}".strip()
                changed[new.place] = replace(new, text=texts[new.place])
        yield from (entry for each in changed.values() for entry in self.comment(each))


def _ids(entries: Iterable[ManualEntry]) -> tuple[str, ...]:
    """With those that they replaced, which a folder may hold without them."""
    return tuple(dict.fromkeys(id for each in entries for id in (*each.replaces, each.id)))


def _followed(comment: ManualEntry, blanks: list[ManualEntry]) -> ManualEntry:
    """On the same code in the new work. If that is gone or in doubt, it quotes the old line."""
    general, *lines = blanks
    alike = [line for line in lines if line.code == comment.code] if comment.file else [general]
    found = [line for line in alike if line.place == comment.place] or alike
    if len(found) == 1:
        return replace(found[0], text=comment.text)
    return replace(general, text=f"On “{comment.code.strip()}”: {comment.text}")
