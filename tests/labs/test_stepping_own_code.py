import contextlib
import os
import random
import sys
import time

import concentration_columns as cc
import numpy as np
import pytest
from display.support import CHAIN, Board, Manager


def manager_with(**methods):
    return type("Mine", (Manager,), methods)()


def drop(manager):
    return cc.step_cascade(manager, "bbc", 1)


def test_correct_code_agrees_to_the_end_and_is_left_unchanged():
    manager = Manager()
    trace, engine = drop(manager), drop(cc.BlockManager.from_text(CHAIN))
    assert [step.board for step in trace] == [step.board for step in engine]
    assert not any(step.differs for step in trace)
    assert trace[-1].your_board.grid == engine[-1].board.grid
    assert trace[-1].caption.endswith("on this board your cascade agrees.")
    assert manager.grid == Manager().grid


def test_other_styles_agree_too():
    class Other:
        __init__, _ask = Manager.__init__, Manager._ask
        addPiece, removeAndDrop = Manager.add_piece, Manager.remove_and_drop

        def find_matches(self):
            raise NotImplementedError

        def findMatches(self):
            yield from map(np.array, self._ask("find_matches"))

        def cascade(self):
            return tuple(self._ask("cascade"))

    manager = Other()
    manager.random = random
    assert not drop(manager)[-1].differs


def test_a_grid_kept_on_the_class_is_left_unchanged():
    class Shared:
        grid = Manager().grid

        def add_piece(self, piece, column):
            self.grid[0][column] = piece[0]

    assert drop(Shared())[-1].your_board.grid[0][1] == "b"
    assert Shared.grid == Manager().grid


def only_straight_lines(self):
    lines = self._ask("find_lines")
    return {cell for line in lines if "diagonal" not in line.direction for cell in line.cells}


def finds(change):
    return {"find_matches": lambda self: change(self._ask("find_matches"))}


@pytest.mark.parametrize(
    ("methods", "number", "words"),
    [
        ({"add_piece": lambda s, p, c: s._ask("add_piece", p[::-1], c)}, 1, "(0, 1) and (2, 1)"),
        ({"add_piece": lambda s, p, c: None}, 1, "add_piece is not written yet"),
        ({"add_piece": lambda s: s.grid}, 1, "add_piece raised TypeError"),
        ({"add_piece": lambda s, p, c: s.grid.pop()}, 1, "5 by 5, but it should still be 6 by 5"),
        ({"add_piece": lambda s, p, c: s.grid.clear()}, 1, "the board is 0 by 0"),
        ({"find_matches": only_straight_lines}, 11, "misses this diagonal ↘ line"),
        (finds(lambda cells: sorted(cells)[1:]), 2, "misses (2, 0) in this horizontal line"),
        (finds(lambda cells: cells | {(5, 0)}), 2, "reports (5, 0), where there is no line"),
        (finds(lambda cells: cells or {(5, 0)}), 14, "reports (5, 0), where there is no line"),
        (finds(lambda cells: cells | {(-1, 0)}), 2, "off the board, to (-1, 0)"),
        (finds(lambda cells: [*cells, (2, 1)]), 2, "(2, 1) more than once"),
        (finds(lambda cells: cells or None), 14, "it returned None"),
        (finds(lambda cells: ["c"]), 2, "but one is 'c'"),
        ({"find_matches": lambda s: [s._ask("cascade")][:0]}, 2, "should change nothing"),
        ({"remove_and_drop": lambda s, c: s._ask("remove_blocks", c)}, 4, "your remove_and_drop"),
        ({"cascade": lambda s: s._ask("cascade")[:1]}, 15, "returns [3] where"),
        ({"cascade": lambda s: [3, 3, 3, 3]}, 15, "After your cascade, your board differs"),
    ],
)
def test_stops_on_the_first_step_that_differs(methods, number, words):
    trace = drop(manager_with(**methods))
    assert [step.differs for step in trace] == [False] * number + [True]
    assert words in trace[-1].caption


def test_the_differing_cells_are_lit_on_both_boards():
    step = drop(manager_with(add_piece=lambda s, p, c: s._ask("add_piece", "bac", c)))[-1]
    assert step.cells == step.your_board.highlight == ((1, 1),)
    assert (step.board.grid[1][1], step.your_board.grid[1][1]) == ("b", "a")


def test_an_override_in_a_subclass_of_the_engine_is_stepped_too():
    class Mine(cc.BlockManager):
        def cascade(self):
            return super().cascade()[1:]

        def drop(self, piece, column):
            raise NotImplementedError

    assert "your cascade returns [3, 3, 3]" in drop(Mine.from_text(CHAIN))[-1].caption


def spin(self):
    while True:
        print("still going")
        time.sleep(1)


def spin_on_one_line(self):
    while True: pass  # fmt: skip  # noqa: E701


def spin_and_catch_everything(self):
    while True:
        try:  # noqa: SIM105
            self.grid[99]
        except:  # noqa: E722
            pass


def spin_and_then_pretend(self):
    with contextlib.suppress(BaseException):
        spin(self)
    return set()


def yield_nothing_for_ever(self):
    while True:
        yield from ()


def eat_memory(self):
    hoard = []
    while True:
        hoard.append("x" * 10**6 + str(len(hoard)))


def crash(self):
    return self.grid[99]


def recurse(self):
    return self.find_matches()


def unfinished(self):
    raise NotImplementedError


@pytest.mark.parametrize(
    ("method", "words"),
    [
        (spin, "seems to run forever"),
        (spin_on_one_line, "seems to run forever"),
        (spin_and_catch_everything, "seems to run forever"),
        (spin_and_then_pretend, "seems to run forever"),
        (yield_nothing_for_ever, "seems to run forever"),
        (eat_memory, "more than 512 MB"),
        (lambda self: os._exit(1), "tried to end the whole program"),
        (crash, "IndexError: list index out of range"),
        (crash, "in crash: return self.grid[99]"),
        (recurse, "kept calling itself"),
        (unfinished, "is not written yet"),
        (lambda self: input("Which?"), "asks for input()"),
        (lambda self: sys.exit(), "tried to end the whole program"),
    ],
)
def test_comes_back_quietly_from_broken_code(method, words, capsys):
    before = sys.gettrace(), time.sleep, input
    step = drop(manager_with(find_matches=method))[-1]
    assert step.differs
    assert step.caption.startswith("Your find_matches ")
    assert words in step.caption
    assert (sys.gettrace(), time.sleep, input) == before
    assert sys.exc_info() == (None, None, None)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("grid", "words"),
    [([["a", None]], r"cell \(0, 1\) of your grid holds None"), (["ab", "a"], "row 1 .* shorter")],
)
def test_a_grid_that_is_no_board_is_named(grid, words):
    manager = Manager()
    manager.grid = grid
    with pytest.raises(ValueError, match=words):
        cc.step_cascade(manager)


def test_an_object_that_cannot_be_copied_is_named():
    manager = Manager()
    manager.pieces = (piece for piece in ["abc"])
    with pytest.raises(TypeError, match=r"copy of your Manager.*generator"):
        drop(manager)


@pytest.mark.parametrize("second", [1, (1, 1)])
def test_a_correct_turn_agrees_and_is_left_unchanged(second):
    board = Board()
    trace = cc.step_check_match(board, 0, second)
    assert len(trace) == 5
    assert trace[-1].caption.endswith("and your code agrees.")
    assert not any(tile.is_face_up() for tile in board.game_board)


@pytest.mark.parametrize(
    ("methods", "number", "words"),
    [
        (
            {"look_at_tile": lambda self, p: self.game_board[p].turn_face_up()},
            1,
            "After your look_at_tile, your number_of_tiles_face_up is 0, but it should be 1.",
        ),
        ({"check_match": lambda self, a, b: Board.check_match(self, a, a)}, 4, "in 2 cells"),
    ],
)
def test_a_wrong_turn_stops_where_it_differs(methods, number, words):
    trace = cc.step_check_match(type("Mine", (Board,), methods)(), 0, 1)
    assert [step.differs for step in trace] == [False] * number + [True]
    assert words in trace[-1].caption


def test_one_tile_object_in_two_places_shows_at_the_first_look():
    board = Board()
    board.game_board[3] = board.game_board[0]
    assert cc.step_check_match(board, 0, 1)[1].your_board.grid == (("fox", "?"), ("?", "fox"))


@pytest.mark.parametrize(
    ("tile", "words"), [(None, "position 3 .* holds None"), (cc.Tile("owl"), "no turn can be")]
)
def test_a_board_that_is_not_dealt_properly_is_named(tile, words):
    board = Board()
    board.game_board[3] = tile
    with pytest.raises(ValueError, match=words):
        cc.step_check_match(board, 0, 1)
