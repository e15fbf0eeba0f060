"""The one sum: the checks, what people entered, and the late penalty."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from concentration_columns.course.entries import ADJUSTMENTS, CHECKS, ManualEntry, standing
from concentration_columns.course.late_work import days_late, extended, penalty, times_text
from concentration_columns.submission.assignment import Assignment
from concentration_columns.submission.model import GradeResult, Submission
from concentration_columns.support.words import counted, listed, number_text

Status = Literal["graded", "needs_review", "unmarked", "missing"]


@dataclass(frozen=True)
class SumLine:
    """The student may read it."""

    kind: Literal["checks", "set", "hand", "adjustment", "late", "floor"]
    label: str
    points: float | None
    """None while it is not known."""
    out_of: float | None = None
    comment: str = ""


@dataclass
class Score:
    """Whatever is in doubt is a flag. A doubt about the total also holds the total back."""

    has_work: bool
    lines: list[SumLine] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    """For the instructor only."""
    on_hold: bool = False
    needs_a_marker: bool = False
    """Something is left that can be done on the marking page."""
    adjustments: list[ManualEntry] = field(default_factory=list)
    """Those that count."""
    outdated: list[ManualEntry] = field(default_factory=list)
    """The adjustments that were entered for other work or another maximum."""
    comments: list[ManualEntry] = field(default_factory=list)
    days_late: int | None = None

    @property
    def total(self) -> float | None:
        points = [line.points for line in self.lines]
        return None if self.on_hold or None in points else round(sum(filter(None, points)), 6)

    @property
    def status(self) -> Status:
        if self.total is not None:
            return "graded"
        if not self.has_work and not self.on_hold:
            return "missing"
        return "needs_review" if self.on_hold or self.lines[0].points is None else "unmarked"

    @property
    def given(self) -> float | None:
        """What a person put in place of the checks' score."""
        return self.lines[0].points if self.lines[0].kind == "set" else None

    @property
    def unmarked(self) -> list[str]:
        return [line.label for line in self.of("hand") if line.points is None]

    def of(self, kind: str) -> list[SumLine]:
        return [line for line in self.lines if line.kind == kind]

    def flag(self, words: str, holds: bool = False) -> None:
        self.flags.append(words)
        self.on_hold |= holds


class Marks:
    """What the markers say of one student."""

    def __init__(
        self, assignment: Assignment, version: str, entries: Iterable[ManualEntry]
    ) -> None:
        self.maxima = maxima_of(assignment)
        self.version = version
        self._entries = standing(entries)

    def current(self, part: str) -> list[ManualEntry]:
        marks = (each for each in self._of("mark", True) if each.part == part)
        return [each for each in marks if each.fits(self.maxima.get(part))]

    def outdated(self, part: str) -> list[ManualEntry]:
        """Each marker's latest for other work or another maximum, until there is a current one."""
        marks = (each for each in self._entries if (each.kind, each.part) == ("mark", part))
        latest = {each.author: each for each in marks}.values()
        return [] if self.current(part) else [each for each in latest if each.score is not None]

    @property
    def comments(self) -> list[ManualEntry]:
        """The general ones first, and the rest in the order of the code."""
        return sorted(self._of("comment", True), key=lambda each: each.place)

    @property
    def earlier_comments(self) -> list[ManualEntry]:
        """Each marker's on the last other version that they wrote about."""
        earlier = self._of("comment", False)
        versions = {each.author: each.version for each in earlier}
        return [each for each in earlier if each.version == versions[each.author]]

    @property
    def is_begun(self) -> bool:
        return any(self._of(kind, True) for kind in ("mark", "comment", "confirmation"))

    def confirm(self, row: ManualEntry) -> bool:
        """Whether a marker or the row itself says that it is meant, as things are now."""
        said = (each for each in self._of("confirmation", True) if each.part == row.id)
        most = self.maxima[CHECKS]
        is_kept = any(each.out_of == most or not (row.score or row.points) for each in said)
        return is_kept or row.for_version.casefold() == self.label(row)

    def label(self, row: ManualEntry | None = None) -> str:
        """What confirms a row. It starts with a letter, so no spreadsheet takes it for a number."""
        most = self.maxima[CHECKS]
        out_of = f"-of-{number_text(most)}" if row and not row.fits(most) else ""
        return f"v{self.version[:6].casefold() or 'none'}{out_of}"

    def is_for_other_work(self, row: ManualEntry) -> bool:
        if row.for_version:
            return row.for_version.casefold().partition("-")[0] != self.label()
        return row.version != self.version

    def _of(self, kind: str, is_current: bool) -> list[ManualEntry]:
        alike = (each for each in self._entries if each.kind == kind)
        return [each for each in alike if (each.version == self.version) == is_current]


def maxima_of(assignment: Assignment) -> dict[str, float]:
    return {CHECKS: assignment.checks_max, **assignment.hand_parts}


def score_of(
    assignment: Assignment,
    submission: Submission | None,
    result: GradeResult | None,
    entries: Sequence[ManualEntry],
) -> Score:
    """`entries` are one student's: every marker's, and the rows that adjustments.csv has now."""
    score = Score(has_work=submission is not None)
    marks = Marks(assignment, submission.version if submission else "", entries)
    rows = [each for each in entries if each.kind == "adjustment"]
    for row in rows:
        _take_row(score, marks, row)
    flags_of_rows = len(score.flags)
    score.lines.append(_checks_line(score, marks, result))
    if submission:
        _add_marks(score, marks, assignment)
    is_in_doubt = len(score.flags) > flags_of_rows
    score.needs_a_marker = bool(score.outdated) or is_in_doubt or score.total is None
    for row in score.adjustments:
        # The comment of the row that sets the score stands on the first line.
        if (comment := row.text * (row.score is None)) or row.points:
            line = SumLine("adjustment", "From your instructor", row.points, comment=comment)
            score.lines.append(line)
    # A late penalty must not hide a slip.
    slips = list(_likely_slips(score, marks, assignment))
    if submission:
        _add_lateness(score, assignment, submission, rows)
    score.flags += slips
    if (total := replace(score, on_hold=False).total) is not None and total < 0:
        score.lines.append(SumLine("floor", "No score is below 0", -total))
    return score


def _take_row(score: Score, marks: Marks, row: ManualEntry) -> None:
    # An extension belongs to the student, and so does a comment beside it.
    is_about_the_work = row.changes_the_score or (row.text and row.extension is None)
    most, doubt, counts = marks.maxima[CHECKS], "", True
    if is_about_the_work and not marks.confirm(row):
        if marks.is_for_other_work(row):
            doubt, counts = "for other work than is here now", False
        elif not row.fits(most):
            then, now = number_text(row.out_of or 0), number_text(most)
            doubt, counts = f"when the checks were out of {then}, not {now}", not row.score
    (score.adjustments if counts else score.outdated).append(row)
    if doubt:
        advice = "It still counts. Change" if counts else "Delete"
        score.flag(
            f"The row of {ADJUSTMENTS} with {row.as_a_row()} was entered {doubt}. {advice} it, or "
            f"write {marks.label(row)} in the row's for_version column.",
            holds=not counts and row.changes_the_score,
        )


def _checks_line(score: Score, marks: Marks, result: GradeResult | None) -> SumLine:
    most = marks.maxima[CHECKS]
    row = next((each for each in score.adjustments if each.score is not None), None)
    given = marks.current(CHECKS) if result else []
    given = [*(each for each in given if each.score is not None), row] if row else given
    points = row.score if row else None
    if len({each.score for each in given}) > 1:
        _dispute(score, "the checks", given)
    elif result and not given and (earlier := marks.outdated(CHECKS)):
        score.flag(
            "The checks' score was set for other work or another maximum: "
            f"{_by_whom(earlier, most)}. Settle it on the marking page.",
            holds=True,
        )
    elif given and not row and (given[0].score or 0) > most:
        flag = f"The checks' score, {_by_whom(given)}, is above {number_text(most)}."
        score.flag(flag, holds=True)
    elif given:
        points = given[0].score
    if points is not None:
        return SumLine("set", "Set by your instructor", points, most, row.text if row else "")
    report = result.report if result else None
    return SumLine("checks", "Checks", report.score if report else None, most)


def _add_marks(score: Score, marks: Marks, assignment: Assignment) -> None:
    for part, most in assignment.hand_parts.items():
        given = marks.current(part)
        points = given[0].score if given else None
        if len({each.score for each in given}) > 1:
            _dispute(score, part, given)
            points = None
        elif points is not None and points > most:
            score.flag(f"The mark for {part}, {_by_whom(given)}, is above {number_text(most)}.")
            points = None
        score.lines.append(SumLine("hand", part, points, most))
    outdated = [part for part in assignment.hand_parts if marks.outdated(part)]
    if marks.earlier_comments and not marks.is_begun:
        outdated.append("the comments")
    if outdated:
        is_same_work = any(
            each.version == marks.version for p in outdated for each in marks.outdated(p)
        )
        what = "maximum" if is_same_work else "work"
        score.flag(f"The {what} has changed since it was marked. Look again at {listed(outdated)}.")
    score.comments = list({(each.place, each.text): each for each in marks.comments}.values())


def _dispute(score: Score, what: str, given: list[ManualEntry]) -> None:
    is_in_a_row = any(each.kind == "adjustment" for each in given)
    advice = "Remove one." if is_in_a_row else "Choose one on the marking page."
    score.flag(f"The marks for {what} differ: {_by_whom(given)}. {advice}", holds=True)


def _by_whom(marks: list[ManualEntry], most: float | None = None) -> str:
    def points(mark: ManualEntry) -> str:
        if mark.score is None:
            return "their own score"
        is_of_another = most is not None and not mark.fits(most)
        return number_text(mark.score) + f" of {number_text(mark.out_of or 0)}" * is_of_another

    return listed(f"{points(each)} from {each.author}" for each in marks)


def _add_lateness(
    score: Score, assignment: Assignment, submission: Submission, rows: list[ManualEntry]
) -> None:
    if (policy := assignment.lab.rubric.late) is None:
        return
    days = next((row.days_late for row in score.adjustments if row.days_late is not None), None)
    advice = f"Put the days to charge, or 0, under days_late in {ADJUSTMENTS}."
    when = ""
    if days is None and submission.submitted:
        due = extended(policy, next((r.extension for r in rows if r.extension is not None), None))
        days = days_late(policy, submission.submitted, due)
        when = times_text(policy, submission.submitted, due)
        if days and submission.late is False:
            doubt = "The site does not call that late, so it may know of an extension."
            score.flag(f"{when} {doubt} {advice}", holds=True)
            return
    elif days is None and submission.late:
        score.lines.append(SumLine("late", "Handed in late", None))
        score.flag(f"The site says that the work is late, but not by how much. {advice}", True)
    score.days_late = days
    if days:
        points, how = penalty(policy, days, score.total, assignment.max_score)
        taken = None if points is None else 0 - points
        label, comment = f"{counted(days, 'day')} late", f"{how}. {when}".strip()
        score.lines.append(SumLine("late", label, taken, comment=comment))


def _likely_slips(score: Score, marks: Marks, assignment: Assignment) -> Iterator[str]:
    """They count as they are written, since bonus points and repeated rows may be meant."""
    rows = [row for row in score.adjustments if not marks.confirm(row)]
    label = max(map(marks.label, rows), default="")
    if_meant = f"If that is meant, write {label} in the row's for_version column."
    for points, times in Counter(row.points for row in rows if row.points).items():
        if times > 1:
            signed = "+" * (points > 0) + number_text(points)
            yield f"{ADJUSTMENTS} has {times} rows that give {signed}. Each counts. {if_meant}"
    most, checks_max = assignment.max_score, assignment.checks_max
    earned = round(sum(line.points or 0 for line in score.lines), 6)
    if earned > most and any(row.points > 0 or row.score for row in rows):
        yield (
            f"{ADJUSTMENTS} takes the score to {number_text(earned)}, above the maximum of "
            f"{number_text(most)}. {if_meant}"
        )
    elif any((row.score or 0) > checks_max for row in rows):
        yield (
            f"The score in {ADJUSTMENTS} stands for the checks alone, and is above their "
            f"{number_text(checks_max)}. {if_meant}"
        )
