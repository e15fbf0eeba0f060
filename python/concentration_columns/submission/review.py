"""Decides whether the best mark can stand, or needs a person to look at it."""

import functools
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

import concentration_columns
from concentration_columns.grading.reports.report import Report
from concentration_columns.student_code.feedback import Feedback
from concentration_columns.student_code.loading.notebook_file import BrokenCell
from concentration_columns.student_code.loading.program import Loaded
from concentration_columns.submission.assignment import Assignment
from concentration_columns.submission.discovery.version import Version
from concentration_columns.submission.model import GRADER_FAULT, GradeResult
from concentration_columns.submission.run_plans import GradedRun, Runs
from concentration_columns.submission.stored_checks import stored_claims
from concentration_columns.support.words import listed

_USUALLY_IMPORTED = {*sys.stdlib_module_names, *concentration_columns.__all__, "cc", "np"}
_CHANGED_US = "The code changes the package that checks it, so a person needs to look at it."
_REPLACED = (
    "The notebook has more than one version of some code, and the last one is not the best. "
    "A person needs to choose which counts."
)
_HIDDEN_DOUBT = "A hidden check failed in a way that a person needs to look at."


def reviewed(assignment: Assignment, version: Version, runs: Runs) -> GradeResult:
    """The mark for the student's answer, with what the instructor should know about it."""
    plain, answer, best = runs.all[0], runs.answer, runs.best
    result = _judged(assignment, version, answer, runs.all)
    remarks = []
    if answer.report.score > plain.report.score:
        remarks.append(
            f"It gets {plain.report.score:g} {plain.plan.how}, and {answer.report.score:g} "
            f"{answer.plan.how}. The higher score counts."
        )
    if best.report.score > answer.report.score and not result.fault:
        remarks.append(f"It gets {best.report.score:g} {best.plan.how}.")
        problem = result.problem if result.depends_on_the_machine else _REPLACED
        result = _in_doubt(result, answer.report, problem)
        result = replace(result, earlier_score=best.report.score)
    if result.report:
        remarks += (
            f"{each.place} cannot be read, and was left out." for each in version.broken_definitions
        )
    if not answer.report.passed:
        remarks += stored_claims(answer.report, version, assignment.lab.rubric)
    refused = (attempt for run in runs.all for attempt in run.refused)
    changed = [name for run in runs.all for name in run.changed]
    if changed and result.report:
        result = _in_doubt(result, answer.report, _CHANGED_US)
    warnings = (*result.warnings, *warnings_of(refused, changed))
    return replace(result, files=version.sources, remarks=tuple(remarks), warnings=warnings)


def _in_doubt(result: GradeResult, report: Report, problem: str) -> GradeResult:
    provisional = result.report or result.provisional or report
    return replace(result, report=None, provisional=provisional, problem=problem)


def warnings_of(refused: Iterable[str], changed: Iterable[str]) -> tuple[str, ...]:
    attempts, names = listed(dict.fromkeys(refused)), listed(dict.fromkeys(changed))
    return (
        *[f"The code tried to {attempts}. The sandbox refused."] * bool(attempts),
        *[f"The code changed {names}."] * bool(names),
    )


def _judged(
    assignment: Assignment, version: Version, best: GradedRun, runs: list[GradedRun]
) -> GradeResult:
    broken = (f"{each.place}: Python cannot read it: {each.error}" for each in version.broken)
    report = replace(best.report, notes=(*broken, *best.report.notes))
    if (report.max_score, len(report.checks)) != (assignment.checks_max, len(assignment.checks)):
        fault = (
            f"{len(report.checks)} checks ran, where the lab has {len(assignment.checks)}. A test "
            "with points must not skip itself for some students."
        )
        return GradeResult(problem=GRADER_FAULT, fault=fault)
    if report.passed:
        lost = next(_lost_last_definitions(best.loaded, version), None)
        return replace(lost, provisional=report) if lost else GradeResult(report)
    # Whatever went wrong on our side in any run may have hidden a better mark.
    failures = [(c.name, c.feedback) for run in runs for c in run.report.checks if c.feedback]
    failures += [s[:2] for run in runs if run.loaded for s in run.loaded.unfinished]
    waited = any(each.cause == "backstop" or each.worker_was_lost for _, each in failures)
    # A trial cell can hide the cause of a doubt, so the runs that do as well are heard too.
    heard = [best, *(run for run in runs if run.is_the_answer and run.report.score == report.score)]
    doubts = [each for run in heard for each in _doubts(run.report, run.loaded, version)]
    doubt = max(doubts, key=lambda each: each.depends_on_the_machine, default=None)
    for check in sorted(report.checks, key=lambda check: check.hidden):
        if check.feedback and check.feedback.cause == "unreadable":
            unreadable = _told(
                report, check.feedback, GradeResult(problem=_explained(check.feedback))
            )
            return replace(doubt or unreadable, waited=waited)
    for where, feedback in failures:
        if feedback.cause == "grader":
            fault = f"In {where}:\n{feedback.details}"
            return GradeResult(problem=GRADER_FAULT, fault=fault, waited=waited)
    return (
        replace(doubt, provisional=report, waited=waited)
        if doubt
        else GradeResult(report, waited=waited)
    )


def _doubts(report: Report, loaded: Loaded | None, version: Version) -> Iterator[GradeResult]:
    """Each reason why this may not be the mark that the work got where the student ran it."""
    checks = sorted(report.checks, key=lambda check: check.hidden)
    failures = [check.feedback for check in checks if check.feedback]
    told = functools.partial(_told, report)
    missing = {each.missing_name for each in failures} - {""}
    for broken in version.broken:
        is_needed = missing & set(re.findall(r"\w+", broken.lost))
        if is_needed or broken in version.broken_definitions or broken.machine_cause:
            yield _cannot_read(broken)
    yield from _lost_last_definitions(loaded, version)
    yield from (told(each, doubt) for each in failures if (doubt := _something_is_absent(each)))
    for statement in loaded.unfinished if loaded else ():
        is_missed = missing and {"*", *missing} & set(statement.binds)
        # Whatever fails in a notebook here may have run in a kernel that held more.
        if (is_missed and version.cells) or (
            statement.may_run_elsewhere and (is_missed or statement.touches_the_lab)
        ):
            problem = f"The lab needs a line that did not finish here. {statement}"
            yield _something_is_absent(statement.feedback) or GradeResult(problem=problem)
    for feedback in failures if version.cells else ():
        if feedback.cause == "crash" and feedback.missing_name in _USUALLY_IMPORTED:
            problem = f"No cell imports {feedback.missing_name}, but a deleted line may have."
            yield told(feedback, GradeResult(problem=f"{problem} {_explained(feedback)}"))
    for feedback in failures:
        if feedback.is_unsure:
            problem = f"The checker may have misread this work. {feedback.message}"
            yield told(feedback, GradeResult(problem=problem))
    for feedback, cost in _setup_faults(report):
        if cost > report.max_score / 2:
            problem = f"One error costs most of the lab. {_explained(feedback)}"
            yield told(feedback, GradeResult(problem=problem))


def _lost_last_definitions(loaded: Loaded | None, version: Version) -> Iterator[GradeResult]:
    """An earlier definition was graded, since the student's last one could not be made."""
    yield from map(_cannot_read, version.broken_answers)
    for statement in loaded.unfinished if loaded else ():
        if statement.is_a_last_definition:
            problem = f"The last definition failed, so it could not be graded. {statement}"
            yield _something_is_absent(statement.feedback) or GradeResult(problem=problem)


def _cannot_read(broken: BrokenCell) -> GradeResult:
    why = f". {broken.machine_cause}" if broken.machine_cause else f": {broken.error}"
    problem = f"Python cannot read {broken.place}{why}\n{broken.line}"
    return GradeResult(problem=problem, depends_on_the_machine=bool(broken.machine_cause))


def _told(report: Report, feedback: Feedback, doubt: GradeResult) -> GradeResult:
    """The student reads the problem, so a hidden check's words go to the instructor alone."""
    if any(check.feedback == feedback and not check.hidden for check in report.checks):
        return doubt
    return replace(doubt, problem=_HIDDEN_DOUBT, warnings=(doubt.problem,))


def _explained(feedback: Feedback) -> str:
    return f"{feedback.message}\n{feedback.details}".strip()


def _something_is_absent(feedback: Feedback) -> GradeResult | None:
    if feedback.machine_cause or feedback.cause == "backstop":
        is_said = feedback.machine_cause in feedback.message
        words = feedback.message if is_said else feedback.machine_cause
        return GradeResult(
            problem=f"{words}\n{feedback.details}".strip(), depends_on_the_machine=True
        )
    if module := feedback.missing_module:
        problem = (
            f"The code needs the module {module}, which is neither handed in nor installed here."
        )
        return GradeResult(problem=problem, depends_on_the_machine=True)
    if file := feedback.missing_file:
        return GradeResult(
            problem=f"The code opens {file}, but that file or its folder is not here."
        )
    return None


def _setup_faults(report: Report) -> Iterator[tuple[Feedback, float]]:
    """Each cause outside the lab's logic, with the points lost to it and to what rests on it."""
    failed = [(check, check.feedback) for check in report.checks if check.feedback]
    by_cause = defaultdict(list)
    for check, feedback in failed:
        if feedback.in_setup or feedback.missing_name:
            by_cause[feedback.missing_name or feedback.mistake or feedback.message].append(check)
    for checks in by_cause.values():
        parts = {check.part for check in checks}
        lost = [c for c, feedback in failed if c in checks or parts & set(feedback.mend_first)]
        shown = min(checks, key=lambda check: check.hidden)
        assert shown.feedback, "it failed"
        yield shown.feedback, sum(check.max_score for check in lost)
