"""What a lab is made of, and what its checks may ask of a submission."""

import importlib
import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeVar

from concentration_columns.labs import LAB_NAMES

T = TypeVar("T")


class Examinee(Protocol):
    """A student's code, wherever it runs."""

    rng: random.Random
    """Seeded afresh for each check, from the grading seed."""

    def run(self, probe: Callable[..., Any], *args: object) -> Any:
        """The JSON data from ``probe(student, *args)``. A crash or a limit raises Failure."""

    def restart(self, stream: str) -> None:
        """Loads the code afresh where that is possible, and seeds all randomness by this name."""

    def once(self, key: str, work: Callable[[], T]) -> T:
        """Shares the result of `work`, or its Failure, between checks."""

    def name_of(self, definition: str) -> str:
        """What the student calls this class, for the lines they are to paste."""


Check = Callable[[Examinee], None]
"""Raises Failure unless the code is right. The first line of its docstring is its title."""


@dataclass(frozen=True)
class Part:
    subject: str
    """The class that the part is about."""
    checks: tuple[Check, ...]


@dataclass(frozen=True)
class LabDefinition:
    name: str
    parts: Mapping[str, Part]

    @property
    def folder(self) -> Path:
        """Holds handout.md, starter.txt and rubric.toml."""
        return Path(__file__).parent / self.name

    def checks_of(self, part: str) -> dict[str, Check]:
        checks = self.parts[part].checks if part in self.parts else ()
        return {check.__name__: check for check in checks}


def lab_definition(name: str) -> LabDefinition:
    if name not in LAB_NAMES:
        raise ValueError(f"There is no lab {name!r}. The labs are {' and '.join(LAB_NAMES)}.")
    lab: LabDefinition = importlib.import_module(f"{__package__}.{name}.parts").LAB
    return lab
