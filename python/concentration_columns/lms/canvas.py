"""Canvas's download, gradebook and feedback."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from concentration_columns.lms.annotated import can_hold_feedback, with_feedback
from concentration_columns.lms.gradebook import (
    Gradebook,
    RosterRow,
    chosen_column,
    headings,
    read_maximum,
    words_of,
)
from concentration_columns.lms.roster import NOT_ENTERED, Roster
from concentration_columns.lms.table import Row, Table, parse_number
from concentration_columns.lms.uploads import StudentFeedback, Upload
from concentration_columns.submission.entries import Entry
from concentration_columns.submission.errors import CourseError
from concentration_columns.submission.model import Submission
from concentration_columns.submission.unpacking import is_code, portable_name
from concentration_columns.support.words import counted

NAME = "Canvas"

_TAIL = r"_(?:(?P<attachment>\d{1,18})_(?P<file>.+)|(?P<typed>text|link)\.html)"
_ANONYMOUS = re.compile(r"(?P<late>LATE_)?anon_(?P<id>[^\W_]{5})" + _TAIL)
_AFTER_THE_NAME = re.compile(r"_(?P<late>LATE_)?(?P<id>\d+)" + _TAIL)
# Canvas keeps the vowel signs of Hindi or Thai in a name, and Python's \w leaves them out.
_NAME = re.compile(r"[\w\x80-\U0010ffff]*")
# What Canvas adds to a name that the student has used many times.
_UUID = re.compile(r"-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(?=(?:\.\w+)*$)")
_ASSIGNMENT = re.compile(r"(?P<title>.*?)\s*\((?P<id>[0-9]+)\)", re.DOTALL)
_IDS = ("id", "sis user id", "sis login id", "integration id")


def read_download(tops: Mapping[str, Entry], enrolled: Collection[str]) -> dict[str, Upload | None]:
    """A group may be called team_2, and a file 4_lab.py, so a name may split in several ways."""
    splits = {top: each for top in tops if (each := list(_splits(top)))}
    sure = [each[0].submission for each in splits.values() if len(each) == 1]
    # Such numbers are small, so a split is odd if it takes one that is shorter than all its kind.
    id_digits = min((len(each.student) for each in sure), default=0)
    file_digits = min((len(str(each.attempt)) for each in sure if each.attempt), default=3)
    firsts = {(first.submission.name, first.submission.student) for first, *_ in splits.values()}
    names = Counter(name for name, _ in firsts)

    def doubt(upload: Upload) -> tuple[bool, ...]:
        each = upload.submission
        has_an_odd_id = len(each.student) < (3 if names[each.name] > 1 else min(3, id_digits))
        has_an_odd_file = len(str(each.attempt)) < min(3, file_digits)
        return each.student not in enrolled, not each.late, has_an_odd_id or has_an_odd_file

    found = {top: min(each, key=doubt) for top, each in splits.items()}
    said = [each.submission for each in found.values()]
    # A name with a date in it looks like Canvas's, but then the numbers repeat.
    attachments = {upload.submission.attempt or top for top, upload in found.items()}
    enough_ids = 2 * len({each.student for each in said}) > len({each.name for each in said})
    is_canvas = 2 * len(found) >= len(tops) and 2 * len(attachments) > len(found) and enough_ids
    return dict(found) if is_canvas else {}


def _splits(top: str) -> Iterator[Upload]:
    if found := _ANONYMOUS.fullmatch(top):
        yield _upload("", found, "anon")
        return
    for end in (index for index, char in enumerate(top) if char == "_"):
        name = top[:end]
        found = _AFTER_THE_NAME.fullmatch(top, end)
        if found and _NAME.fullmatch(name) and not name.endswith("_LATE"):
            # Canvas reads the first two numbers of a feedback file as the student and the file.
            word = name.replace("_", "")
            yield _upload(name, found, word if word.strip("0123456789") else "student")


def _upload(name: str, found: re.Match[str], word: str) -> Upload:
    student, late = found["id"], bool(found["late"])
    if found["typed"]:
        return Upload(Submission(student, name, late=late), f"{found['typed']}.html")
    file, number = _UUID.sub("", found["file"]), int(found["attachment"])
    # The student sees their own file's name, and Canvas skips one that ends in link.py.
    ending = file[file.rfind(".") :] if "." in file else ""
    shown = f"feedback{ending}" if file.split("_")[-1].startswith("link") else found["file"]
    names = {file: f"{word}_{student}_{number}_{shown}"}
    return Upload(Submission(student, name, late=late, attempt=number, feedback_names=names), file)


def feedback_file(submission: Submission, feedback: StudentFeedback) -> tuple[str, bytes] | None:
    """Canvas shows it under the name of the file that it answers."""
    graded = [path.split("/")[0] for path in feedback.graded]
    if not (usable := list(filter(can_hold_feedback, submission.feedback_names))):
        return None
    name = min(usable, key=lambda each: (portable_name(each) not in graded, not is_code(each)))
    data = feedback.files().get(portable_name(name), b"")
    return submission.feedback_names[name], with_feedback(
        name, data, feedback.text(), feedback.page
    )


def is_gradebook(rows: Sequence[Row]) -> bool:
    names = headings(rows[0])
    return "id" in names and ("section" in names or any(map(_ASSIGNMENT.fullmatch, names)))


def read_gradebook(table: Table, column: str | None) -> Gradebook:
    names = headings(table.header)
    at = names.index("id")
    ids = [index for index, heading in enumerate(names) if heading in _IDS]
    name_at = [names.index("student")] if "student" in names else range(at)
    students, above = [], []
    for row in table.rows:
        if number := re.fullmatch(r"([0-9]+)(\.0)?", row[at]):
            name = ", ".join(row[index] for index in name_at)
            students.append(RosterRow(row, number[1], name, tuple(row[index] for index in ids)))
        elif row[at]:
            raise table.error(row, f"{row[at]!r} is not a Canvas ID. Export the gradebook again.")
        elif not students:
            above.append(row)
    # The row of the points has a label, which may be in any language. That of posting has none.
    points = next((row for row in above if row[0] or re.search("[0-9]", "".join(row.cells))), None)
    assignments = {
        index: found.groups() if found else ()
        for index, found in enumerate(map(_ASSIGNMENT.fullmatch, names))
        if found or (points and parse_number(points[index][:1]) is not None)
    }
    if not assignments:
        raise CourseError(f"{table.path} has no assignment. Create it in Canvas and export again.")
    at = chosen_column(table, assignments, column)
    maximum = read_maximum(table, points or table.header, points[at] if points else None)
    return Gradebook(NAME, table, at, (names[at], *assignments[at])[-1], *maximum, students)


class CanvasRoster(Roster):
    """Canvas downloads a group under one member's id, and spreads an imported grade to them all.

    Its gradebook does not say who is in which group. The only sign of one is a name that is not
    the member's own.
    """

    def __init__(
        self, book: Gradebook, submissions: Sequence[Submission], groups: bool | None = None
    ) -> None:
        self._groups: dict[str, str] = {}
        self._has_groups = False
        super().__init__(book, submissions)
        downloaded = [each for each in submissions if each.site and each.student in self.rows]
        names = {each.student: (each.name, self.rows[each.student][0].name) for each in downloaded}
        others = [each for each in downloaded if not _is_made_of(*names[each.student])]
        strangers = [each for each in others if not _shares_a_word(*names[each.student])]
        self._has_groups = 2 * len(others) > len(downloaded) if groups is None else groups
        found = others if self._has_groups else strangers if groups is None else []
        self._groups = {each.student: each.name for each in found}
        self._latest = {each.name: each.student for each in sorted(found, key=lambda s: s.attempt)}
        self._downloaded = set(names)
        self.may_be_in_groups = set(self.missing if self._has_groups else ())

    def is_a_group(self, submission: Submission) -> bool:
        return self._has_groups and submission.student in self._groups

    def refusal(self, student: str, row: RosterRow) -> str:
        group = self._groups.get(student)
        if group is not None and (latest := self._latest[group]) != student:
            return f"{NOT_ENTERED}: {latest} has later work of the group {group}."
        if (self._has_groups or self._groups) and student not in self._downloaded:
            sign = f"{min(self._groups.values())} looks like a group, and " if self._groups else ""
            return (
                f"{NOT_ENTERED}: {sign}Canvas would give this grade to the student's whole group. "
                "Enter it in Canvas, or add --no-groups if there are none."
            )
        if row.row[self.book.column].upper() == "N/A":
            return (
                f"{NOT_ENTERED}, which says N/A: Canvas discards a grade for work that is "
                "anonymous or not assigned. Change that there, and export again."
            )
        return super().refusal(student, row)

    def notices(self, regraded: Collection[str], has_penalties: bool) -> Iterator[str]:
        yield from super().notices(regraded, has_penalties)
        if self._has_groups:
            yield (
                "These submissions are by groups. Each grade is in one member's row, and Canvas "
                "gives it to the others, unless the assignment grades them individually. "
                f"{counted(len(self.missing), 'row')} had no submission, and the gradebook does "
                "not show who is in a group: give any zeros in Canvas. If there are no groups, add "
                "--no-groups."
            )
        if has_penalties:
            yield (
                "These grades already have the rubric's late penalty. If the course has a Late "
                "Policy in Canvas, it deducts a second time: before you import, turn that off or "
                "take [late] out of the rubric."
            )


ROSTER = CanvasRoster


def _is_made_of(downloaded: str, listed: str) -> bool:
    words = set(words_of(listed))
    return bool(re.fullmatch(f"(?:{'|'.join(words)}){{0,10}}", "".join(words_of(downloaded))))


def _shares_a_word(downloaded: str, listed: str) -> bool:
    return any(len(word) > 2 and word in "".join(words_of(downloaded)) for word in words_of(listed))
