"""The names in Brightspace's download."""

import re
from collections.abc import Collection, Mapping

from concentration_columns.lms.label import Label
from concentration_columns.lms.times import site_time
from concentration_columns.submission.entries import Entry

INDEX = "index.html"

_NAME = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<when>(?:(?! - ).)*\d{4}(?:(?! - ).)*)"
    r"(?: - (?P<file>.+))?"
)


def labels(tops: Mapping[str, Entry], enrolled: Collection[str]) -> dict[str, Label]:
    return {top: _label(found) for top in tops if (found := _NAME.fullmatch(top))}


def _label(found: re.Match[str]) -> Label:
    when, file = found["when"], found["file"] or ""
    return Label(found["id"], found["name"], file=file, attempt=when, submitted=site_time(when))
