"""What a lab is made of."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from concentration_columns._engine import Rules
from concentration_columns.student_code.engine_ban import ENGINE_CLASSES, EngineBan, bans_on
from concentration_columns.student_code.examinee import Examinee

Check = Callable[[Examinee], None]
"""Raises Failure unless the code is right. The first line of its docstring is its title."""


class LabError(ValueError):
    """A lab's folder, rubric or tests cannot be used. The message says why."""


class ExerciseError(LabError):
    """An exercise or the model cannot be used. The message names the file."""


@dataclass(frozen=True)
class Part:
    subject: str
    """The class or the function that the part is about, or "" for the whole file."""
    checks: tuple[Check, ...]
    other_names: tuple[str, ...] = ()
    """What else cc.check takes for the part's name."""
    function: str = ""
    """The program outside the class that the part runs, if any."""
    underlies_all: bool = False
    """A fault in its set-up, such as another sign for an empty cell, may fail any other part."""
    watches_printing: bool = False
    """Its checks are told what was printed during the checks of the class's other parts."""
    also_uses: tuple[str, ...] = ()
    """The student's other classes and functions that its checks call."""


@dataclass(frozen=True)
class LabDefinition:
    name: str
    parts: Mapping[str, Part]
    forbids: tuple[str, ...] = tuple(ENGINE_CLASSES)
    """The engine's classes that a student may not use."""
    name_marks: Mapping[str, str] = field(default_factory=dict)
    """By subject, the letters that tell cc.check a class is that one and not the lab's first."""
    fill_in: Callable[[str, Rules], str] | None = None
    """Makes a handout, starter or example test from its template. None if the lab has no rules."""
    titles: Callable[[Rules], Mapping[str, str]] = lambda rules: {}
    """By a check's name, the title that replaces its docstring under these rules."""
    tested: tuple[str, ...] = ()
    """Further subjects, which only an instructor's tests use."""
    whole_file: str = ""
    """For a lab that asks for no particular name: a pattern that finds the work in a file's text.

    The code is then not run for the probes. They get its text, from `Definitions.sources`.
    """

    @property
    def bans(self) -> tuple[EngineBan, ...]:
        return bans_on(self.forbids)

    @property
    def subjects(self) -> tuple[str, ...]:
        """The classes and functions that the lab asks for. A submission defines at least one."""
        names = (name for p in self.parts.values() for name in (p.subject, *p.also_uses))
        return tuple(dict.fromkeys(filter(None, [*names, *self.tested])))

    @property
    def functions(self) -> tuple[str, ...]:
        return tuple(part.function for part in self.parts.values() if part.function)

    def checks_of(self, part: str) -> dict[str, Check]:
        checks = self.parts[part].checks if part in self.parts else ()
        return {check.__name__: check for check in checks}


def title_of(function: object, name: str) -> str:
    lines = (function.__doc__ or "").strip().splitlines()
    return lines[0].rstrip(".") if lines else name.removeprefix("test_").replace("_", " ")
