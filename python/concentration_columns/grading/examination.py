"""One submission being examined, wherever its code runs."""

from collections.abc import Mapping

from concentration_columns.grading.check_runner import CheckRunner
from concentration_columns.grading.lab_folder import Lab
from concentration_columns.student_code.examinee import Examinee, Transport
from concentration_columns.student_code.loading.program import Program


class Examination:
    """For a lab, or for tests that have no rubric."""

    def __init__(
        self,
        lab: Lab | None,
        transport: Transport,
        program: Program,
        seed: int,
        names: Mapping[str, str] | None = None,
    ) -> None:
        """`names` is for code that is already in this process: what it calls each subject."""
        self.lab = lab
        self.program = program
        rules = lab.rubric.variant.rules if lab else None
        self.examinee = Examinee(transport, seed, names, rules=rules)
        file = program.path.name if names is None and not program.cells else None
        self.checks = CheckRunner(lab.rubric, self.examinee, file) if lab else None

    @property
    def notes(self) -> list[str]:
        """About the statements outside functions that did not finish."""
        return []
