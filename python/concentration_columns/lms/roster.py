"""Matches a class to a gradebook's rows, and fills in their grades. A site adds its own ways."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from concentration_columns.lms.gradebook import Gradebook, RosterRow, Rows
from concentration_columns.lms.table import Row, as_retyped
from concentration_columns.submission.errors import CourseError
from concentration_columns.submission.model import Submission
from concentration_columns.support.words import listed, number_text

NOT_ENTERED = "Not entered in the gradebook"


class Roster:
    """Anything uncertain becomes a warning, and its cell is left as it was."""

    matched_by = "id"
    takes_comments = False

    def __init__(
        self, book: Gradebook, submissions: Sequence[Submission], groups: bool | None = None
    ) -> None:
        """`groups` is whether the instructor said that there are groups."""
        self.book = book
        self.rows: dict[str, Rows] = {}
        """By student: one row, or those of a group."""
        self.missing: dict[str, str] = {}
        """The names of those who handed nothing in, by id."""
        self.may_be_in_groups: Collection[str] = ()
        """Those of them who need not have, since a teammate may have."""
        self.grades: dict[str, str] = {}
        """By student, as they were entered."""
        self._factor = 1.0
        self._doubts: dict[str, str] = {}
        self._cells: dict[Row, dict[int, str]] = {}
        self._by_id = book.index(lambda each: [as_retyped(each.id)])
        candidates = {each.student: self.candidates(each) for each in submissions}
        self._named_inside = [
            each.student
            for each in submissions
            if not each.site and candidates[each.student] and not book.has_the_id(each.student)
        ]
        inside = [set(candidates[who]) for who in self._named_inside]
        for who in self._named_inside if len(inside) > 1 else ():
            # What appears in every name, such as a course's number, is nobody's id.
            own = [row for row in candidates[who] if not all(row in rows for rows in inside)]
            candidates[who] = own or candidates[who]
        self.unlisted = {student for student, rows in candidates.items() if not rows}
        self._claims: dict[int, list[str]] = defaultdict(list)
        for student, rows in candidates.items():
            for row in rows:
                self._claims[row.row.line].append(student)
        for each in submissions:
            if doubt := self.doubt(each, candidates[each.student]):
                self._doubts[each.student] = doubt
            else:
                self.rows[each.student] = candidates[each.student]
        self._add_the_unclaimed(set(candidates))

    def scale_from(self, max_score: float, scale: bool | None) -> None:
        """Raises CourseError if the instructor has yet to say what another maximum means."""
        maximum, where = self.book.maximum, f"{self.book.title!r} in {self.book.table.path}"
        if scale:
            if not maximum or not max_score:
                raise CourseError(
                    f"--scale needs both the lab and {where} to be worth some points."
                )
            self._factor = maximum / max_score
        elif scale is None and maximum not in (None, max_score):
            raise CourseError(
                f"The lab is out of {number_text(max_score)}, but {where} is out of "
                f"{number_text(maximum or 0)}. Add --scale to convert the scores, or --no-scale to "
                "enter them as they are. Both go with grade and its --gradebook."
            )

    def grade_for(self, score: float) -> float:
        return round(score * self._factor, 2)

    def candidates(self, submission: Submission) -> Rows:
        if submission.site:
            return self._by_id.get(as_retyped(submission.student), [])
        return self.book.rows_named_by(submission.student)

    def group_of(self, row: RosterRow) -> str:
        return ""

    def doubt(self, submission: Submission, rows: Rows) -> str:
        """Why these rows may not be the student's."""
        by = self.matched_by if submission.site else "id"
        if not rows:
            return f"no row has this {by}"
        if len(rows) > 1 and not self.is_a_group(submission):
            lines = listed(each.row.line for each in rows)
            return f"lines {lines} {'have' if submission.site else 'match'} this {by}"
        for each in rows:
            if len(rivals := self._claims[each.row.line]) > 1:
                return f"line {each.row.line} matches {listed(rivals)}"
        return ""

    def is_a_group(self, submission: Submission) -> bool:
        return False

    def why_nobody_matches(self, example: Submission) -> str:
        return (
            f"The submissions have ids such as {example.student!r}, and the rows such as "
            f"{self.book.students[0].id!r}. Check that both are for this assignment, and that the "
            "download is not anonymous."
        )

    def as_listed(self, submission: Submission) -> Submission:
        """With what the gradebook knows and the download does not."""
        if submission.student not in self.rows:
            return submission
        row = self.rows[submission.student][0]
        name = self.group_of(row) if self.is_a_group(submission) else row.name
        if not submission.submitted:
            late = row.late if submission.late is None else submission.late
            submission = replace(submission, late=late, submitted=row.submitted)
        return replace(submission, name=name or submission.name)

    def remarks(self, submission: Submission, is_charged: bool) -> Iterator[str]:
        """What the row says of the work. `is_charged` is for lateness that nobody has looked at."""
        yield from ()

    def enter(self, student: str, score: float | None, comment: str = "") -> Iterator[str]:
        """Notes the score for `filled`, and gives any warnings about it."""
        if doubt := self._doubts.get(student):
            yield f"{NOT_ENTERED}: {doubt}."
            return
        rows = self.rows[student]
        if score is None:
            held = (each.row[self.book.column] for each in rows)
            if old := next((cell for cell in held if any(map(str.isdigit, cell))), ""):
                yield f"There is no score, but the gradebook still holds {old}."
            return
        for row in rows:
            whose = f"{row.name or row.row[0]}: " if len(rows) > 1 else ""
            if refusal := self.refusal(student, row):
                yield whose + refusal
            else:
                yield from (whose + said for said in self.write(student, row, score, comment))

    def takes(self, student: str) -> bool:
        return any(not self.refusal(student, row) for row in self.rows.get(student, ()))

    def refusal(self, student: str, row: RosterRow) -> str:
        """Why the cell must be left alone."""
        cell = row.row[self.book.column]
        is_excused = cell.upper() in ("EX", "EXEMPT")
        return f"{NOT_ENTERED}, which says {cell} (excused)." if is_excused else ""

    def write(self, student: str, row: RosterRow, score: float, comment: str) -> list[str]:
        grade = number_text(self.grade_for(score)).replace(".", self.book.decimal_mark)
        self.grades[student] = grade
        self._cells[row.row] = {self.book.column: grade}
        return []

    def filled(self) -> bytes:
        """The instructor's own file with the scores in it."""
        return self.book.table.with_cells(self._cells)

    def notices(self, regraded: Collection[str], has_penalties: bool) -> Iterator[str]:
        """`regraded` have had another grade in this export, which may have been uploaded."""
        if inside := [each for each in self._named_inside if each in self.rows]:
            pairs = listed(
                f"{each} to {self.rows[each][0].name or self.rows[each][0].id}" for each in inside
            )
            yield f"Matched by an id inside their name, so check the names in grades.csv: {pairs}."
        if self.book.maximum is None:
            yield f"{self.book.table.path} states no maximum, so scores are entered as they are."

    def _add_the_unclaimed(self, taken: set[str]) -> None:
        for each in self.book.students:
            if each.row.line in self._claims:
                continue
            group = self.group_of(each)
            student = group or each.id
            if student in taken:
                # The download's numbers are not always the gradebook's.
                student = f"#{student}"
            if student in self.missing and not group:
                self.rows.pop(student, None)
                self._doubts[student] = "two rows have this id"
            else:
                self.missing[student] = group or each.name
                self.rows.setdefault(student, []).append(each)
