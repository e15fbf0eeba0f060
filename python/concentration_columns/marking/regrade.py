"""Runs the checks on a marker's copy of the work: with another file chosen, or with edits."""

import difflib
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from concentration_columns.course.entries import ManualEntry
from concentration_columns.course.students import Student
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.grading.rubric import LabError
from concentration_columns.marking.hiding import BLANK, Shown, shown_as, shown_lines
from concentration_columns.marking.session import Session
from concentration_columns.marking.sources import Block
from concentration_columns.submission.assignment import Assignment, read_assignment, sandboxed
from concentration_columns.submission.edits import Edit, edited
from concentration_columns.submission.errors import NeedsReview
from concentration_columns.submission.grader import Grader


class Regrade:
    def __init__(
        self, session: Session, student: Student, asked: Mapping[str, Any], lab: Path | None
    ) -> None:
        """Raises ValueError, with words for the marker."""
        if asked.get("version") != student.version or not student.submission:
            raise ValueError("The student's work has changed. Look at the new work first.")
        sources = session.sources(student, student.version)
        self.hide = shown_as(student, sources, session.hides_names)
        self.assignment = _assignment(session, lab)
        self._private = session.out.path
        texts, chosen = asked.get("edits"), asked.get("files")
        if not (isinstance(texts, dict) and isinstance(chosen, list)):
            raise ValueError("The server does not know this kind of request. Load the page again.")
        edits = []
        diff: list[str] = []
        for index, source in enumerate(sources):
            for block in source.blocks:
                text = texts.get(f"{index}/{block.cell or ''}")
                new = _lines_after(block, text, self.hide) if isinstance(text, str) else None
                if new is not None and new != _lines(block.text):
                    edits.append(Edit(source.name, block.cell, "\n".join(new) + "\n"))
                    diff += _diff(source.name, block, new)
        file = "|".join(each.name for index, each in enumerate(sources) if index in chosen)
        if not edits and not file:
            raise ValueError("Edit the code first, or tick a file.")
        marks = session.listing.marks(student.id)
        file = file or next((e.file for e in (*marks.of("regrade"), *marks.rows) if e.file), "")
        try:
            self._files = edited(session.listing.store.files_of(student.submission), edits)
        except NeedsReview as refusal:
            raise ValueError(str(refusal)) from None
        entry = ManualEntry("regrade", student.id, student.version, self.assignment.checks_max)
        self._entry = replace(entry, file=file, edits=tuple(edits), code="\n".join(diff))

    def run(self) -> ManualEntry:
        """The entry to save if the marker takes its score."""
        with closing(Grader(sandboxed(self.assignment, [self._private]))) as grader:
            return replace(self._entry, result=grader.grade(self._files, self._entry.file))


def _assignment(session: Session, lab: Path | None) -> Assignment:
    store = session.listing.store
    stored = store.assignment
    if not stored.needs_its_folder:
        return stored
    try:
        found = open_lab((lab or session.out.path / store.index.lab_path).resolve())
    except LabError:
        raise ValueError(
            "The checks need the lab's own tests and files. Stop mark, and run it again with "
            "--lab and the lab's folder."
        ) from None
    assignment = read_assignment(found, stored.seed, stored.hints)
    if (found.rubric.variant, assignment.checks) != (stored.lab.rubric.variant, stored.checks):
        raise ValueError(f"The class was graded with different checks than {found.folder} has now.")
    return assignment


def _lines(text: str) -> list[str]:
    return text.rstrip("\n").split("\n")


def _lines_after(block: Block, text: str, hide: Shown) -> list[str]:
    """The page may show a line cut short or with a name hidden. Untouched, it stays as it was."""
    shown = shown_lines(block, hide)
    old, typed = _lines(block.text), _lines(text)
    lines = []
    for change, a, b, c, d in difflib.SequenceMatcher(None, shown, typed, False).get_opcodes():
        lines += old[a:b] if change == "equal" else typed[c:d]
    if any(BLANK in line and line not in old for line in lines):
        raise ValueError(f"A line that you changed has a hidden name. Take {BLANK} out of it.")
    return lines + old[len(shown) :]


def _diff(file: str, block: Block, new: list[str]) -> Iterator[str]:
    old = _lines(block.text)
    for change, a, b, c, d in difflib.SequenceMatcher(None, old, new, False).get_opcodes():
        if change != "equal":
            yield f"{file}{f', cell {block.cell}' if block.cell else ''}, line {a + 1}:"
            yield from (f"- {line}" for line in old[a:b])
            yield from (f"+ {line}" for line in new[c:d])
