"""Cells that are edited and run again in an IPython session."""

import sys

import concentration_columns as cc
import pytest
from IPython.core.interactiveshell import InteractiveShell
from notebooks.solving import path_of, solved, tagged, with_attached_methods
from traitlets.config import Config

START = (
    "import random\nimport concentration_columns as cc\n"
    "from concentration_columns import FooList, Tile"
)


class Kernel:
    def __init__(self, shell):
        self.run = lambda source: shell.run_cell(source, store_history=True)
        self.names = shell.user_ns
        self.cells = {}
        self.run(START)

    def work_through(self, notebook):
        """Runs the cells that define the lab, and keeps them by their ids."""
        for cell in notebook.cells:
            if cell in tagged(notebook, "exercise") or cell.source.startswith("class "):
                self.cells[cell.id] = cell.source.partition("\ncc.check(")[0]
            elif cell in tagged(notebook, "paste"):
                self.cells[cell.id] = cell.source
        for source in self.cells.values():
            assert self.run(source).success

    def attach_methods(self, number):
        self.work_through(with_attached_methods(path_of(number)))

    def edit(self, cell, old, new):
        assert old in self.cells[cell]
        self.run(self.cells[cell].replace(old, new))

    def check(self, name, part=None):
        return cc.check(self.names[name], part, hints=False)


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    config = Config({"HistoryManager": {"enabled": False}})
    shell = InteractiveShell(config=config, ipython_dir=str(tmp_path))
    yield Kernel(shell)
    shell.cleanup()


@pytest.mark.parametrize(
    ("number", "class_cell", "cls", "parts"),
    [
        (3, "board", "Board", ["look_at_tile", "check_match"]),
        (3, "board-2d", "Board2D", ["fill_board", "print_board"]),
        (4, "manager", "BlockManager", ["random_piece", "str", "add_piece", "find_matches"]),
    ],
)
def test_methods_dropped_by_the_class_cell_are_not_called_unstarted(
    kernel, number, class_cell, cls, parts
):
    kernel.attach_methods(number)
    kernel.run(cls)
    kernel.run(kernel.cells[class_cell])
    for part in parts:
        assert kernel.check(cls, part).mistakes == ("a method is outside its class",)
    for source in kernel.cells.values():
        kernel.run(source)
    assert kernel.check(cls, parts).passed


def test_an_attached_function_may_have_a_name_of_its_own(kernel):
    kernel.attach_methods(4)
    kernel.run("def words(self):\n    return ''\nBlockManager.__str__ = words")
    kernel.run("def words(self):\n    return '\\n'.join(map(''.join, self.grid))")
    assert "BlockManager.__str__ = words" in kernel.check("BlockManager", "str").problem
    kernel.run("BlockManager.__str__ = words")
    assert kernel.check("BlockManager", "str").passed


def test_the_steppers_know_a_dropped_method_and_an_object_of_an_earlier_class(kernel):
    kernel.attach_methods(4)
    earlier = kernel.names["BlockManager"](3, 1)
    kernel.run(kernel.cells["manager"])
    assert "earlier version" in cc.step_cascade(earlier)[-1].caption
    assert "not part of" in cc.step_cascade(kernel.names["BlockManager"](3, 1))[-1].caption


ATTACH = "BlockManager.find_matches = find_matches"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (ATTACH, "", ATTACH),
        (ATTACH, f"    {ATTACH}", ATTACH),
        (ATTACH, ATTACH.lower(), ATTACH),
        ("matches = set()", "matches = set(", "syntax error"),
        ("def find_matches(self):", "df find_matches(self):", "syntax error"),
        ("    return matches", "return matches", "syntax error"),
    ],
)
def test_an_attempt_that_did_not_reach_the_class_is_never_marked(kernel, old, new, words):
    kernel.attach_methods(5)
    kernel.edit("BlockManager-find_matches", old, new)
    for part in ("find_matches", "cascade", "main", None):
        report = kernel.check("BlockManager", part)
        assert words in report.problem
        assert report.score == 0
    last = cc.step_cascade(kernel.names["BlockManager"](3, 1))[-1]
    assert last.differs
    assert words in last.caption
    assert kernel.check("BlockManager", "random_piece").passed
    kernel.run(kernel.cells["BlockManager-find_matches"])
    assert kernel.check("BlockManager").passed


@pytest.mark.parametrize(
    ("cell", "old", "new", "words"),
    [
        ("manager", "counts = []", "counts = [", "syntax error"),
        ("manager", "class BlockManager:", "class BlockManager", "syntax error"),
        ("manager", "seed=None", "seed=none", "stopped with an error"),
        ("main", 'print("Dropping",', 'print("Dropping,', "syntax error"),
    ],
)
def test_a_whole_class_or_function_that_failed_to_run_is_never_marked(
    kernel, cell, old, new, words
):
    kernel.work_through(solved(path_of(5)))
    kernel.edit(cell, old, new)
    assert words in kernel.run("cc.check(main)").result.problem
    kernel.run(kernel.cells[cell])
    assert kernel.run("cc.check(main)").result.passed


def test_a_method_written_in_a_cell_of_its_own_is_noticed(kernel):
    kernel.work_through(solved(path_of(4)))
    kernel.run("def random_piece(self):\n    return 'aaa'")
    assert "not part of" in kernel.check("BlockManager", "random_piece").problem


@pytest.mark.parametrize(
    "cells",
    [
        ["print(", "x = [1,"],
        ["'''\nclass Board:\ndef fill_board(self):\n'''"],
        ["def fill_board(board):\n    return board"],
        ["def fill_rows(self:\nBoard2D.fill_board = fill_rows"],
        ["def print_board(self):\n    print()\nBoard2D.print_board = print_board"],
        ["def look_at_tile(self, p):\n    self.up(p)", "Board.look_at_tile = look_at_tile"],
        ["class Board(Board):\n    def extra(self):\n        return 1"],
    ],
)
def test_other_cells_raise_no_alarm(kernel, cells):
    kernel.attach_methods(3)
    for source in cells:
        kernel.run(source)
    assert kernel.run("cc.check(Board, hints=False)").result.problem is None


@pytest.mark.parametrize(
    "call", ["cc.check(Mine)", "cc.step_cascade(Mine())", "cc.try_out(Mine().find_matches)"]
)
def test_an_interruption_shows_none_of_our_code(kernel, call, capsys):
    kernel.run(
        "class Mine:\n"
        "    def __init__(self, *args): self.grid = [['a']]\n"
        "    def find_matches(self): raise KeyboardInterrupt"
    )
    assert isinstance(kernel.run(call).error_in_exec, KeyboardInterrupt)
    shown = "".join(capsys.readouterr())
    assert "line 3, in find_matches" in shown
    assert "concentration_columns" not in shown
