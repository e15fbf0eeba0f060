"""An instructor's own pytest tests: what each is worth, and what its failure means."""

import traceback
from dataclasses import dataclass
from pathlib import Path

import pytest

from concentration_columns.grading.limits import grader_fault
from concentration_columns.grading.rubric import LabError, valid_points
from concentration_columns.labs.feedback import Failure, Feedback, shortened
from concentration_columns.labs.student import without_addresses

# What a wrong value from the student can raise in a correct test, as None does in sorted().
_FROM_WRONG_VALUES = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError)


@dataclass(frozen=True)
class Worth:
    points: float
    part: str = "other"
    hidden: bool = False


def worth_of(item: pytest.Item) -> Worth | None:
    """From the test's points marker. Raises LabError if that is malformed."""
    marker = item.get_closest_marker("points")
    if marker is None:
        return None
    try:
        worth = Worth(*marker.args, **marker.kwargs)
    except TypeError:
        worth = None
    if worth is None or not isinstance(worth.part, str) or not isinstance(worth.hidden, bool):
        raise LabError(
            f'{item.nodeid}: write the marker as points(2, part="find_matches", hidden=True).'
        )
    valid_points(worth.points, f"The marker of {item.nodeid}")
    return worth


def feedback_for(error: BaseException, test_file: Path, in_setup: bool) -> Feedback:
    if isinstance(error, Failure):
        return error.feedback
    frames = traceback.extract_tb(error.__traceback__)
    line = next((f.line for f in reversed(frames) if Path(f.filename) == test_file), None) or ""
    text = without_addresses(shortened(str(error), 1500))
    if isinstance(error, AssertionError | pytest.fail.Exception):
        return Feedback("This line of the test failed.", details=f"{line}\n{text}".strip())
    details = f"{line}\n{type(error).__name__}: {text}".strip()
    if isinstance(error, _FROM_WRONG_VALUES) and not in_setup:
        return Feedback("The test could not use what your code gave it.", details=details)
    return grader_fault(details)
