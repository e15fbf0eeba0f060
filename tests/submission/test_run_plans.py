"""Work that passes where the student ran it gets that mark."""

import json

import pytest
from course.classroom import MISSES_A_DIAGONAL, RIGHT, SMALL_RUBRIC, notebook, small_lab

CONSTANTS = 'EMPTY = "."\nDIRECTIONS = [(0, 1), (1, 0), (1, 1), (-1, 1)]\n'
BARE = RIGHT.replace(CONSTANTS, "")
CLASS, DEMO = BARE.replace("def play", "CUT def play").split("CUT ")
GUARD = 'if __name__ == "__main__":\n'
FILLED_LATE = f'EMPTY = "."\nDIRECTIONS = []\n{BARE}'
FILL = "def fill():\n    DIRECTIONS.extend([(0, 1), (1, 0), (1, 1), (-1, 1)])\n"
READS_A_FILE = RIGHT.replace('"."', 'open("data/dot.txt").read()')


def old_notebook(source):
    cell = {"cell_type": "code", "input": [source], "prompt_number": 1, "outputs": []}
    return json.dumps({"metadata": {}, "nbformat": 3, "worksheets": [{"cells": [cell]}]})


AS_IT_IS = {
    "prompts": {"a.ipynb": notebook(">>> " + CONSTANTS.replace("\n", "\n>>> ", 1), BARE)},
    "a timed value": {"a.ipynb": notebook(RIGHT.replace("EMPTY = ", "EMPTY = %time ", 1))},
    "timeit's own names": {"a.ipynb": notebook(CONSTANTS, "%%timeit\nEMPTY = 1", BARE)},
    "the last output": {"a.ipynb": notebook(CONSTANTS, '"."', "EMPTY = _", BARE)},
    "%run a helper": {"a.ipynb": notebook("%run 'my h.py'", BARE), "my h.py": CONSTANTS},
    "%run a notebook": {"a.ipynb": notebook("%run h.ipynb", BARE), "h.ipynb": notebook(CONSTANTS)},
    "%run the class": {"a.ipynb": notebook("%run b", DEMO), "b.py": CONSTANTS + CLASS},
    "a data file that a cell writes": {
        "a.ipynb": notebook(
            "%%writefile data/dot.txt\n.", READS_A_FILE.replace("read()", "read(1)")
        )
    },
    "an exported %%writefile": {
        "a.py": f"# In[1]:\nget_ipython().run_cell_magic('writefile', 'b.py', {RIGHT!r})\n"
    },
    "another name for the class": {
        "a.ipynb": notebook(
            RIGHT.replace("class BlockManager", "class Mine"), "BlockManager = Mine"
        )
    },
    "notebook format 3": {"a.ipynb": old_notebook(RIGHT)},
    "filled by a function": {"a.ipynb": notebook(FILLED_LATE, FILL, "fill()")},
    "a hoard above": {
        "a.ipynb": notebook(
            "h = []\nwhile True: h.append(bytes(10**7))", FILLED_LATE, FILL, "fill()"
        )
    },
    "a package": {"p/__init__.py": "", "p/a.py": f"from .c import *\n{BARE}", "p/c.py": CONSTANTS},
    "a package's inside": {"a.py": f"from . import *\n{BARE}", "__init__.py": CONSTANTS},
    "two packages deep": {"p/q/a.py": f"from ..c import *\n{BARE}", "p/c.py": CONSTANTS},
    "a package by its name": {"p/a.py": f"from p.c import *\n{BARE}", "p/c.py": CONSTANTS},
    "a folder put on the path": {
        "a.py": f"import sys\nsys.path.append('lib')\nfrom c import *\n{BARE}",
        "lib/c.py": f"input()\n{CONSTANTS}",
    },
    "a helper with a library's name": {
        "a.ipynb": notebook("from queue import *", BARE),
        "queue.py": CONSTANTS,
        "shlex.py": "",
        "bisect.py": "",
    },
    "constants under the guard": {
        "a.py": BARE + "    input()\n    " + CONSTANTS.replace("\n", ";")
    },
}


@pytest.mark.parametrize("case", AS_IT_IS)
def test_full_marks_with_no_note(outcome, case):
    result = outcome(AS_IT_IS[case])
    assert (result.problem, result.remarks) == ("", ())
    assert result.report.passed, str(result.report)


TRIALS = [
    "DIRECTIONS = ['left', 'right']",
    "DIRECTIONS.clear()",
    "def reset():\n    global EMPTY\n    EMPTY = 'a'\nreset()",
    "from random import random",
    "from concentration_columns import *",
    "range = 5",
    "del BlockManager",
    "BlockManager = None",
    "range = lambda *args: []",
    "random.Random = 5",
]


@pytest.mark.parametrize("trial", TRIALS)
def test_a_trial_below_costs_nothing_and_is_noted(outcome, trial):
    result = outcome({"a.ipynb": notebook(FILLED_LATE, FILL, "fill()", trial, "print('Done')")})
    assert result.report.passed
    (remark,) = result.remarks
    assert "10 without a.ipynb, cell 5." in remark


BROKEN = "def broken(self):\n    return set()\n"
REDEFINITIONS = {
    "the class": [MISSES_A_DIAGONAL],
    "the class, twice": [MISSES_A_DIAGONAL, f"{CLASS}    find_matches = lambda self: set()"],
    "the class, below its constant": ["DIRECTIONS = DIRECTIONS[:3]", CLASS],
    "an empty class": ["class BlockManager: pass"],
    "a subclass": [
        f"class BlockManager(BlockManager):\n    {BROKEN.replace('    ', 8 * ' ')}"
        "    find_matches = broken"
    ],
    "a method": [f"{BROKEN}BlockManager.find_matches = broken"],
    "its other spelling": ["BlockManager.findMatches = lambda self: set()"],
    "a stub": ["def find_matches(self): pass\nBlockManager.find_matches = find_matches"],
    "a wrapper": [
        f"import functools\n{BROKEN}BlockManager.find_matches = functools.partialmethod(broken)"
    ],
    "a deletion": ["del BlockManager.find_matches"],
    "a trial inside a definition's cell": ["def main(): print(1)\nlen = 3"],
    "by setattr": [BROKEN, "setattr(BlockManager, 'find_matches', broken)"],
    "by a function": [f"{BROKEN}def fix(): BlockManager.find_matches = broken", "fix()"],
    "by %run": [f"%%writefile last.py\n{MISSES_A_DIAGONAL}", "%run last.py"],
    "above a trial": [MISSES_A_DIAGONAL, "EMPTY = 0"],
    "above a better method": [
        f"{BROKEN}BlockManager.find_matches = broken",
        "BlockManager.cascade = lambda self: []",
    ],
}


@pytest.mark.parametrize("case", REDEFINITIONS)
def test_a_last_definition_that_does_worse_goes_to_review_with_both_scores(outcome, case):
    result = outcome({"a.ipynb": notebook(RIGHT, *REDEFINITIONS[case])})
    assert (result.report, result.earlier_score) == (None, 10)
    assert result.provisional.score < 10
    assert "more than one version" in result.problem


@pytest.mark.parametrize("counts", [[1, None], [2, 1]], ids=["never run", "run first"])
def test_the_order_of_running_does_not_hide_the_last_definition(outcome, counts):
    result = outcome({"a.ipynb": notebook(RIGHT, MISSES_A_DIAGONAL, counts=counts)})
    assert (result.report, result.provisional.score, result.earlier_score) == (None, 7, 10)


@pytest.mark.parametrize(
    "last",
    [
        RIGHT.replace("def cascade(self):", "def cascade(self)"),
        "class BlockManager:\n    SIZE = misspelt",
        "BlockManager.find_matches = misspelt",
    ],
    ids=["cannot be read", "crashes", "a method that is not there"],
)
def test_a_last_definition_that_cannot_be_made_goes_to_review(outcome, last):
    result = outcome({"a.ipynb": notebook(RIGHT, last)})
    assert (result.report, result.provisional.score) == (None, 10)
    assert "a.ipynb, cell 3" in result.problem
    assert outcome({"a.ipynb": notebook(last, RIGHT)}).report.passed


@pytest.mark.parametrize(("last", "score"), [(RIGHT, 10), (MISSES_A_DIAGONAL, 7)])
def test_a_last_definition_that_does_no_worse_simply_counts(outcome, last, score):
    result = outcome({"a.ipynb": notebook(MISSES_A_DIAGONAL, last)})
    assert (result.report.score, result.remarks) == (score, ())


@pytest.mark.parametrize(
    "cells",
    [
        [MISSES_A_DIAGONAL, "len = 3", "DIRECTIONS.append((-1, 1))"],
        [CONSTANTS, CLASS, "random = 5", DEMO, DEMO],
    ],
    ids=["above a real step", "above a cell that is repeated"],
)
def test_a_trial_in_the_middle_costs_nothing(outcome, cells):
    assert outcome({"a.ipynb": notebook(*cells)}).report.passed


def test_a_trial_neither_hides_a_mistake_nor_costs_the_work_below_it(outcome, tmp_path):
    lab = small_lab(tmp_path / "l", rubric=SMALL_RUBRIC + "[parts.main]\nchecks.two_managers = 4")
    cells = CONSTANTS.replace(", (-1, 1)", ""), CLASS, "EMPTY = 0", DEMO, "DIRECTIONS = 0"
    result = outcome({"a.ipynb": notebook(*cells)}, lab=lab)
    assert result.report.score == 11
    assert "without a.ipynb, cell 4 and cell 6" in result.remarks[0]


def test_a_trial_in_an_exported_script(outcome):
    result = outcome({"a.py": f"# In[1]:\n{RIGHT}\n# In[2]:\nEMPTY = 0\n"})
    assert result.report.passed
    assert "without a.py, line" in result.remarks[0]


@pytest.mark.parametrize(
    ("files", "how"),
    [
        ({"a.ipynb": notebook("fill()", FILL, FILLED_LATE, counts=[3, 2, 1])}, "in the order"),
        ({"a.ipynb": notebook(CONSTANTS, "EMPTY = 0", BARE, counts=[1, None, 2])}, "in the order"),
        ({"a.py": FILL + FILLED_LATE.replace(GUARD, f"{GUARD}    fill()\n")}, "as a program"),
        ({"src/a.py": READS_A_FILE, "data/dot.txt": "."}, "the submission's top folder"),
    ],
)
def test_the_way_it_was_run_counts_and_is_noted(outcome, files, how):
    result = outcome(files)
    assert result.report.passed
    assert how in result.remarks[0]


def test_a_mistake_is_the_same_in_every_run(outcome):
    result = outcome({"a.ipynb": notebook("x = 1", MISSES_A_DIAGONAL, "1 / 0", counts=[2, 1, 3])})
    assert (result.report.score, result.remarks, result.report.notes) == (7, (), ())


def test_main_may_be_above_the_package_and_use_display(outcome, tmp_path):
    lab = small_lab(tmp_path / "l", rubric=SMALL_RUBRIC + "[parts.main]\nchecks.prints_boards = 4")
    package = {"p/b.py": f"from .c import *\n{CLASS}", "p/c.py": CONSTANTS}
    assert outcome({"run.py": f"from p.b import *\n{DEMO}", **package}, lab=lab).report.passed
    shown = notebook(RIGHT.replace("print(", "display("))
    assert outcome({"a.ipynb": shown}, lab=lab).report.passed


def test_no_shell_line_is_ever_run(outcome, tmp_path):
    command = f"touch {tmp_path / 'ran'}"
    forms = ["!{}", "!!{}", "x = !{}", "%sx {}", "%system {}", "%%bash\n{}", "%%script sh\n{}"]
    forms += ["%%time\n!{}", "%time !{}", "if True:\n    !{}", "get_ipython().system('{}')"]
    cells = [form.format(command) for form in forms]
    files = {"a.ipynb": notebook(*cells, "%run b.ipynb", MISSES_A_DIAGONAL)}
    assert outcome({**files, "b.ipynb": notebook(*cells)}).report.score == 7
    assert not (tmp_path / "ran").exists()
