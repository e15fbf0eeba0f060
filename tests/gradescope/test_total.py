"""Lateness and the parts marked by hand, in the results that Gradescope shows."""

import json

import pytest
from concentration_columns.gradescope import autograder
from concentration_columns.gradescope.total import completed
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.submission.assignment import read_assignment
from course.classroom import LATE_RUBRIC, RIGHT, small_lab, write

DUE = {"due_date": "2026-03-02T20:59:00.000000-08:00"}
EXTENDED = {"due_date": "2026-03-03T20:59:00.000000-08:00"}


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    return read_assignment(
        open_lab(small_lab(tmp_path_factory.mktemp("lab"), None, LATE_RUBRIC)), 0
    )


@pytest.mark.parametrize(
    ("created_at", "own", "score"),
    [
        ("2026-03-02T20:59:59.123456-08:00", DUE, 7),
        ("2026-03-03T05:00:00Z", DUE, 6),
        ("2026-03-04T09:00:00.000000-08:00", None, 5),
        ("2026-03-03T09:00:00.000000-08:00", EXTENDED, 7),
        ("2026-03-04T09:00:00.000000-08:00", EXTENDED, 6),
        (None, DUE, 7),
    ],
)
def test_days_are_counted_from_the_students_own_deadline(
    assignment, tmp_path, created_at, own, score
):
    metadata = {"created_at": created_at, "assignment": DUE, "users": [{}, {"assignment": own}]}
    path = write(tmp_path, {"m.json": json.dumps(metadata)}) / "m.json"
    results = completed({"score": 7, "output": "", "tests": []}, assignment, path)
    assert results["score"] == 7 + sum(test["score"] for test in results["tests"]) == score


def test_the_autograder_applies_the_policy_and_names_what_a_person_marks(tmp_path):
    rubric = LATE_RUBRIC.replace("= 3", "= { points = 3, hidden = true }")
    lab = small_lab(
        tmp_path / "lab", None, rubric + '[by_hand.style]\npoints = 5\ndescription = "x"'
    )
    metadata = json.dumps({"created_at": "2026-03-04T09:00:00.000000-08:00"})
    write(tmp_path, {"submission/lab.py": RIGHT, "submission_metadata.json": metadata})
    autograder.main(str(lab), "0", "10", str(tmp_path / "submission"), str(tmp_path / "r.json"))
    results = json.loads((tmp_path / "r.json").read_bytes())
    assert (results["score"], results["tests"][-1]["visibility"]) == (8, "after_published")
    assert "2 days late. Due 2026-03-02 23:59 EST, handed in 2026-03-04 12:00" in results["output"]
    assert "10 of the lab's 15 points. Marked by hand: style (5)." in results["output"]
