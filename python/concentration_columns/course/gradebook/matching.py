"""Pairs the members of a class with a gradebook's rows, or says why that cannot be done."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from concentration_columns.course.adjustments import as_retyped
from concentration_columns.course.members import Member
from concentration_columns.lms.gradebook import Enrolment, Gradebook
from concentration_columns.support.words import listed

Rows = list[Enrolment]


class Matching:
    def __init__(self, book: Gradebook, members: Sequence[Member]) -> None:
        self.rows: dict[str, Rows] = {}
        """By member: one row, or those of a Moodle group."""
        self.doubts: dict[str, str] = {}
        self.missing: dict[str, Member] = {}
        self._book = book
        self._group_at = _group_column(book, members)
        self._by_id = _index(book.enrolled, lambda each: [as_retyped(each.id)])
        self._by_other_id = _index(book.enrolled, lambda each: map(as_retyped, each.other_ids))
        self._by_name = _index(book.enrolled, lambda each: [_full_name(each.name)])
        self._by_group = _index(book.enrolled, lambda each: [_letters(self.group_of(each))])
        candidates = {member.id: self._candidates(member) for member in members}
        self.matches_anyone = any(candidates.values())
        self._claims: dict[int, list[str]] = defaultdict(list)
        for student, rows in candidates.items():
            for each in rows:
                self._claims[each.row.line].append(student)
        for member in members:
            if doubt := self._doubt(member, candidates[member.id]):
                self.doubts[member.id] = doubt
            else:
                self.rows[member.id] = candidates[member.id]
        self._add_the_unclaimed(set(candidates))

    @property
    def has_groups(self) -> bool:
        return self._group_at is not None

    def group_of(self, enrolment: Enrolment) -> str:
        return "" if self._group_at is None else enrolment.row[self._group_at]

    def is_a_group(self, member: Member) -> bool:
        return len(set(map(self.group_of, self._group(member)))) == 1

    def _candidates(self, member: Member) -> Rows:
        if group := self._group(member):
            return group
        if not member.site:
            return self._by_other_id.get(as_retyped(member.id), [])
        if member.site == "Brightspace":
            # Its download numbers a student in a way that its gradebook does not.
            return self._by_name.get(_full_name(member.name), [])
        rows = self._by_id.get(as_retyped(member.id), [])
        if self.has_groups:
            # The number is a group's, unless an older Moodle made a copy for each of its members.
            return [each for each in rows if member.name.startswith(f"{self.group_of(each)}-")]
        return rows

    def _group(self, member: Member) -> Rows:
        name = member.name or member.id
        rows = self._by_group.get(_letters(name), [])
        return [each for each in rows if self.group_of(each).replace("_", " ") == name] or rows

    def _doubt(self, member: Member, rows: Rows) -> str:
        by = "name" if member.site == "Brightspace" else "id"
        if not rows and member.site and self.has_groups:
            return f"no row is in the group {member.name}"
        if not rows:
            return f"no row has this {by}"
        if len(rows) > 1 and not self.is_a_group(member):
            return f"lines {listed(each.row.line for each in rows)} have this {by}"
        for each in rows:
            if len(rivals := self._claims[each.row.line]) > 1:
                return f"line {each.row.line} matches {listed(rivals)}"
        if member.site == "Moodle" and not self.has_groups and not _agree(member.name, rows[0]):
            return (
                f"the row with this id is for {rows[0].name or rows[0].row[0]}, not {member.name}"
            )
        return ""

    def _add_the_unclaimed(self, taken: set[str]) -> None:
        for each in self._book.enrolled:
            if each.row.line in self._claims:
                continue
            group = self.group_of(each)
            student = group or each.id
            if student in taken:
                # The download's numbers are not always the gradebook's.
                student = f"#{student}"
            if student in self.missing and not group:
                self.rows.pop(student, None)
                self.doubts[student] = "two rows have this id"
            else:
                self.missing[student] = Member(student, group or each.name)
                self.rows.setdefault(student, []).append(each)


def ids_by_other_id(book: Gradebook, members: Sequence[Member]) -> dict[str, str]:
    """The id in the class for each login or address that belongs to one row."""
    matching = Matching(book, members)
    uses_the_sites_ids = any(member.site for member in members)
    owners = {
        each.row.line: student
        for student, rows in matching.rows.items()
        if uses_the_sites_ids or student not in matching.missing
        for each in rows
    }
    rows_by_id = _index(book.enrolled, lambda each: map(as_retyped, each.other_ids))
    found = {
        key: {owners.get(each.row.line, "") for each in rows} for key, rows in rows_by_id.items()
    }
    return {key: min(ids) for key, ids in found.items() if len(ids) == 1 and all(ids)}


def words_of(name: str) -> list[str]:
    """Without case, accents or punctuation, which a file's name may lose."""
    return re.sub(r"[^\w\s]|_", "", unicodedata.normalize("NFKD", name.casefold())).split()


def _letters(name: str) -> str:
    return "".join(words_of(name)) or name


def _full_name(name: str) -> str:
    """Exactly, but for case and for writing the family name first, with a comma."""
    family, _, given = unicodedata.normalize("NFKC", name).casefold().partition(",")
    return " ".join(f"{given} {family}".split())


def _index(enrolled: Rows, keys: Callable[[Enrolment], Iterable[str]]) -> dict[str, Rows]:
    found = defaultdict(list)
    for each in enrolled:
        for key in set(keys(each)) - {""}:
            found[key].append(each)
    return dict(found)


def _group_column(book: Gradebook, members: Sequence[Member]) -> int | None:
    """Moodle has one only if groups hand in. Its heading may be in any language."""
    if book.site != "Moodle":
        return None
    names = {_letters(member.name) for member in members if member.name}
    is_english, headed = book.column_named("identifier") is not None, book.column_named("group")
    for column in [headed] if is_english else range(2, book.column):
        if column and any(_letters(each.row[column]) in names for each in book.enrolled):
            return column
    are_people = any(_letters(each.name) in names for each in book.enrolled)
    return None if are_people or not any(member.site for member in members) else headed


def _agree(downloaded: str, listed_as: Enrolment) -> bool:
    """Lenient, since a site may shorten a name. An anonymous one is the identifier's own word."""
    ours, theirs = words_of(downloaded), words_of(listed_as.name)
    identifier = words_of(re.sub(r"[0-9]", "", listed_as.row[0]))
    return not ours or "".join(ours) == "".join(theirs) or bool({*ours} & {*theirs, *identifier})
