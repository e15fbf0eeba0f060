"""Grades one submission."""

import os
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from concentration_columns.grading.check_runner import DEFAULT_SEED
from concentration_columns.grading.examination import Examination
from concentration_columns.grading.hints import hints_about
from concentration_columns.grading.lab_folder import Lab
from concentration_columns.grading.reports.report import Hint, Report, first_to_fix
from concentration_columns.student_code.engine_ban import NO_GAMES
from concentration_columns.student_code.loading.program import Loaded, Program, Requirements
from concentration_columns.student_code.process.transport import InWorker

FIXTURE_PROBES = f"{__package__}.pytest_plugin.remote_calls"


class WorkerExamination(Examination):
    """Of a program that runs in a process of its own. Close its `worker` afterwards."""

    def __init__(self, lab: Lab | None, submission: Path | Program, seed: int) -> None:
        program = Program(submission.absolute()) if isinstance(submission, Path) else submission
        asked = Requirements(bans=NO_GAMES)
        if lab:
            asked = Requirements(
                lab.definition.subjects,
                lab.definition.functions,
                lab.bans,
                lab.rubric.variant.names,
                (lab.rubric.variant.module, FIXTURE_PROBES),
                is_only_read=bool(lab.definition.whole_file),
            )
        self.worker = InWorker(program, asked, seed)
        super().__init__(lab, self.worker, program, seed)

    @property
    def notes(self) -> list[str]:
        return self.worker.notes


def grade(lab: Lab, submission: str | os.PathLike[str], seed: int = DEFAULT_SEED) -> Report:
    """Runs the rubric's checks and the instructor's own tests, hidden ones too, on a .py file.

    Nothing that the file does raises here: see `Report.problem` for one that cannot be graded.
    Raises LabError if the instructor's tests cannot be collected.

    pytest runs in this process, so grade in parallel with processes and not with threads.
    """
    return examine(lab, Path(submission), seed).report


class Examined(NamedTuple):
    report: Report
    loaded: Loaded | None
    refused: tuple[str, ...]
    """What the sandbox did not let the code do. It may tell of hidden tests."""
    changed: tuple[str, ...]
    """The names in our own modules that the code has changed."""


def examine(
    lab: Lab, submission: Path | Program, seed: int, hidden: bool | None = None
) -> Examined:
    """`grade` for any program. Given `hidden`, only the checks that are hidden, or are not."""
    examination = WorkerExamination(lab, submission, seed)
    assert examination.checks
    with closing(examination.worker) as worker:
        results = [
            examination.checks.run_check(part, check)
            for part in lab.rubric.parts
            for check in part.checks
            if hidden in (None, check.hidden)
        ]
        if lab.own_tests():
            # pytest is slow to import, and many labs have no need of it.
            from concentration_columns.grading.pytest_plugin.own_tests import run_own_tests

            results += run_own_tests(lab, examination, lambda its: hidden in (None, its.hidden))
    results.sort(key=lambda result: lab.rubric.place_of(result.part))
    report = Report(lab.rubric.lab, seed, tuple(results), tuple(worker.notes))
    return Examined(report, worker.loaded, tuple(worker.refused), tuple(worker.changed))


def blank_report(lab: Lab) -> Report:
    """Every check of the lab with its points, all failed, as for a file that is not there."""
    return grade(lab, lab.folder / "no submission")


def hints_on(lab: Lab, submission: Path | Program, report: Report) -> tuple[Hint, ...]:
    """About the first failing part of the submission's report. No hidden check has a say."""
    examination, rubric = WorkerExamination(lab, submission, report.seed), lab.rubric
    first = first_to_fix(check for check in report.checks if not check.hidden)
    if not (first and examination.checks and rubric.hints):
        return ()
    with closing(examination.worker):
        parts = rubric.without_hidden().parts[: rubric.place_of(first.part) + 1]
        results = [each for part in parts for each in examination.checks.run_part(part)]
        return hints_about(examination.checks, first if first in results else None)
