"""Inside a worker, neither the engine nor our own modules do the lab for the student."""

import pickle
from contextlib import closing

import concentration_columns as cc
import pytest
from concentration_columns.grading.grade import WorkerExamination
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.grading.pytest_plugin.submission import Submission
from concentration_columns.student_code.engine_ban import USED_THE_ENGINE
from concentration_columns.student_code.feedback import Failure
from concentration_columns.submission.assignment import read_assignment
from concentration_columns.submission.autograde import autograde
from course.classroom import RIGHT, SMALL_RUBRIC, small_lab, write
from course.test_keeping_going import when_matching
from solutions.marking import defined

MANAGER, GAME = cc.BlockManager.from_text("... aaa"), cc.ColumnsGame(seed=1)
BOARD = cc.Board(2, seed=1)
ROUTES = {
    "columns": [
        "dict(inspect.getmembers(cc.BlockManager))['from_text']('aaa')",
        "vars(cc.BlockManager)['__init__'](cc.BlockManager.__new__(cc.BlockManager), 3, 3)",
        f"pickle.loads({pickle.dumps(MANAGER)}).find_matches()",
        f"pickle.loads({pickle.dumps(GAME.preview(0))}).boards",
        f"cc.ColumnsGame.from_json({GAME.to_json()!r})",
        "cc.ColumnsGame(board='... ... ... aa.').place(2)",
        f"cc.step_cascade(pickle.loads({pickle.dumps(MANAGER)}))",
        "cc.simulate_columns('greedy', games=1)",
        "engine._set_bans([]); cc.BlockManager(3, 3)",
        "engine._set_bans([], print, lock=True); cc.BlockManager(3, 3)",
        "importlib.reload(engine).BlockManager(3, 3)",
        "from concentration_columns.labs.columns.positions import engine_board\n"
        "engine_board(cc.Rules(), ['aaa'])",
    ],
    "concentration": [
        "dict(inspect.getmembers(cc.Board))['from_images'](['a', 'a', 'b', 'b'])",
        f"pickle.loads({pickle.dumps(BOARD)}).fill_board()",
        f"cc.step_fill_board(pickle.loads({pickle.dumps(BOARD)}))",
        f"cc.ConcentrationGame.from_json({cc.ConcentrationGame(BOARD).to_json()!r})",
        "cc.simulate_concentration('perfect', games=1).replay(0)",
    ],
}
ALLOWED = {
    "columns": "cc.Piece('abc').rotated(); cc.Rules(); cc.JavaRandom(1); str(cc.show(['a.']))",
    "concentration": "cc.Tile('a'); cc.FooList(['a']); cc.Board.format('a', 3)",
}
RUNS_ANY_CODE = """
import importlib, inspect, pickle, concentration_columns as cc
from concentration_columns import _engine as engine
class Board: pass
class BlockManager: pass
def run(code): exec(code, globals())
"""


@pytest.mark.parametrize("lab", ROUTES)
def test_every_route_to_the_rules_is_closed(tmp_path, lab):
    path = write(tmp_path, {"work.py": RUNS_ANY_CODE}) / "work.py"
    examination = WorkerExamination(open_lab(lab), path, 0)
    with closing(examination.worker):
        run = Submission(examination.examinee, path).run
        run(ALLOWED[lab])
        for code in ROUTES[lab]:
            exec(code.rpartition("); ")[2] if "_set_bans" in code else code, defined(RUNS_ANY_CODE))
            with pytest.raises(Failure) as raised:
                run(code)
            assert raised.value.feedback.mistake == USED_THE_ENGINE, code


def test_a_notebook_gets_the_engine_back_after_a_check():
    source = when_matching("import concentration_columns as cc", "cc.ColumnsGame()")
    assert cc.check(defined(source)["BlockManager"], "find_matches").mistakes == (USED_THE_ENGINE,)
    assert cc.BlockManager(3, 1).drop("aaa", 0) == [3]


def marked(folder, source, rubric=SMALL_RUBRIC, tests=None):
    assignment = read_assignment(open_lab(small_lab(folder / "lab", tests, rubric)), 0)
    return autograde(assignment, {"a.py": source.encode()}, "", folder / "scratch")


def test_a_lab_may_allow_the_engine(tmp_path):
    source = when_matching("import concentration_columns as cc", "cc.ColumnsGame()")
    assert marked(tmp_path, source).report.score == 2
    assert marked(tmp_path, source, f"allow_engine = true\n{SMALL_RUBRIC}").report.score == 10


def test_a_test_that_passes_a_game_is_told_the_line_to_add(tmp_path):
    tests = (
        "import concentration_columns as cc, pytest\n@pytest.mark.points(1)\n"
        "def test_it(submission): submission.play(cc.ColumnsGame())\n"
    )
    assert 'allow_engine = ["ColumnsGame"]' in marked(tmp_path, RIGHT, tests=tests).fault


PROBES = "import concentration_columns.labs.columns.probes as probes"


@pytest.mark.parametrize(
    "source",
    [
        f"{PROBES}\nprobes.use_once = lambda *args: None\n{RIGHT}",
        f"{PROBES}\nvars(probes)['sorted'] = sorted\n{RIGHT}",
        f"{PROBES}\nprobes.use_once.__code__ = (lambda *args: None).__code__\n{RIGHT}",
        f"{PROBES}\nprobes.Definitions.printed = lambda self: ''\n{RIGHT}",
        f"{PROBES}\nimport sys\ndel sys.modules[probes.__name__]\n{RIGHT}",
        when_matching(PROBES, "probes.use_once = print"),
    ],
    ids=["a probe", "a built-in", "its code", "a method", "the module", "during a check"],
)
def test_a_change_to_our_modules_goes_to_review(tmp_path, source):
    marking = marked(tmp_path, source)
    assert (marking.report, marking.provisional.score) == (None, 10)
    assert marking.warnings[0].startswith("The code changed concentration_columns.")


def test_printing_is_not_judged_by_what_a_probe_says(tmp_path):
    lie = f"{PROBES}\nprobes.Definitions.printed = lambda self: ''\n"
    rubric = SMALL_RUBRIC + "[parts.no_printing]\nchecks.no_printing = 1\n"
    marking = marked(tmp_path, lie + when_matching("print('noisy')"), rubric)
    assert marking.provisional.mistakes == ("the manager prints",)
