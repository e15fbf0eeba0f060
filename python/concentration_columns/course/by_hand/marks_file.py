"""One marker's marks and comments, as a JSON file that can be copied to another computer."""

import json
import math
import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from concentration_columns.course.results import Comment
from concentration_columns.course.saving import cannot_write, replacing
from concentration_columns.submission.errors import CourseError
from concentration_columns.support.files import decode_text
from concentration_columns.support.words import brief

MARKS_VERSION = 1
MARKS_FOLDER = "marks"
CHECKS = "(checks)"
"""Stands for a part's name in the mark that replaces the checks' score."""

_MOST_MB = 50
_KINDS: dict[type, str] = {dict: "a table", list: "a list", str: "text", int: "a whole number"}
_T = TypeVar("_T")


@dataclass(frozen=True)
class Mark:
    points: float | None
    """None, for CHECKS only, says that the checks' own score stands."""
    id: str = field(default_factory=lambda: os.urandom(6).hex())
    overrules: tuple[str, ...] = ()
    """The ids of other markers' marks that this one was chosen over."""


@dataclass(frozen=True)
class Sheet:
    """What one marker entered for one version of a student's work."""

    marks: Mapping[str, Mark] = field(default_factory=dict)
    comments: tuple[Comment, ...] = ()
    kept: tuple[str, ...] = ()
    """The keys of the rows of adjustments.csv that the marker confirmed for this version."""

    def __bool__(self) -> bool:
        return bool(self.marks or self.comments or self.kept)


@dataclass
class MarksFile:
    path: Path
    lab: str
    sheets: dict[str, dict[str, Sheet]] = field(default_factory=dict)
    """By student, then by the version of their work, the latest last."""

    @property
    def marker(self) -> str:
        return self.path.stem

    def save(self) -> None:
        students = {
            student: {version: _sheet_data(sheet) for version, sheet in sheets.items() if sheet}
            for student, sheets in self.sheets.items()
            if any(sheets.values())
        }
        data = {"version": MARKS_VERSION, "lab": self.lab, "students": students}
        try:
            self.path.parent.mkdir(exist_ok=True)
        except OSError as error:
            raise cannot_write(self.path.parent, error) from None
        with replacing(self.path) as file:
            file.write(json.dumps(data, ensure_ascii=False, indent=1).encode("utf-8", "replace"))
            file.write(b"\n")
            file.flush()
            os.fsync(file.fileno())


def marks_paths(folder: Path) -> list[Path]:
    """Every marker's file in a grades folder."""
    paths = sorted((folder / MARKS_FOLDER).glob("*.[jJ][sS][oO][nN]"))
    return [path for path in paths if not path.name.startswith(".")]


def read_marks_file(path: Path, lab: str) -> MarksFile:
    """Raises CourseError if it cannot be used."""
    try:
        if path.stat().st_size > _MOST_MB * 10**6:
            raise ValueError(f"it is over {_MOST_MB} MB")
        data = expect(json.loads(decode_text(path.read_bytes())), dict)
        if data["version"] != MARKS_VERSION:
            raise CourseError(
                f"{path} has version {brief(data['version'])}, and this release reads marks of "
                f"version {MARKS_VERSION}."
            )
        if data["lab"] != lab:
            raise CourseError(f"{path} holds marks for the {data['lab']} lab, not for {lab}.")
        sheets = {
            student: {version: _sheet(sheet) for version, sheet in expect(own, dict).items()}
            for student, own in expect(data["students"], dict).items()
        }
    except OSError as error:
        raise CourseError(f"{path} cannot be read: {error.strerror}.") from None
    except CourseError:
        raise
    except (KeyError, ValueError, RecursionError) as error:
        why = f"it has no {error}" if isinstance(error, KeyError) else error
        raise CourseError(
            f"{path} is not a whole file of marks: {why}. Copy it again, or move it away."
        ) from None
    return MarksFile(path, lab, sheets)


def expect(value: object, kind: type[_T]) -> _T:
    if not isinstance(value, kind) or isinstance(value, bool):
        raise ValueError(f"{brief(value)} is not {_KINDS[kind]}")
    return value


def read_comment(data: object) -> Comment:
    given = expect(data, dict)
    file, code = (expect(given.get(name, ""), str) for name in ("file", "code"))
    cell, line = (None if given.get(n) is None else expect(given[n], int) for n in ("cell", "line"))
    if bool(file) != (line is not None):
        raise ValueError("a comment on a line needs both a file and a line")
    return Comment(expect(given["text"], str), file, cell, line, code)


def _sheet(data: object) -> Sheet:
    given = expect(data, dict)
    marks = {part: _mark(part, mark) for part, mark in expect(given.get("marks", {}), dict).items()}
    comments = tuple(map(read_comment, expect(given.get("comments", []), list)))
    return Sheet(marks, comments, _strings(given.get("kept", [])))


def _mark(part: str, data: object) -> Mark:
    given = expect(data, dict)
    points = given["points"]
    is_number = type(points) in (int, float) and 0 <= points < math.inf
    if not (is_number or (points is None and part == CHECKS)):
        raise ValueError(f"the points for {part} must be 0 or more, not {brief(points)}")
    return Mark(points, expect(given["id"], str), _strings(given.get("overrules", [])))


def _strings(data: object) -> tuple[str, ...]:
    return tuple(expect(each, str) for each in expect(data, list))


def _sheet_data(sheet: Sheet) -> dict[str, Any]:
    marks = {
        part: {"points": mark.points} | _what_is_set(asdict(mark))
        for part, mark in sheet.marks.items()
    }
    comments = [_what_is_set(asdict(comment)) for comment in sheet.comments]
    return _what_is_set({"marks": marks, "comments": comments, "kept": sheet.kept})


def _what_is_set(data: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in data.items() if value}
