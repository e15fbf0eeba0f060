"""What a worker is asked to load, and what it found out by loading it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from concentration_columns.student_code.engine_ban import EngineBan
from concentration_columns.student_code.feedback import Feedback
from concentration_columns.student_code.sandbox.confinement import Sandbox


class Requirements(NamedTuple):
    """What a lab asks of a program."""

    classes: tuple[str, ...] = ()
    """It must define at least one, if there are any."""
    functions: tuple[str, ...] = ()
    bans: tuple[EngineBan, ...] = ()
    renamed_methods: Mapping[str, str] = {}
    probe_modules: tuple[str, ...] = ()
    """They are imported before the program is, so that a change to one shows."""
    is_only_read: bool = False
    """The probes run the program themselves."""

    @property
    def names(self) -> tuple[str, ...]:
        return self.classes + self.functions


class CodeCell(NamedTuple):
    notebook: str
    name: str
    """Stands for a file's name in tracebacks, as in "lab.ipynb, cell 3"."""
    code: str
    """Plain Python."""
    first_line: int = 1
    run_as: int | None = None
    """Its execution count, if the student ran it."""


@dataclass(frozen=True)
class Program:
    path: Path
    """The .py file. If there are `cells`, it holds their code and they are run in its place."""
    partners: tuple[Path, ...] = ()
    """Further files that hold some of the lab's definitions."""
    cells: tuple[CodeCell, ...] = ()
    root: Path | None = None
    """Modules are imported from each folder between the file and this one."""
    started_in: Path | None = None
    """The current folder, if it is not the file's."""
    up_to_main: bool = False
    """Runs what is under `if __name__ == "__main__"`, but no call of the lab's own functions."""
    scratch: Path | None = None
    """A folder that holds `root` and nothing of anyone else's. It is the code's home too."""
    sandbox: Sandbox | None = None
    """It needs a `scratch`."""
    fatal: dict[str, Feedback] = field(default_factory=dict, compare=False)
    """By place, the statements that have cost a worker its life. Copies share what is learnt."""


class Unfinished(NamedTuple):
    """A statement outside the functions that failed or was stopped."""

    place: str
    feedback: Feedback
    binds: list[str]
    """The names that it might have set. A star import has "*"."""
    may_run_elsewhere: bool
    """It lacked something here, or was stopped by us, and so may work for the student."""
    touches_the_lab: bool
    """It might have changed a value that the lab's code uses."""
    is_a_last_definition: bool
    """It was to make the lab's class or one of its methods, and no later statement does."""

    def __str__(self) -> str:
        return f"{self.place}: {self.feedback.message}"


class CellChange(NamedTuple):
    """What a cell did to the lab's class and functions, and to all that they use."""

    cell: int
    defined: list[str]
    """The names that it gave a function or a class that the student wrote."""
    overwritten: list[str]
    """Those that were in use, and that no longer have the value that they had."""
    hides_only_libraries: bool
    """None of those was the student's own, as after `len = 3`."""


@dataclass(frozen=True)
class Loaded:
    names: list[str]
    unfinished: list[Unfinished]
    changes: list[CellChange]
    notes: list[str]
    """Those of the unfinished statements that the student should hear of."""
    differs_up_to_main: bool
    """Whether `Program.up_to_main` changes which statements are run."""
    calls_main_beside_it: bool
    """A cell that changes the lab also calls one of the lab's functions."""
