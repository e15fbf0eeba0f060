"""An instructor's own rules and names, from `new` to the marks."""

import concentration_columns as cc
import pytest
from concentration_columns.grading.grade import grade
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.grading.rubric import LabError, read_rubric
from grading.lab_folders import edit, new
from solutions import edited, under
from solutions.marking import defined

RULES = cc.Rules(4, 2, ["horizontal", "diagonal_up"])
FLAGS = "--line-length 4 --piece-length 2 --directions horizontal,diagonal_up"
RIGHT, LAST_YEARS = (
    s.replace("find_matches", "find_runs") for s in (under(RULES), edited("columns"))
)


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    top = tmp_path_factory.mktemp("own_version")
    new(
        "columns", top / "lab", "--instructor", *FLAGS.split(), "--rename", "find_matches=find_runs"
    )
    edit(top / "lab" / "test_extra.py", "\n# ", "\n")
    (top / "lab" / "solution.py").write_text(RIGHT)
    assert "Note" not in new(top / "lab", top / "students")
    return top


def test_the_model_solution_earns_all_with_the_example_test(folders):
    report = grade(open_lab(folders / "lab"), folders / "lab" / "solution.py")
    assert (report.score, report.max_score) == (102, 102)
    assert not (folders / "students" / "solution.py").exists()


def test_the_rules_reach_a_students_check_hints_and_stepper(folders, monkeypatch):
    monkeypatch.chdir(folders / "students")
    right, classic = (defined(source)["BlockManager"] for source in (RIGHT, LAST_YEARS))
    report = cc.check(classic, "find_runs", hints=False)
    assert "follows the classic rules, not this lab's" in report.mistakes
    assert not cc.step_cascade(right)[-1].differs
    assert cc.step_cascade(classic)[-1].differs

    path = folders / "slip.txt"
    path.write_text(RIGHT.replace("free < PIECE_LENGTH", "free <= PIECE_LENGTH"))
    cell = {"__name__": "slip"}
    exec(compile(path.read_text(), str(path), "exec"), cell)
    assert "free <=" in cc.check(cell["BlockManager"], "add_piece").hints[0].text


@pytest.mark.parametrize(
    ("old", "wrong", "words"),
    [
        ("line_length = 4", "line_length = 9", "9"),
        ("line_length = 4", 'line_length = "four"', "four"),
        ("line_length", "lines_length", "cannot hold 'lines_length'"),
        ('"diagonal_up"]', '"up"]', "'up'"),
        ('"columns"', '"concentration"', "has no rules to change"),
    ],
)
def test_impossible_rules_are_named(folders, tmp_path, old, wrong, words):
    text = (folders / "lab" / "rubric.toml").read_text("utf-8")
    (tmp_path / "rubric.toml").write_text(text.replace(old, wrong), "utf-8")
    with pytest.raises(LabError, match=rf"rubric\.toml: .*{words}"):
        read_rubric(tmp_path / "rubric.toml")
