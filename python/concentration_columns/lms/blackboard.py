"""The names in Blackboard's download."""

import re
from collections.abc import Collection, Mapping
from itertools import takewhile

from concentration_columns.lms.label import Label
from concentration_columns.lms.times import site_time
from concentration_columns.submission.entries import Entry
from concentration_columns.submission.unpacking import ZIP_ERRORS
from concentration_columns.support.files import decode_text

_NAME = re.compile(
    r"(?P<who>.+?_.+?)_attempt_(?P<day>\d{4}-\d\d-\d\d)-(?P<clock>\d\d-\d\d-\d\d)"
    r"(?:_(?P<file>.+)|\.txt)"
)
_RECEIPT = re.compile(r"[^:\n]+: *(?P<name>.*?) *\((?P<user>[^()\n]+)\) *$", re.MULTILINE)


def labels(tops: Mapping[str, Entry], enrolled: Collection[str]) -> dict[str, Label]:
    """Both the assignment's title and a username may hold underscores. A receipt tells which."""
    found = {top: each for top in tops if (each := _NAME.fullmatch(top))}
    people: dict[str, tuple[str, str]] = {}
    for top, each in found.items():
        said = None if each["file"] else _RECEIPT.match(_start_of(tops[top]))
        if said and each["who"].endswith(f"_{said['user']}"):
            people[each["who"]] = said["user"], said["name"]
    titles = [who.removesuffix(user) for who, (user, _) in people.items()]
    title = titles[0] if titles else _shared_start([each["who"] for each in found.values()])

    def label(each: re.Match[str]) -> Label:
        user, name = people.get(each["who"], (each["who"].removeprefix(title), ""))
        when = f"{each['day']} {each['clock'].replace('-', ':')}"
        file = each["file"] or ""
        return Label(
            user, name, file=file, attempt=when, submitted=site_time(when), is_receipt=not file
        )

    return {top: label(each) for top, each in found.items()}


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
