"""Holds the checks to account: right solutions lose nothing, wrong ones only what they should."""

import pytest
from concentration_columns.grading.grade import grade
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.labs.definition import LAB_NAMES, lab_definition
from solutions import RIGHT, edited, wrong_columns, wrong_concentration, wrong_main
from solutions.marking import failing_parts, graded

WRONG = [*wrong_columns.WRONG, *wrong_main.WRONG, *wrong_concentration.WRONG]


@pytest.mark.parametrize("path", RIGHT, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_right_solution_gets_full_marks_under_20_seeds(path):
    lab = open_lab(path.parent.name)
    for seed in range(20):
        report = grade(lab, path, seed)
        assert (report.score, report.max_score, report.notes) == (100, 100, ()), f"{seed}\n{report}"


@pytest.mark.parametrize("wrong", WRONG, ids=lambda wrong: f"{wrong.lab}-{wrong.name}")
def test_a_mistake_is_named_and_costs_only_its_own_part(wrong, tmp_path):
    report = graded(tmp_path, wrong.lab, wrong.source)
    rubric = open_lab(wrong.lab).rubric
    dependents = {part.name for part in rubric.parts if wrong.part in part.depends_on}
    assert failing_parts(report) - dependents == {wrong.part, *wrong.also}, str(report)
    (part,) = (part for part in report.parts if part.name == wrong.part)
    assert part.mistakes == () if wrong.mistake is None else wrong.mistake in part.mistakes, str(
        report
    )
    assert not any(check.grader_fault or check.backstop_only for check in report.checks)
    for check in report.checks:
        if check.part in dependents and check.feedback:
            assert wrong.part in check.feedback.mend_first


@pytest.mark.parametrize("lab", LAB_NAMES)
def test_the_untouched_starter_is_not_started_everywhere(lab, tmp_path):
    report = graded(tmp_path, lab, (lab_definition(lab).folder / "starter.txt").read_bytes())
    assert report.score == 0
    assert {part.status for part in report.parts} == {"not started"}


@pytest.mark.parametrize("lab", LAB_NAMES)
def test_the_rubric_lists_every_check(lab):
    definition = lab_definition(lab)
    listed = {part.name: [c.name for c in part.checks] for part in open_lab(lab).rubric.parts}
    assert listed == {name: list(definition.checks_of(name)) for name in definition.parts}


@pytest.mark.parametrize(
    "edit",
    [
        (
            "    def look_at_tile",
            "    def fillBoard(self): self.fill_board()\n    def look_at_tile",
        ),
        (
            "(self):\n        tiles = []",
            "(self): pass\n    def fillBoard(self):\n        tiles = []",
        ),
    ],
    ids=["one calls the other", "the stub is left"],
)
def test_a_class_may_hold_both_spellings(edit, tmp_path):
    assert graded(tmp_path, "concentration", edited("concentration", *edit)).passed
