"""What the naive model says of a mutant, and what the checks say."""

import contextlib
import functools
import io
import random
import signal

from concentration_columns.grading.check_runner import CheckRunner
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.labs.definition import lab_definition
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.in_process import in_this_process

from mutation import columns_model, concentration_model

_CPU_SECONDS_A_TRIAL = 0.25


def _give_up(*_):
    raise TimeoutError


def is_really_wrong(mutant):
    trials = concentration_model.trials
    if mutant.lab == "columns":
        trials = functools.partial(columns_model.trials, rules=mutant.rules)
        for method in columns_model.METHODS:
            columns_model.cases(mutant.rules, method)  # Made now, so that no trial is timed for it.
    random.seed(0)
    handler = signal.signal(signal.SIGVTALRM, _give_up)
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            signal.setitimer(signal.ITIMER_VIRTUAL, _CPU_SECONDS_A_TRIAL)
            for went_well in trials(mutant.load(), mutant.owner, mutant.method):
                if not went_well:
                    return True
                signal.setitimer(signal.ITIMER_VIRTUAL, _CPU_SECONDS_A_TRIAL)
    except Exception:
        return True
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, handler)
    return False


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
