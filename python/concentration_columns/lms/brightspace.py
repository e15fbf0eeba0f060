"""Brightspace's download, gradebook and feedback."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from concentration_columns.lms.gradebook import Gradebook, Rows, points_columns, read_by_username
from concentration_columns.lms.roster import Roster
from concentration_columns.lms.table import Row, Table
from concentration_columns.lms.times import site_time
from concentration_columns.lms.uploads import Upload, feedback_page
from concentration_columns.submission.entries import Entry
from concentration_columns.submission.model import Submission

NAME = "Brightspace"
feedback_file = feedback_page

_NAME = re.compile(
    r"(?P<folder>(?P<id>\d+)-(?P<assignment>\d+) - (?P<name>.+?) - "
    r"(?P<when>(?:(?! - ).)*\d{4}(?:(?! - ).)*))(?: - (?P<file>.+))?"
)
_COLUMN = re.compile(
    r"(?P<title>.*?) points grade(?: <.*?max ?points: ?(?P<most>[^a-z>]*?) ?(?:[a-z].*)?>)?",
    re.DOTALL,
)


def read_download(tops: Mapping[str, Entry], enrolled: Collection[str]) -> dict[str, Upload | None]:
    uploads = {top: _upload(found) for top in tops if (found := _NAME.fullmatch(top))}
    return {**uploads, "index.html": None} if uploads else {}


def _upload(found: re.Match[str]) -> Upload:
    submission = Submission(
        found["id"],
        found["name"],
        submitted=site_time(found["when"]),
        assignment=found["assignment"],
        feedback_names={"": f"{found['folder']}/feedback.html"},
    )
    return Upload(submission, found["file"] or "", found["when"])


def is_gradebook(rows: Sequence[Row]) -> bool:
    return bool(points_columns(rows[0], _COLUMN))


def read_gradebook(table: Table, column: str | None) -> Gradebook:
    return read_by_username(NAME, table, _COLUMN, column)


class BrightspaceRoster(Roster):
    """The download numbers a student in a way that the gradebook does not."""

    matched_by = "name"

    def candidates(self, submission: Submission) -> Rows:
        if submission.site:
            return self._by_name.get(_full_name(submission.name), [])
        return super().candidates(submission)

    def why_nobody_matches(self, example: Submission) -> str:
        if not example.site:
            return super().why_nobody_matches(example)
        return (
            f"Brightspace's download gives only a name, such as {example.name!r}. Export the "
            "grades with First Name and Last Name ticked."
        )

    @cached_property
    def _by_name(self) -> dict[str, Rows]:
        return self.book.index(lambda each: [_full_name(each.name)])


ROSTER = BrightspaceRoster


def _full_name(name: str) -> str:
    """Exactly, but for case and for writing the family name first, with a comma."""
    family, _, given = unicodedata.normalize("NFKC", name).casefold().partition(",")
    return " ".join(f"{given} {family}".split())
