"""The names in Canvas's download."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from concentration_columns.lms.label import Label
from concentration_columns.submission.entries import Entry

_TAIL = r"_(?:(?P<attachment>\d{1,18})_(?P<file>.+)|(?P<typed>text|link)\.html)"
_ANONYMOUS = re.compile(r"(?P<late>LATE_)?anon_(?P<id>[^\W_]{5})" + _TAIL)
_AFTER_THE_NAME = re.compile(r"_(?P<late>LATE_)?(?P<id>\d+)" + _TAIL)
# Canvas keeps the vowel signs of Hindi or Thai in a name, and Python's \w leaves them out.
_NAME = re.compile(r"[\w\x80-\U0010ffff]*")
# What Canvas adds to a name that the student has used many times.
_UUID = re.compile(r"-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(?=(?:\.\w+)*$)")


def labels(tops: Mapping[str, Entry], enrolled: Collection[str]) -> dict[str, Label]:
    """A group may be called team_2, and a file 4_lab.py, so a name can have several readings."""
    readings = {top: each for top in tops if (each := list(_readings(top)))}
    sure = [each[0] for each in readings.values() if len(each) == 1]
    # Such numbers are small, so a reading is odd if it takes one that is shorter than all its kind.
    id_digits = min((len(label.id) for label in sure), default=0)
    file_digits = min((len(str(label.attachment)) for label in sure if label.attachment), default=3)
    names = Counter(name for name, _ in {(each[0].name, each[0].id) for each in readings.values()})

    def doubt(label: Label) -> tuple[bool, ...]:
        has_an_odd_id = len(label.id) < (3 if names[label.name] > 1 else min(3, id_digits))
        has_an_odd_file = len(str(label.attachment)) < min(3, file_digits)
        return label.id not in enrolled, not label.late, has_an_odd_id or has_an_odd_file

    found = {top: min(each, key=doubt) for top, each in readings.items()}
    return found if _is_canvas(found.values(), len(tops)) else {}


def _readings(top: str) -> Iterator[Label]:
    if found := _ANONYMOUS.fullmatch(top):
        yield _label("", found, "anon")
        return
    for end in (index for index, char in enumerate(top) if char == "_"):
        name = top[:end]
        found = _AFTER_THE_NAME.fullmatch(top, end)
        if found and _NAME.fullmatch(name) and not name.endswith("_LATE"):
            # Canvas reads a reply's first two numbers as the student and the file.
            word = name.replace("_", "")
            yield _label(name, found, word if word.strip("0123456789") else "student")


def _label(name: str, found: re.Match[str], reply_to: str) -> Label:
    late = bool(found["late"])
    if found["typed"]:
        return Label(found["id"], name, late, f"{found['typed']}.html")
    file, number = _UUID.sub("", found["file"]), int(found["attachment"])
    # The student sees their own file's name, and Canvas passes over one that ends in link.py.
    ending = file[file.rfind(".") :] if "." in file else ""
    shown = f"feedback{ending}" if file.split("_")[-1].startswith("link") else found["file"]
    reply = f"{reply_to}_{found['id']}_{number}_{shown}"
    return Label(found["id"], name, late, file, number, reply=reply)


def _is_canvas(found: Collection[Label], names: int) -> bool:
    # A name with a date in it looks like Canvas's, but then the numbers repeat.
    attachments = {label.attachment or label for label in found}
    enough_ids = 2 * len({label.id for label in found}) > len({label.name for label in found})
    return 2 * len(found) >= names and 2 * len(attachments) > len(found) and enough_ids
