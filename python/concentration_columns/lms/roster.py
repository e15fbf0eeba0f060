"""Fills in a gradebook, and tells of each grade that the course site would not take as it is."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from concentration_columns.course.gradebook.canvas_groups import CanvasGroups
from concentration_columns.course.gradebook.matching import Matching
from concentration_columns.course.members import Member
from concentration_columns.course.results import number_text
from concentration_columns.lms import moodle
from concentration_columns.lms.gradebook import Enrolment, Gradebook
from concentration_columns.lms.table import Row, parse_number
from concentration_columns.submission.errors import CourseError
from concentration_columns.support.words import counted

# They tell our comment from what the instructor has typed into Moodle, which stays.
_OPENING, _CLOSING = "How this was marked:", "The rest is in the feedback file."
_OUR_COMMENT = re.compile(rf"(<p>)?{_OPENING}.*?{re.escape(_CLOSING)}(</p>)?", re.DOTALL)


class Roster:
    """Whatever is in doubt becomes a warning, and its cell is left as it was."""

    def __init__(
        self,
        gradebook: Gradebook,
        members: Sequence[Member],
        max_score: float,
        scale: bool | None = None,
        groups: bool | None = None,
    ) -> None:
        path = gradebook.table.path
        if other := {member.site for member in members} - {None, gradebook.site}:
            raise CourseError(
                f"The submissions are from {other.pop()}, but {path} is from {gradebook.site}."
            )
        self.gradebook = gradebook
        self._cells: dict[Row, dict[int, str]] = {}
        self._comments_at = gradebook.column_named("feedback comments")
        self._factor = _factor(gradebook, max_score, scale)
        matching = self._matching = Matching(gradebook, members)
        if not matching.matches_anyone:
            raise _nobody_matches(gradebook, members[0])
        told = groups if gradebook.site == "Canvas" else False
        self._groups = CanvasGroups(members, matching.rows, told)
        self.students = [self._as_listed(member) for member in members]
        self.missing = list(matching.missing.values())
        self.may_be_in_groups = set(matching.missing if self._groups.are_certain else ())
        """Those who handed nothing in under their own id, and need not have."""
        self.grades: dict[str, str] = {}
        """By student, as they were entered."""

    @property
    def takes_comments(self) -> bool:
        return self._comments_at is not None

    def status_of(self, student: str) -> str:
        """In Moodle's words, or nothing."""
        return next((each.status for each in self._matching.rows.get(student, ())), "")

    def enter(self, student: str, score: float | None, comment: str = "") -> list[str]:
        """Notes the score for `filled`, and returns any warnings about it."""
        if doubt := self._matching.doubts.get(student):
            return [f"Not entered in the gradebook: {doubt}."]
        rows = self._matching.rows[student]
        warnings: list[str] = []
        if score is None:
            held = (each.row[self.gradebook.column] for each in rows)
            if old := next((cell for cell in held if parse_number(cell) is not None), ""):
                warnings.append(f"There is no score, but the gradebook still holds {old}.")
        elif doubt := self._groups.doubt(student):
            warnings.append(f"Not entered in the gradebook: {doubt}.")
        else:
            for each in rows:
                whose = f"{each.name or each.row[0]}: " if len(rows) > 1 else ""
                warnings += (whose + said for said in self._enter(student, each, score, comment))
        return warnings

    def filled(self) -> bytes:
        """The instructor's own file with the scores in it."""
        return self.gradebook.table.with_cells(self._cells)

    def notices(self) -> Iterator[str]:
        if self._groups.are_certain:
            yield (
                "These submissions are by groups. Each grade is in one member's row, and Canvas "
                "gives it to the others, unless the assignment grades them individually. "
                f"{counted(len(self.missing), 'row')} had no submission, and the gradebook does "
                "not tell who is in a group: give any zeros in Canvas. If there are no groups, add "
                "--no-groups."
            )
        if self.gradebook.site == "Moodle" and self.gradebook.column_named("identifier") is None:
            yield (
                "The worksheet is not in English, so its times, drafts and locked rows are not "
                "read, and no comments are written. For those, download it with Moodle in English."
            )

    def _enter(self, student: str, at: Enrolment, score: float, comment: str) -> Iterator[str]:
        book = self.gradebook
        if at.row[book.column].upper() in ("EX", "EXEMPT"):
            yield f"Not entered in the gradebook, which says {at.row[book.column]} (excused)."
            return
        if at.is_locked:
            yield "Not entered in the gradebook: the grade is locked in Moodle."
            return
        grade, maximum = round(score * self._factor, 2), parse_number(book.maximum)
        if book.site == "Moodle" and maximum is not None and grade > maximum:
            yield (
                f"Moodle skips a grade above the maximum, so {number_text(maximum)} is entered in "
                f"place of {number_text(grade)}."
            )
            grade = maximum
        self.grades[student] = number_text(grade).replace(".", "," if "," in book.maximum else ".")
        cells = self._cells[at.row] = {book.column: self.grades[student]}
        if comment and (column := self._comments_at) is not None:
            cells[column] = _commented(at.row[column], comment, book.table.encoding)

    def _as_listed(self, member: Member) -> Member:
        """With what the gradebook knows and the download does not."""
        if member.id not in self._matching.rows:
            return member
        row = self._matching.rows[member.id][0]
        group = self._matching.group_of(row)
        if group and self._matching.is_a_group(member):
            name = group
        else:
            name = member.name if self._groups.is_one(member.id) else row.name
        work, replies = member.work, member.replies
        if work and not work.submitted:
            late = row.late if work.late is None else work.late
            work = replace(work, late=late, submitted=row.submitted)
        if self.gradebook.site == "Moodle" and not replies and not self._matching.has_groups:
            replies = {"": moodle.feedback_path("Participant", row.id)}
        return replace(member, name=name or member.name, work=work, replies=replies)


def _commented(old: str, comment: str, encoding: str) -> str:
    """Moodle's comments are HTML."""
    lines = [_OPENING, *comment.splitlines(), _CLOSING]
    ours = f"<p>{'<br>'.join(html.escape(line, quote=False) for line in lines)}</p>"
    safe = "utf-8" if encoding.startswith("utf") else "ascii"
    return _OUR_COMMENT.sub("", old) + ours.encode(safe, "xmlcharrefreplace").decode(safe)


def _nobody_matches(gradebook: Gradebook, example: Member) -> CourseError:
    opening = f"No submission matches a row of {gradebook.table.path}."
    if example.site == "Brightspace":
        return CourseError(
            f"{opening} Brightspace's download gives only a name, such as {example.name!r}. Export "
            "the grades with First Name and Last Name ticked."
        )
    return CourseError(
        f"{opening} The submissions have ids such as {example.id!r}, and the rows such as "
        f"{gradebook.enrolled[0].id!r}. Check that both are for this assignment, and that the "
        "download is not anonymous."
    )


def _factor(gradebook: Gradebook, max_score: float, scale: bool | None) -> float:
    maximum = parse_number(gradebook.maximum)
    where = f"{gradebook.title!r} in {gradebook.table.path}"
    if scale:
        if not maximum or not max_score:
            raise CourseError(f"--scale needs both the lab and {where} to be worth some points.")
        return maximum / max_score
    if scale is None and maximum is not None and maximum != max_score:
        raise CourseError(
            f"The lab is out of {number_text(max_score)}, but {where} is out of "
            f"{number_text(maximum)}. Add --scale to convert the scores, or --no-scale to enter "
            "them as they are."
        )
    return 1
