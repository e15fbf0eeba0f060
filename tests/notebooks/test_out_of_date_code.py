"""Cells that are edited and run again in an IPython session."""

import concentration_columns as cc
import pytest
from notebooks.solving import path_of, solved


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


def test_the_methods_that_a_dataclass_makes_are_not_out_of_date(kernel):
    kernel.run("from dataclasses import dataclass")
    kernel.run("@dataclass\nclass BlockManager:\n    rows: int\n    cols: int")
    assert kernel.check("BlockManager", "constructor").problem is None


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
        ("manager", "class BlockManager:", "class blockmanager:", "'blockmanager' (cell ["),
        ("manager", "class BlockManager:", "class BlokManager:", "an earlier BlockManager"),
        ("main", "def main(", "def mian(", "an earlier main"),
        ("main", "def show_drop(", "def show_drops(", "an earlier show_drop"),
        ("manager", "class BlockManager:", "class blockManager", "syntax error"),
        ("manager", "seed=None", "seed=none", "stopped with an error"),
        ("main", 'print("Dropping",', 'print("Dropping,', "syntax error"),
    ],
)
def test_a_whole_class_or_function_that_failed_to_run_is_never_marked(
    kernel, cell, old, new, words, capsys
):
    kernel.work_through(solved(path_of(5)))
    kernel.edit(cell, old, new)
    assert words in kernel.run("cc.check(main)").result.problem
    capsys.readouterr()
    kernel.run("cc.try_out(main)")
    shown = capsys.readouterr().out
    assert shown.startswith("Nothing was run.")
    assert words in shown
    kernel.run(kernel.cells[cell])
    assert kernel.run("cc.check(main)").result.passed
    kernel.run("cc.try_out(main)")
    assert "Dropping" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["board", "Borad", "Grid", "Board2D"])
def test_a_cell_that_checks_the_class_under_its_old_name_gets_no_mark(kernel, name):
    kernel.work_through(solved(path_of(3)))
    cell = kernel.cells["board"] + "\ncc.check(Board)"
    report = kernel.run(cell.replace("class Board:", f"class {name}:")).result
    assert (report.score, f"'{name}'" in report.problem) == (0, True)
    assert f"'{name}'" in cc.step_check_match(kernel.names["Board"])[-1].caption
    assert kernel.run(cell).result.score == 75


@pytest.mark.parametrize("name", ["Board2", "Board2D", "BoardBackup", "MyBoard"])
def test_a_copy_under_a_name_of_its_own_raises_no_alarm(kernel, name):
    kernel.work_through(solved(path_of(3)))
    kernel.run(kernel.cells["board"].replace("class Board:", f"class {name}:"))
    assert kernel.check("Board", "look_at_tile").passed


@pytest.mark.parametrize("call", ["old.find_matches", "print, old", "BlockManager, 3, 3"])
def test_try_out_looks_at_methods_classes_and_arguments(kernel, call, capsys):
    kernel.work_through(solved(path_of(4)))
    kernel.run("old = BlockManager(3, 3)")
    kernel.edit("manager", "class BlockManager:", "class BlockManager")
    kernel.run(f"cc.try_out({call})")
    assert "Nothing was run. The cell with your latest BlockManager" in capsys.readouterr().out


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
