"""Joins the notebooks in which a student wrote a lab, and tells rival copies from its halves."""

import itertools
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from concentration_columns.course.discovery import carrying
from concentration_columns.course.discovery.notebook_file import Notebook
from concentration_columns.course.discovery.program import (
    LabNames,
    Program,
    all_defined_names,
    beside,
    file_name,
)
from concentration_columns.course.discovery.pruning import pruned
from concentration_columns.course.errors import NeedsReview
from concentration_columns.course.intake.download import natural_order

_ENTRY_FILE = "joined_notebooks.py"
_MOST_NOTEBOOKS = 8


@dataclass(frozen=True)
class _LabNotebook:
    """A notebook that holds some of the lab."""

    notebook: Notebook
    order: int | None
    """Its number, if it is one of this package's."""
    starts: frozenset[str]
    """The lab's classes that it defines from nothing."""
    covers: frozenset[str]
    """The lab's methods and functions that it has a place for."""

    def goes_with(self, other: "_LabNotebook") -> bool:
        if self.order is not None and other.order is not None:
            return self.order != other.order
        if self.starts and other.starts and self.starts.isdisjoint(other.starts):
            return True
        mine, theirs = self.covers, other.covers
        return mine.isdisjoint(theirs) or mine < theirs or theirs < mine


def notebook_programs(notebooks: Collection[Notebook], names: LabNames) -> list[Program]:
    """A program for each largest set of notebooks that go together."""
    distinct = {notebook.typed: notebook for notebook in sorted(notebooks, key=_longest_name_first)}
    pieces = [piece for notebook in distinct.values() if (piece := _piece(notebook, names))]
    if len(pieces) > _MOST_NOTEBOOKS:
        raise NeedsReview(f"It is unclear which of the {len(pieces)} notebooks are meant.")
    are_numbered = all(piece.order is not None for piece in pieces)
    pieces.sort(
        key=lambda piece: (
            piece.order if are_numbered else (not piece.starts, len(piece.covers)),
            natural_order(piece.notebook.path),
        )
    )
    groups: list[tuple[_LabNotebook, ...]] = []
    for size in range(len(pieces), 0, -1):
        for group in itertools.combinations(pieces, size):
            agrees = all(one.goes_with(other) for one, other in itertools.combinations(group, 2))
            if agrees and not any(all(piece in larger for piece in group) for larger in groups):
                groups.append(group)
    return [_joined([piece.notebook for piece in group], names) for group in groups]


def _longest_name_first(notebook: Notebook) -> int:
    return -len(notebook.path)


def _piece(notebook: Notebook, names: LabNames) -> _LabNotebook | None:
    code, classes = notebook.typed, "|".join(names.classes)
    headers = re.findall(rf"(?m)^[ \t]*class[ \t]+({classes})\b(.*)", code)
    attached = re.findall(rf"(?m)^[ \t]*(?:{classes})\.(\w+)[ \t]*=(?!=)", code)
    covers = (all_defined_names(code) | set(attached)) & names.members
    uses_a_class = re.search(rf"(?<![\w.])({classes})\b", code)
    if not (headers or (covers and uses_a_class)):
        return None
    starts = {name for name, bases in headers if not re.match(rf"\s*\(\s*{name}\s*\)", bases)}
    ours = notebook.metadata.get("concentration_columns")
    order = ours.get("order") if isinstance(ours, dict) else None
    number = order if isinstance(order, int) else None
    return _LabNotebook(notebook, number, frozenset(starts), frozenset(covers - {"__init__"}))


def _joined(notebooks: Sequence[Notebook], names: LabNames) -> Program:
    sources = tuple(notebook.path for notebook in notebooks)
    if problem := next((each.problem for each in notebooks if each.problem), None):
        return Program(sources, problem=problem)
    lines: list[str] = []
    places: list[str] = []
    seams: dict[int, str] = {}

    def add_seam(function: str, place: str) -> None:
        calls = "; ".join(f"_carrying.{function}(globals(), {name!r})" for name in names.classes)
        # The loader never leaves out a statement that holds an import.
        seams[len(lines)] = f"if True: import {carrying.__name__} as _carrying; {calls}"
        lines.append("")
        places.append(place)

    for notebook in notebooks:
        is_later = notebook is not notebooks[0]
        if is_later:
            add_seam("set_aside", f"the start of {file_name(notebook.path)}")
        lines += notebook.lines
        places += notebook.places
        if is_later:
            add_seam("carry_over", f"the end of {file_name(notebook.path)}")
    # Any cell may have this import, but a file may have it only at the top.
    future = re.compile(r"from __future__ import .*")
    first_line = "from __future__ import annotations" if any(map(future.match, lines)) else ""
    source = "\n".join("" if future.match(line) else line for line in lines)
    kept = pruned(source, names.asked_for).split("\n")
    text = "\n".join([first_line, *(seams.get(index, line) for index, line in enumerate(kept))])
    entry = beside(sources[-1], _ENTRY_FILE)
    notes = tuple(note for notebook in notebooks for note in notebook.notes)
    return Program(sources, entry, {entry: text}, (file_name(sources[0]), *places), notes)
