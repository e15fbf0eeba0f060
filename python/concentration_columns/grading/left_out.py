"""Tells a student which of a lab's points their own checking does not count."""

from concentration_columns.grading.lab_folder import Lab
from concentration_columns.support.words import listed


def left_out(lab: Lab, tested: float | None = None) -> str:
    """For a run of all the rubric's checks. It may be empty.

    `tested` is the worth of the instructor's tests that are in the folder, where that is known.
    """
    rubric = lab.rubric
    by_hand = sum(part.points for part in rubric.by_hand)
    clauses = []
    if rubric.hidden_points:
        clauses.append(f"{_points(rubric.hidden_points)} in hidden checks")
    if by_hand:
        names = listed((part.name for part in rubric.by_hand), len(rubric.by_hand))
        clauses.append(f"{_points(by_hand)} marked by hand ({names})")
    if tested is not None and (lost := round(rubric.test_points - tested, 6)) > 0:
        clauses.append(f"{_points(lost)} for your instructor's tests, which are not in this folder")
    if not clauses:
        return ""
    sentence = f"Not counted here: {'; '.join(clauses)}."
    # Only pytest can tell what tests are worth, so `new` notes it in the students' rubric.
    if lab.marked_tests() and not rubric.test_points:
        return sentence
    checks = sum(check.points for part in rubric.parts for check in part.checks)
    total = checks + rubric.hidden_points + by_hand + rubric.test_points
    return f"The whole lab is out of {_points(total)}. {sentence}"


def _points(number: float) -> str:
    return f"{number:g} point{'' if number == 1 else 's'}"
