"""Moodle's download, grading worksheet and feedback."""

import html
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from concentration_columns.lms.gradebook import (
    Gradebook,
    RosterRow,
    Rows,
    chosen_column,
    headings,
    read_maximum,
    words_of,
)
from concentration_columns.lms.roster import NOT_ENTERED, Roster
from concentration_columns.lms.table import Row, Table, parse_number
from concentration_columns.lms.times import site_time
from concentration_columns.lms.uploads import Upload, feedback_page
from concentration_columns.submission.entries import Entry
from concentration_columns.submission.errors import CourseError
from concentration_columns.submission.model import Submission
from concentration_columns.support.words import listed, number_text

NAME = "Moodle"
feedback_file = feedback_page

# Those who are in no group hand in together, under a name with no number.
_NAME = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z0-9]+(?:_(?P<file>.*))?")
_PARTICIPANT = re.compile(r"[^0-9,;\t|]+([0-9]+)")
_OVERRIDE = "tick 'Allow updating records that have been modified more recently' when you upload"
# They distinguish our comment from what the instructor has typed into Moodle, which stays.
_OPENING, _CLOSING = "How this was marked:", "The rest is in the feedback file."
_OUR_COMMENT = re.compile(rf"(<p>)?{_OPENING}.*?{re.escape(_CLOSING)}(</p>)?", re.DOTALL)


def read_download(tops: Mapping[str, Entry], enrolled: Collection[str]) -> dict[str, Upload | None]:
    return {top: _upload(found) for top in tops if (found := _NAME.fullmatch(top))}


def _upload(found: re.Match[str]) -> Upload:
    name, number = found["name"], found["id"]
    names = _feedback_names(name, number) if number else {}
    return Upload(Submission(number or name, name, feedback_names=names), found["file"] or "")


def _feedback_names(name: str, number: str) -> dict[str, str]:
    """Moodle takes what follows the first underscore for the number."""
    return {"": f"{name.replace('_', ' ')}_{number}_assignsubmission_file_/feedback.html"}


def is_gradebook(rows: Sequence[Row]) -> bool:
    """Goes by the rows, since Moodle translates the header."""
    header, *below = rows
    if {"identifier", "grade"} <= set(headings(header)):
        return True
    is_wide = sum(map(bool, header.cells)) >= 5 and not _PARTICIPANT.fullmatch(header[0])
    is_numbered = bool(below) and all(_PARTICIPANT.fullmatch(row[0]) for row in below)
    return is_wide and is_numbered and "end-of-line indicator" not in headings(header)


def read_gradebook(table: Table, column: str | None) -> Gradebook:
    names = headings(table.header)
    at = names.index("identifier") if "identifier" in names else 0
    if "scale" in names:
        raise CourseError(
            f"{table.path} is for an assignment that is graded on a scale. Set its grade type "
            "to Point in Moodle, and download the worksheet again."
        )
    # In every language the grade comes just before the maximum, which is the same for all.
    constants = [
        index
        for index in range(at + 2, len(names))
        if len({row[index] for row in table.rows}) == 1
        and re.fullmatch(r"[0-9]+([.,][0-9]+)?", table.rows[0][index])
    ]
    maxima = [names.index("maximum grade")] if "maximum grade" in names else constants[-1:]
    if not column and "grade" in names:
        grade = names.index("grade")
    elif not column and maxima:
        grade = maxima[0] - 1
    else:
        grade = chosen_column(table, {i: () for i in range(len(names)) if i != at}, column)
    students = [_participant(table, row, names, at, grade) for row in table.rows]
    first = next(iter(table.rows), table.header)
    maximum = read_maximum(table, first, first[maxima[0]] if maxima and students else None)
    return Gradebook(NAME, table, grade, "", *maximum, students)


def _participant(table: Table, row: Row, names: list[str], at: int, grade: int) -> RosterRow:
    if not (number := _PARTICIPANT.fullmatch(row[at])):
        raise table.error(row, f"{row[at]!r} is not an identifier like Participant 123.")
    name_at = names.index("full name") if "full name" in names else at + 1
    # An anonymous worksheet goes from the identifier straight to the status and the grade.
    is_named = "full name" in names or ("identifier" not in names and grade > at + 2)
    cells = dict(zip(names, row.cells, strict=False))
    status = cells.get("status", "").lower()
    is_late = re.search(r"\blate\b", status)
    return RosterRow(
        row,
        number[1],
        row[name_at] if is_named else "",
        (number[1], *row.cells[name_at + 1 : grade]),
        late=bool(is_late) if is_late or status.startswith("submitted") else None,
        submitted=site_time(cells.get("last modified (submission)", "")),
    )


class MoodleRoster(Roster):
    def __init__(
        self, book: Gradebook, submissions: Sequence[Submission], groups: bool | None = None
    ) -> None:
        self._is_english = book.column_named("identifier") is not None
        self._comments_at = book.column_named("feedback comments")
        self.takes_comments = self._comments_at is not None
        self._group_at = self._group_column(book, submissions)
        self._by_group = book.index(lambda each: [_letters(self.group_of(each))])
        super().__init__(book, submissions)

    def _group_column(self, book: Gradebook, submissions: Sequence[Submission]) -> int | None:
        """There is one only if groups hand in. Its heading may be in any language."""
        names = {_letters(each.name) for each in submissions if each.name}
        headed = book.column_named("group")
        for column in [headed] if self._is_english else range(2, book.column):
            if column and any(_letters(each.row[column]) in names for each in book.students):
                return column
        are_people = any(_letters(each.name) in names for each in book.students)
        return None if are_people or not any(each.site for each in submissions) else headed

    def group_of(self, row: RosterRow) -> str:
        return "" if self._group_at is None else row.row[self._group_at]

    def _group(self, submission: Submission) -> Rows:
        name = submission.name or submission.student
        rows = self._by_group.get(_letters(name), [])
        return [each for each in rows if self.group_of(each).replace("_", " ") == name] or rows

    def is_a_group(self, submission: Submission) -> bool:
        return len(set(map(self.group_of, self._group(submission)))) == 1

    def candidates(self, submission: Submission) -> Rows:
        if group := self._group(submission):
            return group
        rows = super().candidates(submission)
        if submission.site and self._group_at:
            # The number is a group's, unless an older Moodle made a copy for each of its members.
            return [each for each in rows if submission.name.startswith(f"{self.group_of(each)}-")]
        return rows

    def doubt(self, submission: Submission, rows: Rows) -> str:
        if submission.site and self._group_at and not rows:
            return f"no row is in the group {submission.name}"
        doubt = super().doubt(submission, rows)
        if doubt or not submission.site or self._group_at or _agree(submission.name, rows[0]):
            return doubt
        return (
            f"the row with this id is for {rows[0].name or rows[0].row[0]}, not {submission.name}"
        )

    def as_listed(self, submission: Submission) -> Submission:
        submission, rows = super().as_listed(submission), self.rows.get(submission.student, [])
        if any(each not in rows for each in self._by_id.get(submission.student, ())):
            # Moodle may look the number up as a participant's, and that is somebody else.
            return replace(submission, feedback_names={})
        if rows and not submission.feedback_names and not self._group_at:
            return replace(submission, feedback_names=_feedback_names("Participant", rows[0].id))
        return submission

    def _cell(self, row: RosterRow, heading: str) -> str:
        return "" if (at := self.book.column_named(heading)) is None else row.row[at]

    def remarks(self, submission: Submission, is_charged: bool) -> Iterator[str]:
        status = next((self._cell(r, "status") for r in self.rows.get(submission.student, ())), "")
        if status.lower().startswith("draft") and not submission.added_as:
            yield "Moodle has this as a draft, which the student did not submit."
        extension = re.search(r"(?i)extension granted until:? *(.*?)(?: - |$)", status)
        if extension and is_charged:
            yield f"Moodle shows an extension until {extension[1]}. Enter it in adjustments.csv."

    def grade_for(self, score: float) -> float:
        grade, maximum = super().grade_for(score), self.book.maximum
        return grade if maximum is None else min(grade, maximum)

    def refusal(self, student: str, row: RosterRow) -> str:
        is_locked = self._cell(row, "grade can be changed").lower() == "no"
        locked = f"{NOT_ENTERED}: the grade is locked in Moodle." * is_locked
        return super().refusal(student, row) or locked

    def write(self, student: str, row: RosterRow, score: float, comment: str) -> list[str]:
        warnings = super().write(student, row, score, comment)
        earned, grade = super().grade_for(score), self.grade_for(score)
        old = parse_number(row.row[self.book.column])
        if earned > grade:
            warnings.append(
                f"Moodle skips a grade above the maximum, so {number_text(grade)} is entered in "
                f"place of {number_text(earned)}."
            )
        if grade == 0 and old != 0:
            warnings.append("The newest Moodle skips a grade of 0. If it does, enter it by hand.")
        elif old not in (None, grade) and not self._is_english:
            warnings.append(f"Moodle skips this regrade, unless you {_OVERRIDE}.")
        if comment and (at := self._comments_at) is not None:
            self._cells[row.row][at] = _commented(row.row[at], comment, self.book.table.encoding)
        return warnings

    def notices(self, regraded: Collection[str], has_penalties: bool) -> Iterator[str]:
        yield from super().notices(regraded, has_penalties)
        if not self._is_english:
            yield (
                "The worksheet is not in English, so its times, drafts and locked rows are not "
                "read, and no comments are written. For those, download it with Moodle in English."
            )
        if self._group_at:
            yield "Moodle 4.1 does not give a group its file in feedback.zip. Send the pages there."
        if regraded:
            # Moodle reads the time of a row's last grade in English only.
            fresh = "Download the worksheet again and give it with --gradebook, or"
            yield (
                f"The grades of {listed(regraded)} have changed since {self.book.table.path} was "
                "first filled. If you have uploaded grades or feedback since you downloaded it, "
                f"Moodle will skip these rows. {fresh if self._is_english else 'So'} {_OVERRIDE}."
            )


ROSTER = MoodleRoster


def _letters(name: str) -> str:
    return "".join(words_of(name)) or name


def _agree(downloaded: str, listed_as: RosterRow) -> bool:
    """Lenient, since a site may shorten a name. An anonymous one is the identifier's own word."""
    ours, theirs = words_of(downloaded), words_of(listed_as.name)
    identifier = words_of(re.sub(r"[0-9]", "", listed_as.row[0]))
    return not ours or "".join(ours) == "".join(theirs) or bool({*ours} & {*theirs, *identifier})


def _commented(old: str, comment: str, encoding: str) -> str:
    """Moodle's comments are HTML."""
    lines = [_OPENING, *comment.splitlines(), _CLOSING]
    ours = f"<p>{'<br>'.join(html.escape(line, quote=False) for line in lines)}</p>"
    safe = "utf-8" if encoding.startswith("utf") else "ascii"
    return _OUR_COMMENT.sub("", old) + ours.encode(safe, "xmlcharrefreplace").decode(safe)
