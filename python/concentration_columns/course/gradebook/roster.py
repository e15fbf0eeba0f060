"""Pairs submissions with a gradebook's rows by id, and fills in their grades."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from concentration_columns.course.errors import CourseError
from concentration_columns.course.gradebook.adjustments import as_retyped
from concentration_columns.course.gradebook.exports import Enrolment, Gradebook
from concentration_columns.course.gradebook.table import Row, parse_number
from concentration_columns.course.intake.download import Download, Student
from concentration_columns.course.results import StudentResult, number_text


class Roster:
    """Whatever is in doubt becomes a warning, and its cell is left as it was."""

    def __init__(
        self, gradebook: Gradebook, download: Download, max_score: float, scale: bool | None
    ) -> None:
        path = gradebook.table.path
        if download.site not in (None, gradebook.site):
            raise CourseError(
                f"The submissions are from {download.site}, but {path} is from {gradebook.site}."
            )
        self._gradebook = gradebook
        self._doubts: dict[str, str] = {}
        self._cells: dict[Row, str] = {}
        self._factor = _factor(gradebook, max_score, scale)
        self._rows: dict[str, Enrolment] = {}
        candidates = _candidates(gradebook, download)
        if not any(candidates.values()):
            raise CourseError(
                f"No submission matches a row of {path}. The submissions have ids such as "
                f"{download.students[0].id!r}, and the rows such as {gradebook.enrolled[0].id!r}. "
                "Check that both are for this assignment, and that the download is not anonymous."
            )
        claims: dict[int, list[str]] = defaultdict(list)
        for student_id, rows in candidates.items():
            for enrolment in rows:
                claims[enrolment.row.line].append(student_id)
        self.students = [
            self._matched(student, candidates[student.id], claims, download.site == "Moodle")
            for student in download.students
        ]
        self.missing = self._unclaimed(claims)

    def enter(self, result: StudentResult) -> StudentResult:
        """Notes the score for `filled`, and returns the result with any warning about it."""
        enrolment = self._rows.get(result.student)
        if enrolment is None:
            return replace(result, warning=self._doubts[result.student])
        old = enrolment.row[self._gradebook.column]
        if result.score is None:
            stale = f"There is no score, but the gradebook still holds {old}."
            return result if parse_number(old) is None else replace(result, warning=stale)
        if old.upper() == "EX":
            return replace(result, warning="Not entered in the gradebook, which says EX (excused).")
        point = "," if "," in self._gradebook.maximum else "."
        text = number_text(round(result.score * self._factor, 2))
        self._cells[enrolment.row] = text.replace(".", point)
        return result

    def filled(self) -> bytes:
        """The instructor's own file with the scores in it."""
        return self._gradebook.table.with_column(self._gradebook.column, self._cells)

    def _matched(
        self, student: Student, rows: list[Enrolment], claims: Mapping[int, list[str]], named: bool
    ) -> Student:
        if not rows:
            doubt = "no row has this id"
        elif len(rows) > 1:
            doubt = f"lines {' and '.join(str(each.row.line) for each in rows)} have this id"
        elif len(rivals := claims[rows[0].row.line]) > 1:
            doubt = f"line {rows[0].row.line} matches {' and '.join(rivals)}"
        elif named and not _names_agree(student.name, rows[0]):
            # Moodle numbers a group's download by the group, which may be some student's number.
            doubt = f"the row with this id is for {rows[0].name}, not {student.name}"
        else:
            self._rows[student.id] = rows[0]
            late = rows[0].late if student.late is None else student.late
            return replace(student, name=rows[0].name or student.name, late=late)
        self._doubts[student.id] = f"Not entered in the gradebook: {doubt}."
        return student

    def _unclaimed(self, claims: Mapping[int, list[str]]) -> list[Student]:
        missing: dict[str, Student] = {}
        submitted = {student.id for student in self.students}
        for enrolment in self._gradebook.enrolled:
            if enrolment.id in missing:
                self._rows.pop(enrolment.id, None)
                self._doubts[enrolment.id] = "Not entered in the gradebook: two rows have this id."
            elif enrolment.row.line not in claims and enrolment.id not in submitted:
                missing[enrolment.id] = Student(enrolment.id, enrolment.name)
                self._rows[enrolment.id] = enrolment
        return list(missing.values())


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


def _candidates(gradebook: Gradebook, download: Download) -> dict[str, list[Enrolment]]:
    by_id: dict[str, list[Enrolment]] = defaultdict(list)
    for enrolment in gradebook.enrolled:
        ids = (enrolment.id,) if download.site else enrolment.other_ids
        for key in set(map(as_retyped, ids)) - {""}:
            by_id[key].append(enrolment)
    return {student.id: by_id.get(as_retyped(student.id), []) for student in download.students}


def _names_agree(downloaded: str, listed: Enrolment) -> bool:
    """Lenient, since a file's name loses punctuation and a site may shorten a name."""
    ours, theirs = _words(downloaded), _words(listed.name)
    # An anonymous download has the identifier's "Participant" for a name.
    shared = set(ours) & {*theirs, *_words(re.sub(r"[0-9]", "", listed.row[0]))}
    return not theirs or "".join(ours) == "".join(theirs) or bool(shared)


def _words(name: str) -> list[str]:
    return re.sub(r"[^\w\s]", "", unicodedata.normalize("NFKD", name.casefold())).split()
