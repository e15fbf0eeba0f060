"""What a student is told, for the page and the plain text alike. Of hidden checks, only sums."""

from dataclasses import dataclass, replace

from concentration_columns.course.entries import ManualEntry
from concentration_columns.course.score import SumLine
from concentration_columns.course.students import Student
from concentration_columns.grading.reports.report import (
    CheckResult,
    Hint,
    PartResult,
    Report,
    first_to_fix,
    worth_showing,
)
from concentration_columns.support.words import number_text

NO_SCORE = "This has no score yet, which is not the same as a zero."
EDITED = (
    "The checks ran on a copy of your work with this change. A line with - was taken out, and a "
    "line with + was put in."
)
AS_ABOVE = "See the explanation above."


@dataclass(frozen=True)
class ShownCheck:
    result: CheckResult
    cost: str
    is_explained: bool
    """Otherwise it passed, or an earlier check has said the same."""
    hints: tuple[Hint, ...]


@dataclass(frozen=True)
class ShownPart:
    name: str
    status: str
    points: str
    """Such as "7 of 10". Like every cost, it is empty if the checks do not count."""
    checks: tuple[ShownCheck, ...] = ()
    summary: str = ""
    """Of what is not listed: the hidden checks, or all those of a part that is not started."""


def sum_lines(student: Student) -> list[SumLine]:
    """The score's own, with the hidden checks on a line apart."""
    first, *rest = student.score.lines
    if first.kind != "checks" or not student.report:
        return [first, *rest]
    labels = first.label, "Hidden checks"
    halves = zip(labels, _shown_and_hidden(student.report.checks), strict=True)
    split = [
        replace(first, label=label, points=half.score, out_of=half.max_score)
        for label, half in halves
        if half.checks
    ]
    return [*split, *rest]


def amount(line: SumLine) -> str:
    if line.points is None:
        return "not yet marked" if line.kind == "hand" else "not yet known"
    if line.out_of is not None:
        return f"{number_text(line.points)} of {number_text(line.out_of)}"
    if not line.points:
        return "" if line.kind == "adjustment" else "0"
    return ("+" if line.points > 0 else "−") + number_text(abs(line.points))


def place_of(comment: ManualEntry) -> str:
    cell = comment.cell is not None and f"cell {comment.cell}"
    line = comment.line is not None and f"line {comment.line}"
    return ", ".join(each for each in (comment.file, cell, line) if each)


def points_text(points: float) -> str:
    return f"{number_text(points)} point{'' if points == 1 else 's'}"


def settled_report(student: Student) -> Report | None:
    """A report that was in doubt is told once a person has decided the score."""
    if student.result and student.score.given is not None:
        return student.report or student.result.provisional
    return student.report


def counting_report(student: Student) -> Report | None:
    """None if a person has put another score in its place."""
    report = settled_report(student)
    return report if report and student.score.given in (None, report.score) else None


def remarks(student: Student) -> tuple[str, ...]:
    """What to know about the checks' results, or why there are none."""
    report = settled_report(student)
    if student.score.given is None:
        return student.remarks if report else ()
    if report is None:
        return (f"The checks gave no score. {student.result.problem}",) if student.result else ()
    if student.score.given == report.score:
        return ()
    return ("Your instructor set the score, so the checks are shown without their points.",)


def shown_parts(student: Student) -> list[ShownPart]:
    if not (report := settled_report(student)):
        return []
    counts = counting_report(student) is not None
    visible = _shown_and_hidden(report.checks)[0].checks
    first = first_to_fix(visible)
    explained = [first, *worth_showing(visible)]

    def shown_check(check: CheckResult) -> ShownCheck:
        cost = f"−{points_text(check.max_score)}" if check.max_score else "costs nothing"
        hints = report.hints if check is first else ()
        return ShownCheck(check, cost * (counts and not check.passed), check in explained, hints)

    def shown_part(part: PartResult) -> ShownPart:
        shown, hidden = _shown_and_hidden(part.checks)
        points = f"{number_text(part.score)} of {number_text(part.max_score)}"
        if part.status == "not started":
            reasons = (check.feedback.message for check in shown.checks if check.feedback)
            return ShownPart(part.name, part.status, points * counts, summary=next(reasons, ""))
        checks = tuple(map(shown_check, shown.checks))
        return ShownPart(part.name, part.status, points * counts, checks, _summary(hidden, counts))

    return list(map(shown_part, report.parts))


def _summary(hidden: PartResult, counts: bool) -> str:
    if not hidden.checks:
        return ""
    if not counts:
        return f"Its hidden checks: {'passed' if hidden.passed else 'not all passed'}"
    return f"Its hidden checks: {number_text(hidden.score)} of {points_text(hidden.max_score)}"


def _shown_and_hidden(checks: tuple[CheckResult, ...]) -> tuple[PartResult, PartResult]:
    return (
        PartResult("", tuple(check for check in checks if not check.hidden)),
        PartResult("", tuple(check for check in checks if check.hidden)),
    )
