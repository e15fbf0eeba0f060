"""All that people enter: marks, comments and adjustments. An entry is never changed or lost."""

import functools
import json
import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from datetime import datetime
from pathlib import Path
from typing import Literal

from concentration_columns.course.saving import reading, replacing, require_version
from concentration_columns.migrations.class_folder import upgraded_marks
from concentration_columns.submission.edits import Edit
from concentration_columns.submission.errors import CourseError
from concentration_columns.submission.model import GradeResult
from concentration_columns.support.files import decode_text
from concentration_columns.support.records import from_data, to_data
from concentration_columns.support.words import listed, number_text

ENTRIES_VERSION = 2
ADJUSTMENTS = "adjustments.csv"
CHECKS = "(checks)"
"""Stands for a part's name in the mark that replaces the checks' score."""
DAYS_LATE, EXTENSION = "(days late)", "(extension)"
"""Likewise, for the two numbers of days that a marker can give."""
_MOST_MB = 50
Kind = Literal[
    "mark", "comment", "deduction", "regrade", "adjustment", "confirmation", "dismissal", "deletion"
]


def new_id() -> str:
    return os.urandom(6).hex()


@dataclass(frozen=True)
class ManualEntry:
    kind: Kind
    student: str
    """Empty for a deduction, which the whole class shares."""
    version: str = ""
    """Of the work that it was entered for. Empty if there was none."""
    out_of: float | None = field(default=None, compare=False)
    """The maximum that it was entered for: a mark's part's, or else the checks'."""
    author: str = field(default=ADJUSTMENTS, compare=False)
    id: str = field(default_factory=new_id)
    replaces: tuple[str, ...] = ()
    """The ids of the entries that this one changes, deletes or was chosen over."""
    part: str = ""
    """What a mark or a deduction is for, or the id of the row that is confirmed or dismissed."""
    score: float | None = None
    """A mark, or what takes the place of the checks' score. None lets theirs stand."""
    items: tuple[str, ...] = ()
    """The deductions that a mark has in place of a number, or the one that this defines."""
    settles: bool = False
    """The mark was chosen over others, so whoever corrects it need not choose again."""
    points: float = 0
    """Added to the score."""
    text: str = ""
    file: str = ""
    """A comment's, or the one to grade."""
    cell: int | None = None
    line: int | None = None
    code: str = ""
    """A comment's line, or a regrade's edits as a diff."""
    edits: tuple[Edit, ...] = ()
    result: GradeResult | None = field(default=None, compare=False)
    """What a regrade gave, until `grade` runs it again."""
    extension: float | datetime | None = None
    """Days added to the deadline, or the student's own deadline."""
    days_late: int | None = None
    """The days to charge, whatever the site says."""
    for_version: str = ""
    """What the instructor wrote to confirm an adjustment."""

    def __post_init__(self) -> None:
        if self.score is not None and not 0 <= self.score < math.inf:
            raise ValueError(f"the points for {self.part} must be 0 or more, not {self.score}")
        if not math.isfinite(self.points) or (self.kind == "deduction" and len(self.items) != 1):
            raise ValueError(f"the {self.kind} {self.id} is incomplete")

    @functools.cached_property
    def as_json(self) -> str:
        """Kept, since the marking page writes every entry again at each pause in typing."""
        names = [each.name for each in fields(self) if getattr(self, each.name) != each.default]
        data = to_data(self)
        return json.dumps({name: data[name] for name in names})

    @property
    def place(self) -> tuple[str, int, int]:
        return self.file, self.cell or 0, self.line or 0

    @property
    def changes_the_score(self) -> bool:
        return bool(self.points or self.file) or (self.score, self.days_late) != (None, None)

    @property
    def is_blank(self) -> bool:
        return not (self.changes_the_score or self.text) and self.extension is None

    def fits(self, maximum: float | None) -> bool:
        """Whether its number means the same out of this maximum."""
        return self.out_of == maximum or not (self.score or self.points or self.items)

    def as_a_row(self) -> str:
        """Such as "score 85 and points -2"."""
        cells = {
            "score": "" if self.score is None else number_text(self.score),
            "points": "+" * (self.points > 0) + number_text(self.points) if self.points else "",
            "file": self.file,
            "days_late": "" if self.days_late is None else self.days_late,
        }
        filled = [f"{name} {cell}" for name, cell in cells.items() if cell != ""]
        return listed(filled) or "only a comment"


def standing(entries: Iterable[ManualEntry]) -> list[ManualEntry]:
    """Those that none of the others replaces."""
    entries = list(entries)
    replaced = {each for entry in entries for each in entry.replaces}
    return [each for each in entries if each.id not in replaced and each.kind != "deletion"]


def read_entries(path: Path, lab: str, maxima: Mapping[str, float]) -> list[ManualEntry]:
    """A marker's file, or the store's. `maxima` are for entries that state none."""
    with reading(path, "Copy it again, or move it away."):
        if path.stat().st_size > _MOST_MB * 10**6:
            raise ValueError(f"it is over {_MOST_MB} MB")
        data = json.loads(decode_text(path.read_bytes()))
        require_version(path, data, ENTRIES_VERSION)
        if data["lab"] != lab:
            raise CourseError(f"{path} holds marks for the {data['lab']} lab, not for {lab}.")
        return from_data(upgraded_marks(data, path.stem, maxima)["entries"], list[ManualEntry])


def write_entries(path: Path, lab: str, entries: Iterable[ManualEntry]) -> None:
    opening = json.dumps({"version": ENTRIES_VERSION, "lab": lab}).removesuffix("}")
    lines = ",\n".join(each.as_json for each in entries)
    with replacing(path) as file:
        file.write(f'{opening}, "entries": [\n{lines}\n]}}\n'.encode())
        file.flush()
        os.fsync(file.fileno())
