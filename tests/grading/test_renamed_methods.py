"""A lab whose methods have other names."""

import re

import concentration_columns as cc
import pytest
from concentration_columns.grading.grade import grade
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.submission.assignment import read_assignment
from concentration_columns.submission.autograde import autograde
from course.classroom import notebook
from grading.lab_folders import keep_parts, new
from solutions import edited
from solutions.marking import defined, first_feedback

OLD_NAMES = re.compile("find_matches|findMatches|`cascade|def cascade|fill_board|check_match")
TESTS = """
import pytest

@pytest.mark.points(1, part="find_runs")
def test_by_the_new_name(submission):
    assert not submission.BlockManager(1, 1).find_runs()

@pytest.mark.points(2, part="find_matches")
def test_from_last_year(submission):
    assert not submission.BlockManager(1, 1).findMatches()
"""


def columns(*edits, find="find_runs"):
    return edited("columns", *edits).replace("find_matches", find).replace("cascade", "settle")


def concentration(*edits):
    source = edited("concentration", *edits)
    return source.replace("fill_board", "deal").replace("check_match", "judgePair")


@pytest.fixture(scope="module")
def labs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("labs")
    renames = ["--rename", "findMatches=find_runs", "--rename", "cascade=settle"]
    new("columns", folder / "columns", "--instructor", *renames)
    renames = ["--rename", "fill_board=deal,check_match=judge_pair"]
    new("concentration", folder / "concentration", "--instructor", *renames)
    return folder


def test_no_file_has_an_old_name(labs):
    for path in labs.glob("*/*.*"):
        assert not OLD_NAMES.search(re.sub(r"(?s)\[names].*?\n\n", "", path.read_text("utf-8")))
    assert "def settle(self)" in (labs / "columns" / "block_manager.py").read_text()
    assert "`deal_2d`" in (labs / "concentration" / "handout.md").read_text("utf-8")


def test_a_name_of_one_word_is_not_given_as_its_own_camel_case(tmp_path):
    new("columns", tmp_path, "--instructor", "--rename", "find_matches=scan")
    assert "camelCase spellings are accepted" in (tmp_path / "handout.md").read_text("utf-8")


def test_a_right_solution_earns_it_all(labs):
    assert cc.check(defined(columns(find="findRuns"))["BlockManager"], lab=labs / "columns").passed
    report = cc.check(defined(concentration())["Board2D"], "deal", lab=labs / "concentration")
    assert [(part.name, part.score) for part in report.parts] == [("deal_2d", 15)]


def test_the_old_name_earns_nothing_and_is_told_the_new_one(labs):
    manager = defined(edited("columns"))["BlockManager"]
    report = cc.check(manager, "find_matches", lab=labs / "columns")
    assert (report.score, report.max_score) == (0, 22)
    message = first_feedback(report, "find_runs").message
    assert "has 'find_matches', but in this lab that method is called find_runs" in message
    assert cc.check(manager, "find_matches").passed


def test_feedback_lines_to_paste_and_hints_use_the_new_name(labs, capsys):
    cell = defined(columns("return counts", "return counts[1:]", find="findRuns"))
    feedback = first_feedback(
        cc.check(cell["BlockManager"], "settle", lab=labs / "columns"), "settle"
    )
    assert feedback.message.startswith("settle should return")
    exec(feedback.reproduce, cell)
    assert capsys.readouterr().out.startswith("[]")

    path = labs / "wrong.txt"
    path.write_text(concentration("-= 2", "-= 1"))
    cell = {"__name__": "wrong"}
    exec(compile(path.read_text(), str(path), "exec"), cell)
    report = cc.check(cell["Board"], "judgePair", lab=labs / "concentration")
    assert ".judgePair(" in first_feedback(report, "judge_pair").reproduce
    assert [hint.part for hint in report.hints] == ["judge_pair"]
    assert not OLD_NAMES.search(str(report.to_dict()))


def test_the_students_own_error_is_quoted_as_it_is(labs):
    source = columns().replace("self.find_runs()", "self.find_matches()")
    report = cc.check(defined(source)["BlockManager"], "settle", lab=labs / "columns", hints=False)
    assert "no attribute 'find_matches'" in first_feedback(report, "settle").message


def test_the_steppers_follow_the_current_folder(labs, monkeypatch):
    monkeypatch.chdir(labs / "concentration")
    step = cc.step_check_match(defined(concentration("-= 2", "-= 1"))["Board"])[-1]
    assert (step.differs, "your judge_pair" in step.caption) == (True, True)
    assert not cc.step_check_match(defined(concentration())["Board"])[-1].differs


@pytest.mark.parametrize(("find", "score"), [("find_runs", 25), ("find_matches", 0)])
def test_an_instructors_tests_may_use_either_name(tmp_path, find, score):
    new("columns", tmp_path, "--instructor", "--rename", "find_matches=find_runs")
    keep_parts(tmp_path, "find_runs")
    (tmp_path / "test_extra.py").write_text(TESTS)
    (tmp_path / "solution.py").write_text(columns(find=find))
    (part,) = grade(open_lab(tmp_path), tmp_path / "solution.py").parts
    assert (part.name, part.score, part.max_score) == ("find_runs", score, 25)
    assert len(part.mistakes) == (not score)


def test_grade_joins_notebooks_by_the_new_name(tmp_path):
    new("columns", tmp_path / "lab", "--instructor", "--rename", "find_matches=find_runs")
    keep_parts(tmp_path / "lab", "find_runs")
    first = notebook(columns(find="search"))
    second = notebook("def findRuns(self): return self.search()\nBlockManager.findRuns = findRuns")
    files = {"one.ipynb": first.encode(), "two.ipynb": second.encode()}
    outcome = autograde(
        read_assignment(open_lab(tmp_path / "lab"), 0), files, "", tmp_path / "scratch"
    )
    assert (outcome.report.score, outcome.files) == (22, ("one.ipynb", "two.ipynb"))


@pytest.mark.parametrize(
    ("lab", "renames", "words"),
    [
        ("columns", "find_match=f", "methods that can are random_piece, add_piece"),
        ("columns", "main=demo", "'main' cannot be renamed"),
        ("columns", "__str__=text", "'__str__' cannot be renamed"),
        ("columns", "cascade=while", "a keyword"),
        ("columns", "cascade=2go", "lowercase"),
        ("columns", "cascade=runAll", "lowercase"),
        ("columns", "cascade=", "lowercase"),
        ("columns", "cascade=cascade", "its name already"),
        ("columns", "cascade=grid", "for something else"),
        ("columns", "cascade=rows", "for something else"),
        ("columns", "cascade=to_string", "for something else"),
        ("columns", "cascade=constructor", "for something else"),
        ("columns", "cascade=go,add_piece=go", "for something else"),
        ("columns", "cascade=go,cascade=run", "renamed twice"),
        ("columns", "cascade=add_piece,add_piece=cascade", "cannot be swapped"),
        ("concentration", "check_match=pick_tile", "for something else"),
        ("concentration", "check_match=go_2d,fill_board=go", "for something else"),
    ],
)
def test_a_bad_name_is_refused(tmp_path, lab, renames, words):
    assert words in new(lab, tmp_path / "lab", "--instructor", "--rename", renames, status=1)
    assert not (tmp_path / "lab").exists()


def test_flags_that_cannot_apply_are_refused(tmp_path):
    assert "need --instructor" in new("columns", tmp_path, "--rename", "cascade=go", status=2)
    assert "need --instructor" in new("columns", tmp_path, "--line-length", 4, status=2)
    assert "as in --rename" in new("columns", tmp_path, "--instructor", "--rename", "go", status=2)
    flags = ["--instructor", "--line-length", 4]
    assert "has no rules" in new("concentration", tmp_path, *flags, status=1)
    assert not list(tmp_path.iterdir())
