"""What an instructor has added to a lab, as data with no model in it: the format of cases.json."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import ClassVar

from concentration_columns.authoring.definition import LabDefinition
from concentration_columns.authoring.exercise_check import Case, ExerciseCheck, with_checks
from concentration_columns.authoring.script import Script
from concentration_columns.support.files import decode_text

CASES_FILE = "cases.json"


@dataclass(frozen=True)
class StoredExercise:
    part: str
    name: str
    title: str
    script: Script
    cases: tuple[Case, ...]
    """Smallest first. There is none unless the rubric lists the check."""

    def check(self) -> ExerciseCheck:
        return ExerciseCheck(self.part, self.name, self.title, self.script, lambda _: self.cases)


@dataclass(frozen=True)
class OwnLab:
    FORMAT_VERSION: ClassVar[int] = 1

    starter: str
    """As it was handed out. Its names tell the lab among a student's files."""
    exercises: tuple[StoredExercise, ...] = ()

    def added_to(self, lab: LabDefinition) -> LabDefinition:
        parts = with_checks(dict(lab.parts), (each.check() for each in self.exercises))
        written = re.findall(r"(?m)^(?:class|def) +(\w+)", self.starter)
        # Any script has a main, so that tells the lab only when there is nothing else.
        tested = [] if parts else [name for name in written if name != "main"] or written
        return replace(lab, parts=parts, tested=tuple(tested))

    def only(self, checks: Collection[tuple[str, str]]) -> "OwnLab":
        """`checks` holds the part and the name of each exercise to keep."""
        return replace(
            self, exercises=tuple(e for e in self.exercises if (e.part, e.name) in checks)
        )

    def to_json(self) -> bytes:
        from concentration_columns.support.records import to_data

        # A case to a line, which keeps the file short and easy to read.
        text = json.dumps(to_data(self), ensure_ascii=False)
        return re.sub(r'(?<=[ \[])(?=\{"(position|part)": )', "\n", text).encode()

    @classmethod
    def from_json(cls, data: bytes) -> "OwnLab":
        """Raises ValueError."""
        from concentration_columns.support.records import from_data

        return from_data(json.loads(decode_text(data)), cls)
