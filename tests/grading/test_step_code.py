"""cc.step_code shows what the student's own lines did, and changes nothing of theirs."""

import copy
import pickle
import random
import runpy
import shutil
import textwrap
from pathlib import Path

import concentration_columns as cc
import pytest
from course.classroom import SMALL_RUBRIC, small_lab, write
from grading.lab_folders import edit, keep_parts, new, run_pytest
from solutions import edited

EXAMPLES = Path(__file__).parents[2] / "examples"
SEARCH = """
EMPTY = "."

class Well:
    def __init__(self, *rows):
        self.cells = [list(row) for row in rows]

    def is_block(self, row, col):
        return self.cells[row][col] != EMPTY

    def clear(self, row):
        count = 0
        for col in range(len(self.cells[0])):
            if self.is_block(row, col):
                self.cells[row][col] = EMPTY
                count += 1
        return count
"""


@pytest.fixture
def load(tmp_path):
    def names_in(source):
        path = tmp_path / f"mine{len(list(tmp_path.iterdir()))}.py"
        path.write_text(textwrap.dedent(source), "utf-8")
        names = {"__name__": "mine"}
        exec(compile(path.read_text("utf-8"), str(path), "exec"), names)
        return names

    return names_in


def number_of(step):
    return step.first_line + step.line_number


def first_wrong(trace):
    return next(step for step in trace if step.differs)


def test_it_follows_a_method_into_its_helper_with_its_cells_and_variables(load):
    well = load(SEARCH)["Well"]("...", "..a")
    trace = cc.step_code(well.clear, 1)
    reads = [step for step in trace if step.line.startswith("return self.cells")]
    assert [(s.cells, s.variables["col"], number_of(s)) for s in reads] == [
        (((1, col),), col, 9) for col in range(3)
    ]
    (write_step,) = (step for step in trace if step.line == "self.cells[row][col] = EMPTY")
    assert (write_step.cells, write_step.board.grid[1]) == (((1, 2),), (".", ".", "."))
    assert trace[write_step.number - 1].board.grid[1] == (".", ".", "a")
    assert trace[-1].caption == "clear has ended, and returned 1."
    assert not any(step.differs for step in trace)
    assert [step.line for step in trace if not step.is_uneventful][2:-2] == [
        "self.cells[row][col] = EMPTY",
        "count += 1",
    ]
    assert well.cells[1][2] == "a"


def test_a_trace_is_a_value_whose_text_stays_text(load):
    names = load("def tag(rows, mark):\n    rows[0][0] = '<b>'\n    return mark\n")
    trace = cc.step_code(names["tag"], [["a"]], mark=object())
    for twin in (copy.copy(trace), copy.deepcopy(trace), pickle.loads(pickle.dumps(trace))):
        assert (twin, str(twin), list(twin)) == (trace, str(trace), list(trace))
    assert "mark = <object>" in str(trace)
    assert "<b>" not in trace._repr_html_() + "".join(step._repr_html_() for step in trace)


def test_nothing_of_theirs_changes(load):
    names = load("""
        import random
        SEEN, calls = [], 0
        class Shared:
            grid = [["a"]]
            def spoil(self, given, kept=[]):
                global calls, made
                calls, made = calls + 1, 1
                for each in (SEEN, given, kept, self.grid):
                    each.append([random.random()])
                print("noise")
    """)
    method, given, state = names["Shared"].spoil, [], random.getstate()
    code = method.__code__
    assert "prints 'noise" in str(cc.step_code(names["Shared"]().spoil, given))
    assert (names["SEEN"], names["calls"], "made" in names, given) == ([], 0, False, [])
    assert (names["Shared"].grid, method.__defaults__, method.__code__) == ([["a"]], ([],), code)
    assert random.getstate() == state


def test_recorded_code_gives_what_it_gives_unrecorded(load):
    names = load("""
        import functools
        from contextlib import suppress
        class Base:
            def __init__(self): self.__n = 2
            @property
            def n(self): return self.__n
        class Child(Base):
            def __init__(self): super().__init__()
        @functools.cache
        def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)
        def pairs(rows):
            for r, row in enumerate(rows):
                yield from ((r, c) for c, cell in enumerate(row) if cell != ".")
        def everything(rows):
            "Words."
            total: int = Child().n
            def add(n):
                nonlocal total
                total += n
            for r, c in pairs(rows):
                add(r + c)
            else:
                rows[0][:1], (a, *b) = ["x"], sorted(rows[1], key=lambda s: -ord(s))
            match b:
                case [one] if (size := len(one)): add(size)
            with suppress(KeyError):
                del {}[1]
            try:
                rows[5][0] += "y"
            except IndexError:
                add(fib(4))
            finally:
                add(10)
            return f"{total:>{total // 5}}{a!r}{rows[0][::-1]}"
    """)
    trace = cc.step_code(names["everything"], [list(".a"), list("bc")])
    result = names["everything"]([list(".a"), list("bc")])
    assert trace[-1].caption == f"everything has ended, and returned {result!r}."
    assert {"add(10)", "total += n", "def n(self): return self.__n"} <= {s.line for s in trace}


def test_a_long_call_is_cut_with_a_note_and_a_stuck_loop_is_pointed_at(load):
    names = load("""
        def wait(row):
            while row < 3:
                try: col = 1
                except: pass
    """)
    trace = cc.step_code(names["wait"], 0)
    assert trace[-1].caption.startswith("The step-through stops here, after 3,000 steps.")
    assert "always had `row = 0`" in first_wrong(trace).caption


@pytest.mark.parametrize(
    ("line", "words"),
    [("input()", "asks for input()"), ("print('a' * 10**6)", "printing"), ("exit()", "end the")],
)
def test_the_usual_limits_hold(load, line, words):
    last = cc.step_code(load(f"from sys import exit\ndef f():\n    {line}\n")["f"])[-1]
    assert (last.line, last.differs, words in last.caption) == (line, True, True)


def test_code_that_has_changed_on_disk_is_not_shown_as_if_it_ran(load):
    function = load("def f(n):\n    return n < 3\n")["f"]
    Path(function.__code__.co_filename).write_text("def f(n):\n    return n <= 3\n")
    (step,) = cc.step_code(function, 3)
    assert "has changed since Python read it" in step.caption


def test_a_wrong_argument_is_explained(load):
    names = load(SEARCH)
    well = names["Well"]("a")
    for args, words in [
        ((well.clear(0),), "with no brackets"),
        ((well.clear,), "missing a required argument: 'row'"),
        ((cc.BlockManager(3, 3).find_matches,), "is not yours"),
        ((names["Well"].clear,), r'step_code\(Well, "clear"\)'),
        ((load("def add(a, b): return a + b")["add"],), "missing a required argument: 'a'"),
        ((names["Well"], 3), "only a part's name"),
    ]:
        with pytest.raises(TypeError, match=words):
            cc.step_code(*args)


def test_a_failed_check_offers_the_call_that_finds_its_board(load):
    names = load(edited("columns", "if free < 3:", "if free <= 3:"))
    report = cc.check(names["BlockManager"], "add_piece", hints=False)
    assert report.step_call == 'cc.step_code(BlockManager, "add_piece")'
    assert report.step_call in str(report)
    assert "cc.step_code(BlockManager" in report._repr_html_()
    trace = eval(report.step_call, {**names, "cc": cc})
    assert trace == cc.step_code(names["BlockManager"])
    assert first_wrong(trace).line == "if free <= 3:"
    assert "`free = 3`" in first_wrong(trace).caption


def test_fill_board_is_stepped_on_the_deal_that_is_wrong(load):
    names = load("""
        from concentration_columns import Tile
        class Board:
            def __init__(self, n, foos):
                self.size, self.foos, self.number_of_tiles_face_up = n * n, foos, 0
                self.fill_board()
            def fill_board(self):
                self.game_board = []
                while len(self.game_board) < self.size:
                    tile = Tile(self.foos.remove_random_foo())
                    self.game_board.append(tile)
                    self.game_board.append(tile)
                __import__("random").shuffle(self.game_board)
    """)
    wrong = first_wrong(cc.step_code(names["Board"]))
    assert (number_of(wrong), wrong.cells) == (12, ((0, 1),))
    assert wrong.board.grid[0][0] == wrong.board.grid[0][1] != "?"


def test_right_code_gets_an_example_and_blank_code_a_word(load):
    trace = cc.step_code(load(edited("columns"))["BlockManager"], "add_piece")
    assert trace.title.startswith("No mistake found")
    assert (trace[0].line[:13], trace[-1].differs) == ("def add_piece", False)
    (step,) = cc.step_code(load("class Board:\n    def fill_board(self): pass")["Board"])
    assert "not started" in step.caption


def test_a_hidden_check_is_never_stepped(load, tmp_path):
    hidden = SMALL_RUBRIC.replace("diagonal_up = 3", "diagonal_up = { points = 3, hidden = true }")
    lab, source = small_lab(tmp_path / "lab", rubric=hidden), edited("columns", ", (-1, 1)]", "]")
    assert not cc.step_code(load(source)["BlockManager"], lab=lab)[-1].differs
    folder = tmp_path / "instructor"
    new("columns", folder, "--instructor")
    keep_parts(folder, "find_matches")
    edit(folder / "rubric.toml", "diagonal_up = 3", "diagonal_up = { points = 3, hidden = true }")
    write(folder, {"block_manager.py": source})
    assert "No page was saved" in run_pytest(folder, "--cc-step", "-k", "diagonal_up")[1]
    assert not (folder / "steps.html").exists()


def test_an_instructors_own_lab_is_stepped_in_a_session_and_as_a_page(tmp_path):
    folder = shutil.copytree(EXAMPLES / "connect_four", tmp_path / "lab")
    shutil.copy(folder / "solution.py", folder / "connect_four.py")
    edit(folder / "connect_four.py", '"O" if self.player == "X" else "X"', '"O"')
    cls = runpy.run_path(str(folder / "connect_four.py"))["ConnectFour"]
    wrong = first_wrong(cc.step_code(cls, lab=folder))
    assert (wrong.line, wrong.variables["self.player"]) == ('self.player = "O"', "O")
    _, output = run_pytest(folder, "--cc-step", "-k", "drop")
    assert output.count(str(folder / "steps.html")) == 1
    assert "was the last to set self.player" in output
    assert "was the last to set self.player" in (folder / "steps.html").read_text("utf-8")


def test_a_method_that_an_instructor_added_is_stepped_to_the_line_of_its_result(load):
    lab = EXAMPLES / "longest_line"
    source = (lab / "solution.py").read_text("utf-8")
    cls = load(source.replace("longest = max(longest, length)", "longest += length"))[
        "BlockManager"
    ]
    wrong = first_wrong(cc.step_code(cls, "longest_line", lab=lab))
    assert wrong.line == "longest += length"
    assert f"set the result to `{wrong.variables['longest']}`" in wrong.caption


def test_a_labs_plain_function_finds_its_own_case(load, tmp_path):
    exercises = """
        from concentration_columns.authoring import exercise, random_board

        @exercise(random_board, cases=10)
        def blocks(submission, board):
            return submission.blocks(board)
    """
    right = """
        def blocks(well):
            found = set()
            for r, row in enumerate(well):
                for c, cell in enumerate(row):
                    if cell != ".":
                        found.add((r, c))
            return found
    """
    rubric = 'version = 3\nlab = "own"\nfile = "own.py"\nexercises = "exercises.py"\n'
    files = {"exercises.py": exercises, "solution.py": right, "own.py": ""}
    lab = write(tmp_path / "lab", {name: textwrap.dedent(text) for name, text in files.items()})
    write(lab, {"rubric.toml": f"{rubric}[parts.blocks]\nchecks.blocks = 1\n"})
    names = load(right.replace('cell != "."', 'cell == "."'))
    trace = cc.step_code(names["blocks"], lab=lab)
    assert first_wrong(trace).line == 'if cell == ".":'
    assert eval(cc.check(names["blocks"], lab=lab).step_call, {**names, "cc": cc}) == trace
