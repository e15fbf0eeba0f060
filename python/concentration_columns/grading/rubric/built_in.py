"""A lab's own rubric, fitted to an instructor's version of the lab."""

from dataclasses import replace

from concentration_columns.grading.rubric.model import Rubric, RubricPart
from concentration_columns.grading.rubric.reading import read_rubric
from concentration_columns.labs.built_in import folder_of
from concentration_columns.labs.settings import RUBRIC_FILE
from concentration_columns.labs.variant import Variant


def built_in_rubric(variant: Variant) -> Rubric:
    classic = read_rubric(folder_of(variant.lab) / RUBRIC_FILE)
    parts = tuple(_fitted(part, variant) for part in classic.parts)
    return replace(classic, variant=variant, parts=parts)


def _fitted(part: RubricPart, variant: Variant) -> RubricPart:
    depends_on = tuple(map(variant.name_of, part.depends_on))
    return replace(part, name=variant.name_of(part.name), depends_on=depends_on)
