"""Grades one submission."""

import os
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from concentration_columns.grading.check_runner import DEFAULT_SEED
from concentration_columns.grading.examination import Examination
from concentration_columns.grading.lab_folder import Lab
from concentration_columns.grading.pytest_plugin.own_tests import run_own_tests
from concentration_columns.grading.reports.report import CheckResult, Report


def grade(
    lab: Lab,
    submission: str | os.PathLike[str],
    seed: int = DEFAULT_SEED,
    *,
    in_a_file: bool = True,
) -> Report:
    """Runs the rubric's checks and the instructor's own tests, hidden ones too, on a .py file.

    The file runs in a worker process whose current folder is the file's, and may import the
    modules beside it. Nothing that it does raises here: see `Report.problem` for a file that
    cannot be graded. Raises LabError if the instructor's tests cannot be collected.

    `in_a_file` is false for code taken from a notebook, whose lines to paste need no import.

    pytest runs in this process, so grade in parallel with processes and not with threads.
    """
    examination = Examination(lab, Path(submission), seed, in_a_file)
    assert examination.checks
    with closing(examination.worker):
        results = [
            result for part in lab.rubric.parts for result in examination.checks.run_part(part)
        ]
        if lab.own_tests():
            results += run_own_tests(lab, examination)
    if examination.worker.waited_out_loading:
        results = list(map(_perhaps_the_wait, results))
    results.sort(key=lambda result: lab.rubric.place_of(result.part))
    return Report(lab.rubric.lab, seed, tuple(results), tuple(examination.worker.notes))


def blank_report(lab: Lab) -> Report:
    """Every check of the lab with its points, all failed, as for a file that is not there."""
    return grade(lab, lab.folder / "no submission")


def _perhaps_the_wait(result: CheckResult) -> CheckResult:
    """A statement that the backstop left out may be one that a failing check needed."""
    if result.feedback is None or result.feedback.cause not in ("not_started", "crash"):
        return result
    return replace(result, feedback=replace(result.feedback, cause="backstop"))
