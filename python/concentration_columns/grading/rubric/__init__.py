"""The rubric: a lab's rules, parts, points and limits, kept as TOML."""

from concentration_columns.authoring.definition import LabError
from concentration_columns.grading.rubric.built_in import built_in_rubric
from concentration_columns.grading.rubric.late import LatePolicy
from concentration_columns.grading.rubric.model import HandPart, Rubric, RubricCheck, RubricPart
from concentration_columns.grading.rubric.reading import read_rubric

__all__ = [
    "HandPart",
    "LabError",
    "LatePolicy",
    "Rubric",
    "RubricCheck",
    "RubricPart",
    "built_in_rubric",
    "read_rubric",
]
