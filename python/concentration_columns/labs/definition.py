"""What a lab is made of."""

import importlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from concentration_columns._engine import Rules
from concentration_columns.student_code.engine_ban import EngineBan
from concentration_columns.student_code.examinee import Examinee

Check = Callable[[Examinee], None]
"""Raises Failure unless the code is right. The first line of its docstring is its title."""

_FOLDER = Path(__file__).parent
# Backwards, so that Concentration, which is taught first, comes before Columns.
LAB_NAMES = tuple(sorted((path.parent.name for path in _FOLDER.glob("*/parts.py")), reverse=True))


@dataclass(frozen=True)
class Part:
    subject: str
    """The class that the part is about."""
    checks: tuple[Check, ...]
    other_names: tuple[str, ...] = ()
    """What else cc.check takes for the part's name."""
    function: str = ""
    """The function outside the class that the part runs, if any."""
    underlies_all: bool = False
    """A fault in its set-up, such as another sign for an empty cell, may fail any other part."""
    watches_printing: bool = False
    """Its checks are told what was printed during the checks of the class's other parts."""


@dataclass(frozen=True)
class LabDefinition:
    name: str
    parts: Mapping[str, Part]
    bans: tuple[EngineBan, ...] = ()
    name_marks: Mapping[str, str] = field(default_factory=dict)
    """By subject, the letters that tell cc.check a class is that one and not the lab's first."""
    fill_in: Callable[[str, Rules], str] | None = None
    """Makes a handout, starter or example test from its template. None if the lab has no rules."""
    titles: Callable[[Rules], Mapping[str, str]] = lambda rules: {}
    """By a check's name, the title that replaces its docstring under these rules."""

    @property
    def folder(self) -> Path:
        """Holds handout.md, starter.txt, rubric.toml and example_test.txt."""
        return _FOLDER / self.name

    @property
    def module(self) -> str:
        """Importing it loads all the lab's checks and probes."""
        return f"{__package__}.{self.name}.parts"

    @property
    def subjects(self) -> tuple[str, ...]:
        """The classes that the lab asks for. A submission defines at least one."""
        return tuple(dict.fromkeys(part.subject for part in self.parts.values()))

    @property
    def functions(self) -> tuple[str, ...]:
        return tuple(part.function for part in self.parts.values() if part.function)

    def checks_of(self, part: str) -> dict[str, Check]:
        checks = self.parts[part].checks if part in self.parts else ()
        return {check.__name__: check for check in checks}


def lab_definition(name: str) -> LabDefinition:
    if name not in LAB_NAMES:
        raise ValueError(f"There is no lab {name!r}. The labs are {' and '.join(LAB_NAMES)}.")
    lab: LabDefinition = importlib.import_module(f"{__package__}.{name}.parts").LAB
    return lab


def every_lab() -> list[LabDefinition]:
    return list(map(lab_definition, LAB_NAMES))
