"""Makes a grades folder's hand entries, and the sums that they give, with no grading."""

from concentration_columns.course.assignment import AssignedCheck, Assignment
from concentration_columns.course.by_hand.entered import read_entered
from concentration_columns.course.by_hand.marks_file import MarksFile, Sheet
from concentration_columns.course.results import Marking, StudentResult
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.grading.reports.report import CheckResult, Report
from course.classroom import SMALL_RUBRIC, small_lab, write

BY_HAND = """
[by_hand.structure]
points = 5
description = "Short methods, each with one job."
"""


def rubric_with(*tables):
    return SMALL_RUBRIC.replace("version = 1", "version = 2") + "".join(tables)


def earning(points):
    return Marking(Report("columns", 0, (CheckResult("constructor", "all", "All", points),)))


class Folder:
    """Holds one student, student01, in a lab whose checks are worth 100."""

    def __init__(self, path, *tables):
        self.path = path
        lab = open_lab(small_lab(path / "lab", rubric=rubric_with(*tables)))
        self.assignment = Assignment(lab, 0, (AssignedCheck("constructor", "all", 100, False),))

    def adjust(self, *rows, columns="points,comment,score,for_version"):
        lines = [f"student,{columns}", *(f"student01,{row}" for row in rows)]
        write(self.path, {"adjustments.csv": "\n".join(lines)})

    def mark(self, marker, marks=(), comments=(), version="aaaa"):
        sheets = {"student01": {version: Sheet(dict(marks), comments)}}
        MarksFile(self.path / "marks" / f"{marker}.json", "columns", sheets).save()

    def run(self, points=80, version="aaaa", late=None, submitted=None, outcome=None):
        """As a run of grade would. With no version, nothing was handed in."""
        outcome = (outcome or earning(points)) if version else None
        entered = read_entered(self.path, self.assignment, ["student01"])
        result = entered.applied(
            StudentResult("student01", "", late, outcome, version=version, submitted=submitted)
        )
        entered.remember()
        self.notices = entered.notices
        if result.score is not None:
            assert round(sum(line.points for line in result.lines), 6) == result.score
        return result
