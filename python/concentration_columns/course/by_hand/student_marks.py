"""What all the markers together say of one student."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from concentration_columns.course.by_hand.marks_file import CHECKS, Mark, MarksFile, Sheet
from concentration_columns.course.results import Comment, StudentResult, SumLine, number_text
from concentration_columns.support.words import listed

_ADJUSTMENTS = "adjustments.csv"


class StudentMarks:
    def __init__(self, files: Iterable[MarksFile], student: str, version: str) -> None:
        self.current: dict[str, Sheet] = {}
        """By marker, for the work as it is now."""
        self.earlier: dict[str, Sheet] = {}
        """By marker, their latest for any other version."""
        for file in files:
            for its_version, sheet in file.sheets.get(student, {}).items():
                if sheet:
                    (self.current if its_version == version else self.earlier)[file.marker] = sheet

    def standing(self, part: str) -> dict[str, Mark]:
        """By marker, the marks for the present work that nobody has overruled."""
        return _standing(self.current, part)

    def outdated(self, part: str) -> dict[str, Mark]:
        """The marks for earlier work, until the present work has one."""
        return {} if self.standing(part) else _standing(self.earlier, part)

    @property
    def comments(self) -> tuple[Comment, ...]:
        """Each once, the general ones first and the rest in the order of the code."""
        comments = dict.fromkeys(each for sheet in self.current.values() for each in sheet.comments)
        return tuple(sorted(comments, key=lambda each: (each.file, each.cell or 0, each.line or 0)))

    @property
    def kept(self) -> set[str]:
        return {key for sheet in self.current.values() for key in sheet.kept}


def with_marks(
    result: StudentResult, marks: StudentMarks, parts: Mapping[str, float]
) -> StudentResult:
    if result.outcome is None:
        return result
    result = _with_settled_score(result, marks)
    lines = []
    for part, most in parts.items():
        given = {marker: mark.points for marker, mark in marks.standing(part).items()}
        points = next(iter(given.values()), None)
        if len(set(given.values())) > 1:
            result, points = _disputed(result, part, given), None
        elif points is not None and points > most:
            flag = f"The mark for {part}, {_by_whom(given)}, is above {number_text(most)}."
            result, points = result.flagged(flag), None
        lines.append(SumLine("hand", part, points, most))
    outdated = [part for part in parts if marks.outdated(part)]
    if not marks.current and any(sheet.comments for sheet in marks.earlier.values()):
        outdated.append("the comments")
    if outdated:
        flag = f"The work has changed since it was marked. Look again at {listed(outdated)}."
        result = result.flagged(flag)
    return replace(result, hand_lines=tuple(lines), comments=marks.comments)


def _with_settled_score(result: StudentResult, marks: StudentMarks) -> StudentResult:
    given = {marker: mark.points for marker, mark in marks.standing(CHECKS).items()}
    adjusted = next((row.score for row in result.adjustments if row.score is not None), None)
    if adjusted is not None:
        given = {who: points for who, points in given.items() if points is not None}
        given[_ADJUSTMENTS] = adjusted
    if len(set(given.values())) > 1:
        return _disputed(result, "the checks", given)
    earlier = {who: m.points for who, m in marks.outdated(CHECKS).items() if m.points is not None}
    if earlier and not given:
        flag = (
            f"The checks' score was set for other work than is here now: {_by_whom(earlier)}. "
            "Settle it on the marking page."
        )
        return result.flagged(flag, holds=True)
    score = next(iter(given.values()), None)
    if adjusted is None and score and score > (result.checks_max or 0):
        most = number_text(result.checks_max or 0)
        return result.flagged(f"The checks' score, {_by_whom(given)}, is above {most}.", holds=True)
    return replace(result, settled_score=score)


def _disputed(result: StudentResult, what: str, given: dict[str, float | None]) -> StudentResult:
    advice = "Remove one." if _ADJUSTMENTS in given else "Choose one on the marking page."
    return result.flagged(f"The marks for {what} differ: {_by_whom(given)}. {advice}", holds=True)


def _by_whom(given: Mapping[str, float | None]) -> str:
    return listed(
        f"{'their own score' if points is None else number_text(points)} from {who}"
        for who, points in given.items()
    )


def _standing(sheets: dict[str, Sheet], part: str) -> dict[str, Mark]:
    marks = {marker: sheet.marks[part] for marker, sheet in sheets.items() if part in sheet.marks}
    overruled = {each for mark in marks.values() for each in mark.overrules}
    return {marker: mark for marker, mark in marks.items() if mark.id not in overruled}
