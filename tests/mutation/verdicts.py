"""What the naive model says of a mutant, and what the checks say."""

import contextlib
import functools
import io
import random
from unittest import mock

from concentration_columns.grading.check_runner import CheckRunner
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.labs.built_in import lab_definition
from concentration_columns.student_code import meter
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.in_process import in_this_process
from concentration_columns.student_code.limits import Limits

from mutation import columns_model, concentration_model

# Several times what the right solutions need.
_LINES_A_CALL = 300_000


def is_really_wrong(mutant):
    trials = concentration_model.trials
    if mutant.lab == "columns":
        trials = functools.partial(columns_model.trials, rules=mutant.rules)
        for method in columns_model.METHODS:
            columns_model.cases(mutant.rules, method)  # Quicker before lines are being counted.
    random.seed(0)
    counter = meter.Meter()
    counter.limits = Limits(lines=_LINES_A_CALL)
    outcomes = trials(mutant.load(), mutant.owner, mutant.method)
    with (
        contextlib.redirect_stdout(io.StringIO()),
        mock.patch.object(meter, "is_student_file", "<mutant>".__eq__),
    ):
        went_well, _, stop = counter.run(lambda: all(outcomes))
    return bool(stop or not went_well)


def first_failure(mutant, seed):
    """The first check that the mutant fails, if any. Those of main() do not count."""
    rubric, lab = open_lab(mutant.lab).rubric, lab_definition(mutant.lab)
    parts = [p for p in rubric.parts if lab.parts[p.name].subject == mutant.owner]
    parts = [p for p in parts if not lab.parts[p.name].function]
    changed = mutant.method.lower().replace("_", "")
    parts.sort(key=lambda part: changed not in part.name.replace("_", ""))
    with in_this_process(mutant.load(), lab.bans) as transport:
        runner = CheckRunner(
            rubric, Examinee(transport, seed, explains=False, rules=mutant.rules), None
        )
        results = (runner.run_check(part, check) for part in parts for check in part.checks)
        return next((result for result in results if not result.passed), None)


def complaints(mutant, is_wrong, seeds):
    """Where the checks and the model disagree, or the checks themselves go wrong."""
    for seed in seeds:
        failure = first_failure(mutant, seed)
        if failure and failure.grader_fault:
            yield f"grader fault under seed {seed}: {mutant}\n{failure.feedback.details}"
        elif is_wrong and not failure:
            yield f"missed under seed {seed}: {mutant}"
        elif failure and not is_wrong:
            yield f"right, but fails {failure.name} under seed {seed}: {mutant}"
