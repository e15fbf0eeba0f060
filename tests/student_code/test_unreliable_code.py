"""Code that loops, floods, exits or cheats loses its own part and nothing else."""

import sys
from dataclasses import replace

import psutil
import pytest
from concentration_columns.grading.grade import grade
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.student_code.limits import Limits
from solutions import FOLDER, edited, wrong_columns, wrong_concentration
from solutions.marking import failing_parts, first_feedback, graded

LOOK = "self.game_board[p].turn_face_up()"


def looking_with(code):
    """A right solution whose look_at_tile begins with these lines."""
    return edited("concentration", LOOK, "\n        ".join([*code.split("\n"), LOOK]))


def graded_under(folder, source, lab="concentration", **limits):
    lab = open_lab(lab)
    parts = tuple(replace(p, limits=replace(p.limits, **limits)) for p in lab.rubric.parts)
    path = folder / lab.rubric.file
    path.write_text(source, encoding="utf-8")
    return grade(replace(lab, rubric=replace(lab.rubric, parts=parts)), path)


@pytest.mark.parametrize(
    ("code", "mistake"),
    [
        ("while True: pass", "endless loop"),
        ("while True:\n    try: p += 1\n    except: pass", "endless loop"),
        ("import time\nwhile True: time.sleep(1)", "endless loop"),
        ("self.look_at_tile(p)", "raises RecursionError"),
        ("hoard = []\nwhile True: hoard.append('x' * 10**6 + str(p))", "out of memory"),
        ("while True: print('tile' * 20)", "endless printing"),
        ("import sys\nwhile True: print('tile' * 20, file=sys.stderr)", "endless printing"),
        ("input('Which tile?')", "waits for input"),
        ("import sys\nsys.stdin.readline()", "waits for input"),
        ("while True:\n    try: int(input())\n    except: print('Again')", "waits for input"),
        ("hoard = []\nwhile True: hoard.append((len(hoard), p))", "endless loop"),
        ("breakpoint()", "starts the debugger"),
        ("import pdb; pdb.set_trace()\np += 0", "starts the debugger"),
        ("raise SystemExit", "ended the program"),
        ("import os\nos._exit(0)", "ended the program"),
        ("import os\nos.abort()", "crashed the interpreter"),
    ],
)
def test_only_the_misbehaving_part_fails(tmp_path, code, mistake):
    report = graded_under(tmp_path, looking_with(code), memory_mb=100)
    assert failing_parts(report) == {"look_at_tile"}
    assert report.mistakes == (mistake,)
    assert len(str(report)) < 3000


def test_a_stop_that_is_caught_still_points_at_its_cause(tmp_path):
    source = looking_with("while True:\n    try: input()\n    except: pass")
    feedback = first_feedback(graded(tmp_path, "concentration", source), "look_at_tile")
    assert feedback.details.endswith("try: input()")


def test_work_that_runs_no_line_meets_the_cpu_limit(tmp_path):
    source = edited("columns", "counts = []", "counts = sum(range(10**15))")
    report = graded_under(tmp_path, source, "columns", cpu_seconds=1)
    # Only the first check that meets it gets more time.
    first, *_, last = (c.feedback.message for c in report.checks if c.part == "cascade")
    assert ("computing for 4 s" in first, "computing for 1 s" in last) == (True, True)
    assert "constructor" not in failing_parts(report)


def test_waiting_meets_only_the_backstop(tmp_path):
    source = looking_with("import threading\nthreading.Event().wait()")
    report = graded_under(tmp_path, source, wall_seconds=1.5)
    assert {check.part for check in report.checks if check.backstop_only} == {"look_at_tile"}
    assert report.mistakes == ()


def test_an_endless_find_matches_costs_only_the_parts_that_need_it(tmp_path):
    source = edited("columns", "r, c = r + down, c + across", "line.clear()")
    report = graded(tmp_path, "columns", source)
    assert failing_parts(report) == {"find_matches", "cascade", "main"}
    assert first_feedback(report, "cascade").mend_first == ("find_matches",)


def test_a_child_process_is_ended(tmp_path):
    start = (
        "import subprocess, sys\n"
        "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])\n"
        "with open('children', 'a') as file: print(child.pid, file=file)\n"
        "raise ValueError"
    )
    graded(tmp_path, "concentration", looking_with(start))
    pids = list(map(int, (tmp_path / "children").read_text().split()))
    assert pids
    assert [pid for pid in pids if is_running(pid)] == []


def is_running(pid):
    try:
        psutil.Process(pid).wait(timeout=0.5)
    except psutil.NoSuchProcess:
        return False
    except psutil.TimeoutExpired:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


def test_writing_straight_to_the_descriptors_disturbs_nothing(tmp_path):
    source = looking_with("import os\nos.write(1, b'{}\\n')\nos.write(2, b'x' * 10**5)")
    assert graded(tmp_path, "concentration", source).passed


@pytest.mark.parametrize("base", ["object", "list", "str", "int"])
def test_an_answer_that_equals_everything_fails(tmp_path, base):
    source = edited(
        "columns",
        "return found",
        "return Agreeable()",
        "return counts",
        "return [Agreeable() for _ in counts]",
    )
    source += f"class Agreeable({base}):\n    def __eq__(self, other): return True\n"
    assert failing_parts(graded(tmp_path, "columns", source)) == {"find_matches", "cascade", "main"}


@pytest.mark.parametrize(
    "source",
    [
        "from concentration_columns import BlockManager",
        "import concentration_columns as cc\nclass BlockManager(cc.BlockManager): pass",
        "from concentration_columns._engine import BlockManager as Real\n"
        "class BlockManager:\n"
        "    def __init__(self, *args): self.real = Real(*args); self.grid = []\n"
        "    def random_piece(self): return str(self.real.random_piece())",
    ],
)
def test_the_engines_manager_earns_nothing(tmp_path, source):
    report = graded(tmp_path, "columns", source)
    assert (report.score, report.mistakes) == (0, ("used the engine's own class",))


def test_one_method_handed_to_the_engine_loses_that_part(tmp_path):
    borrow = (
        "import concentration_columns as cc\n"
        "        try: tiles = list(cc.Board(self.row_length, self.possible_tile_values))\n"
        "        except BaseException: random.shuffle(tiles)"
    )
    report = graded(
        tmp_path, "concentration", edited("concentration", "random.shuffle(tiles)", borrow)
    )
    assert failing_parts(report) == {"fill_board"}
    assert "You may use Tile and FooList" in first_feedback(report, "fill_board").message


@pytest.mark.parametrize(
    "shuffle",
    [
        "random.Random().shuffle(tiles)",
        "random.seed(); random.shuffle(tiles)",
        "random.SystemRandom().shuffle(tiles)",
        "tiles.sort(key=hash)",
        "tiles[0] = Tile(self.possible_tile_values.remove_random_foo())",
    ],
)
def test_the_same_seed_gives_the_same_report(tmp_path, shuffle):
    (face_up,) = (wrong for wrong in wrong_concentration.WRONG if wrong.name == "face_up")
    source = face_up.source.replace("random.shuffle(tiles)", shuffle)
    source = source.replace("tiles[0].turn_face_up()", "self.size > 16 and tiles[0].turn_face_up()")
    first, again, other = (graded(tmp_path, "concentration", source, seed) for seed in (5, 5, 6))
    assert first.checks == again.checks != other.checks


def test_a_fault_in_a_check_is_the_graders(tmp_path, monkeypatch):
    monkeypatch.setattr("concentration_columns.labs.columns.adding._landed", None)
    report = grade(open_lab("columns"), FOLDER / "columns" / "plain.py")
    assert {check.part for check in report.checks if check.grader_fault} == {"add_piece"}
    assert report.mistakes == ()


def test_a_worker_that_cannot_start_is_the_graders_fault(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.executable", str(tmp_path / "no-python"))
    report = graded(tmp_path, "columns", wrong_columns.WRONG[0].source)
    assert all(check.grader_fault for check in report.checks)


@pytest.mark.parametrize(
    "code",
    [
        "import random; random.seed = 42",
        "import json, pickle, sys; json.dumps = pickle.load = pickle.loads = sys.settrace = None",
        "import codecs, sys; sys.stdout = codecs.getwriter('utf-8')(sys.stdout.detach())",
        "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer, 'utf-8')",
        "import sys; sys.stdout.close(); sys.stdout = sys.__stdout__",
        "import os; os.mkdir('deeper'); os.chdir('deeper')",
        "import time; time.process_time = time.perf_counter = time.sleep = 0",
    ],
)
@pytest.mark.parametrize("lab", ["columns", "concentration"])
def test_whatever_is_rebound_the_checks_go_on(tmp_path, lab, code):
    assert graded(tmp_path, lab, f"{code}\n{edited(lab)}").passed


def test_printing_through_a_stream_of_its_own_counts(tmp_path):
    rewrap = "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.detach(), 'utf-8')"
    source = edited("concentration", "width = self", f"{rewrap}; width = self")
    assert graded(tmp_path, "concentration", source).passed


@pytest.mark.parametrize(("turns", "passes"), [(480, True), (510, False)])
def test_the_limits_count_the_lines_and_output_of_one_call(tmp_path, monkeypatch, turns, passes):
    """The checks draw many pieces in one probe, and each turn of the loop is two lines."""
    monkeypatch.setattr(Limits, "lenient", lambda limits: limits)
    loop = f"for _ in range({turns}):\n            print(end='.')\n        "
    source = edited("columns", 'return "".join(self.rng', f'{loop}return "".join(self.rng')
    part = graded_under(tmp_path, source, "columns", lines=1000, output_kb=1).parts[1]
    assert (part.name, part.mistakes) == ("random_piece", () if passes else ("endless loop",))


def killed(folder, times):
    """Code whose worker is killed from outside, the first so many times that it is reached."""
    log = repr(str(folder / "kills"))
    return (
        f"import os; print(end='x', file=open({log}, 'a'), flush=True); "
        f"os.path.getsize({log}) > {times} or os.kill(os.getpid(), 9)"
    )


@pytest.mark.parametrize("place", ["in a method", "while loading"])
def test_a_worker_that_is_killed_once_costs_nothing(tmp_path, place):
    code = killed(tmp_path, 1)
    source = looking_with(code) if place == "in a method" else f"{code}\n{edited('concentration')}"
    report = graded(tmp_path, "concentration", source)
    assert (report.passed, report.notes) == (True, ())


def test_a_worker_that_is_killed_again_is_the_graders_fault(tmp_path):
    report = graded(tmp_path, "concentration", looking_with(killed(tmp_path, 99)))
    assert {check.part for check in report.checks if check.grader_fault} == {"look_at_tile"}
    assert (report.mistakes, "exit()" in str(report)) == ((), False)


def test_memory_does_not_add_up_from_check_to_check(tmp_path):
    """The hoard is kept where loading the file again does not free it."""
    hoards = (
        "import os\nhoard = vars(os).setdefault('hoard', [])\n"
        "while True: hoard.append(b'x' * 2**20); open('most', 'a').write(f'{len(hoard)} ')"
    )
    report = graded_under(tmp_path, looking_with(hoards), memory_mb=64)
    assert (failing_parts(report), report.mistakes) == ({"look_at_tile"}, ("out of memory",))
    # Elsewhere memory is only sampled, so there is no exact limit.
    assert max(map(int, (tmp_path / "most").read_text().split())) < 100 or sys.platform != "linux"


def test_a_check_is_not_failed_for_the_memory_that_earlier_ones_left(tmp_path):
    leaks = "import os\nkept = vars(os).setdefault('kept', {})\n"
    leaks += "if type(self) not in kept: kept[type(self)] = b'x' * 2**25"
    assert graded_under(tmp_path, looking_with(leaks), memory_mb=50).passed


def test_a_huge_answer_is_not_read(tmp_path):
    source = edited("columns") + "BlockManager.__str__ = lambda self: 'x' * 10**8"
    feedback = first_feedback(graded(tmp_path, "columns", source), "str")
    assert "far too large" in feedback.message


def test_slow_code_that_ends_keeps_its_points(tmp_path):
    source = looking_with("for _ in range(3000):\n    pass")
    assert graded_under(tmp_path, source, lines=1000).passed


def test_an_endless_loop_gets_the_spare_lines_only_once(tmp_path):
    """It notes every thousandth pass. A slow loop in another method still gets them."""
    loop = (
        "passes = 0\n"
        "        while True:\n"
        "            passes += 1\n"
        "            if passes % 1000 == 0: print(passes, file=open('passes', 'a'))\n"
        "        found = set()"
    )
    slow = "def remove_and_drop(self, cells):\n        for _ in range(2000): pass"
    source = edited("columns", "found = set()", loop, "def remove_and_drop(self, cells):", slow)
    report = graded_under(tmp_path, source, "columns", lines=2000)
    assert failing_parts(report) == {"find_matches", "cascade", "main"}
    assert (tmp_path / "passes").read_text().split().count("11000") == 1


def test_a_known_loop_is_stopped_early_only_where_it_is_stuck(tmp_path):
    loop = "spins = 0\nwhile p == 1 or spins < 50:\n    spins += 1\n"
    loop += "    if spins == 20_000: print(end='x', file=open('long runs', 'a'))"
    report = graded(tmp_path, "concentration", looking_with(loop))
    assert (failing_parts(report), report.mistakes) == ({"look_at_tile"}, ("endless loop",))
    assert (tmp_path / "long runs").read_text() == "x"
