"""Blackboard's download and gradebook. It takes no feedback in bulk."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from concentration_columns.lms.gradebook import Gradebook, points_columns, read_by_username
from concentration_columns.lms.roster import Roster
from concentration_columns.lms.table import Row, Table
from concentration_columns.lms.times import site_time
from concentration_columns.lms.uploads import Upload, feedback_page
from concentration_columns.submission.entries import Entry
from concentration_columns.submission.model import Submission
from concentration_columns.submission.unpacking import ZIP_ERRORS
from concentration_columns.support.files import decode_text

NAME = "Blackboard"
ROSTER = Roster
feedback_file = feedback_page

_NAME = re.compile(
    r"(?P<who>.+?_.+?)_attempt_(?P<day>\d{4}-\d\d-\d\d)-(?P<clock>\d\d-\d\d-\d\d)"
    r"(?:_(?P<file>.+)|\.txt)"
)
_RECEIPT = re.compile(r"[^:\n]+: *(?P<name>.*?) *\((?P<user>[^()\n]+)\) *$", re.MULTILINE)
_COLUMN = re.compile(
    r"(?P<title>.*?) *\[total pts: (?!up to)(?P<most>[^\]]*?) ?score\] *\|(?P<id>[0-9]+)", re.DOTALL
)


def read_download(tops: Mapping[str, Entry], enrolled: Collection[str]) -> dict[str, Upload | None]:
    """Both the assignment's title and a username may hold underscores. A receipt tells which."""
    found = {top: each for top in tops if (each := _NAME.fullmatch(top))}
    people: dict[str, tuple[str, str]] = {}
    for top, each in found.items():
        said = None if each["file"] else _RECEIPT.match(_start_of(tops[top]))
        if said and each["who"].endswith(f"_{said['user']}"):
            people[each["who"]] = said["user"], said["name"]
    title = next((who.removesuffix(user) for who, (user, _) in people.items()), "")
    start = title or _shared_start([each["who"] for each in found.values()])

    def upload(each: re.Match[str]) -> Upload:
        user, name = people.get(each["who"], (each["who"].removeprefix(start), ""))
        when = f"{each['day']} {each['clock'].replace('-', ':')}"
        submission = Submission(user, name, submitted=site_time(when), assignment=title[:-1])
        return Upload(submission, each["file"] or "", when, is_receipt=not each["file"])

    return {top: upload(each) for top, each in found.items()}


def _shared_start(names: list[str]) -> str:
    """Up to the last underscore that they all have."""
    columns = zip(*(name.split("_")[:-1] for name in names), strict=False)
    return "".join(f"{same[0]}_" for same in takewhile(lambda c: len(set(c)) == 1, columns))


def _start_of(receipt: Entry) -> str:
    if not receipt.open:
        return ""
    try:
        with receipt.open() as file:
            return decode_text(file.readline(1000))
    except (OSError, *ZIP_ERRORS):
        return ""


def is_gradebook(rows: Sequence[Row]) -> bool:
    return bool(points_columns(rows[0], _COLUMN))


def read_gradebook(table: Table, column: str | None) -> Gradebook:
    book = read_by_username(NAME, table, _COLUMN, column)
    # Its name for a file with tabs.
    return replace(book, ending=".xls") if table.separator == "\t" else book
