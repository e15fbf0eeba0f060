"""One submission being examined."""

from pathlib import Path

from concentration_columns.grading.check_runner import CheckRunner
from concentration_columns.grading.lab_folder import Lab
from concentration_columns.labs.definition import every_lab
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.process.transport import InWorker


class Examination:
    """For a lab, or for tests that have no rubric. Close its `worker` afterwards."""

    def __init__(self, lab: Lab | None, path: Path, seed: int, in_a_file: bool = True) -> None:
        self.lab = lab
        bans = [ban for each in ([lab.definition] if lab else every_lab()) for ban in each.bans]
        self.worker = InWorker(path, seed, lab.definition.subjects if lab else (), bans)
        self.examinee = Examinee(self.worker, seed)
        self.checks = CheckRunner(lab.rubric, self.examinee, in_a_file) if lab else None
