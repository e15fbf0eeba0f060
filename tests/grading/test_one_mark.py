"""cc.check and pytest in a folder that was handed out."""

import concentration_columns as cc
import pytest
from concentration_columns.grading.rubric import LabError
from grading.lab_folders import edit, keep_parts, new, run_pytest
from solutions import edited
from solutions.marking import defined

RIGHT = defined(edited("columns"))["BlockManager"]
TESTS = """
import pytest

@pytest.mark.points(2, part="str")
@pytest.mark.parametrize("cols", [1, 2])
def test_shown(submission, cols):
    assert str(submission.BlockManager(1, cols)) == "." * cols

@pytest.mark.points(7, hidden=True)
def test_classified(submission):
    assert submission.BlockManager

@pytest.mark.skip
@pytest.mark.points(50, hidden=True)
def test_not_ready(submission): ...
"""
SENTENCE = (
    "The whole lab is out of 48 points. Not counted here: 10 points in hidden checks; "
    "10 points marked by hand (style)"
)


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    top = tmp_path_factory.mktemp("one_mark")
    new("columns", top / "lab", "--instructor")
    keep_parts(top / "lab", "str", "find_matches")
    edit(
        top / "lab" / "rubric.toml",
        *("diagonal_up = 3", "diagonal_up = { points = 3, hidden = true }"),
        *('file = "', 'share = ["./rubric.toml"]\nfile = "'),
        *("# [by_hand.structure]\n# points = 10\n# desc", "[by_hand.style]\npoints = 10\ndesc"),
    )
    (top / "lab" / "test_extra.py").write_text(TESTS)
    new(top / "lab", top / "students")
    return top


def test_check_counts_the_folders_visible_checks_and_names_the_rest(folders, monkeypatch):
    monkeypatch.chdir(folders / "students")
    report = cc.check(RIGHT)
    assert (report.score, report.max_score) == (28, 28)
    assert report.left_out == f"{SENTENCE}."
    assert f"total 28 / 28 checked here {SENTENCE}" in " ".join(str(report).split())
    assert all("28 points checked here" in text for text in (repr(report), report._repr_html_()))
    assert SENTENCE in report._repr_html_()
    assert cc.Report.from_dict(report.to_dict()) == report
    assert cc.check(RIGHT, "cascade", lab="columns").score == 10
    assert cc.check(defined(edited("concentration"))["Board"], "look_at_tile").left_out == ""


def test_pytest_says_the_same_and_finds_a_solution_in_the_labs_folder(folders):
    (folders / "students" / "mine.py").write_text(edited("columns"))
    _, output = run_pytest(folders, "students", "--cc-submission=mine.py")
    assert f"total 28 / 28 checked here {SENTENCE}. " in output


def test_pytest_says_the_same_of_a_notebook(folders):
    _, output = run_pytest(folders, "students", "--cc-submission=assignment.ipynb")
    assert f"total 0 / 28 checked here {SENTENCE}. " in output


@pytest.mark.parametrize("folder", ["students", "lab"])
def test_a_hidden_check_does_not_show(folders, folder):
    wrong = defined(edited("columns", ", (-1, 1)]", "]"))["BlockManager"]
    report = cc.check(wrong, "find_matches", lab=folders / folder, hints=False)
    assert (report.max_score, len(report.checks)) == (19, 7)
    assert "diagonal_up" not in str(report.to_dict())
    assert "diagonal_up" not in (folders / "students" / "rubric.toml").read_text()


def test_no_total_is_claimed_where_the_tests_points_are_unknown(folders):
    words = cc.check(RIGHT, "str", lab=folders / "lab" / "rubric.toml").left_out
    assert words.startswith("Not counted here: 10 points in hidden checks;")


def test_a_part_that_the_lab_has_dropped_is_not_passed(folders):
    report = cc.check(RIGHT, "cascade", lab=folders / "students")
    assert (report.passed, report.max_score) == (False, 0)
    for text in (str(report), report._repr_html_()):
        assert "This lab has no check of cascade" in text


def test_only_our_own_rubric_is_heeded_and_a_fault_in_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(LabError, match=r"There is no rubric\.toml in"):
        cc.check(RIGHT, "str", lab=".")
    (tmp_path / "rubric.toml").write_text("another course's")
    assert cc.check(RIGHT, "str").score == 5
    (tmp_path / "rubric.toml").write_text("version = 1\nlab = “columns”\n", "utf-8")
    with pytest.raises(LabError, match="straight quotation marks"):
        cc.check(RIGHT, "str")
