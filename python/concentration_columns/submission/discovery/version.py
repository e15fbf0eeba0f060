"""One version of the lab among a student's files: what to run, and which files it stands for."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from concentration_columns.student_code.loading.notebook_file import BrokenCell, Notebook
from concentration_columns.student_code.loading.program import CodeCell

_COPY_NUMBER = re.compile(r"(?:-\d{1,2}| ?\(\d{1,2}\))+(?=\.py$)")


@dataclass(frozen=True)
class LabNames:
    """The names by which a lab is recognised among a student's files."""

    file: str
    classes: tuple[str, ...]
    """The lab's subjects, which may be functions too."""
    functions: tuple[str, ...]
    members: frozenset[str]
    """The functions and every method, in both spellings."""
    whole_file: str = ""
    """For a lab with no subject, the pattern that finds it."""

    def is_whole_file(self, source: str) -> bool:
        return bool(self.whole_file and re.search(self.whole_file, source))


@dataclass(frozen=True)
class Version:
    sources: tuple[str, ...]
    """The student's own files."""
    entry: str = ""
    """The path of the .py file to grade."""
    partners: tuple[str, ...] = ()
    """The scripts that hold the definitions which the entry lacks."""
    written: dict[str, str] = field(default_factory=dict)
    """Files that are added for it, by path."""
    notebooks: tuple[Notebook, ...] = ()
    broken_definitions: tuple[BrokenCell, ...] = ()
    """The broken cells whose loss might cost the student points."""
    broken_answers: tuple[BrokenCell, ...] = ()
    """Those of them that hold the last definition of the lab's class, or of one of its members."""
    problem: str = ""
    """Why it cannot be run."""

    @property
    def cells(self) -> tuple[CodeCell, ...]:
        return tuple(cell for notebook in self.notebooks for cell in notebook.cells)

    @property
    def broken(self) -> list[BrokenCell]:
        return [cell for notebook in self.notebooks for cell in notebook.broken]


def meant_name(path: str) -> str:
    """`path` without the number or the .txt that a browser or a course site gave its file."""
    return _COPY_NUMBER.sub("", re.sub(r"(?i)\.(py|ipynb)(\.txt|\.json|\.py)?$", ".py", path))


def file_name(path: str) -> str:
    return PurePosixPath(path).name


def beside(path: str, name: str) -> str:
    return str(PurePosixPath(path).parent / name)


def defined_names(source: str) -> set[str]:
    """The functions and classes at the top level, even of code with a syntax error."""
    return set(re.findall(r"(?m)^(?:def|[ \t]*class)[ \t]+(\w+)", source))


def all_defined_names(source: str) -> set[str]:
    """Methods and inner functions too."""
    return set(re.findall(r"(?m)^[ \t]*(?:def|class)[ \t]+(\w+)", source))
