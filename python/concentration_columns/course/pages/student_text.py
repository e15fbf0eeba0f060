"""One student's feedback as plain text, for a course site that takes no page."""

import textwrap
from collections.abc import Iterator

from concentration_columns.course.pages import feedback
from concentration_columns.course.students import Student
from concentration_columns.grading.reports.as_text import NOTES_HEADING, feedback_text
from concentration_columns.submission.assignment import Assignment
from concentration_columns.support.words import number_text


def student_text(student: Student, assignment: Assignment, brief: bool = False) -> str:
    """What the page says, less the checks that passed. If `brief`, a failed check gets one line."""
    report = feedback.settled_report(student)
    sections = [
        "\n".join(_sum(student, assignment.max_score)),
        *feedback.remarks(student),
        *_edit(student),
        *_comments(student),
    ]
    failed = (part for part in feedback.shown_parts(student) if part.status != "passed")
    sections += ("\n".join(_part(part, brief)).rstrip() for part in failed)
    if report and report.notes and not brief:
        sections.append("\n".join([NOTES_HEADING, *map(_indented, report.notes)]))
    return "\n\n".join(sections)


def _sum(student: Student, max_score: float) -> Iterator[str]:
    if student.score.total is None:
        yield f"{feedback.NO_SCORE} {student.waiting_for}"
    else:
        yield f"Score: {number_text(student.score.total)} out of {feedback.points_text(max_score)}"
    if student.in_gradebook:
        yield f"In the gradebook: {student.in_gradebook}"
    for line in feedback.sum_lines(student):
        yield _indented(f"{line.label}: {feedback.amount(line)}".removesuffix(": "))
        if line.comment:
            yield _indented(line.comment, 2)


def _edit(student: Student) -> Iterator[str]:
    if (regrade := student.score.regrade) and regrade.code:
        yield f"{feedback.EDITED}\n{_indented(regrade.code)}"


def _comments(student: Student) -> Iterator[str]:
    for comment in student.score.comments:
        place = feedback.place_of(comment)
        heading = f"Comment on {place}:" if place else "Comment:"
        code = comment.code.strip() and f"> {comment.code.strip()}"
        yield "\n".join([heading, *map(_indented, filter(None, [code, comment.text]))])


def _part(part: feedback.ShownPart, brief: bool) -> Iterator[str]:
    state = "not started" if part.status == "not started" else ""
    yield ": ".join(filter(None, [part.name, ", ".join(filter(None, [part.points, state]))]))
    for check in part.checks:
        if not (why := check.result.feedback):
            continue
        title = f"Failed: {check.result.title}" + (check.cost and f" ({check.cost})")
        if brief:
            is_named = check.is_explained and why.mistake
            yield _indented(f"{title}. Likely mistake: {why.mistake}" if is_named else title)
            yield from (_indented(str(hint), 2) for hint in check.hints)
        else:
            yield _indented(title)
            if check.is_explained:
                yield _indented(feedback_text(why, check.hints), 2) + "\n"
    if part.summary:
        yield _indented(part.summary)


def _indented(text: str, depth: int = 1) -> str:
    return textwrap.indent(text, "  " * depth)
