"""Grades one submission."""

import os
from contextlib import closing
from pathlib import Path

from concentration_columns.grading.check_runner import DEFAULT_SEED
from concentration_columns.grading.examination import Examination
from concentration_columns.grading.lab_folder import Lab
from concentration_columns.grading.pytest_plugin.own_tests import run_own_tests
from concentration_columns.grading.reports.report import Report
from concentration_columns.student_code.loading.program import Loaded, Program


def grade(lab: Lab, submission: str | os.PathLike[str], seed: int = DEFAULT_SEED) -> Report:
    """Runs the rubric's checks and the instructor's own tests, hidden ones too, on a .py file.

    Nothing that the file does raises here: see `Report.problem` for one that cannot be graded.
    Raises LabError if the instructor's tests cannot be collected.

    pytest runs in this process, so grade in parallel with processes and not with threads.
    """
    return examine(lab, Path(submission), seed)[0]


def examine(lab: Lab, submission: Path | Program, seed: int) -> tuple[Report, Loaded | None]:
    """`grade` for any program, with what loading it showed."""
    examination = Examination(lab, submission, seed)
    assert examination.checks
    with closing(examination.worker) as worker:
        results = [each for part in lab.rubric.parts for each in examination.checks.run_part(part)]
        if lab.own_tests():
            results += run_own_tests(lab, examination)
    results.sort(key=lambda result: lab.rubric.place_of(result.part))
    return Report(lab.rubric.lab, seed, tuple(results), tuple(worker.notes)), worker.loaded


def blank_report(lab: Lab) -> Report:
    """Every check of the lab with its points, all failed, as for a file that is not there."""
    return grade(lab, lab.folder / "no submission")
