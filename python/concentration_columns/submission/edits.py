"""A marker's changes to a copy of a student's files."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from concentration_columns.submission.errors import NeedsReview
from concentration_columns.submission.unpacking import Files
from concentration_columns.support.files import decode_text


@dataclass(frozen=True)
class Edit:
    file: str
    cell: int | None
    text: str
    """All that the file or the cell holds afterwards."""


def edited(files: Files, edits: Iterable[Edit]) -> Files:
    files = dict(files)
    for edit in edits:
        text = edit.text
        if edit.cell is not None:
            try:
                notebook = json.loads(decode_text(files[edit.file]), strict=False)
                notebook["cells"][edit.cell - 1]["source"] = edit.text
            except (LookupError, TypeError, ValueError):
                raise NeedsReview("Only a notebook of format 4 can be edited.") from None
            text = json.dumps(notebook)
        # With its mark, an encoding that the file declares no longer applies.
        files[edit.file] = text.encode("utf-8-sig", "replace")
    return files
