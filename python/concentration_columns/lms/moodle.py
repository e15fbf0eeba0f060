"""The names in Moodle's download."""

import re
from collections.abc import Collection, Mapping

from concentration_columns.lms.label import Label
from concentration_columns.submission.entries import Entry

# Those who are in no group hand in together, under a name with no number.
_NAME = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z0-9]+(?:_(?P<file>.*))?")


def labels(tops: Mapping[str, Entry], enrolled: Collection[str]) -> dict[str, Label]:
    return {top: _label(found) for top in tops if (found := _NAME.fullmatch(top))}


def feedback_path(name: str, number: str) -> str:
    """Moodle takes what follows the first underscore for the number."""
    return f"{name.replace('_', ' ')}_{number}_assignsubmission_file_/feedback.html"


def _label(found: re.Match[str]) -> Label:
    name, number = found["name"], found["id"]
    reply = feedback_path(name, number) if number else ""
    return Label(number or name, name, file=found["file"] or "", reply=reply)
