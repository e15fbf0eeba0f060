"""cc.check, and the report that it returns."""

import builtins
import json
import random
import sys

import concentration_columns as cc
import pytest
from samples import SAMPLES
from solutions import edited, wrong_columns, wrong_main
from solutions.marking import defined, first_feedback, graded


def manager_with(method, body):
    source = f"class Mine(BlockManager):\n    def {method}(self):\n        {body}"
    return defined(edited("columns") + source)["Mine"]


def test_one_part_of_a_class_under_any_name():
    report = cc.check(manager_with("helper", "pass"), "findMatches")
    assert (report.passed, report.score, report.max_score) == (True, 22, 22)


def test_without_a_part_all_of_the_class_is_checked():
    boards = defined(edited("concentration"))
    assert cc.check(defined(edited("columns"))["BlockManager"]).score == 100
    assert cc.check(boards["Board"]).score == 75
    assert [p.name for p in cc.check(boards["Board2D"]).parts] == [
        "fill_board_2d",
        "print_board_2d",
    ]
    assert cc.check(boards["Board2D"], "fill_board").score == 15


def test_main_is_checked_by_its_class_or_by_itself():
    cell = defined(edited("columns"))
    before = dict(vars(cell["BlockManager"]))
    assert cc.check(cell["main"]).score == cc.check(cell["BlockManager"], "main").score == 18
    assert dict(vars(cell["BlockManager"])) == before


@pytest.mark.parametrize("name", ["no_up_diagonal", "one_step", "global_stream", "no_count"])
def test_the_verdicts_are_those_of_the_worker(tmp_path, name):
    (wrong,) = (wrong for wrong in (*wrong_columns.WRONG, *wrong_main.WRONG) if wrong.name == name)
    here = cc.check(defined(wrong.source)["BlockManager"], seed=3)
    there = graded(tmp_path, "columns", wrong.source, seed=3)
    assert [(c.name, c.score, c.mistake) for c in here.checks] == [
        (c.name, c.score, c.mistake) for c in there.checks
    ]


def test_a_part_checked_alone_says_what_to_mend_first():
    report = cc.check(manager_with("find_matches", "return []"), "cascade")
    assert first_feedback(report, "cascade").mend_first == ("find_matches",)


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        ("while True: pass", "endless loop"),
        ("while True:\n            try: self.x = 1\n            except: continue", "endless loop"),
        ("while True: print('x' * 80)", "endless printing"),
        ("return input()", "waits for input"),
        ("import os; os._exit(1)", "ended the program"),
        (
            "import concentration_columns as cc; cc.BlockManager(1, 1)",
            "used the engine's own class",
        ),
    ],
)
def test_it_comes_back_and_leaves_the_session_as_it_was(body, mistake, capsys):
    def session():
        patched = (sys.stdout, sys.stdin, builtins.input, random.seed, sys.gettrace())
        assert sys.exc_info() == (None, None, None)
        return patched, random.getstate(), dict(vars(cc.BlockManager))

    before = session()
    assert cc.check(manager_with("__str__", body), "__str__").mistakes == (mistake,)
    assert session() == before
    assert capsys.readouterr().out == ""
    assert cc.BlockManager(3, 1).drop("aaa", 0) == [3]


@pytest.mark.parametrize("body", ["return f'{self}'", "return str(type(self)(1, 1))"])
def test_endless_recursion_shows_the_line_that_repeats(body):
    feedback = first_feedback(cc.check(manager_with("__str__", body), "str", hints=False), "str")
    assert feedback.mistake == "raises RecursionError"
    assert "formatting self calls this method again" in feedback.message
    assert feedback.details.endswith("in __str__")
    assert "\n" not in feedback.details


def test_a_loop_that_eats_memory_is_stopped():
    body = "hoard = []\n        while True: hoard.append('x' * 10**6 + str(len(hoard)))"
    assert cc.check(manager_with("__str__", body), "str").mistakes == ("out of memory",)


def test_the_engines_own_class_earns_nothing():
    report = cc.check(cc.BlockManager, "find_matches")
    assert (report.score, report.mistakes) == (0, ("used the engine's own class",))


@pytest.mark.parametrize(
    ("args", "error", "words"),
    [
        ((cc.BlockManager(2, 2), "str"), TypeError, "the class itself"),
        (("find_matches",), TypeError, "Pass your class"),
        ((cc.BlockManager, len), TypeError, "in quotes"),
        ((cc.BlockManager, "find_match"), ValueError, "no part 'find_match'.*find_matches"),
        ((dict,), ValueError, "Name the part"),
    ],
)
def test_a_wrong_call_says_what_would_be_right(args, error, words):
    with pytest.raises(error, match=words):
        cc.check(*args)


@pytest.mark.parametrize("body", ["return '<b>&'", "raise ValueError('<b>&')"])
def test_the_students_text_stays_text_in_html(body):
    html = cc.check(manager_with("__str__", body), "str")._repr_html_()
    assert "&lt;" in html
    assert "✗" in html
    assert not any(tag in html for tag in ("<b>&", "<style", "<script", "var("))


def test_a_report_survives_json():
    report = cc.check(manager_with("find_matches", "return [(0, 0)]"), "find_matches")
    assert cc.Report.from_dict(json.loads(json.dumps(report.to_dict()))) == report
    with pytest.raises(ValueError, match="version 2"):
        cc.Report.from_dict({**report.to_dict(), "version": 2})


def test_a_stored_report_of_version_1_is_read():
    report = cc.Report.from_dict(json.loads((SAMPLES / "report-v1.json").read_bytes()))
    assert (report.score, report.max_score) == (0, 5)
    assert report.mistakes == ("spaces between or after the cells",)


def test_a_method_lost_by_running_the_class_cell_again_is_not_called_unstarted():
    cell = "class Board2D:\n    def __init__(self, n, foos): ...\n"
    method = "def print_board(self): print()\n"
    names = defined(cell + method)
    assert cc.check(names["Board2D"], "print_board").parts[0].mistakes == (
        "a method is outside its class",
    )
    names = defined(f"{cell}{method}class Board: print_board = print_board")
    assert cc.check(names["Board2D"], "print_board").parts[0].status == "not started"


def test_several_parts_of_one_class_can_be_named():
    report = cc.check(manager_with("helper", "pass"), ["constructor", "__str__", "str"])
    assert [part.name for part in report.parts] == ["constructor", "str"]
    with pytest.raises(ValueError, match="one class"):
        cc.check(manager_with("helper", "pass"), ["str", "check_match"])
