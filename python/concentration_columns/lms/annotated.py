"""Writes feedback into a student's own file, which stays valid as what it was.

It goes at the end, so that the lines and cells keep the numbers that it gives them.
"""

import io
import json
import re
import zipfile
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any

from concentration_columns.grading.assignment_notebook import new_notebook
from concentration_columns.support.files import decode_text
from concentration_columns.support.words import legible

_RULE = "=" * 30 + " FEEDBACK " + "=" * 30
_CELL_ID = "feedback-on-this-work"
_DECLARED_ENCODING = re.compile(r"\A((?:.*\n)??[ \t\f]*#.*?coding[:=][ \t]*)[-\w.]+")


def can_hold_feedback(name: str) -> bool:
    return _ending(name) in _WRITERS


def with_feedback(name: str, data: bytes, text: str, page: bytes) -> bytes:
    """`data` is empty if the file is not available. `text` and `page` say the same."""
    lines = [legible(line.expandtabs(), 10_000) for line in text.splitlines()]
    return _WRITERS[_ending(name)](data, lines, page)


def _ending(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _script(data: bytes, lines: list[str], page: bytes) -> bytes:
    if _as_notebook(data):
        return _notebook(data, lines, page)
    code = _DECLARED_ENCODING.sub(r"\1utf-8", decode_text(data))
    # Feedback that was handed in again would appear above the new, and be read first.
    code = re.sub(rf"(?m)^# {_RULE}\n(?:#.*\n)*\Z", "", code.rstrip() + "\n").rstrip()
    comments = "".join(f"# {line}".rstrip() + "\n" for line in (_RULE, *lines))
    return f"{code}\n\n\n{comments}".encode()


def _notebook(data: bytes, lines: list[str], page: bytes) -> bytes:
    notebook = _as_notebook(data) or json.loads(new_notebook([]))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", "\n".join(lines)))])
    source = ["## Feedback\n", "\n", f"{fence}text\n", *(f"{line}\n" for line in lines), fence]
    cell = {"cell_type": "markdown", "metadata": {"tags": [_CELL_ID]}, "source": source}
    if isinstance(minor := notebook.get("nbformat_minor"), int) and minor >= 5:
        cell["id"] = _CELL_ID
    cells = _cells(notebook)
    assert cells is not None, "it is a notebook"
    earlier = [each for each in cells if isinstance(each, dict) and _is_feedback(each)]
    cells[:] = [*(each for each in cells if each not in earlier), cell]
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode("utf-8", "replace")


def _is_feedback(cell: dict[str, Any]) -> bool:
    return cell.get("id") == _CELL_ID or cell.get("metadata") == {"tags": [_CELL_ID]}


def _as_notebook(data: bytes) -> dict[str, Any] | None:
    try:
        notebook = json.loads(decode_text(data))
    except (ValueError, RecursionError):
        return None
    return notebook if isinstance(notebook, dict) and _cells(notebook) is not None else None


def _cells(notebook: dict[str, Any]) -> list[Any] | None:
    """Format 3 keeps them in worksheets."""
    try:
        cells = notebook["cells"] if "cells" in notebook else notebook["worksheets"][-1]["cells"]
    except (LookupError, TypeError):
        return None
    return cells if isinstance(cells, list) else None


def _zip(data: bytes, lines: list[str], page: bytes) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(zipfile.ZipInfo("feedback.html"), page, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


_WRITERS: dict[str, Callable[[bytes, list[str], bytes], bytes]] = {
    ".py": _script,
    ".txt": _script,
    ".ipynb": _notebook,
    ".json": _notebook,
    ".zip": _zip,
    ".html": lambda data, lines, page: page,
}
