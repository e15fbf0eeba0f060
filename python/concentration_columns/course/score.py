"""The one sum: the checks, what people entered, and the late penalty."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal

from concentration_columns.course.entries import (
    ADJUSTMENTS,
    CHECKS,
    DAYS_LATE,
    EXTENSION,
    ManualEntry,
)
from concentration_columns.course.late_work import days_late, extended, penalty, times_text
from concentration_columns.course.marks import Marks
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
    regrade: ManualEntry | None = None
    is_set_in_a_row: bool = False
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


def score_of(
    assignment: Assignment, submission: Submission | None, result: GradeResult | None, marks: Marks
) -> Score:
    score = Score(submission is not None, adjustments=marks.rows, outdated=marks.outdated_rows)
    _flag_outdated_rows(score, marks)
    _add_checks(score, marks, result)
    if submission:
        _add_regrade(score, marks)
        _add_marks(score, marks, assignment)
    for row in marks.rows:
        # The comment of the row that sets the score stands on the first line.
        if (comment := row.text * (row.score is None)) or row.points:
            line = SumLine("adjustment", "From your instructor", row.points, comment=comment)
            score.lines.append(line)
    # A late penalty must not hide a slip.
    slips = list(_likely_slips(score, marks, assignment))
    if submission:
        _add_lateness(score, marks, assignment, submission)
    score.needs_a_marker = bool(score.flags) or score.total is None
    score.flags += slips
    if (total := replace(score, on_hold=False).total) is not None and total < 0:
        score.lines.append(SumLine("floor", "No score is below 0", -total))
    return score


def _flag_outdated_rows(score: Score, marks: Marks) -> None:
    for row in marks.outdated_rows:
        doubt = (
            "for other work than is here now" if marks.is_for_other_work(row) else _then(row, marks)
        )
        score.flag(
            f"The row of {ADJUSTMENTS} with {row.as_a_row()} was entered {doubt}. Delete it, or "
            f"write {marks.label(row)} in the row's for_version column.",
            holds=row.changes_the_score,
        )


def _then(entry: ManualEntry, marks: Marks) -> str:
    then, now = number_text(entry.out_of or 0), number_text(marks.maxima[CHECKS])
    return f"when the checks were out of {then}, not {now}"


def _agreed(score: Score, marks: Marks, part: str, what: str) -> ManualEntry | None:
    """The mark that counts. There is none while two differ."""
    given = marks.current(part)
    if len(set(map(marks.value, given))) > 1:
        flag = f"The marks for {what} differ: {_by_whom(marks, given)}."
        score.flag(f"{flag} Choose one on the marking page.", holds=True)
        return None
    if part in (CHECKS, DAYS_LATE) and (earlier := marks.outdated(part)):
        flag = f"The mark for {what} was set for other work or another maximum"
        score.flag(f"{flag}: {_by_whom(marks, earlier)}. Resolve it on the marking page.", True)
    return given[-1] if given else None


def _by_whom(marks: Marks, given: list[ManualEntry]) -> str:
    def said(mark: ManualEntry) -> str:
        if isinstance(value := marks.value(mark), datetime):
            return f"{value:%Y-%m-%d %H:%M}"
        if value is None:
            return "an unclear deduction" if mark.items else "their own score"
        fits = mark.part not in marks.maxima or mark.fits(marks.maxima[mark.part])
        return number_text(value) + ("" if fits else f" of {number_text(mark.out_of or 0)}")

    return listed(
        f"{said(each)} from {each.author}" for each in sorted(given, key=lambda e: e.author)
    )


def _add_checks(score: Score, marks: Marks, result: GradeResult | None) -> None:
    most, report = marks.maxima[CHECKS], result.report if result else None
    line = SumLine("checks", "Checks", report.score if report else None, most)
    rows = (row for row in marks.rows if row.score is not None)
    mark = _agreed(score, marks, CHECKS, "the checks") if result else next(rows, None)
    if mark and mark.kind == "mark" and (mark.score or 0) > most:
        flag = f"The checks' score, {_by_whom(marks, [mark])}, is above {number_text(most)}."
        score.flag(flag, holds=True)
    elif mark and mark.score is not None:
        line = SumLine("set", "Set by your instructor", mark.score, most, mark.text)
        score.is_set_in_a_row = mark.kind == "adjustment"
    score.lines.append(line)


def _add_regrade(score: Score, marks: Marks) -> None:
    regrades = marks.of("regrade")
    if len(regrades) > 1:
        who = listed(each.author for each in regrades)
        score.flag(f"It was regraded by {who}. Undo one on the marking page.", holds=True)
    elif regrades:
        score.regrade = regrade = regrades[0]
        if any(row.file not in ("", regrade.file) for row in marks.rows):
            score.flag(f"{regrade.author} chose a different file from {ADJUSTMENTS}, which counts.")
        if not regrade.fits(marks.maxima[CHECKS]):
            score.flag(f"The deduction for the fix was entered {_then(regrade, marks)}.")
        if regrade.edits or regrade.points or regrade.text:
            label = "Your marker fixed the code" if regrade.edits else "Your marker chose the file"
            score.lines.append(SumLine("adjustment", label, regrade.points, comment=regrade.text))


def _add_marks(score: Score, marks: Marks, assignment: Assignment) -> None:
    for part, most in assignment.hand_parts.items():
        mark, reasons = _agreed(score, marks, part, part), ""
        points = marks.value(mark) if mark else None
        assert not isinstance(points, datetime)
        if mark and points is None:
            flag = f"A deduction for {part} was deleted, or given two values."
            score.flag(f"{flag} Change it on the marking page, or mark again.", holds=True)
        elif mark and points is not None and points > most:
            flag = f"The mark for {part}, {_by_whom(marks, [mark])}, is above {number_text(most)}."
            score.flag(flag)
            points = None
        elif mark:
            ticked = (
                each[-1] for item, each in marks.deductions(part).items() if item in mark.items
            )
            reasons = "\n".join(f"{each.text}: −{number_text(-each.points)}" for each in ticked)
        score.lines.append(SumLine("hand", part, points, most, reasons))
    earlier = [each for part in assignment.hand_parts for each in marks.outdated(part)]
    outdated = [*dict.fromkeys(each.part for each in earlier)]
    if outdated := outdated + ["the comments"] * bool(marks.waiting_comments):
        what = "maximum" if any(each.version == marks.version for each in earlier) else "work"
        score.flag(f"The {what} has changed since it was marked. Look again at {listed(outdated)}.")
    score.comments = list({(each.place, each.text): each for each in marks.comments}.values())


def _add_lateness(
    score: Score, marks: Marks, assignment: Assignment, submission: Submission
) -> None:
    if (policy := assignment.lab.rubric.late) is None:
        return
    charged = _agreed(score, marks, DAYS_LATE, "the days late")
    extension = _agreed(score, marks, EXTENSION, "the extension")
    days = None if charged is None else int(charged.days_late or charged.score or 0)
    advice = (
        f"Put the days to charge, or 0, on the marking page or under days_late in {ADJUSTMENTS}."
    )
    when = ""
    if days is None and submission.submitted:
        due = extended(policy, marks.value(extension) if extension else None)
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
    for row in rows:
        if not row.fits(marks.maxima[CHECKS]):
            yield (
                f"The row of {ADJUSTMENTS} with {row.as_a_row()} was entered {_then(row, marks)}. "
                f"It still counts. {if_meant}"
            )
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
            f"The score in {ADJUSTMENTS} replaces only the checks' score, and is above their "
            f"{number_text(checks_max)}. {if_meant}"
        )
