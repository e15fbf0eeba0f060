"""What a rubric holds."""

from dataclasses import dataclass, replace

from concentration_columns.authoring.stored import CASES_FILE
from concentration_columns.grading.rubric.late import LatePolicy
from concentration_columns.labs.settings import RUBRIC_FILE
from concentration_columns.labs.variant import Variant
from concentration_columns.student_code.limits import Limits

NEWEST_VERSION = 3


@dataclass(frozen=True)
class RubricCheck:
    name: str
    points: float
    hidden: bool = False


@dataclass(frozen=True)
class RubricPart:
    name: str
    checks: tuple[RubricCheck, ...]
    depends_on: tuple[str, ...]
    limits: Limits


@dataclass(frozen=True)
class HandPart:
    """A part that a person marks."""

    name: str
    points: float
    description: str


@dataclass(frozen=True)
class Rubric:
    variant: Variant
    file: str
    """The name of the file that a student hands in."""
    limits: Limits
    parts: tuple[RubricPart, ...]
    share: tuple[str, ...] = ()
    """Further files that go into the students' folder."""
    hints: bool = True
    by_hand: tuple[HandPart, ...] = ()
    late: LatePolicy | None = None
    hidden_points: float = 0
    """In the students' copy, what the checks and tests that were taken out of it are worth."""
    test_points: float = 0
    """In the students' copy, what the instructor's visible tests are worth."""
    test_files: tuple[str, ...] = ()
    """Further files and folders that the instructor's tests need. Students do not get them."""
    allow_engine: bool | tuple[str, ...] = False
    """The engine's classes that students may use beyond the lab's own choice, or True for all."""
    exercises: str = ""
    """The instructor's .py file of exercises, or in the students' copy the cases made from it."""

    @property
    def lab(self) -> str:
        return self.variant.lab

    def part(self, name: str) -> RubricPart:
        """A part that only the instructor's tests name has the common limits."""
        listed = (part for part in self.parts if part.name == name)
        return next(listed, RubricPart(name, (), (), self.limits))

    def place_of(self, name: str) -> int:
        """Where a part comes in a report. Those that are not listed come last."""
        names = [part.name for part in self.parts]
        return names.index(name) if name in names else len(names)

    def without_hidden(self) -> "Rubric":
        hidden = sum(check.points for part in self.parts for check in part.checks if check.hidden)
        parts = (
            replace(part, checks=tuple(check for check in part.checks if not check.hidden))
            for part in self.parts
        )
        return replace(self, parts=tuple(parts), hidden_points=self.hidden_points + hidden)

    def with_its_cases(self) -> dict[str, bytes]:
        """Its file, and one with its checks' cases in place of the exercises and the model."""
        if not (own := self.variant.own):
            return {RUBRIC_FILE: self.to_toml().encode()}
        listed = {(part.name, check.name) for part in self.parts for check in part.checks}
        rubric = replace(self, exercises=CASES_FILE)
        return {RUBRIC_FILE: rubric.to_toml().encode(), CASES_FILE: own.only(listed).to_json()}

    def to_toml(self, explained: bool = False) -> str:
        """`explained` adds an instructor's comments, with an example of each unused table."""
        # Here, since a browser has no tomlkit.
        from concentration_columns.grading.rubric.writing import as_toml

        return as_toml(self, explained)
