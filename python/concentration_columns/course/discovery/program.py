"""One way to read a submission: the file to grade, and the student's files that it stands for."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

_COPY_NUMBER = re.compile(r"(?:-\d{1,2}| ?\(\d{1,2}\))+(?=\.py$)")


@dataclass(frozen=True)
class LabNames:
    """The names by which a lab is recognised among a student's files."""

    file: str
    classes: tuple[str, ...]
    functions: tuple[str, ...]
    members: frozenset[str]
    """The functions and every method, in both spellings."""
    asked_for: frozenset[str]
    """All that a check or a test may look up in the student's module."""


@dataclass(frozen=True)
class Program:
    sources: tuple[str, ...]
    """The student's own files."""
    entry: str = ""
    """The path of the .py file to grade."""
    written: dict[str, str] = field(default_factory=dict)
    """Files that are added for it, by path."""
    places: tuple[str, ...] = ()
    """Where each line of the entry came from, if it was made from notebooks."""
    notes: tuple[str, ...] = ()
    problem: str = ""
    """Why it cannot be run."""


def meant_name(path: str) -> str:
    """`path` without the number or the .txt that a browser or a course site gave its file."""
    return _COPY_NUMBER.sub("", re.sub(r"(?i)\.(py|ipynb)(\.txt|\.json|\.py)?$", ".py", path))


def file_name(path: str) -> str:
    return PurePosixPath(path).name


def beside(path: str, name: str) -> str:
    return str(PurePosixPath(path).with_name(name))


def defined_names(source: str) -> set[str]:
    """The functions and classes at the top level, even of code with a syntax error."""
    return set(re.findall(r"(?m)^(?:def|[ \t]*class)[ \t]+(\w+)", source))


def all_defined_names(source: str) -> set[str]:
    """Methods and inner functions too."""
    return set(re.findall(r"(?m)^[ \t]*(?:def|class)[ \t]+(\w+)", source))
