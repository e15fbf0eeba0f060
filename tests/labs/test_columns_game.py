"""Part 2 of Columns: right games get full marks, and wrong ones a few keys that show it."""

import ast
import re

import concentration_columns as cc
import pytest
from concentration_columns.labs.built_in import lab_definition
from concentration_columns.labs.columns_game import BlockManager
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.in_process import InProcess
from concentration_columns.student_code.limits import Limits
from labs.doing_a_lab import in_a_worker, marks_everywhere
from mutation.by_playing import of_columns_game
from solutions import FOLDER, edited
from solutions.marking import defined, failing_parts, first_feedback

STYLES = {path.stem: path.read_text("utf-8") for path in (FOLDER / "columns_game").glob("*.py")}


def test_it_has_one_mark_everywhere(tmp_path):
    source = edited("columns_game", "10 * number * blocks", "10 * blocks")
    cells = {"class Game": source.partition("if __name__")[0]}
    marks, _ = marks_everywhere(tmp_path, "columns-game", source, cells)
    assert list(marks.values()) == [87] * 4


@pytest.mark.parametrize("style", ["by_hand", "heights"])
def test_other_styles_get_full_marks_with_no_part_1(tmp_path, style):
    """by_hand imports a BlockManager of its own, which it has not handed in."""
    assert in_a_worker(tmp_path, "columns-game", STYLES[style]).score == 100


def test_our_manager_passes_the_checks_of_part_1():
    parts = ["str", "add_piece", "remove_and_drop", "cascade"]
    lab = lab_definition("columns")
    student = Examinee(InProcess({"BlockManager": BlockManager}, ()), 0)
    for check in (check for part in parts for check in lab.parts[part].checks[:2]):
        student.begin(check.__name__, Limits())
        assert check(student) is None


@pytest.mark.parametrize(
    ("edit", "parts", "keys"),
    [
        (("0 <= col < len", "col < len"), {"move"}, ["left"]),
        (
            ("self.piece[2] + self.piece[:2]", "self.piece[1:] + self.piece[0]"),
            {"cycle"},
            ["cycle"],
        ),
        (("10 * number * blocks", "10 * blocks"), {"score"}, ["tick", "tick"]),
        (("        if self.game_over:\n            return\n", ""), {"game_over"}, ["tick"]),
    ],
)
def test_a_mistake_costs_its_part_and_is_shown_in_the_fewest_keys(edit, parts, keys, capsys):
    source = edited("columns_game", *edit)
    report = cc.check(defined(source)["Game"], hints=False)
    assert parts <= failing_parts(report) <= {*parts, "whole_games"}
    feedback = first_feedback(report, *parts)
    shown = ast.literal_eval(re.search(r"(?m)^keys = (.*)", feedback.reproduce)[1])
    assert len(shown) == len(keys)
    if feedback.cause == "wrong":
        exec(feedback.reproduce, defined(source))
        assert re.search(r"yours is (.*)\.", feedback.message)[1] in capsys.readouterr().out


def test_the_engines_game_earns_nothing():
    source = edited("columns_game", "self.score = 0", "self.score = cc.ColumnsGame().score")
    report = cc.check(defined(source)["Game"], lab="columns-game", hints=False)
    assert (report.score, report.mistakes) == (0, ("used the engine's own class",))


def test_a_mutant_loses_points_just_if_it_plays_otherwise():
    verdicts = of_columns_game("plain", every=17)
    assert set(verdicts) <= {(True, True), (False, False)}
    assert verdicts[True, True] > 5
