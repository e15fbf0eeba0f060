"""One submission being examined."""

from pathlib import Path

from concentration_columns.grading.check_runner import CheckRunner
from concentration_columns.grading.lab_folder import Lab
from concentration_columns.labs.definition import every_lab
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.loading.program import Program, Requirements
from concentration_columns.student_code.process.transport import InWorker

_FIXTURE_PROBES = f"{__package__}.pytest_plugin.remote_calls"


class Examination:
    """For a lab, or for tests that have no rubric. Close its `worker` afterwards."""

    def __init__(self, lab: Lab | None, submission: Path | Program, seed: int) -> None:
        program = Program(submission.absolute()) if isinstance(submission, Path) else submission
        if lab:
            asked = Requirements(
                lab.definition.subjects,
                lab.definition.functions,
                lab.bans,
                lab.rubric.variant.names,
                (lab.definition.module, _FIXTURE_PROBES),
            )
        else:
            asked = Requirements(bans=tuple(ban for each in every_lab() for ban in each.bans))
        self.lab = lab
        self.worker = InWorker(program, asked, seed)
        self.examinee = Examinee(self.worker, seed, rules=lab.rubric.variant.rules if lab else None)
        file = None if program.cells else program.path.name
        self.checks = CheckRunner(lab.rubric, self.examinee, file) if lab else None
