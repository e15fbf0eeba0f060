"""`new` tries a lab of one's own, and gives students its cases but never its model."""

import json

import pytest
from authoring.own_labs import own_lab
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.grading.slips import find_slips
from course.classroom import run
from grading.lab_folders import edit, new, run_pytest

SIGN = """
def f(n):
    if n < 0:
        return "below"
    if n >= 10:
        return "above"
    return "inside"
"""


def on(positions, options=""):
    return f"@exercise({positions}{options})\ndef f(submission, n):\n    return submission.f(n)\n"


@pytest.mark.parametrize(
    ("folder", "file"), [("Word games", "word_games"), ("random", "my_random")]
)
def test_the_blank_lab_works_as_it_is(tmp_path, folder, file):
    lab = tmp_path / folder
    assert "solution.py" in new("blank", lab, "--instructor")
    assert (lab / f"{file}.py").is_file()
    if file != "word_games":
        return
    assert "total 10 / 10" in run_pytest(lab, "--cc-submission=solution.py")[1]
    assert "lose points" in new(lab, tmp_path / "out")
    assert "Start with height." in run_pytest(tmp_path / "out")[1]
    assert "new blank DIR --instructor" in new("blank", status=2)


def test_it_names_the_slips_that_the_cases_miss(tmp_path):
    lab = own_lab(tmp_path, SIGN, on("lambda rng: rng.randint(-5, 15)", ", cases=1, examples=[5]"))
    edit(lab / "exercises.py", "examples=[5]", "examples=[-3, 5, 13]")
    said = new(lab, tmp_path / "a")
    assert "line 5: write `n > 10` for `n >= 10` f: 10" in said
    edit(lab / "exercises.py", "cases=1", "cases=21")
    assert not find_slips(open_lab(lab)).missed
    edit(lab / "exercises.py", "randint(-5, 15)", "randint(0, 15)", "-3, ", "")
    said = new(lab, tmp_path / "b")
    assert "No case runs line 4 of solution.py" in said
    assert "No position showed a difference" in said


def test_a_slip_that_a_test_catches_is_not_missed(tmp_path):
    test = "import pytest\n@pytest.mark.points(1)\n"
    test += "def test(submission): assert submission.f(10) == 'above'"
    lab = own_lab(tmp_path, SIGN, on("[-1, 0, 9, 11]"), test_extra=test)
    assert not [slip for slip in find_slips(open_lab(lab)).unseen if "n > 10" in slip.change]


@pytest.mark.parametrize(
    ("model", "positions", "more", "words"),
    [
        (SIGN, "[1, 20]", {"mine": SIGN}, "is the starter that students get, and it earns full"),
        (SIGN, "[1, 20]", {"top": 'share = ["solution.py"]'}, "solution.py earns full marks"),
        ("import random\ndef f(n): return random.random()", "[1]", {}, "The model must pass"),
        (
            "from concentration_columns import Tile\ndef f(n): Tile('a')",
            "[1]",
            {},
            "allow_engine",
        ),
        (SIGN, "[hash('a') % 10**6]", {}, "change from run to run"),
    ],
)
def test_a_lab_that_cannot_be_fair_is_not_handed_out(tmp_path, model, positions, more, words):
    assert words in new(own_lab(tmp_path, model, on(positions), **more), tmp_path / "out", status=1)
    assert not (tmp_path / "out").exists()


def test_loose_ends_are_noted(tmp_path):
    exercises = on("[1, 2]") + on("[1]").replace("def f", "def forgotten")
    edit((lab := own_lab(tmp_path, SIGN, exercises, mine="def g(): pass")) / "handout.md", "f", "g")
    said = new(lab, tmp_path / "out")
    assert "The exercises call f, which handout.md never names." in said
    assert "The exercise forgotten earns nothing." in said
    assert "Every case of f has the same answer" in said
    assert "The exercises call f, which the starter does not have." in said


def test_damaged_or_newer_cases_are_refused_with_the_cause(tmp_path):
    new(own_lab(tmp_path, SIGN, on("[-1, 1]")), tmp_path / "out")
    path = tmp_path / "out" / "cases.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"version": 2}), "utf-16")
    assert "upgrade" in run("new", path.parent, tmp_path / "again", status=1)
    path.unlink()
    assert "It came with the lab" in run_pytest(path.parent)[1]
