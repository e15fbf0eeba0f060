"""The names in Moodle's download."""

import re
from collections.abc import Collection

from concentration_columns.course.intake.label import Label

_NAME = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z0-9]+(?:_(?P<file>.*))?")


def label_of(name: str) -> Label | None:
    found = _NAME.fullmatch(name)
    return Label(found["id"], found["name"], file=found["file"] or "") if found else None


def made(names: Collection[str]) -> bool:
    return any(map(label_of, names))
