"""Canvas downloads a group under one member's id, and spreads an imported grade to them all.

Its gradebook does not say who is in which group. The only sign of one is a name that is not the
member's own.
"""

from collections.abc import Mapping, Sequence

from concentration_columns.course.gradebook.matching import words_of
from concentration_columns.course.members import Member
from concentration_columns.lms.gradebook import Enrolment

_WAY_OUT = "Enter it in Canvas, or add --no-groups if there are none"


class CanvasGroups:
    def __init__(
        self, members: Sequence[Member], rows: Mapping[str, list[Enrolment]], told: bool | None
    ) -> None:
        """`told` is whether the instructor said that there are groups."""
        downloaded = [each for each in members if each.site == "Canvas" and each.id in rows]
        names = {each.id: (each.name, rows[each.id][0].name) for each in downloaded}
        others = [each for each in downloaded if not _is_made_of(*names[each.id])]
        strangers = [each for each in others if not _shares_a_word(*names[each.id])]
        self.are_certain = 2 * len(others) > len(downloaded) if told is None else told
        groups = others if self.are_certain else strangers if told is None else []
        self._names = {each.id: each.name for each in groups}
        self._may_exist = self.are_certain or bool(groups)
        self._downloaded = set(names)
        by_attempt = sorted(groups, key=lambda each: each.work.attempt if each.work else 0)
        self._latest = {each.name: each.id for each in by_attempt}

    def is_one(self, student: str) -> bool:
        return self.are_certain and student in self._names

    def doubt(self, student: str) -> str:
        """Why a grade in this student's row might replace a group's."""
        if student in self._names and (latest := self._latest[self._names[student]]) != student:
            return f"{latest} has later work of the group {self._names[student]}"
        if self._may_exist and student not in self._downloaded:
            sign = f"{min(self._names.values())} looks like a group, and " if self._names else ""
            return f"{sign}Canvas would give this grade to the student's whole group. {_WAY_OUT}"
        return ""


def _is_made_of(downloaded: str, listed: str) -> bool:
    rest = "".join(words_of(downloaded))
    if sorted(rest) == sorted("".join(words_of(listed))):
        return True
    for word in sorted(words_of(listed), key=len, reverse=True):
        rest = rest.replace(word, "", 1)
    return not rest


def _shares_a_word(downloaded: str, listed: str) -> bool:
    return any(len(word) > 2 and word in "".join(words_of(downloaded)) for word in words_of(listed))
