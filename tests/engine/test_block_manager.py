import itertools
import random
from collections import Counter

import concentration_columns as cc
import pytest

from_text = cc.BlockManager.from_text


def test_a_piece_is_three_symbols_from_the_top():
    piece = cc.Piece(["a", "b", "c"])
    assert (str(piece), list(piece), piece[2], len(piece)) == ("abc", ["a", "b", "c"], "c", 3)
    assert (piece[::-1], f"{piece:>4}") == ("cba", " abc")
    assert [str(piece.rotated(n)) for n in (1, 2, 3, -1)] == ["cab", "bca", "abc", "bca"]
    assert {piece, eval(repr(piece), vars(cc))} == {cc.Piece("abc")}


@pytest.mark.parametrize("symbols", [1, 3, 26, "🟥🟦", ["X", "O"]])
def test_random_pieces_use_all_the_symbols_and_no_others(symbols):
    manager = cc.BlockManager(1, 1, symbols, seed=1)
    drawn = {symbol for _ in range(200) for symbol in manager.random_piece()}
    assert drawn == set(manager.symbols)
    assert len(drawn) == (symbols if isinstance(symbols, int) else len(symbols))


def test_every_piece_is_equally_likely():
    manager = cc.BlockManager(1, 1, 3, seed=1)
    counts = Counter(manager.random_piece() for _ in range(27_000))
    assert len(counts) == 27
    assert sum((seen - 1000) ** 2 / 1000 for seen in counts.values()) < 60


def test_managers_share_nothing_unless_handed_one_generator():
    first, second = cc.BlockManager(6, 5, seed=4), cc.BlockManager(6, 5, seed=4)
    pieces = [first.random_piece() for _ in range(5)]
    first.drop("abc", 0)
    assert [second.random_piece() for _ in range(5)] == pieces
    assert second.height(0) == 0

    generator = cc.JavaRandom(1)
    sharing = [cc.BlockManager(6, 5, 3, rng=generator) for _ in range(2)]
    assert [str(manager.random_piece()) for manager in sharing] == ["bba", "bca"]
    assert sharing[0].seed is None


def test_a_piece_lands_on_the_highest_block_even_if_it_floats():
    manager = from_text(".. .. .. .. a. ..")
    manager.add_piece(("b", "c", "d"), 0)
    assert str(manager).split() == ["..", "b.", "c.", "d.", "a.", ".."]
    assert (manager.height(0), manager[1, 0], manager.grid[5]) == (5, "b", (".", "."))


@pytest.mark.parametrize(
    ("text", "direction", "cells"),
    [
        ("aaaa", "horizontal", ((0, 0), (0, 1), (0, 2), (0, 3))),
        ("a\na\na", "vertical", ((0, 0), (1, 0), (2, 0))),
        ("a.. ba. bca", "diagonal ↘", ((0, 0), (1, 1), (2, 2))),
        ("..a .ab acb", "diagonal ↗", ((2, 0), (1, 1), (0, 2))),
    ],
)
def test_a_line_in_each_direction(text, direction, cells):
    (line,) = from_text(text).find_lines()
    assert (line.symbol, line.direction, line.cells) == ("a", direction, cells)
    assert from_text(text).find_matches() == set(cells)


def test_a_block_in_two_lines_counts_once():
    assert from_text("bab aaa cac").cascade() == [5]


def test_the_handouts_four_round_chain():
    manager = from_text("c.... b..a. c.cbc babac bccab abcbc")
    assert manager.drop("bbc", 1) == [3, 3, 3, 3]
    assert manager == from_text("..... ..... ...ac .b.bc .a.ab abcac")


def test_drop_finds_lines_left_from_before():
    manager = cc.BlockManager(3, 4)
    manager.add_piece("aaa", 0)
    assert manager.drop("abc", 3) == [3]


def test_removal_and_gravity_are_separate_steps():
    manager = from_text("ab c. d.")
    manager.remove_blocks(cell for cell in [(1, 0), (1, 0)] if manager[cell] == "c")
    assert (manager.cascade(), str(manager)) == ([], "ab\n..\nd.")
    manager.remove_and_drop([])
    assert str(manager) == "..\na.\ndb"


@pytest.mark.parametrize(
    ("call", "arguments", "error", "words"),
    [
        ("add_piece", ["abc", 0], cc.ColumnFullError, "column 0 has 2 free cells"),
        ("drop", ["abc", 0], cc.ColumnFullError, "needs 3"),
        ("drop", ["abc", -1], IndexError, "no column -1.*0 to 2"),
        ("drop", ["abc", 1.0], TypeError, "column must be a whole number"),
        ("drop", ["ab", 1], ValueError, "exactly three symbols"),
        ("drop", ["abz", 1], ValueError, "'z' is not one of.*'abcdef'"),
        ("drop", ["a.b", 1], ValueError, "cannot be a symbol"),
        ("drop", [{"a", "b", "c"}, 1], TypeError, "three symbols"),
        ("drop", [cc.BlockManager.random_piece, 1], TypeError, r"call it, like random_piece\("),
        ("drop", [1, "abc"], TypeError, "a piece must be"),
        ("remove_and_drop", [[(2, 0), (3, 0)]], IndexError, r"\(3, 0\) is off the board"),
        ("remove_blocks", [(2, 0)], TypeError, r"like \[\(5, 0\)\]"),
        ("remove_blocks", [itertools.repeat((2, 0))], ValueError, "at most"),
    ],
)
def test_a_refused_call_changes_nothing(call, arguments, error, words):
    manager = from_text("... ... a..")
    with pytest.raises(error, match=words):
        getattr(manager, call)(*arguments)
    assert str(manager) == "...\n...\na.."


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((0, 5), "rows must be at least 1"),
        ((5, -2), "cols must be at least 1, not -2"),
        ((4096, 4097), "at most 16777216 cells"),
        ((2**62, 2**62), "at most 16777216 cells"),
        ((5, 5, 27), "1 to 26 different symbols, not 27"),
        ((5, 5, ""), "not 0"),
        ((5, 5, "aba"), "'a' is given twice"),
        ((5, 5, "a b"), "cannot be a symbol"),
    ],
)
def test_an_impossible_manager_is_refused(arguments, words):
    with pytest.raises(ValueError, match=words):
        cc.BlockManager(*arguments)


def test_one_by_one():
    manager = cc.BlockManager(1, 1)
    assert (str(manager), manager.find_matches(), manager.cascade()) == (".", set(), [])
    with pytest.raises(cc.ColumnFullError):
        manager.add_piece("aaa", 0)


@pytest.mark.parametrize(("rows", "cols"), [(4096, 4096), (2**24, 1), (4, 2**22)])
def test_the_largest_boards_work(rows, cols):
    manager = cc.BlockManager(rows, cols)
    assert manager.drop("aaa", cols - 1) == [3]
    manager.add_piece("bbb", 0)
    assert manager.find_matches() == {(rows - 3, 0), (rows - 2, 0), (rows - 1, 0)}


def test_repr_rebuilds_the_board():
    manager = from_text("'. \\'", symbols="'\\x")
    rebuilt = eval(repr(manager), vars(cc))
    assert (rebuilt, rebuilt.symbols) == (manager, "'\\x")


def test_a_grid_shows_its_own_board_whatever_grids_were_read_before():
    rng = random.Random(1)
    for _ in range(3000):
        cols, symbols = rng.randint(1, 14), rng.choice(["ab.", "ab.", "~!.", "aá🔥."])
        rows = tuple(tuple(rng.choices(symbols, k=cols)) for _ in range(3))
        assert cc.BlockManager.from_text("\n".join(map("".join, rows))).grid == rows
