"""Makes a grades folder's hand entries, and the sums that they give, with no grading."""

from concentration_columns.course.entries import ManualEntry, write_entries
from concentration_columns.course.folder import GradesFolder
from concentration_columns.course.marks import maxima_of
from concentration_columns.course.publishing import publish
from concentration_columns.course.store import Published, Store
from concentration_columns.course.students import ClassList
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.grading.reports.report import CheckResult, Report
from concentration_columns.submission.assignment import AssignedCheck, Assignment
from concentration_columns.submission.model import GradeResult, Submission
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


LATE = """
[late]
deadline = 2026-03-02T23:59:00
time_zone = "America/New_York"
unit = "points"
penalty_per_day = 1
"""


def rubric_with(*tables):
    return SMALL_RUBRIC.replace("version = 1", "version = 2") + "".join(tables)


def earning(points):
    return GradeResult(Report("columns", 0, (CheckResult("constructor", "all", "All", points),)))


class Folder:
    """Holds one student, student01, in a lab whose checks are worth 100."""

    def __init__(self, path, *tables):
        self.path, self.out = path, GradesFolder(path)
        lab = open_lab(small_lab(path / "lab", rubric=rubric_with(*tables)))
        self.assignment = Assignment(lab, 0, (AssignedCheck("constructor", "all", 100, False),))

    def adjust(self, *rows, columns="points,comment,score,for_version"):
        lines = [f"student,{columns}", *(f"student01,{row}" for row in rows)]
        write(self.path, {"adjustments.csv": "\n".join(lines)})

    def mark(self, marker, marks=(), comment="", version="aaaa", replaces=()):
        """It gives the new entries' ids."""
        most = maxima_of(self.assignment)
        about = {"student": "student01", "version": version, "author": marker}
        entries = [
            ManualEntry(
                "mark", **about, part=part, score=n, out_of=most.get(part), replaces=replaces
            )
            for part, n in dict(marks).items()
        ]
        entries += [ManualEntry("comment", **about, text=comment)] * bool(comment)
        write_entries(self.out.marks / f"{marker}.json", "columns", entries)
        return tuple(each.id for each in entries)

    def run(self, points=80, version="aaaa", late=None, submitted=None, result=None):
        """As a run of grade would. With no version, nothing was handed in."""
        store = self.out.open_if_any() or Store(self.out.record, self.assignment)
        store.assignment, index = self.assignment, store.index
        work = Submission("student01", "", version, version, late=late, submitted=submitted)
        index.submissions = [work] if version else []
        index.published.setdefault("student01", Published("", version, None))
        index.results["student01"] = "results/a.json"
        store.keep_result("results/a.json", result or earning(points))
        self.out.save(store)
        self.notices = publish(self.out).notices
        student = ClassList(self.out, self.out.open()).student("student01")
        if (total := student.score.total) is not None:
            assert round(sum(line.points for line in student.score.lines), 6) == total
        return student

    def total(self, *arguments, **options):
        return self.run(*arguments, **options).score.total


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
student02,4102,B,
student03,4103,A and B,
student04,4104,A,
"""


def grade(home, download=DOWNLOAD, *tables, tests=None):
    """Into home/grades, with a part marked by hand. The lab is worth 10 + 5."""
    lab = small_lab(home / "lab", tests, rubric_with(BY_HAND, *tables))
    write(home, {"download.zip": zipped(download), "export.csv": GRADEBOOK})
    out = home / "grades"
    run(
        "grade",
        lab,
        home / "download.zip",
        "--out",
        out,
        "--gradebook",
        home / "export.csv",
        "--no-scale",
    )
    return out
