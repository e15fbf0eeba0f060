"""The mark that `grade` gives a notebook, for a student who asks pytest."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from concentration_columns.grading.lab_folder import Lab
from concentration_columns.grading.reports.report import CheckResult, Hint, first_to_fix
from concentration_columns.grading.rubric import LabError
from concentration_columns.student_code.feedback import unreadable
from concentration_columns.submission.assignment import AssignedCheck, read_assignment, sandboxed
from concentration_columns.submission.entries import file_entry, folder_entries
from concentration_columns.submission.errors import CourseError, NeedsReview
from concentration_columns.submission.grader import Grader
from concentration_columns.submission.model import GradeResult
from concentration_columns.submission.unpacking import Files, portable_name, read_files


class NotebookMark:
    def __init__(self, lab: Lab, path: Path, seed: int) -> None:
        self._checks: tuple[AssignedCheck, ...] = ()
        try:
            assignment = sandboxed(read_assignment(lab, seed, hints=True), [])
            self._checks = assignment.checks
            with closing(Grader(assignment)) as grader:
                self._result = grader.grade(_with_its_neighbours(path), portable_name(path.name))
        except (CourseError, LabError, NeedsReview) as error:
            self._result = GradeResult(problem=str(error))
        self._report = self._result.report or self._result.provisional

    def result(self, part: str, name: str) -> CheckResult:
        for check in self._report.checks if self._report else ():
            if (check.part, check.name) == (part, name):
                return check
        failure = unreadable(self._result.problem, self._result.fault)
        listed = next((c for c in self._checks if (c.part, c.name) == (part, name)), None)
        result = CheckResult(part, name, "The notebook can be graded", 0, False, failure.feedback)
        return replace(result, max_score=listed.points) if listed else result

    def hints_about(self, result: CheckResult | None) -> tuple[Hint, ...]:
        report = self._report
        return report.hints if report and result == first_to_fix(report.checks) else ()

    @property
    def words(self) -> str:
        """What else the student should know of the mark."""
        problem, report = self._result.problem, self._report
        review = f"This mark is not final. A person would have to look at the notebook.\n{problem}"
        lines = [
            *[review] * bool(problem),
            *self._result.remarks,
            *(report.notes if report else ()),
        ]
        return "\n".join(lines)


def _with_its_neighbours(path: Path) -> Files:
    """It may import or read them. A folder such as Downloads holds too many, and is left alone."""
    try:
        return read_files([each for each in folder_entries(path.parent) if _may_be_used(each.path)])
    except (NeedsReview, OSError):
        return read_files([file_entry(path, (path.name,))])


def _may_be_used(name: str) -> bool:
    return not name.lower().endswith(".zip")
