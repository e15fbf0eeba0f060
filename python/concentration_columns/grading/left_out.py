"""Tells a student which of a lab's points their own checking does not count."""

import re
from pathlib import Path

from concentration_columns.grading.lab_folder import Lab
from concentration_columns.support.files import decode_text
from concentration_columns.support.words import listed

_MARKER = re.compile(r"(?m)^[^#\n]*\bpoints\(")


def left_out(lab: Lab, runs_tests: bool) -> str:
    """For a run of all the rubric's checks, with or without the folder's tests. It may be empty."""
    rubric = lab.rubric
    files = [path.name for path in lab.own_tests() if _has_marked_tests(path)]
    by_hand = sum(part.points for part in rubric.by_hand)
    clauses = []
    if rubric.hidden_points:
        clauses.append(f"{_points(rubric.hidden_points)} in hidden checks")
    if by_hand:
        names = listed((part.name for part in rubric.by_hand), len(rubric.by_hand))
        clauses.append(f"{_points(by_hand)} marked by hand ({names})")
    if (files or rubric.test_points) and not runs_tests:
        tests = f"the tests in {listed(files)}" if files else "your instructor's tests"
        worth = f"{_points(rubric.test_points)} for " if rubric.test_points else ""
        clauses.append(f"{worth}{tests}, which only pytest runs")
    if not clauses:
        return ""
    sentence = f"Not counted here: {'; '.join(clauses)}."
    # Only pytest can tell what tests are worth, so `new` notes it in the students' rubric.
    if files and not rubric.test_points:
        return sentence
    checks = sum(check.points for part in rubric.parts for check in part.checks)
    total = checks + rubric.hidden_points + by_hand + rubric.test_points
    return f"The whole lab is out of {_points(total)}. {sentence}"


def _has_marked_tests(path: Path) -> bool:
    return path.is_file() and bool(_MARKER.search(decode_text(path.read_bytes())))


def _points(number: float) -> str:
    return f"{number:g} point{'' if number == 1 else 's'}"
