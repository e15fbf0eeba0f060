"""Holds the checks to account: right solutions lose nothing, wrong ones only what they should."""

import contextlib
import io
import random
import re

import pytest
from concentration_columns.grading.grade import grade
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.labs.built_in import LAB_NAMES, folder_of, lab_definition
from concentration_columns.student_code.feedback import NEVER_RUN
from solutions import (
    RIGHT,
    edited,
    wrong_assumptions,
    wrong_columns,
    wrong_concentration,
    wrong_main,
)
from solutions.marking import defined, failing_parts, first_feedback, graded

WRONG = [*wrong_columns.WRONG, *wrong_main.WRONG, *wrong_concentration.WRONG]
WRONG += wrong_assumptions.WRONG
QUICK = [path for path in RIGHT if path.stem != "windows"]  # test_other_rules.py grades that.
# Model-labelled. Every other mistake outside main() is taken to break the game.
COSMETIC = {
    *("spaced", "list_repr", "framed", "blank_first_line", "debug_print", "prints_refusal"),
    *("early_break", "always_four", "fixed_width", "left_justified", "heading", "blank_line"),
}
PLAYABLE = {
    *("unseeded", "fixed_seed", "falsy_seed", "symbols_in_a_set", "fixed_symbols", "last_symbol"),
    *("first_six", "sampled", "ends_alike", "first_images", "second_name_for_the_grid"),
    *("negative_column", "needs_four", "silent_refusal", "plain_exception", "eager"),
    *("none_for_none", "identical_symbols", "skips_found_cells", "global_stream"),
    *("static_symbols", "static_size", "static_grid"),
    *(wrong.name for wrong in wrong_assumptions.WRONG),
}
"""A game with one manager and the usual symbols still works, or goes wrong only rarely."""
IN_TOO_SMALL_A_PART = {"one_choice", "bottom_up", "text_kept_on_self"}


def pasted(lines, source):
    """What a failure's lines to paste show beside this source, over some runs."""
    code, printed = (
        re.sub(r"from (block_manager|concentration) import .*", "", lines),
        io.StringIO(),
    )
    for seed in range(20):
        random.seed(seed)
        numbers = {}
        names = {**defined(source), "id": lambda it, n=numbers: n.setdefault(id(it), len(n))}
        with contextlib.redirect_stdout(printed):
            try:
                exec(code, names)
            except Exception as error:
                print(repr(error))
    return printed.getvalue()


@pytest.mark.parametrize("path", QUICK, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_right_solution_gets_full_marks_under_several_seeds(path):
    lab, first = open_lab(path.parent.name), QUICK.index(path)
    for seed in {0, first + 1}:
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
    feedback = first_feedback(report, wrong.part)
    if feedback.mistake in NEVER_RUN:
        assert (feedback.reproduce, feedback.panels) == ("", ())
    elif wrong.part != "main" and feedback.cause != "limit":
        assert pasted(feedback.reproduce, wrong.source) != pasted(
            feedback.reproduce, edited(wrong.lab)
        )
    cost = sum(part.max_score - part.score for part in report.parts if part.name != "main")
    if wrong.name in COSMETIC:
        assert cost <= 5
    elif wrong.part != "main" and wrong.name not in PLAYABLE | IN_TOO_SMALL_A_PART:
        assert cost > 5


@pytest.mark.parametrize("lab", LAB_NAMES)
def test_the_untouched_starter_is_not_started_everywhere(lab, tmp_path):
    report = graded(tmp_path, lab, (folder_of(lab) / "starter.txt").read_bytes())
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
