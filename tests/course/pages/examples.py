"""A result with every kind of line, made without running a grader."""

from dataclasses import replace

from concentration_columns.course.entries import ManualEntry
from concentration_columns.course.score import Score, SumLine
from concentration_columns.course.students import Student
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.grading.reports.report import CheckResult, Hint, Report
from concentration_columns.grading.rubric import HandPart
from concentration_columns.student_code.feedback import Feedback
from concentration_columns.submission.assignment import AssignedCheck, Assignment
from concentration_columns.submission.model import GradeResult, Submission

MISSED = Feedback("It missed a line.", "stops at the edge")
SECRET = Feedback("secret", "a secret mistake", details="secret", reproduce="secret")
CHECKS = (
    CheckResult("constructor", "empty_board", "Starts empty", 2),
    CheckResult("find_matches", "horizontal", "Finds rows", 5, feedback=MISSED),
    CheckResult("find_matches", "diagonal_up", "Finds diagonals", 3, feedback=MISSED),
    CheckResult("find_matches", "secret_1", "A secret title", 4, True, SECRET),
    CheckResult("find_matches", "secret_2", "A secret title", 1, True),
)
_LAB = open_lab("columns")
ASSIGNMENT = Assignment(
    replace(_LAB, rubric=replace(_LAB.rubric, by_hand=(HandPart("structure", 5, "Short defs."),))),
    0,
    tuple(AssignedCheck(each.part, each.name, each.max_score, each.hidden) for each in CHECKS),
)


def report_of(checks):
    hint = Hint("find_matches", "lab.ipynb", 7, "Is this range long enough?")
    return Report("columns", 0, tuple(checks), hints=(hint,))


def student_with(result=None, points=1.5, **score):
    """`score` changes fields of the score."""
    result = result or GradeResult(report_of(CHECKS), files=("lab.ipynb",))
    lines = [
        SumLine("checks", "Checks", result.report and result.report.score, 15),
        SumLine("hand", "structure", score.pop("structure", 4), 5),
        SumLine("adjustment", "From your instructor", points, comment="A fine demonstration."),
        SumLine("late", "2 days late", -4, comment="2 days × 10% of 20"),
    ]
    if (given := score.pop("given", None)) is not None:
        lines[0] = SumLine("set", "Set by your instructor", given, 15, "Seen.")
    on_a_line = {"file": "lab.ipynb", "cell": 3, "line": 12, "code": "    if a<b and c>d:"}
    comments = [
        ManualEntry("comment", "student01", text="Well laid out."),
        ManualEntry("comment", "student01", text="Give this a name.", **on_a_line),
    ]
    whole = Score(True, lines, comments=comments, days_late=2, **score)
    return Student("student01", "", Submission("student01", late=True), result, whole)


RESULT = student_with()
