"""What a Gradescope score has beside the checks: lateness, and the parts that a person marks."""

import json
from datetime import datetime
from pathlib import Path
from typing import Any

from dateutil.parser import isoparse

from concentration_columns.course.entries import CHECKS, ManualEntry
from concentration_columns.course.late_work import extended, times_text
from concentration_columns.course.marks import Marks, maxima_of
from concentration_columns.course.score import score_of
from concentration_columns.submission.assignment import Assignment
from concentration_columns.submission.model import GradeResult, Submission
from concentration_columns.support.words import listed, number_text


def completed(results: dict[str, Any], assignment: Assignment, metadata: Path) -> dict[str, Any]:
    """`results` holds the checks alone. What is printed, only staff see."""
    results = _with_lateness(results, assignment, metadata)
    if parts := assignment.hand_parts:
        names = listed(
            (f"{name} ({number_text(most)})" for name, most in parts.items()), len(parts)
        )
        checks, whole = number_text(assignment.checks_max), number_text(assignment.max_score)
        said = f"The checks give {checks} of the lab's {whole} points. Marked by hand: {names}."
        results = _saying(results, said)
    return results


def _with_lateness(results: dict[str, Any], assignment: Assignment, path: Path) -> dict[str, Any]:
    policy = assignment.lab.rubric.late
    if policy is None:
        return results
    try:
        metadata = json.loads(path.read_bytes())
        submitted, extension = isoparse(metadata["created_at"]), _extension(metadata)
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        print(f"No late penalty was charged: {path.name} gives no time ({error}).")
        return results
    due = max(policy.deadline, extended(policy, extension))
    # The parts that a person marks are added on Gradescope, after the penalty.
    given = dict.fromkeys(assignment.hand_parts, 0.0) | {CHECKS: results["score"]}
    most = maxima_of(assignment)
    entries = [
        ManualEntry("mark", "", "", most[part], part=part, score=given[part]) for part in given
    ]
    entries.append(ManualEntry("adjustment", "", extension=due))
    score = score_of(
        assignment,
        Submission("", submitted=submitted),
        GradeResult(),
        Marks(assignment, "", entries),
    )
    if not score.days_late:
        return results
    (line,) = score.of("late")
    results = _saying(results, f"{line.label}. {times_text(policy, submitted, due)}")
    # The penalty may depend on the score, and so tell of the hidden checks.
    is_secret = any(check.hidden for check in assignment.checks)
    entry = {
        "name": f"Late work: {line.label}",
        "score": line.points,
        "max_score": 0,
        "status": "failed",
        "output": line.comment,
        "output_format": "text",
        "visibility": "after_published" if is_secret else "visible",
    }
    return results | {"score": score.total, "tests": [*results.get("tests", ()), entry]}


def _extension(metadata: dict[str, Any]) -> datetime | None:
    """The latest due date that one of the submitters has to themselves."""
    common, *own = (
        (each.get("assignment") or {}).get("due_date")
        for each in (metadata, *(metadata.get("users") or ()))
    )
    return max((isoparse(due) for due in own if due and due != common), default=None)


def _saying(results: dict[str, Any], words: str) -> dict[str, Any]:
    return results | {"output": f"{results['output']}\n\n{words}".strip()}
