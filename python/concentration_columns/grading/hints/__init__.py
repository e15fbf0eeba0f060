"""A hint about a failure: a question if one small edit fixes it, and otherwise a recorded fact."""

from concentration_columns.grading.check_runner import CheckRunner
from concentration_columns.grading.hints.edits.search import hint_from_an_edit
from concentration_columns.grading.hints.evidence import finding_in
from concentration_columns.grading.recorded_case import recorded_case
from concentration_columns.grading.reports.report import CheckResult, Hint
from concentration_columns.student_code.feedback import Failure

_CAUTION = "That is what happened here. The mistake may be in this line, or in another."


def hints_about(runner: CheckRunner, failed: CheckResult | None) -> tuple[Hint, ...]:
    """At most one, about the part of this failed check."""
    case = failed and runner.failing_cases.get((failed.part, failed.name))
    if not (failed and failed.feedback and case and runner.rubric.hints) or failed.hidden:
        return ()
    # A program that shows too little can be fixed anywhere, so no line is the wrong one.
    is_a_program = runner.rubric.variant.definition.parts[failed.part].function
    causes = ("crash", "limit") if is_a_program else ("wrong", "crash", "limit")
    if failed.feedback.mend_first or failed.feedback.cause not in causes:
        return ()
    try:
        hint = hint_from_an_edit(runner, failed, case) or hint_from_evidence(runner, failed)
    except Failure:
        return ()
    return (hint,) if hint else ()


def hint_from_evidence(runner: CheckRunner, failed: CheckResult) -> Hint | None:
    case = recorded_case(runner, failed)
    if not (case and (finding := finding_in(case))):
        return None
    run, moment = case.run, case.run.moments[finding.moment]
    fact = finding.fact
    # A deal is random, so the one that was recorded need not be the one that is drawn.
    if case.feedback and failed.feedback and case.feedback.panels != failed.feedback.panels:
        fact = f"In another run that went wrong: {fact}" if case.feedback.panels else fact
    text = Hint.about(run.text(moment), f"{fact}\n{_CAUTION}")
    return Hint(failed.part, run.function(moment).file, run.statement(moment).line, text)
