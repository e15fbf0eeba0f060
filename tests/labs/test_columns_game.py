"""Part 2 of Columns: right games get full marks, and wrong ones a few keys that show it."""

import ast
import random
import re

import concentration_columns as cc
import pytest
from concentration_columns.authoring.mutants import slips_in
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.grading.new_folders import student_files
from concentration_columns.grading.slips import with_slip
from concentration_columns.labs.built_in import lab_definition
from concentration_columns.labs.columns_game import BlockManager
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure
from concentration_columns.student_code.in_process import InProcess
from concentration_columns.student_code.limits import Limits
from course.classroom import notebook, run, scores_of, write
from solutions import FOLDER, edited
from solutions.marking import defined, failing_parts, first_feedback

STYLES = {path.stem: path.read_text("utf-8") for path in (FOLDER / "columns_game").glob("*.py")}


def test_a_class_is_graded_whatever_became_of_part_1(tmp_path):
    """by_hand imports its own BlockManager, which it has not handed in, or which is broken."""
    blank = student_files(open_lab("columns-game"))["assignment.ipynb"]
    code, _, playing = STYLES["plain"].partition('if __name__ == "__main__":\n    ')
    work = {
        "alone.py": STYLES["by_hand"],
        "broken/columns_game.py": STYLES["heights"] + "import block_manager\n",
        "broken/block_manager.py": edited("columns", ", (-1, 1)]", "]"),
        "cells.ipynb": notebook(code, "cc.check(Game)", playing),
        "untouched.ipynb": blank,
    }
    run("grade", "columns-game", write(tmp_path / "class", work), "--out", tmp_path / "out")
    full = dict.fromkeys(["alone", "broken", "cells"], "100")
    assert scores_of(tmp_path / "out") == {**full, "untouched": "0"}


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


def long_games(cls):
    """From empty boards to the end and beyond, with no position of the checks'."""
    for seed in range(40):
        rng = random.Random(seed)
        game = cls(BlockManager(rng.randint(3, 9), rng.randint(1, 6), "abc"[: 2 + seed % 2], seed))
        for key in rng.choices(
            ["left", "right", "cycle", "tick", "hard_drop"], [3, 3, 2, 5, 1], k=90
        ):
            falling = game.game_over or ("".join(game.piece), tuple(game.position))
            yield str(game.board), game.score, game.game_over, falling
            getattr(game, key)()


def verdicts_on_mutants(style, every):
    """For each, whether it plays as the solution does, and whether it gets full marks."""
    source = STYLES[style].replace("from block_manager import BlockManager", "")
    source = source.replace("gameOver", "game_over").replace("hardDrop", "hard_drop")
    right = list(long_games(defined(source)["Game"]))
    (cls,) = (node for node in ast.parse(source).body if isinstance(node, ast.ClassDef))
    mutants = [with_slip(source, node, slip) for node in cls.body for slip in slips_in(node)]
    checks = [
        check for part in lab_definition("columns-game").parts.values() for check in part.checks
    ]

    def agrees(definitions):
        return all(map(tuple.__eq__, long_games(definitions.namespace["Game"]), right))

    def passes(mutant, work, lines=20_000):
        student = Examinee(InProcess(defined(mutant), (), is_trusted=True), 0, explains=False)
        student.begin("", Limits(lines=lines))
        try:
            return work(student)
        except Failure:
            return False

    return [
        (
            passes(each, lambda s: s.run(agrees), 10**6),
            passes(each, lambda s: not any(c(s) for c in checks)),
        )
        for each in mutants[::every]
    ]


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_a_mutant_loses_points_just_if_it_plays_otherwise():
    verdicts = verdicts_on_mutants("plain", every=13)
    assert len(verdicts) > 10
    assert all(plays_right == has_full_marks for plays_right, has_full_marks in verdicts)
