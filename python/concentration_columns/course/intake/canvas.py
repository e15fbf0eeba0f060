"""The names in Canvas's download."""

import re
from collections.abc import Collection

from concentration_columns.course.intake.label import Label

_TAIL = r"_(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<typed>text|link)\.html)"
_ANONYMOUS = re.compile(r"(?P<name>)(?P<late>LATE_)?anon_(?P<id>[^\W_]{5})" + _TAIL)
# Canvas keeps the vowel signs of Hindi or Thai in a name, and Python's \w leaves them out.
_NAMED = re.compile(r"(?P<name>[\w\x80-\U0010ffff]*?)_(?P<late>LATE_)?(?P<id>\d+)" + _TAIL)


def label_of(name: str) -> Label | None:
    found = _ANONYMOUS.fullmatch(name) or _NAMED.fullmatch(name)
    if not found:
        return None
    file = found["file"] or f"{found['typed']}.html"
    return Label(found["id"], found["name"], bool(found["late"]), file, found["attachment"] or name)


def made(names: Collection[str]) -> bool:
    labels = [label for label in map(label_of, names) if label]
    # A name with a date in it looks like Canvas's, but then the numbers repeat.
    attachments = {label.attachment for label in labels}
    enough_ids = 2 * len({label.id for label in labels}) > len({label.name for label in labels})
    is_most = 2 * len(labels) >= len(names) and 2 * len(attachments) > len(labels)
    return is_most and enough_ids
