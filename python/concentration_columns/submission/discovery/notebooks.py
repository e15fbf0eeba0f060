"""Joins the notebooks in which a student wrote a lab, and tells rival copies from its halves."""

import itertools
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from concentration_columns.student_code.loading.notebook_file import BrokenCell, Notebook
from concentration_columns.submission.discovery.version import (
    LabNames,
    Version,
    all_defined_names,
    beside,
)
from concentration_columns.submission.entries import natural_order
from concentration_columns.submission.errors import NeedsReview

_ENTRY_FILE = "joined_notebooks.py"
_MOST_NOTEBOOKS = 8
_HOLDS_A_METHOD = re.compile(r"(?m)^[ \t]*(?:def|class|return)\b|^[^#\n]*\(self\b")
_MISSPELT_DEF = re.compile(r"(?m)^[ \t]*(?!def\b)\w+[ \t]+\w+\(self\b.*:")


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
        has_a_lesson = self.order is not None or other.order is not None
        if has_a_lesson and any(is_the_assignment(each.notebook) for each in (self, other)):
            return False
        if self.order is not None and other.order is not None:
            return self.order != other.order
        if self.starts and other.starts and self.starts.isdisjoint(other.starts):
            return True
        mine, theirs = self.covers, other.covers
        return mine.isdisjoint(theirs) or mine < theirs or theirs < mine


def notebook_versions(notebooks: Collection[Notebook], names: LabNames) -> list[Version]:
    """A version for each largest set of notebooks that go together."""
    distinct = {notebook.code: notebook for notebook in sorted(notebooks, key=_longest_name_first)}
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


def is_the_assignment(notebook: Notebook) -> bool:
    """Whether it began as the notebook in the students' folder, which is the whole lab."""
    return bool(_our_metadata(notebook).get("assignment"))


def _our_metadata(notebook: Notebook) -> dict[str, object]:
    ours = notebook.metadata.get("concentration_columns")
    return ours if isinstance(ours, dict) else {}


def _longest_name_first(notebook: Notebook) -> int:
    return -len(notebook.path)


def _piece(notebook: Notebook, names: LabNames) -> _LabNotebook | None:
    if names.whole_file:
        # Each such notebook is all of the lab, so no two go together.
        whole = frozenset([names.file])
        is_work = names.is_whole_file(notebook.code)
        return _LabNotebook(notebook, None, whole, whole) if is_work else None
    code, classes = notebook.code, "|".join(names.classes)
    headers = re.findall(rf"(?m)^(?:[ \t]*class|def)[ \t]+({classes})\b(.*)", code)
    headers += re.findall(rf"(?m)^({classes})[ \t]*=(?!=)(.*)", code)
    attached = re.findall(rf"(?m)^[ \t]*(?:{classes})\.(\w+)[ \t]*=(?!=)", code)
    covers = (all_defined_names(code) | set(attached)) & names.members
    uses_a_class = re.search(rf"(?<![\w.])({classes})\b", code)
    if not (headers or (covers and uses_a_class)):
        return None
    starts = {name for name, bases in headers if not re.match(rf"\s*\(\s*{name}\s*\)", bases)}
    order = _our_metadata(notebook).get("order")
    number = order if isinstance(order, int) else None
    return _LabNotebook(notebook, number, frozenset(starts), frozenset(covers - {"__init__"}))


def _joined(notebooks: Sequence[Notebook], names: LabNames) -> Version:
    sources = tuple(notebook.path for notebook in notebooks)
    entry = beside(sources[-1], _ENTRY_FILE)
    code = "\n".join(cell.code for notebook in notebooks for cell in notebook.cells)
    wanted = {*names.members, *names.classes}
    if names.whole_file:
        wanted = {name for notebook in notebooks for name in all_defined_names(notebook.code)}
    broken = [(cell, notebook) for notebook in notebooks for cell in notebook.broken]
    needed = tuple(cell for cell, notebook in broken if _is_needed(cell, notebook, wanted))
    answers = tuple(cell for cell, notebook in broken if wanted & _last_defined(cell, notebook))
    return Version(sources, entry, (), {entry: code}, tuple(notebooks), needed, answers)


def _is_needed(broken: BrokenCell, notebook: Notebook, wanted: Collection[str]) -> bool:
    """Whether it holds a definition that is used, and that no later cell replaces."""
    if not all_defined_names(broken.lost) or _MISSPELT_DEF.search(broken.lost):
        return bool(_HOLDS_A_METHOD.search(broken.lost))
    used = {*wanted, *re.findall(r"\w+", "\n".join(cell.code for cell in notebook.cells))}
    return not used.isdisjoint(_last_defined(broken, notebook))


def _last_defined(broken: BrokenCell, notebook: Notebook) -> set[str]:
    later = "\n".join(cell.code for cell in notebook.cells[broken.cells_above :])
    return all_defined_names(broken.lost) - all_defined_names(later)
