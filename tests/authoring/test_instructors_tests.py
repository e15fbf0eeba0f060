"""An instructor's pytest tests: in cc.check too, with input(), boards, __eq__ and the engine."""

import concentration_columns as cc
import pytest
from authoring.own_labs import checked, own_lab
from concentration_columns.grading.grade import grade
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.grading.new_folders import student_files
from course.classroom import HIDDEN_TEST, RIGHT, small_lab, write
from solutions.marking import defined

MODEL = """
class Tile:
    def __init__(self, image):
        self.image = image

    def __eq__(self, other):
        return self.image == getattr(other, "image", other)


class Yes:
    def __eq__(self, other):
        return isinstance(other, int | str | list)


def f():
    total = 0
    while (line := input("Number: ")) != "stop":
        total += int(line)
        print("So far", total)
    return total


def board():
    return [["a", "."], ["b", "x"]]


def spoil(things):
    things.remove_random_foo()
"""
TESTS = """
import io
import concentration_columns as cc
import pytest
from concentration_columns.authoring import assert_equal, keyboard

pytestmark = pytest.mark.points(1)

def test_keyboard(submission):
    with keyboard(2, 3, "stop", "more") as screen:
        assert submission.f() == 5
    assert screen.pages == ["Number: ", "So far 2\\nNumber: ", "So far 5\\nNumber: ", ""]
    assert screen.unread == ["more"]

def test_stdin(submission, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("4\\nstop\\n"))
    assert submission.f() == 4
    assert capsys.readouterr().out == "Number: So far 4\\nNumber: "

def test_builtin(submission, monkeypatch):
    lines = iter(["1", "stop"])
    monkeypatch.setattr("builtins.input", lambda prompt: next(lines))
    assert submission.f() == 1

def test_equality(submission):
    assert submission.Tile("a") == submission.Tile("a") == "a"
    assert submission.Tile("a") != submission.Tile("b")
    assert submission.Tile("a") in [submission.Tile("b"), submission.Tile("a")]

def test_an_object_that_equals_any_answer(submission):
    assert not any(submission.Yes() == answer for answer in (3, "a", [1]))

def test_arguments_are_copies(submission):
    submission.spoil(things := cc.FooList(["a"]))
    assert len(things) == 1

def test_too_few_lines(submission):
    with keyboard(2):
        submission.f()

def test_no_lines(submission):
    submission.f()

def test_boards(submission):
    assert_equal(submission.board(), [["a", "."], ["b", "c"]], "board()")
"""


@pytest.mark.parametrize("where", ["a worker", "this process"])
def test_what_a_test_can_do(tmp_path, where):
    top = 'allow_engine = ["FooList"]'
    lab = own_lab(tmp_path, MODEL, top=top, parts="[parts.other]", test_all=TESTS)
    report = grade(open_lab(lab), lab / "solution.py") if "worker" in where else checked(lab, MODEL)
    failed = {c.name.partition("::")[2]: c.feedback for c in report.checks if c.feedback}
    assert (report.score, [*failed]) == (6, ["test_too_few_lines", "test_no_lines", "test_boards"])
    assert "asks for more input()" in failed["test_too_few_lines"].message
    assert "nobody is there to type" in failed["test_no_lines"].message
    panels = [(panel.title, panel.marked) for panel in failed["test_boards"].panels]
    assert panels == [("expected", ((1, 1),)), ("yours", ((1, 1),))]


VISIBLE = """
@pytest.mark.points(4, part="longest_line")
def test_longest(submission):
    assert "class BlockManager" in submission.path.read_text()
    assert submission.BlockManager(2, 2).longest_line() == 0
"""


def test_cc_check_counts_the_visible_tests_and_no_hidden_one(tmp_path):
    lab = small_lab(tmp_path / "lab", HIDDEN_TEST + VISIBLE)
    write(lab, {"handout.md": "", "block_manager.py": ""})
    students = write(tmp_path / "students", student_files(open_lab(lab)))
    write(students, {"test_my_own.py": "this is not Python"})
    names = defined(RIGHT)
    names["_ih"] = ["", RIGHT]
    for folder in (lab, students):
        report = cc.check(names["BlockManager"], lab=folder, hints=False)
        assert (report.score, report.max_score) == (10, 14)
        assert "2 points in hidden checks" in report.left_out
    names["BlockManager"].longest_line = lambda self: 0
    assert cc.check(names["BlockManager"], "longest_line", lab=students).score == 4
    assert cc.check(names["BlockManager"], "constructor", lab=students).max_score == 2
    (students / "test_extra.py").unlink()
    write(students, {"test_my_own.py": ""})
    report = cc.check(names["BlockManager"], lab=students)
    assert "4 points for your instructor's tests, which are not in this folder" in report.left_out


BOT = """
def f(view):
    return min(view.moves, key=lambda move: view.preview(move).board.height(move[0]))
"""
BOT_TEST = """
import concentration_columns as cc
import pytest

@pytest.mark.points(10)
def test_plays(submission):
    assert cc.simulate_columns(submission.f, games=1, seed=1, max_pieces=5).mean >= 0
"""


def test_a_lab_says_which_classes_a_student_may_use(tmp_path):
    def feedback(source, allowed):
        lab = own_lab(tmp_path, source, None, allowed, "[parts.other]", test_bot=BOT_TEST)
        return grade(open_lab(lab), lab / "solution.py").checks[0].feedback

    assert feedback(BOT, 'allow_engine = ["ColumnsView"]') is None
    plays_a_game = BOT.replace(
        "    return", "    import concentration_columns as cc\n    cc.ColumnsGame()\n    return"
    )
    assert "own ColumnsGame" in feedback(plays_a_game, 'allow_engine = ["ColumnsView"]').message
    unsaid = feedback(BOT, "")
    assert unsaid.cause == "grader"
    assert 'allow_engine = ["ColumnsView"]' in unsaid.details
