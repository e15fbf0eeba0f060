"""What an exercise accepts, what it says of a wrong answer, and what it tells its author."""

import doctest

import pytest
from authoring.own_labs import IMPORTS, checked, own_lab
from concentration_columns import authoring
from concentration_columns.authoring import positions, typed_input
from concentration_columns.authoring.values import literal, parsed
from concentration_columns.grading.grade import grade
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.grading.rubric import LabError
from course.classroom import write
from grading.lab_folders import edit, new
from hypothesis import given, settings
from hypothesis import strategies as st
from solutions import edited

ON_A_BOARD = """
@exercise([[["a", "."], ["b", "c"]]])
def f(submission, board):
    return submission.f(board)
"""


def feedback(tmp_path, right, theirs, exercises=ON_A_BOARD):
    lab = own_lab(tmp_path, f"def f(board):\n    {right}", exercises)
    return checked(lab, f"def f(board):\n    {theirs}").checks[0].feedback


@pytest.mark.parametrize(
    ("right", "theirs"),
    [
        ("return [(0, 1)]", "return ([0, 1],)"),
        ("return {(0, 1), (1, 1)}", "return [[1, 1], [0, 1]]"),
        ("return [0, 1]", "return (n for n in range(2))"),
        ("return 0.3", "return 0.1 + 0.2"),
        ("return {'a': 1, 'b': 2}", "return __import__('collections').Counter('bba')"),
        ("return [[1, 2]]", "return __import__('numpy').array([[1, 2]])"),
        ("raise LookupError", "return board[7]"),
    ],
)
def test_another_form_of_the_right_answer_passes(tmp_path, right, theirs):
    assert feedback(tmp_path, right, theirs) is None


@pytest.mark.parametrize(
    ("right", "theirs", "words"),
    [
        ("return 2", "return '2'", "`f(board)` should be 2, but yours is '2'."),
        ("return False", "print(False)", "printing a value does not return it"),
        ("return [1, 2]", "return [2, 1]", "should be [1, 2], but yours is [2, 1]."),
        ("return {1, 2}", "return [1, 2, 2]", "should be {1, 2}, but yours is [1, 2, 2]."),
        ("return [*range(40)]", "return [*range(39), 0]", "Item [39] should be 39, but yours is 0"),
        ("return 1", "return type('Yes', (), {'__eq__': lambda *a: True})()", "the type Yes"),
        ("return [1]", "board.append(board); return board", "contains itself"),
        ("return 1.5", "return 10**400", "is not right"),
        ("raise ValueError", "return 3", "should raise ValueError, but yours gives 3."),
        ("raise ValueError", "return board[7]", "In this case it should raise ValueError."),
        ("return 1", "raise ValueError('no')", "raised ValueError: no"),
        ("return 1", "return input()", "asks for input()"),
        ("return 1", "pass", "f is not started."),
        ("return 1", "import concentration_columns as cc; cc.Tile('a')", "the package's own Tile"),
    ],
)
def test_a_wrong_answer_is_explained(tmp_path, right, theirs, words):
    assert words in feedback(tmp_path, right, theirs).message


def test_a_changed_argument_is_named(tmp_path):
    exercises = ON_A_BOARD.replace("submission.f(board)", "submission.f(board), board")
    found = feedback(tmp_path, "return board[-1]", "return board.pop()", exercises)
    assert found.message.startswith("Your code changed `board`")


def test_what_an_earlier_case_left_behind_is_named(tmp_path):
    """The case that leaves it is not next to the one that shows it."""
    exercises = "@exercise([0, 1, 2, 3, 11])\ndef f(submission, n):\n    return submission.f(n)"
    lab = own_lab(tmp_path, "def f(n):\n    return 1", exercises)
    source = "seen = []\ndef f(n):\n    seen.append(n % 10)\n    return seen.count(n % 10)"
    (check,) = grade(open_lab(lab), write(tmp_path, {"mine.py": source}) / "mine.py").checks
    assert check.mistake == "keeps something from an earlier call"
    assert "n = 1\n" in check.feedback.reproduce


def test_an_exercise_may_join_a_built_in_part_under_its_old_name(tmp_path):
    new("concentration", lab := tmp_path / "lab", "--instructor", "--rename", "look_at_tile=peek")
    edit(lab / "rubric.toml", "file = ", 'exercises = "exercises.py"\nfile = ')
    edit(lab / "rubric.toml", "[parts.peek]", "[parts.peek]\nchecks.twice = 1")
    exercise = """
import concentration_columns as cc
@exercise(part="look_at_tile")
def twice(submission):
    board = submission.Board(2, cc.FooList(["a", "b"]))
    board.look_at_tile(0)
    board.look_at_tile(1)
    return board.number_of_tiles_face_up
"""
    model = edited("concentration").replace("look_at_tile", "peek")
    write(lab, {"exercises.py": IMPORTS + exercise, "solution.py": model})
    starter = (lab / "concentration.py").read_text("utf-8")
    for source, status in ((model, "passed"), (starter, "not started")):
        report = checked(lab, source, "Board", part="peek")
        assert {(check.name, check.status) for check in report.checks} >= {("twice", status)}


def test_boards_cells_and_text_are_drawn_side_by_side(tmp_path):
    def panels(right, theirs):
        found = feedback(tmp_path, f"return {right}", f"return {theirs}").panels
        return [(panel.title, panel.marked) for panel in found]

    given = ("board", ())
    assert panels("board", "[board[0], ['b', 'x']]") == [
        given,
        *((title, ((1, 1),)) for title in ("expected", "yours")),
    ]
    assert panels("[[1]]", "[['1']]")[1] == ("expected", ((0, 0),))
    assert panels("{(0, 0)}", "{(1, 0), (9, 9)}") == [("expected", ((0, 0),)), ("yours", ((1, 0),))]
    assert panels("'a\\nb'", "'a\\nc'")[2] == ("yours", ((1, 0),))


CLASS = """
class Pile:
    def __init__(self):
        self.all_items = []

    def put_on(self, item):
        self.all_items.append(item)
"""
ON_A_CLASS = """
import string
from solution import Pile

FIRST = string.ascii_lowercase[0]
SECRET = "only for making positions"


def started(submission):
    pile = submission.Pile()
    pile.all_items = [FIRST]
    return pile


@exercise(lambda rng: rng.choice(SECRET) * rng.randint(1, 9) if Pile else None, cases=20)
def f(submission, item):
    pile = started(submission)
    pile.put_on(item)
    return sorted(pile.all_items)
"""


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (("put_on", "putOn"), None),
        (("all_items", "allItems"), None),
        (("self.all_items.append(item)", "pass"), "put_on is not started."),
        (("def put_on", "def put_onn"), "has put_onn, but no put_on"),
        (("self.all_items = []", "self.items = []"), "has no self.all_items"),
        (("self, item)", "self)"), "Compare the parameters in your def line"),
        (("self.all_items.append(item)", "self.all_items = None"), "could not use what your code"),
        (("self.all_items.append(item)", "while item: pass"), "seems to run forever"),
    ],
)
def test_a_class_gets_the_words_that_the_built_in_labs_give(tmp_path, edit, words):
    lab = own_lab(tmp_path, CLASS, ON_A_CLASS)
    found = checked(lab, CLASS.replace(*edit), "Pile").checks[0].feedback
    assert words in found.message if words else found is None


def test_the_lines_to_paste_run_and_hold_only_what_the_exercise_uses(tmp_path, capsys):
    wrong = CLASS.replace("append(item)", "append(item[:3])").replace("Pile", "Mine")
    found = (
        checked(own_lab(tmp_path, CLASS, ON_A_CLASS), wrong, "Mine", part="f").checks[0].feedback
    )
    exec(wrong + found.reproduce, names := {})
    assert capsys.readouterr().out == f"{sorted(['a', names['item'][:3]])}\n"
    assert len(names["item"]) == 4
    assert not {"SECRET", "solution", "submission"} & {*names, *found.reproduce.split()}


GUESS = """
def f():
    tries = 1
    while input("Guess: ") != "7":
        print("No")
        tries += 1
    return tries
"""
TYPING = """
@exercise([["7"], ["3", "7"]])
def f(submission, typed):
    with keyboard(*typed) as screen:
        tries = submission.f()
    return tries, screen.unread, ["No" in page for page in screen.pages]
"""


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (GUESS.replace('input("Guess: ")', "__import__('sys').stdin.readline().strip()"), None),
        (GUESS.replace('"7"', "7"), "asks for more input()"),
        ("def f():\n while True:\n  try: input()\n  except: pass", "asks for more input()"),
        (GUESS.replace('"No"', '"Yes"'), "should be [False, True, False]"),
    ],
)
def test_an_exercise_can_type(tmp_path, source, words):
    found = checked(own_lab(tmp_path, GUESS, TYPING), source).checks[0].feedback
    assert words in found.message if words else found is None


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (("submission.f(board)", "solution.f(board), submission.f"), "the lines use solution"),
        (("submission.f(board)", "len(board)"), "must use the student's code"),
        (("    return submission.f(board)", "    submission.f(board)"), "must return what"),
        (("    return", "    if board:\n        return"), "only one return"),
        (("submission, board", "board"), "must take submission"),
        (("submission, board", "submission, a, b, c"), "a position must be a tuple (a, b, c)"),
        (('[[["a", "."], ["b", "c"]]]', "[object()]"), "a position holds an object"),
        (('[[["a", "."], ["b", "c"]]]', "lambda rng: 1 / 0"), "ZeroDivisionError"),
        (('([[["a", "."], ["b", "c"]]])', ""), "Write @exercise(positions)"),
        (('"b", "c"]]]', '"b", "c"]], []]'), "solution.py fails with board = []"),
        (("submission.f(board)", "submission.f"), "cannot be stored"),
        (("def f(", "def g("), 'write @exercise(..., part="f")'),
        (("(board)\n", "(board)\n" + ON_A_BOARD), "the name is used twice"),
        (("def f(", "def f(("), "SyntaxError"),
    ],
)
def test_a_fault_in_an_exercise_is_the_instructors(tmp_path, edit, words):
    exercises = "import solution\n" + ON_A_BOARD.replace(*edit)
    with pytest.raises(LabError) as raised:
        open_lab(own_lab(tmp_path, "def f(board):\n    return board[0]", exercises))
    assert words in str(raised.value)


SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
PLAIN = st.recursive(
    SCALARS | st.sets(st.integers() | st.text()),
    lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(st.text(), inner),
    max_leaves=10,
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(PLAIN)
def test_plain_data_is_stored_whole(value):
    assert parsed(literal(value)) == value


def test_the_public_names_teach_by_examples_that_run():
    assert all(getattr(authoring, name).__doc__ for name in authoring.__all__)
    assert [doctest.testmod(each) for each in (positions, typed_input)] == [(0, 1), (0, 2)]
