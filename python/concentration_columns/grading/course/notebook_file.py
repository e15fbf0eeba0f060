"""Reads a notebook's code cells as one piece of Python."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from concentration_columns.grading.course.cells import (
    cell_as_python,
    syntax_error,
    with_line_skipped,
    written_file,
)
from concentration_columns.grading.course.errors import NeedsReview
from concentration_columns.grading.course.program import all_defined_names, file_name
from concentration_columns.grading.source import decode_text
from concentration_columns.labs.feedback import shortened

MOST_CODE_MB = 1
_MOST_SKIPPED_LINES = 5
_HOLDS_A_DEFINITION = re.compile(r"(?m)^[ \t]*(?:def|class|return)\b|^[^#\n]*\(self\b")


@dataclass
class Notebook:
    path: str
    metadata: dict[str, Any]
    typed: str = ""
    """Its cells' code, the broken cells too."""
    lines: list[str] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    """Such as "lab.ipynb, cell 3, line 2", for each line."""
    written: dict[str, str] = field(default_factory=dict)
    """The modules that its %%writefile cells make."""
    notes: list[str] = field(default_factory=list)
    problem: str = ""
    """A syntax error in a definition that matters."""


def read_notebook(path: str, data: bytes, wanted: Collection[str]) -> Notebook:
    """`wanted` holds the names that the lab uses. Raises NeedsReview if it is not a notebook."""
    name = file_name(path)
    metadata, raw_cells = _parse(name, decode_text(data))
    notebook = Notebook(path, metadata)
    cells = {}
    for number, raw in raw_cells.items():
        if magic := written_file(raw):
            _write_file(notebook, *magic)
        else:
            cells[number] = cell_as_python(raw)
    notebook.typed = "\n".join(cells.values())
    errors = {number: error for number, cell in cells.items() if (error := syntax_error(cell))}
    sound = {number: cell for number, cell in cells.items() if number not in errors}
    for number, cell in cells.items():
        place = f"{name}, cell {number}, line"
        if error := errors.get(number):
            line = error.lineno or 1
            if _matters(number, cell, sound, wanted) and not notebook.problem:
                text = shortened("".join(cell.split("\n")[line - 1 : line]).strip())
                notebook.problem = f"Python cannot read {place} {line}: {error.msg}\n{text}"
            notebook.notes.append(f"{place} {line}: Python cannot read it: {error.msg}")
            cell = "" if _HOLDS_A_DEFINITION.search(cell) else _salvaged(cell)
        lines = cell.split("\n")
        notebook.lines += lines
        notebook.places += (f"{place} {line}" for line in range(1, len(lines) + 1))
    return notebook


def _parse(name: str, text: str) -> tuple[dict[str, Any], dict[int, str]]:
    """The metadata, and the code cells by their number among all the cells."""
    if not text.strip():
        raise NeedsReview(f"{name} is empty.")
    try:
        document = json.loads(text, strict=False)
        cells = {
            number: re.sub(r"\r+\n|\r", "\n", "".join(cell["source"]))
            for number, cell in enumerate(document["cells"], 1)
            if cell["cell_type"] == "code"
        }
        metadata = dict(document.get("metadata") or {})
    except json.JSONDecodeError as error:
        raise NeedsReview(
            f"{name} is not a whole notebook: it cannot be read from line {error.lineno} on."
        ) from None
    except (LookupError, TypeError, ValueError, RecursionError):
        raise NeedsReview(f"{name} is not a notebook as Jupyter or Colab saves one.") from None
    if sum(map(len, cells.values())) > MOST_CODE_MB * 10**6:
        raise NeedsReview(f"{name} holds more than {MOST_CODE_MB} MB of code.")
    return metadata, {n: cell.encode("utf-8", "replace").decode() for n, cell in cells.items()}


def _write_file(notebook: Notebook, arguments: str, body: str) -> None:
    if module := re.search(r"(\w{1,50}\.py)['\"]?$", arguments):
        appends = {"-a", "--append"} & set(arguments.split())
        before = notebook.written.get(module[1], "") if appends else ""
        notebook.written[module[1]] = f"{before}{body}\n"


def _matters(number: int, cell: str, sound: dict[int, str], wanted: Collection[str]) -> bool:
    """Whether to leave out this broken cell might cost the student points."""
    names = all_defined_names(cell)
    if not names:
        return bool(_HOLDS_A_DEFINITION.search(cell))
    later = "\n".join(text for other, text in sound.items() if other > number)
    used = {*wanted, *re.findall(r"\w+", "\n".join(sound.values()))}
    is_misspelt = bool(re.search(r"(?m)^[ \t]*(?!def\b)\w+[ \t]+\w+\(self\b.*:", cell))
    return is_misspelt or not used.isdisjoint(names - all_defined_names(later))


def _salvaged(cell: str) -> str:
    """Keeps the imports and constants of a cell that also holds a stray line."""
    for _ in range(_MOST_SKIPPED_LINES):
        error = syntax_error(cell)
        if not error:
            return cell
        cell = with_line_skipped(cell, min(error.lineno or 1, cell.count("\n") + 1))
    return ""
