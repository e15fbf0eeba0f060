"""Runs on Gradescope's machine: grades one submission and writes results.json."""

import io
import json
import sys
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from concentration_columns.course.saving import replacing
from concentration_columns.gradescope.total import completed
from concentration_columns.gradescope.unlisted_files import advice_about
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.grading.reports import as_text
from concentration_columns.grading.reports.report import CheckResult, Report, worth_showing
from concentration_columns.student_code.limits import Limits
from concentration_columns.student_code.sandbox.trial import protection
from concentration_columns.submission.assignment import Assignment, read_assignment, sandboxed
from concentration_columns.submission.entries import folder_entries
from concentration_columns.submission.errors import NeedsReview
from concentration_columns.submission.grader import Grader
from concentration_columns.submission.model import GradeResult
from concentration_columns.submission.unpacking import read_submission

# The rest of Gradescope's time is for starting up and writing, on half a processor.
SHARE_OF_THE_TIME = 0.85


def main(
    lab: str, seed: str = "0", minutes: str = "", submission: str = "", results: str = ""
) -> None:
    """With only `lab`, it makes sure that the lab's tests can be collected."""
    started = time.monotonic()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    assignment = read_assignment(open_lab(Path(lab)), int(seed))
    if not submission:
        return
    # Its folder also holds the results, and the student's earlier ones.
    assignment = sandboxed(assignment, [Path(submission).parent, Path(results).parent])
    print(protection(assignment.sandbox))
    result = _grade(assignment, Path(submission), started + 60 * float(minutes) * SHARE_OF_THE_TIME)
    # Only staff see what the autograder prints.
    advice = advice_about(result.fault, assignment.lab)
    notes = (result.problem, result.fault, advice, *result.remarks, *result.warnings)
    print(*filter(None, notes), sep="\n")
    if result.fault and not result.waited:
        # With no results, Gradescope says that the autograder failed, and blames no student.
        sys.exit(1)
    data = _results(result.report) if result.report else _to_review(result)
    data = completed(data, assignment, Path(submission).parent / "submission_metadata.json")
    write_results(data, Path(results), started)


def write_results(data: dict[str, Any], path: Path, started: float) -> None:
    data |= {"execution_time": round(time.monotonic() - started), "output_format": "text"}
    data |= {"visibility": "visible", "stdout_visibility": "hidden"}
    path.parent.mkdir(exist_ok=True)
    with replacing(path) as file:
        file.write(json.dumps(data, ensure_ascii=False, indent=1).encode("utf-8", "replace"))


def _grade(assignment: Assignment, submission: Path, deadline: float) -> GradeResult:
    """Gradescope gives 0 and no feedback to a run that is late, so this never is."""
    try:
        files, _, ignored = read_submission(list(folder_entries(submission)))
    except NeedsReview as refusal:
        return GradeResult(problem=str(refusal))

    def graded(assignment: Assignment) -> GradeResult:
        with closing(Grader(assignment, deadline - time.monotonic())) as grader:
            return grader.grade(files, "", ignored)

    # First with so little patience that there is time even for code that waits in every check.
    patience = (deadline - time.monotonic()) / (2 * len(assignment.checks))
    hurried = graded(_waiting_at_most(assignment, patience))
    if not hurried.waited:
        return hurried
    patient = graded(assignment)
    if patient.fault and (report := hurried.report or hurried.provisional):
        problem = f"The code kept the checks waiting, and time ran out.\n{hurried.problem}".strip()
        return replace(hurried, report=None, provisional=report, problem=problem)
    return patient


def _waiting_at_most(assignment: Assignment, seconds: float) -> Assignment:
    def hurried(limits: Limits) -> Limits:
        return replace(limits, wall_seconds=min(limits.wall_seconds, round(seconds, 1)))

    rubric = assignment.lab.rubric
    parts = tuple(replace(part, limits=hurried(part.limits)) for part in rubric.parts)
    rubric = replace(rubric, limits=hurried(rubric.limits), parts=parts)
    return replace(assignment, lab=replace(assignment.lab, rubric=rubric))


def _to_review(result: GradeResult) -> dict[str, Any]:
    # The format has no empty score.
    data = _results(result.provisional) if result.provisional else {"score": 0}
    score = "The score is provisional" if result.provisional else "The 0 is only a placeholder"
    return data | {
        "output": f"NOT GRADED. {result.problem}\n\n{score}. Fix this and submit again, or ask "
        "your instructor to look at it.",
        "extra_data": {"status": "needs_review"},
    }


def _results(report: Report) -> dict[str, Any]:
    explained = worth_showing(check for check in report.checks if not check.hidden)
    tests = [_test(check, check in explained) for check in report.checks if not check.hidden]
    for part in report.parts:
        if hidden := [check for check in part.checks if check.hidden]:
            tests.append(_hidden_sum(part.name, hidden))
    for check in report.checks:
        if check.hidden and check.feedback:
            print(f"{check.name} failed:\n{as_text.feedback_text(check.feedback)}\n")
    return {
        "score": report.score,
        "output": "\n".join([as_text.NOTES_HEADING, *report.notes]) if report.notes else "",
        "extra_data": {"status": "graded", "seed": report.seed},
        "tests": tests,
    }


def _test(check: CheckResult, is_explained: bool) -> dict[str, Any]:
    output = ""
    if feedback := check.feedback:
        output = as_text.feedback_text(feedback) if is_explained else feedback.message
    return {
        "name": f"{check.part}: {check.title}",
        "score": check.score,
        "max_score": check.max_score,
        "status": "passed" if check.passed else "failed",
        "output": output,
        "output_format": "text",
        "visibility": "visible",
    }


def _hidden_sum(part: str, checks: list[CheckResult]) -> dict[str, Any]:
    """What the feedback page would say of them, once the grades are published."""
    return {
        "name": f"{part}: hidden checks",
        "score": round(sum(check.score for check in checks), 6),
        "max_score": round(sum(check.max_score for check in checks), 6),
        "status": "passed" if all(check.passed for check in checks) else "failed",
        "visibility": "after_published",
    }


if __name__ == "__main__":
    main(*sys.argv[1:])
