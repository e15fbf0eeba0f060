"""Finished work that is pasted or indented wrongly, in a session, in a file and when graded."""

import textwrap

import concentration_columns as cc
import nbformat
import pytest
from concentration_columns.grading.lab_folder import open_lab
from course.classroom import write
from grading.lab_folders import keep_parts, new, run_pytest
from notebooks.solving import path_of, read, solutions, solved, tagged
from solutions.marking import first_feedback, graded

IMPORTS = "import random\nfrom concentration_columns import FooList, Tile\n"
ANSWER = solutions(path_of(3))["Board", "check_match"] + "\n"
BLANK = "    def check_match(self, pos1, pos2):\n        pass\n"


def class_of(notebook):
    return tagged(notebook, "exercise")[0].source.partition("\ncc.check(")[0]


RIGHT, STARTER = class_of(solved(path_of(3))), class_of(read(path_of(3)))


def with_answer(text):
    assert ANSWER in RIGHT
    return RIGHT.replace(ANSWER, text)


def lines_with(words, source):
    return [at for at, line in enumerate(source.split("\n"), 1) if words in line]


INDENTED = textwrap.indent(ANSWER, "    ")
DEF, CLASS = "def check_match", "class Board"
SLIPS = {
    "stub below": (with_answer(ANSWER + BLANK), DEF, "check_match is defined twice"),
    "class below": (RIGHT + STARTER, CLASS, "Board is defined twice"),
    "too far": (with_answer(INDENTED), DEF, "indented too far, so it is inside look_at_tile"),
    "in its stub": (with_answer(BLANK + INDENTED), DEF, "inside the other check_match"),
    "too little": (with_answer(textwrap.dedent(ANSWER)), DEF, "not indented enough"),
    "class in a stub": (STARTER + textwrap.indent(RIGHT, " " * 8), CLASS, "indented too far"),
}


def assert_explained(report, source, heading, words):
    message = first_feedback(report, "check_match").message
    assert words in message
    assert str(lines_with(heading, source)[-1]) in message
    if "twice" in words:
        assert "on lines {} and {} of".format(*lines_with(heading, source)) in message
    assert "Board.check_match =" not in message
    assert "To see it yourself" not in str(report)
    assert "Nothing is written" not in str(report)


@pytest.mark.parametrize("slip", SLIPS)
def test_in_a_session(kernel, slip):
    source, heading, words = SLIPS[slip]
    assert kernel.run(source).success
    assert_explained(kernel.check("Board", "check_match"), source, heading, words)
    if "class" not in slip:
        assert words in cc.step_check_match(kernel.names["Board"])[-1].caption
    kernel.run(RIGHT)
    assert kernel.check("Board", "check_match").passed


@pytest.mark.parametrize("slip", SLIPS)
def test_in_a_file(tmp_path, slip):
    source, heading, words = SLIPS[slip]
    report = graded(tmp_path, "concentration", IMPORTS + source)
    assert_explained(report, IMPORTS + source, heading, words)


def test_a_method_that_falls_out_with_the_one_above_points_at_that_one(kernel):
    kernel.run(SLIPS["too little"][0])
    message = first_feedback(kernel.check("Board", "print_board"), "print_board").message
    assert message.startswith("check_match is written")
    assert "and so is print_board" in message
    kernel.run(with_answer(BLANK))
    assert kernel.check("Board", "check_match").parts[0].status == "not started"


def test_a_pasted_constructor_is_not_called_unwritten(kernel):
    kernel.run(class_of(solved(path_of(4))) + "    def __init__(self, *args):\n        pass\n")
    report = kernel.check("BlockManager", "add_piece")
    assert "__init__ is defined twice" in first_feedback(report, "add_piece").message


def test_a_class_pasted_into_the_cell_above_is_told_from_an_edit(kernel):
    kernel.run(class_of(solved(path_of(2))))
    kernel.run(STARTER)
    report = kernel.check("Board")
    assert (
        "twice, in cell [2], line 1, and in cell [3], line 1"
        in first_feedback(report, "fill_board").message
    )
    assert report.parts[1].status == "not started"
    kernel.run(RIGHT)
    kernel.run(with_answer(BLANK))
    assert kernel.check("Board", "check_match").parts[0].status == "not started"


def test_a_right_method_may_have_an_inner_function_of_its_name(kernel):
    kernel.run(with_answer(BLANK + INDENTED + "        check_match(self, pos1, pos2)\n"))
    assert kernel.check("Board", "check_match").passed


def test_a_main_whose_cell_was_not_run(kernel):
    kernel.run(class_of(read(path_of(4))))
    assert "Nothing is written yet" in str(kernel.check("BlockManager"))
    kernel.run(class_of(solved(path_of(5))))
    report = kernel.check("BlockManager", "main")
    assert "run the cell that has `def main`" in first_feedback(report, "main").message
    assert str(report).endswith("Next: run the cell that has main, and check again.")
    kernel.run("def main():\n    pass")
    assert "run its cell" in first_feedback(kernel.check("BlockManager", "main"), "main").message


@pytest.mark.parametrize(
    ("main", "words"),
    [
        ("def main():\n    print()\ndef main():\n    pass", "main is defined twice"),
        ("def main():\n    def main():\n        print()", "inside the other main"),
        ("    def main():\n        print()", "inside BlockManager"),
        ("def Main():\n    print()", "'Main'"),
    ],
)
def test_a_misplaced_main(kernel, tmp_path, main, words):
    source = f"{open_lab('columns').starter().partition('def main')[0]}{main}\n"
    kernel.run(source)
    for report in (kernel.check("BlockManager", "main"), graded(tmp_path, "columns", source)):
        assert words in first_feedback(report, "main").message


def test_try_out_says_that_main_is_defined_twice(kernel, capsys):
    kernel.run("def main():\n    print()\ndef main():\n    raise NotImplementedError")
    kernel.run("cc.try_out(main)")
    assert "main is defined twice, on lines 1 and 3" in capsys.readouterr().out


def test_pytest_says_it_of_a_file_and_of_a_notebooks_cells(tmp_path):
    new("concentration", lab := tmp_path / "lab")
    keep_parts(lab, "check_match", "print_board_2d")
    cells = map(nbformat.v4.new_code_cell, [IMPORTS, RIGHT, STARTER])
    notebook = nbformat.writes(nbformat.v4.new_notebook(cells=list(cells)))
    write(lab, {"concentration.py": IMPORTS + RIGHT + STARTER, "lab.ipynb": notebook})
    assert "Board is defined twice, on lines 3 and" in run_pytest(lab)[1]
    output = run_pytest(lab, "--cc-submission=lab.ipynb")[1]
    assert "Board is defined twice, in lab.ipynb, cell 2, line 1, and in" in output
