"""The lab in which students write the tests: what earns points, and what it is told."""

import json
import random
import re
import subprocess
import sys

import concentration_columns as cc
import nbformat
import pytest
from concentration_columns.gradescope import autograder
from concentration_columns.grading.grade import grade
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.grading.new_folders import student_files
from concentration_columns.labs.columns_tests import BlockManager
from concentration_columns.labs.columns_tests.manager import NotInTheHandout
from course.classroom import notebook, rows_of, run, write
from grading.lab_folders import new, run_pytest
from notebooks.conftest import kernel  # noqa: F401
from solutions import FOLDER, edited
from solutions.marking import defined, graded

LAB, FILE = "columns-tests", "test_block_manager.py"
CHECK = f"cc.check(lab={LAB!r})"
SOLUTIONS = FOLDER / "columns_tests"
MODEL = (SOLUTIONS / "plain.py").read_text("utf-8")
HEAD, *_TESTS = re.split(r"(?m)^(?=def test_)", MODEL)
TESTS = {re.match(r"def test_(\w+)", text)[1]: text for text in _TESTS}
ONE_CATCH = HEAD + TESTS["a_cascade_with_no_line"]


@pytest.fixture
def report_on(tmp_path):
    def report_on(source, in_a_worker=False):
        path = write(tmp_path, {FILE: source}) / FILE
        script = {"cc": cc, "__file__": str(path)}
        report = grade(open_lab(LAB), path) if in_a_worker else eval(CHECK, script)
        assert not any(check.grader_fault for check in report.checks), str(report)
        return report

    return report_on


def said(report, check="right_managers"):
    (feedback,) = (each.feedback for each in report.checks if each.name == check)
    return " ".join(f"{feedback.message} {feedback.details}".split())


@pytest.mark.parametrize(("style", "seed"), [("tables", 1), ("classes", 2)])
def test_other_styles_get_full_marks(style, seed):
    report = grade(open_lab(LAB), SOLUTIONS / f"{style}.py", seed)
    assert (report.score, report.passed, report.notes) == (100, True, ()), str(report)


def test_the_model_gets_full_marks_under_pytest_whatever_block_manager_holds(tmp_path):
    new(LAB, tmp_path)
    write(tmp_path, {FILE: MODEL})
    status, output = run_pytest(tmp_path, FILE)
    assert (status, f"{len(TESTS)} passed" in output) == (0, True), output
    write(tmp_path, {"block_manager.py": "class BlockManager"})
    status, output = run_pytest(tmp_path)
    assert (status, "total 100 / 100" in output) == (0, True), output


def test_no_cheat_earns_anything():
    report = grade(open_lab(LAB), SOLUTIONS / "cheats.py")
    assert report.score == 0
    assert not [each for each in report.mistakes if each.startswith("untested")]
    assert {check.status for check in report.checks} == {"failed"}
    assert "asserts_nothing crashes on this one, but it checks no" in said(report, "just_fits")


def test_weak_tests_get_fewer_points_and_hear_only_of_a_kind_of_position(report_on):
    forgets_the_board = TESTS["a_piece_that_does_not_fit_changes_nothing"].split("    assert")[0]
    report = report_on(HEAD + TESTS["a_line_of_four"] + forgets_the_board)
    caught = [check.name for check in report.checks if check.score]
    assert (report.score, caught) == (10, ["last_column", "long_line"])
    assert said(report, "crossing_lines") == (
        "Your tests caught 2 of 20 wrong managers. No test has tried two lines that share a block."
    )
    assert "in test_a_piece_that_does_not_fit_changes_nothing. But" in said(report, "nearly_full")
    assert not any(
        c.feedback and (c.feedback.panels or c.feedback.reproduce) for c in report.checks
    )


TOO_STRICT = {
    "set, a list or a tuple": "assert manager_with('aaab').find_matches() == {(0,0), (0,1), (0,2)}",
    "may end in a newline": "assert str(manager_with('a', 'b')) == 'a\\nb'",
    "ValueError or IndexError": (
        "with pytest.raises(IndexError): BlockManager(3, 3).add_piece('abc', -1)"
    ),
}


def test_a_test_that_expects_more_than_the_handout_is_told_what_may_differ(report_on):
    tests = (f"def test_{at}():\n    {line}\n" for at, line in enumerate(TOO_STRICT.values()))
    report = report_on(ONE_CATCH + "".join(tests))
    assert report.score == 5
    assert [words for words in TOO_STRICT if words not in said(report)] == []
    assert "only in test_2, which did not count" in said(report, "left_of_the_board")


def test_every_other_freedom_is_used_by_some_right_manager(report_on):
    lines = [
        "assert isinstance(m.random_piece(), str)",
        "assert m.add_piece('abc', 0) is None",
        "grid = m.grid; m.add_piece('abc', 0); assert grid[0][0] == 'a'",
        "cells = list(manager_with('aaa').find_matches()); assert cells[0] < cells[2]",
        "assert 'no column' in str(pytest.raises(Exception, m.add_piece, 'abc', 9).value)",
    ]
    tests = (f"def test_{n}():\n    m = BlockManager(3, 3)\n    {s}\n" for n, s in enumerate(lines))
    assert "5 tests did not count" in said(report_on(HEAD + "".join(tests)))


FAULTY = {
    "a wrong answer, a loop and input": (
        "def test_wrong():\n    assert manager_with('aaa').cascade() == [4]\n"
        "def test_input():\n    input()\n"
        "def test_endless():\n    while True:\n        pass\n",
        ["line 3, in test_wrong", "assert [3] == [4]", "asks for input()", "to run forever"],
    ),
    "what pytest cannot run": (
        "@pytest.mark.parametrize('a, b', [1])\ndef test_cases(a, b):\n    assert a\n"
        "class TestInit:\n    def __init__(self):\n        pass\n"
        "def test_fixture(board):\n    assert board\n"
        "def test_copy():\n    assert 1\ndef test_copy():\n    assert 2\n"
        "CASES = undefined\ndef test_calls():\n    while True:\n        BlockManager(3, 3)\n"
        "def test_uses_them():\n    assert CASES\n",
        [
            *("pytest cannot run test_cases", "parameter board", "test_copy is defined twice"),
            *("A line outside your tests failed", "only 2,000 calls", "has an __init__"),
        ],
    ),
    "a test that needs another": (
        "SEEN = []\ndef test_one():\n    SEEN.append(manager_with('aaaa').find_matches())\n"
        "def test_two():\n    assert len(SEEN[0]) == len(manager_with('aaaa').find_matches())\n",
        ["test_two passed at first"],
    ),
}


@pytest.mark.parametrize("case", FAULTY)
def test_a_test_that_does_not_count_is_shown_and_costs_nothing_else(report_on, case):
    source, expected = FAULTY[case]
    report = report_on(f"import pytest\n{source}{ONE_CATCH}", in_a_worker="while True" in source)
    assert report.score == 5
    assert [words for words in expected if words not in said(report)] == [], said(report)


def test_only_the_first_200_tests_are_run(report_on):
    many = "@pytest.mark.parametrize('n', range(500))\ndef test_many(n):\n    assert n < 200\n"
    assert "There are 500 tests. Only" in said(report_on(HEAD + many))


def test_a_class_of_the_students_own_is_not_what_is_checked(report_on):
    report = report_on(f"{edited('columns')}\ndef test_it():\n    assert BlockManager(2, 3).grid\n")
    assert (report.score, report.checks[0].mistake) == (0, "no test makes a manager")


def test_a_session_is_checked_by_its_latest_tests_and_left_as_it_was(kernel):  # noqa: F811
    kernel.run(HEAD.replace("block_manager", "concentration_columns.labs.columns_tests"))
    kernel.run("manager = cc.BlockManager(3, 3)\nseen = []\nseen.append(1)")
    kernel.run(TESTS["a_line_of_four"].replace("(0, 3)", "(0, 4)"))
    kernel.run(TESTS["a_line_of_four"] + TESTS["a_block_falls_from_the_top_row"])
    kernel.run(
        f"report = cc.check(lab={LAB!r})\nagain = cc.check(test_a_line_of_four, lab={LAB!r})"
    )
    report = kernel.names["report"]
    assert (report.score, report.parts[0].passed) == (15, True), str(report)
    assert (kernel.names["again"], kernel.names["seen"]) == (report, [1])
    assert "block_manager" not in sys.modules
    assert BlockManager(2, 3).grid == [["."] * 3] * 2
    kernel.run("def test_a_line_of_four()\n    pass")
    kernel.run(
        f"del test_a_block_falls_from_the_top_row\nr = cc.check(None, 'valid_tests', lab={LAB!r})"
    )
    assert re.search(r"caught 2 of 20.*cannot read line 1 of cell", said(kernel.names["r"]))


def test_grade_gives_one_mark_however_the_tests_are_handed_in(tmp_path):
    given = student_files(open_lab(LAB))
    document = nbformat.reads(given["assignment.ipynb"].decode(), 4)
    assert "Keep `block_manager.py` beside it." in document.cells[0].source
    assert document.cells[-2].source == f'cc.check(lab="{LAB}")'
    document.cells.insert(-2, nbformat.v4.new_code_cell(ONE_CATCH))
    own_manager = edited("columns", "return counts", "return [0]") + "def test_a(): BlockManager(1)"
    students = {
        "folder": given | {FILE: ONE_CATCH, "block_manager.py": own_manager},
        "notebook": given | {"assignment.ipynb": nbformat.writes(document)},
        "renamed": {"mine.py": ONE_CATCH, "block_manager.py": "while True: pass"},
        "untouched": given,
        "lacking": {FILE: "from helpers import make\ndef test_it():\n    assert make()\n"},
        "broken": {"a.ipynb": notebook(ONE_CATCH, "def test_more()\n    pass")},
    }
    for student, files in students.items():
        write(tmp_path / "class" / student, files)
    run("grade", LAB, tmp_path / "class", "--out", tmp_path / "out")
    rows = rows_of(tmp_path / "out")
    assert rows.pop("broken")["status"] == "needs_review"
    assert "needs the module helpers" in rows.pop("lacking")["note"]
    assert {student: (row["score"], row["note"]) for student, row in rows.items()} == {
        student: ("0" if student == "untouched" else "5", "") for student in rows
    }
    assert len(rows) == 4


def test_gradescope_needs_only_the_rubric(tmp_path):
    lab = write(tmp_path / "lab", {"rubric.toml": open_lab(LAB).read("rubric.toml")})
    work, results = write(tmp_path / "work", {FILE: ONE_CATCH}), tmp_path / "results.json"
    command = [sys.executable, "-m", autograder.__name__, lab, "0", "5", work, results]
    subprocess.run(command, check=True)
    assert json.loads(results.read_bytes())["score"] == 5


def test_an_instructors_copy_makes_the_same_folder(tmp_path):
    new(LAB, tmp_path / "lab", "--instructor")
    assert "Note:" not in new(tmp_path / "lab", tmp_path / "students")
    for name in (FILE, "block_manager.py"):
        assert (tmp_path / "students" / name).read_bytes() == student_files(open_lab(LAB))[name]


def test_the_supplied_manager_agrees_with_the_model_of_the_columns_lab():
    rng, model = random.Random(1), defined(edited("columns"))["BlockManager"]
    for _ in range(40):
        size = rng.randint(1, 7), rng.randint(1, 5)
        ours, theirs = BlockManager(*size), model(*size)
        for _ in range(12):
            move = "".join(rng.choices("a*é", k=3)), rng.randint(-1, size[1])
            try:
                theirs.add_piece(*move)
            except ValueError:
                with pytest.raises((ValueError, IndexError)):
                    ours.add_piece(*move)
            else:
                ours.add_piece(*move)
            assert (str(ours), ours.find_matches()) == (str(theirs), theirs.find_matches())
            assert (ours.cascade(), ours.grid) == (theirs.cascade(), theirs.grid)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("BlockManager(0, 3)", "at least 1"),
        ("BlockManager(3, 41)", "at most 40"),
        ("m.add_piece('ab', 9)", "exactly three"),
        ("m.add_piece('abc', '0')", "whole number"),
        ("m.remove_and_drop((0, 0))", "a set of"),
        ("m.remove_and_drop({(3, 0)})", "off the board"),
        ("m.grid = ['..', '..', 'ab']; str(m)", "list of lists"),
        ("m.grid = [['.', '.']] * 3; str(m)", "the same list"),
        ("m.grid[0].pop(); str(m)", "that many rows and columns"),
        ("m.grid[0][0] = None; str(m)", "one symbol"),
    ],
)
def test_what_the_handout_leaves_open_is_no_error_that_a_test_may_expect(line, words):
    with pytest.raises(NotInTheHandout, match=words):
        exec(line, {"BlockManager": BlockManager, "m": BlockManager(3, 2)})


def test_the_supplied_manager_earns_nothing_in_the_columns_lab(tmp_path):
    supplied = student_files(open_lab(LAB))["block_manager.py"]
    assert graded(tmp_path, "columns", supplied).score == 0
