"""Makes a grades folder's hand entries, and the sums that they give, with no grading."""

from concentration_columns.course.by_hand.entered import read_entered
from concentration_columns.course.by_hand.marks_file import MarksFile, Sheet
from concentration_columns.submission.model import GradeResult
from concentration_columns.course.students import Student
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.grading.reports.report import CheckResult, Report
from concentration_columns.submission.assignment import AssignedCheck, Assignment
from course.classroom import (
    MISSES_A_DIAGONAL,
    RIGHT,
    SMALL_RUBRIC,
    notebook,
    run,
    small_lab,
    write,
    zipped,
)

BY_HAND = """
[by_hand.structure]
points = 5
description = "Short methods, each with one job."
"""


def rubric_with(*tables):
    return SMALL_RUBRIC.replace("version = 1", "version = 2") + "".join(tables)


def earning(points):
    return GradeResult(Report("columns", 0, (CheckResult("constructor", "all", "All", points),)))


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


TRICK = "</code></textarea><img src=x onerror='document.title=1'><script>document.title=1</script>"
# Canvas's names. Only the third cannot be read, and needs review.
DOWNLOAD = {
    "student01_4101_9001_student01-lab.py": f"# Author: A Nickname\n# 4101 {TRICK}\n{RIGHT}",
    "student02_4102_9002_student02.ipynb": notebook("x = 1", MISSES_A_DIAGONAL),
    "student03_4103_9003_student03.zip": zipped(
        {"student03.py": "class BlockManager\n", "data.bin": b"\0"}
    ),
}
GRADEBOOK = """\
Student,ID,Section,Lab 2 (8)
Points Possible,,,15
student01,4101,A,
student02,4102,A,
student03,4103,A,
student04,4104,A,
"""


def grade(home, download=DOWNLOAD):
    """Into home/grades, with a part marked by hand. The lab is worth 10 + 5."""
    lab = small_lab(home / "lab", rubric=rubric_with(BY_HAND))
    write(home, {"download.zip": zipped(download), "export.csv": GRADEBOOK})
    out = home / "grades"
    run("grade", lab, home / "download.zip", "--out", out, "--gradebook", home / "export.csv")
    return out
