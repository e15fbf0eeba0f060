"""A mark that may be wrong comes with a warning."""

import concentration_columns as cc
import pytest
from course.classroom import (
    MISSES_A_DIAGONAL,
    RIGHT,
    notebook,
    rows_of,
    run,
    small_lab,
    write,
)
from solutions import edited
from solutions.marking import defined

NO_IMPORT = RIGHT.replace("import random", "")
ASKS_FIRST = "def set_up():\n    input()\n    DIRECTIONS.append((-1, 1))\nset_up()\n"

IN_DOUBT = {
    "a deleted import": ({"a.py": NO_IMPORT}, "name 'random' is not defined", 0),
    "the same, behind a trial": (
        {"a.ipynb": notebook(NO_IMPORT, "from concentration_columns import *")},
        "No cell imports random",
        0,
    ),
    "a deleted constant": ({"a.py": RIGHT.replace('EMPTY = "."', "")}, "name 'EMPTY'", 0),
    "a misspelt constructor": ({"a.py": RIGHT.replace("__init__", "_init_")}, "has _init_", 0),
    "a crash in the constructor": ({"a.py": RIGHT.replace("= cols", "= 1 / 0")}, "ZeroDiv", 0),
    "another name for the grid": ({"a.py": RIGHT.replace(".grid", ".cells")}, "no self.grid", None),
    "another sign for empty": ({"a.py": RIGHT.replace('"."', '" "')}, '"."', None),
    "a constant that is typed in": (
        {"a.py": RIGHT.replace("DIRECTIONS = ", "DIRECTIONS = input() or ")},
        "a.py, line 6: Your code asks for input()",
        None,
    ),
    "set-up that waits for a key": ({"a.py": MISSES_A_DIAGONAL + ASKS_FIRST}, "asks for", None),
    "a constant from the shell": (
        {"a.ipynb": notebook("SEP = !echo", RIGHT.replace('"".join(row)', "SEP[0].join(row)"))},
        "Shell commands are not run",
        None,
    ),
    "a file that was not handed in": (
        {"a.py": RIGHT.replace("print(title)", "print(open('title.txt').read())")},
        "opens title.txt",
        82,
    ),
}


@pytest.mark.parametrize("case", IN_DOUBT)
def test_a_cause_outside_the_logic_goes_to_review_with_a_provisional_score(outcome, case):
    files, cause, score = IN_DOUBT[case]
    result = outcome(files, lab="columns")
    assert (result.report, result.fault) == (None, "")
    assert cause in result.problem
    assert result.provisional.score == score if score is not None else not result.provisional.passed


def test_a_deleted_import_is_in_doubt_in_a_notebook_whatever_it_costs(outcome):
    source = edited("concentration", "import random", "")
    assert outcome({"a.py": source}, lab="concentration").report.score == 55
    result = outcome({"a.ipynb": notebook(source)}, lab="concentration")
    assert (result.provisional.score, "No cell imports random" in result.problem) == (55, True)


@pytest.mark.parametrize(
    "source",
    [
        RIGHT.replace("return found", "return fuond"),
        RIGHT.replace("return found", "return set()").replace("free < 3", "True"),
        MISSES_A_DIAGONAL + "\nwhile True: BlockManager(6, 5).add_piece(input(), 0)",
    ],
    ids=["a slip in one method", "several mistakes", "a game below"],
)
def test_mistakes_of_the_lab_itself_are_simply_graded(outcome, source):
    for files in ({"a.py": source}, {"a.ipynb": notebook(source)}):
        result = outcome(files, lab="columns")
        assert (result.problem, result.remarks, result.report.passed) == ("", (), False)


def test_a_line_that_cost_points_is_not_said_to_cost_none(outcome):
    source = edited("concentration", "class Board:", "class Mine(Tile): pass\nclass Board:")
    source = source.replace("[Tile(image), Tile(image)]", "[Mine(image), Mine(image)]")
    report = outcome({"a.py": source}, lab="concentration").report
    assert report.score == 70
    assert "cannot be subclassed" in report.parts[0].checks[0].feedback.message
    assert "no points" not in str(report)


def test_a_broken_helper_below_finished_work_is_noted(outcome):
    result = outcome({"a.ipynb": notebook(RIGHT, "def play(manager)\n  pass")})
    assert result.report.passed
    assert result.remarks == ("a.ipynb, cell 3, line 1 cannot be read, and was left out.",)


@pytest.mark.parametrize(
    ("source", "code", "is_more"),
    [
        (RIGHT, "cc.check(BlockManager)", True),
        (RIGHT, "cc.check(BlockManager, 'find_matches')", True),
        (RIGHT, "cc.check(BlockManager).score", True),
        (RIGHT, "cc.check(BlockManager, 'str')", False),
        (MISSES_A_DIAGONAL, "cc.check(BlockManager)", False),
    ],
)
def test_stored_output_that_shows_more_is_noted_and_earns_nothing(outcome, source, code, is_more):
    shown = str(eval(code, {**defined(source), "cc": cc}))
    result = outcome({"a.ipynb": notebook(MISSES_A_DIAGONAL, code, outputs=["", shown])})
    assert result.report.score == 7
    assert ["stored cc.check output shows more" in each for each in result.remarks] == [
        True
    ] * is_more


def test_the_instructor_reads_every_doubt_and_the_student_no_provisional_score(tmp_path):
    work = {"student01.py": NO_IMPORT, "student02.ipynb": notebook(RIGHT, "EMPTY = 0")}
    out, lab = tmp_path / "out", small_lab(tmp_path / "lab")
    printed = run("grade", lab, write(tmp_path / "class", work), "--out", out)
    in_doubt, noted = rows_of(out).values()
    assert (in_doubt["status"], in_doubt["score"], noted["score"]) == ("needs_review", "", "10")
    for text in (
        printed,
        (out / "class.html").read_text("utf-8"),
        in_doubt["note"] + noted["note"],
    ):
        assert "Provisional score: 0." in text
        assert "10 without student02.ipynb, cell 3" in text
    page = (out / "feedback" / "student01.html").read_text("utf-8")
    assert ("is not defined" in page, "Provisional" in page) == (True, False)


@pytest.mark.parametrize(
    ("printing", "is_in_doubt"),
    [("print(*str(manager), sep='\\n')", True), ("print('Done')", False)],
    ids=["a cell a line", "no boards"],
)
def test_boards_that_the_checker_cannot_read_are_left_to_a_person(outcome, printing, is_in_doubt):
    result = outcome({"a.py": RIGHT.replace("print(manager)", printing)}, lab="columns")
    assert ("may have misread" in result.problem) == is_in_doubt
    assert (result.provisional or result.report).score == 82


def test_a_doubt_from_a_hidden_test_is_told_only_to_the_instructor(tmp_path):
    tests = (
        "import pytest\n@pytest.mark.points(1, hidden=True)\n"
        "def test_it(submission): submission.load('classified.txt')\n"
    )
    work = write(tmp_path / "class", {"student01.py": f"{RIGHT}\ndef load(name): open(name)\n"})
    out = tmp_path / "out"
    run("grade", small_lab(tmp_path / "lab", tests), work, "--out", out)
    assert "opens classified.txt" in rows_of(out)["student01"]["note"]
    (page,) = (path.read_text("utf-8") for path in out.rglob("student01*.html"))
    assert ("A hidden check failed" in page, "classified" in page) == (True, False)
