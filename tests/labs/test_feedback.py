"""What a student reads after a failure."""

import subprocess
import sys

import pytest
from concentration_columns.grading.grade import examine, grade
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.grading.reports.as_text import encodable, feedback_text, verdict
from concentration_columns.grading.reports.report import CheckResult, worth_showing
from concentration_columns.student_code.feedback import Feedback
from concentration_columns.student_code.loading.program import CodeCell, Program
from solutions import FOLDER, edited, wrong_columns, wrong_concentration
from solutions.marking import first_feedback, graded

WRONG = {wrong.name: wrong for wrong in (*wrong_concentration.WRONG, *wrong_columns.WRONG)}


def feedback_on(folder, name):
    wrong = WRONG[name]
    return first_feedback(graded(folder, wrong.lab, wrong.source), wrong.part)


def output_of(folder, code):
    (folder / "pasted.py").write_text(code, encoding="utf-8")
    run = subprocess.run([sys.executable, "pasted.py"], cwd=folder, capture_output=True, text=True)
    assert run.stderr == ""
    return run.stdout


def test_the_whole_text_of_a_missed_diagonal(tmp_path):
    assert feedback_text(feedback_on(tmp_path, "no_up_diagonal")).split("\n") == [
        "Likely mistake: misses the ↗ diagonal",
        "",
        "The marked cells are the ones found.",
        "Yours leaves out (0, 2), (1, 1) and (2, 0).",
        "",
        "    expected     yours",
        "     .  . [a]     .  .  a",
        "     . [a] d      .  a  d",
        "    [a] c  b      a  c  b",
        "",
        "To see it yourself, run these lines:",
        "",
        "# in a new file beside block_manager.py",
        "from block_manager import BlockManager",
        "manager = BlockManager(3, 3)",
        "manager.grid = [list(row) for row in ['..a', '.ad', 'acb']]",
        "print(sorted(manager.find_matches()))",
    ]


@pytest.mark.parametrize("seed", range(3))
def test_a_random_failure_is_shrunk_to_the_smallest_board(tmp_path, seed):
    report = graded(tmp_path, "columns", WRONG["no_vertical"].source, seed)
    (check,) = (check for check in report.checks if check.name == "random_boards")
    expected, _ = check.feedback.panels
    assert (len(expected.rows), len(expected.rows[0])) == (3, 1)


def test_white_space_is_visible_and_differences_are_marked(tmp_path):
    expected, yours = feedback_on(tmp_path, "fixed_width").panels
    assert "".join(yours.rows[0]).startswith("·····")
    assert len(expected.rows[0]) == len("···0···1↵")
    assert (0, 3) in yours.marked


@pytest.mark.parametrize(
    ("name", "output"),
    [
        ("first_three", "[(0, 0), (0, 1), (0, 2)]\n"),
        ("one_step", "['.']\n['a']\n['.']\n"),
        ("transposed", "['.', '.', '.', '.', '.', '.']\n" * 5),
        ("grid_on_the_class", "['.', '.', '.']\n" * 3 + "['.', '.', '.', '.', '.']\n" * 6),
        ("identical_symbols", "[]\n"),
        ("one_back", "[False, True, False, False] 0\n"),
        ("row_plus_col", "     0     1\n     1     2\n"),
    ],
)
def test_the_lines_to_paste_show_the_failure(tmp_path, name, output):
    assert output_of(tmp_path, feedback_on(tmp_path, name).reproduce) == output


def test_the_lines_to_paste_use_the_students_spelling(tmp_path):
    source = (FOLDER / "concentration" / "camel_case.py").read_text().replace("-= 2", "-= 1")
    code = first_feedback(graded(tmp_path, "concentration", source), "check_match").reproduce
    assert output_of(tmp_path, code) == "[False, False, False, False] 1\n"


def test_a_crash_shows_only_the_students_lines(tmp_path):
    feedback = feedback_on(tmp_path, "float_half")
    places = [line for line in feedback.details.split("\n") if not line.startswith(" ")]
    assert places == [
        "concentration.py, line 15, in __init__",
        "concentration.py, line 19, in fill_board",
    ]


@pytest.mark.parametrize("body", ["pass", "...", '"""To do."""', "raise NotImplementedError('x')"])
def test_an_untouched_method_is_not_started(tmp_path, body):
    source = edited("concentration", "def look_at_tile(", "def other(")
    source = source.replace(
        "    def other(", f"    def look_at_tile(self, p): {body}\n    def other("
    )
    report = graded(tmp_path, "concentration", source)
    assert {p.name: p.status for p in report.parts if not p.passed} == {
        "look_at_tile": "not started"
    }


def test_a_forgotten_parameter_gets_a_hint(tmp_path):
    source = edited("columns", "def cascade(self):", "def cascade():")
    assert (
        "including self" in first_feedback(graded(tmp_path, "columns", source), "cascade").message
    )


def test_an_old_console_gets_stand_ins():
    assert encodable("misses the ↗ diagonal: é·", "ascii") == "misses the / diagonal: ?_"
    assert encodable("↗é·", "cp1252") == "/é·"


def test_a_raise_left_below_real_work_is_not_called_not_started(tmp_path):
    source = edited("concentration", "+= 1", "+= 1\n        raise NotImplementedError")
    report = graded(tmp_path, "concentration", source)
    assert report.mistakes == ("the starter's raise is still there",)


@pytest.mark.parametrize(
    ("method", "untouched", "written"),
    [("find_matches", "find_matches", "cascade"), ("__init__", "constructor", "add_piece")],
)
def test_a_written_method_points_at_the_untouched_one_it_needs(
    tmp_path, method, untouched, written
):
    stub = f"def {method}(self): raise NotImplementedError\n    def old("
    report = graded(tmp_path, "columns", edited("columns", f"def {method}(", stub))
    verdicts = {part.name: verdict(part) for part in report.parts}
    assert (verdicts[untouched], verdicts[written]) == ("not started", f"fix {untouched} first")


def test_a_crash_in_the_constructor_is_explained_once(tmp_path):
    report = graded(tmp_path, "columns", edited("columns", "self.cols = cols", "self.cols = col"))
    assert report.score == 0
    assert str(report).count("NameError: name 'col'") == 1


def test_refusing_every_piece_earns_nothing(tmp_path):
    report = graded(tmp_path, "columns", edited("columns", "if free < 3:", "if True:"))
    assert [part.score for part in report.parts if part.name == "add_piece"] == [0]


def test_code_from_a_notebook_gets_lines_with_no_import(tmp_path):
    cell = CodeCell("lab.ipynb", "lab.ipynb, cell 1", WRONG["one_step"].source)
    (tmp_path / "cells.py").write_text(cell.code)
    report, *_ = examine(open_lab("columns"), Program(tmp_path / "cells.py", cells=(cell,)), 0)
    assert first_feedback(report, "remove_and_drop").reproduce.startswith("manager = BlockManager(")


@pytest.mark.parametrize("name", ["my lab (2).py", "2-lab.py", "queue.py", "it's.py", "läb.py"])
def test_the_lines_to_paste_work_whatever_the_file_is_called(tmp_path, name):
    (tmp_path / name).write_text(WRONG["one_step"].source)
    report = grade(open_lab("columns"), tmp_path / name)
    code = first_feedback(report, "remove_and_drop").reproduce
    assert output_of(tmp_path, code) == "['.']\n['a']\n['.']\n"


def test_nothing_is_awarded_for_what_is_not_written(tmp_path):
    source = edited("columns").partition("    def random_piece")[0]
    report = graded(tmp_path, "columns", source)
    assert {part.name: part.score for part in report.parts if part.score} == {"constructor": 6}
    assert str(report).endswith("Next: write random_piece.")
    source = edited("columns", "def random_piece", "def other")
    scores = {part.name: part.score for part in graded(tmp_path, "columns", source).parts}
    assert (scores["independence"], scores["no_printing"]) == (3, 2)


def test_the_concentration_starter_runs_before_anything_is_written(tmp_path):
    starter = (open_lab("concentration").folder / "starter.txt").read_text(encoding="utf-8")
    assert output_of(tmp_path, starter).startswith("To see more, write fill_board")


def test_the_summary_names_the_failure_that_is_explained(tmp_path):
    """The first failure has no name, and a later one, a crash, has."""
    stray = "if self.rows == 1: found.add((0, 9))\n        self.grid[0][1]\n        return found"
    source = edited("columns", "return found", stray)
    report = graded(tmp_path, "columns", source)
    (part,) = (part for part in report.parts if part.name == "find_matches")
    explained = next(check for check in part.checks if not check.passed)
    assert (explained.mistake, part.mistakes[0]) == (None, "raises IndexError")
    assert str(report).startswith(f"find_matches: {explained.title}\n")
    assert verdict(part) == f'fails "{explained.title}"'


def test_the_explanation_above_a_repeated_failure_is_its_own():
    missed, crash = Feedback("Yours leaves out (0, 0)."), Feedback("IndexError", cause="crash")
    failures = enumerate([missed, crash, missed, missed])
    checks = [CheckResult("part", str(at), "", 1, feedback=each) for at, each in failures]
    assert worth_showing(checks) == checks[:3]


def test_a_fault_that_needs_a_certain_symbol_is_shown_with_that_symbol_alone(tmp_path):
    source = edited("columns", "if symbol == EMPTY:", "if symbol in '.#':")
    feedback = first_feedback(graded(tmp_path, "columns", source), "find_matches")
    assert feedback.panels[0].rows == (("#", "#", "#"),)
    assert "right when this board is written with the letters a to f" in feedback.message
