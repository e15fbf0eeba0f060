"""Which of a student's files is graded, and when no score is given."""

import pytest
from concentration_columns.grading.lab_folder import open_lab
from course.classroom import (
    MISSES_A_DIAGONAL,
    RIGHT,
    SMALL_RUBRIC,
    notebook,
    small_lab,
)
from solutions import edited

STARTER = (open_lab("columns").folder / "starter.txt").read_text(encoding="utf-8")
ACCENTED = "# déjà vu\n" + RIGHT
CLASS, PLAY = RIGHT.split("def play")
CUT_SHORT = RIGHT.replace("def find_matches", "def search")
NEEDS_A_HELPER = RIGHT.replace('EMPTY = "."', "from helpers import EMPTY")


FULL_MARKS = {
    "any name": {"my lab (1).PY": RIGHT},
    "Notepad's name": {"block_manager.py.txt": RIGHT},
    "BOM and CRLF": {"a.py": ACCENTED.replace("\n", "\r\n").encode("utf-8-sig")},
    "UTF-16": {"a.py": ACCENTED.encode("utf-16")},
    "Windows-1252": {"a.py": ACCENTED.encode("cp1252")},
    "notebook with BOM and CRLF": {
        "a.ipynb": notebook(ACCENTED).replace("\n", "\r\n").encode("utf-8-sig")
    },
    "notebook in UTF-16": {"a.ipynb": notebook(ACCENTED).encode("utf-16")},
    "notebook in Windows-1252": {"a.ipynb": notebook(ACCENTED).encode("cp1252")},
    "notebook renamed to .py": {"block_manager.py": notebook(RIGHT)},
    "script renamed to .ipynb": {"lab.ipynb": RIGHT},
    "helper": {"src/a.py": NEEDS_A_HELPER, "src/helpers.py": 'EMPTY = "."'},
    "helper that Canvas renumbered": {"a-2.py": NEEDS_A_HELPER, "helpers-2.py": 'EMPTY = "."'},
    "helper of a notebook": {"a.ipynb": notebook(NEEDS_A_HELPER), "helpers.py": 'EMPTY = "."'},
    "data file": {"a.py": RIGHT.replace('"."', 'open("dot.txt").read()'), "dot.txt": "."},
    "subclass of a helper's class": {
        "base.py": MISSES_A_DIAGONAL,
        "a.py": "import base\nbase.DIRECTIONS += [(-1, 1)]\n"
        "class BlockManager(base.BlockManager): 1",
    },
    "two copies": {"a.py": RIGHT, "copy/a (1).py": RIGHT.replace("\n", "\r\n")},
    "a notebook and its export": {"lab.ipynb": notebook(RIGHT), "lab.py": RIGHT},
    "an older draft": {"block_manager.py": RIGHT, "old.py": MISSES_A_DIAGONAL},
    "the starter beside the work": {"block_manager.py": STARTER, "mine.py": RIGHT},
    "an empty file beside a notebook": {"block_manager.py": "", "a.ipynb": notebook(RIGHT)},
    "an unrelated broken script": {"a.py": RIGHT, "scratch.py": "def oops(:"},
    "shell lines in a script": {"a.py": "!pip install x\n%matplotlib inline\n" + RIGHT},
    "Colab's export of a timed cell": {
        "a.py": "# Commented out IPython magic to ensure Python compatibility.\n# %%time\n"
        + "".join(f"# {line}\n" for line in CLASS.splitlines())
    },
    "Jupyter's export of a timed cell": {
        "a.py": f"get_ipython().run_cell_magic('time', '', {RIGHT!r})\n"
    },
    "top-level code in a script": {"a.py": f"input()\n{CLASS}while True: print(1)\nexit()\n"},
    "top-level await": {"a.ipynb": notebook("await install('x')\n" + RIGHT)},
    "timed cell": {"a.ipynb": notebook("# @title Mine\n%%time\n" + RIGHT)},
    "timed line": {"a.ipynb": notebook(RIGHT.replace("EMPTY =", "%time EMPTY ="))},
    "indented cell": {"a.ipynb": notebook("".join(f"  {x}\n" for x in RIGHT.splitlines()))},
    "magics among the code": {
        "a.ipynb": notebook("!echo it's \\\n  (on\npip install x\nfiles = !ls\nlen?\n" + RIGHT)
    },
    "a remainder that looks like a magic": {
        "a.ipynb": notebook("%who\ntwo = 2\n" + RIGHT.replace(">= 3:", ">= (2 + 5\n%two):"))
    },
    "demonstrations": {
        "a.ipynb": notebook(
            "import ipywidgets, not_installed\nname = input()",
            RIGHT,
            *("while True: pass", "import os; os._exit(1)", "1 / 0", "await play()", "what now"),
            "%%html\n<b>class BlockManager</b>",
        )
    },
    "the last definition counts": {"a.ipynb": notebook(MISSES_A_DIAGONAL, RIGHT)},
    "a broken cell that was rewritten": {
        "a.ipynb": notebook("class BlockManager\n    def find_matches(self): pass", RIGHT)
    },
    "a stray line beside a constant": {
        "a.ipynb": notebook('my notes\nDOT = "."', RIGHT.replace('"."', "DOT"))
    },
    "constants built in steps": {
        "a.ipynb": notebook(
            MISSES_A_DIAGONAL.replace(", (1, 0), (1, 1)]", "]").replace("[(0, 1)]", "[]"),
            "for step in [(0, 1)]:\n    DIRECTIONS.append(step)",
            "def add(where, step):\n    where.append(step)\nadd(DIRECTIONS, (-1, 1))",
        )
    },
    "methods attached by a decorator": {
        "a.ipynb": notebook(
            RIGHT.replace("def find_matches", "def search"),
            "def attach(cls):\n    return lambda f: setattr(cls, f.__name__, f)",
            "@attach(BlockManager)\ndef findMatches(self):\n    return self.search()",
        )
    },
    "a late __future__ import": {
        "a.ipynb": notebook(
            "x = 1",
            "from __future__ import annotations\n"
            + RIGHT.replace("def __str__(self)", "def __str__(self: BlockManager)"),
        )
    },
    "writefile": {"a.ipynb": notebook("%%writefile block_manager.py\n" + RIGHT, "!pytest")},
    "a notebook that builds on another": {
        "z.ipynb": notebook(RIGHT.replace("def find_matches", "def search")),
        "a.ipynb": notebook(
            "%run z.ipynb",
            "class BlockManager(BlockManager):\n    def findMatches(self): return self.search()",
        ),
    },
}


@pytest.mark.parametrize("case", FULL_MARKS)
def test_full_marks(outcome, case):
    result = outcome(FULL_MARKS[case])
    assert not result.problem
    assert result.report.score == 10, str(result.report)


NO_SCORE = {
    "The submission holds nothing": {},
    "holds only lab.pdf": {"lab.pdf": ""},
    "a.py holds no code": {"a.py": ""},
    "a.ipynb is empty": {"a.ipynb": ""},
    "not a text file": {"a.py": b"\x7fELF\x00\x01\x02\x03"},
    "line 5 of a.py": {"a.py": RIGHT.replace('EMPTY = "."', 'EMPTY = ".')},
    "line 1 of helpers.py": {"a.py": NEEDS_A_HELPER, "helpers.py": "EMPTY = = 1"},
    "a.ipynb, cell 3, line 2: ": {
        "a.ipynb": notebook(CUT_SHORT, "\ndef find_matches(self)\n  pass")
    },
    "a.ipynb, cell 3, line 1: ": {"a.ipynb": notebook(CUT_SHORT, "df find_matches(self):\n  pass")},
    "a.ipynb is not a complete notebook": {"a.ipynb": notebook(RIGHT)[:-200]},
    "b.ipynb is not a complete notebook": {"a.ipynb": notebook(RIGHT), "b.ipynb": '{"cells": ['},
    "not a notebook as Jupyter": {"a.ipynb": '{"cells": 3}'},
    "a.py defines no BlockManager": {"a.py": edited("concentration")},
    "No class BlockManager is defined in a.ipynb": {"a.ipynb": notebook("print(1)")},
    "meant: a.py, b.py": {"a.py": RIGHT, "b.py": MISSES_A_DIAGONAL},
    "meant: block_manager.py, final.py": {"block_manager.py": MISSES_A_DIAGONAL, "final.py": RIGHT},
    "meant: a.py, a.ipynb": {"a.ipynb": notebook(RIGHT), "a.py": MISSES_A_DIAGONAL},
    "meant: a.ipynb, b.ipynb": {"a.ipynb": notebook(RIGHT), "b.ipynb": notebook(MISSES_A_DIAGONAL)},
    "needs the module helpers": {"a.py": NEEDS_A_HELPER},
    "needs the module absent": {
        "a.ipynb": notebook(RIGHT.replace("found = set()", "import absent"))
    },
    "line 1 of mine.py": {"block_manager.py": STARTER, "mine.py": "oops(]\n" + RIGHT},
}


@pytest.mark.parametrize("cause", NO_SCORE)
def test_no_score_but_a_cause(outcome, cause):
    result = outcome(NO_SCORE[cause])
    assert (result.report, result.fault) == (None, "")
    assert cause in result.problem


def test_a_missing_module_that_nothing_uses_excuses_no_mistake(outcome):
    source = "import absent\n" + RIGHT.replace(
        "rows = rows", "rows = rows if (rows, cols) != (1, 3) else rowz"
    )
    assert outcome({"a.py": source}).report.score == 5


def test_failing_lines_outside_functions_do_not_pile_up_from_check_to_check(outcome):
    stray = "".join(f"row = undefined_{number}\n" for number in range(4))
    report = outcome({"a.py": RIGHT + stray}, lab="columns").report
    assert report.passed
    assert [note.count("NameError") for note in report.notes] == [1, 1, 1, 1]


def test_the_untouched_starter_has_earned_its_zero(outcome):
    assert outcome({"block_manager.py": STARTER}).report.score == 0


@pytest.mark.parametrize(("chosen", "score"), [("a.py", 10), ("b.py", 7), ("c.ipynb", 7)])
def test_the_instructor_can_name_the_file(outcome, chosen, score):
    files = {"x/a.py": RIGHT, "x/b.py": MISSES_A_DIAGONAL, "c.ipynb": notebook(MISSES_A_DIAGONAL)}
    assert outcome(files, chosen).report.score == score


def test_naming_a_file_that_is_not_there(outcome):
    assert "set to b.py, but there is a.py" in outcome({"a.py": RIGHT}, "b.py").problem


@pytest.mark.parametrize("name", ["block_manager_test.py", "demo.ipynb"])
def test_main_may_be_in_a_file_of_its_own(outcome, tmp_path, name):
    lab = small_lab(
        tmp_path / "main", rubric=SMALL_RUBRIC + "[parts.main]\nchecks.prints_boards = 4"
    )
    demo = f"from block_manager import BlockManager\ndef play{PLAY}"
    files = {"block_manager.py": CLASS, name: demo if name.endswith(".py") else notebook(demo)}
    result = outcome(files, lab=lab)
    assert (result.report.score, set(result.files)) == (14, set(files))


def test_the_two_boards_may_be_in_two_files(outcome):
    flat, square = edited("concentration").split("class Board2D")
    imports = flat.partition("class Board")[0]
    files = {"part 1.py": flat, "part 2.py": f"{imports}class Board2D{square}"}
    assert outcome(files, lab="concentration").report.passed


def test_shell_lines_are_never_run(outcome, tmp_path):
    command = f"echo ran > {tmp_path / 'ran'}"
    cells = (f"!{command}", f"%%bash\n{command}", f"%sx {command}", f"EMPTY = !{command}", RIGHT)
    files = {"a.ipynb": notebook(*cells)}
    assert outcome(files).report.passed
    assert not (tmp_path / "ran").exists()


def test_a_crash_in_a_notebook_is_placed_by_its_cell(outcome):
    crash = "def find_matches(self):\n    return 1 / 0\nBlockManager.find_matches = find_matches"
    text = str(outcome({"my lab.ipynb": notebook("!ls", CUT_SHORT, "%%time\n" + crash)}).report)
    assert "my lab.ipynb, cell 4, line 3, in find_matches" in text
    assert "joined" not in text
    assert "block_manager" not in text


def test_what_only_the_instructors_test_asks_for_is_kept(outcome):
    tests = (
        "import pytest\n@pytest.mark.points(1)\n"
        "def test_answer(submission):\n    assert submission.answer == 3\n"
    )
    files = {"a.ipynb": notebook(RIGHT, "word = 'abc'", "answer = len(word)")}
    assert outcome(files, tests=tests).report.score == 11


@pytest.mark.parametrize(
    ("line", "fault"), [("misspelt_name", "NameError"), ("pytest.skip()", "must not skip")]
)
def test_a_fault_in_a_test_is_not_the_students(outcome, line, fault):
    tests = (
        "import pytest\n@pytest.mark.points(1)\n"
        f"def test_it(submission):\n    submission.BlockManager\n    {line}\n"
    )
    result = outcome({"a.py": RIGHT}, tests=tests)
    assert result.report is None
    assert fault in result.fault
    assert fault not in result.problem


@pytest.mark.parametrize("files", [{"a.py": RIGHT}, {"a.ipynb": notebook("!ls", RIGHT)}])
def test_a_test_may_read_the_submissions_file(outcome, files):
    tests = (
        "import ast, pytest\n@pytest.mark.points(1)\ndef test_docstring(submission):\n"
        "    assert 'def cascade' in ast.unparse(ast.parse(open(submission.path).read()))\n"
    )
    assert outcome(files, tests=tests).report.score == 11
