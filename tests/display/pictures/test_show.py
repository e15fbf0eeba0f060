import re
import subprocess
import sys
from types import SimpleNamespace

import concentration_columns as cc
import numpy as np
import pytest
from display.support import CHAIN, LAYOUT, Board, Html, Manager

GRID = (("a", "."), ("b", "c"))


@pytest.mark.parametrize(
    "subject",
    [
        cc.BlockManager.from_text("a. bc"),
        Manager("a. bc"),
        [["a", "."], ["b", "c"]],
        ["a.", "bc"],
        "a. bc",
        "\n  a .\n  b c\n",
        np.array(GRID),
        SimpleNamespace(grid=np.array(GRID)),
    ],
)
def test_every_form_of_a_grid_draws_as_the_engines_manager_does(subject):
    assert cc.show(subject).grid == GRID
    assert cc.show(subject)._repr_html_() == cc.BlockManager.from_text("a. bc")._repr_html_()


def test_every_form_of_a_students_tiles_draws_as_the_engines_board_does():
    engine, own = cc.Board.from_images(LAYOUT), Board()
    engine.look_at_tile(1)
    own.look_at_tile(1)
    tiles = own.game_board
    rows = [tiles[:2], tiles[2:]]
    for subject in (own, tiles, rows, SimpleNamespace(gameBoard=rows), engine.grid):
        assert cc.show(subject)._repr_html_() == engine._repr_html_()
    assert cc.show(own).grid == (("?", "dog"), ("?", "?"))
    assert cc.show(SimpleNamespace(gameBoard=tiles, rowLength=4)).cols == 4


def test_a_half_built_board_is_drawn_as_it_is():
    assert cc.show([["a"], ["b", None, " "]]).grid == (("a", "", ""), ("b", "None", "' '"))
    unfilled = SimpleNamespace(game_board=[None, "fox", cc.Tile("dog"), None])
    assert str(cc.show(unfilled)).split() == ["-", "'fox'", "2", "-"]


def test_a_picture_does_not_follow_later_moves():
    manager = cc.BlockManager(3, 1)
    picture = cc.show(manager)
    manager.add_piece("abc", 0)
    assert picture.grid == ((".",),) * 3


def test_a_subclass_with_its_own_text_still_draws_its_board():
    class Fancy(cc.BlockManager):
        def __str__(self):
            return "fancy"

    assert cc.show(Fancy(1, 2)).grid == ((".", "."),)


def test_face_down_boards_cannot_be_told_apart():
    one = cc.Board.from_images(LAYOUT)
    other = cc.Board.from_images(["elephant", "elephant", "ox", "ox"])
    assert one._repr_html_() == other._repr_html_()
    assert cc.show(one) == cc.show(other)
    assert cc.Tile("fox")._repr_html_() == cc.Tile("elephant")._repr_html_()


def test_each_state_of_a_tile_has_its_own_text():
    board = cc.Board.from_images(LAYOUT)
    texts = [Html(board).text]
    board.look_at_tile(0)
    board.look_at_tile(3)
    texts.append(Html(board).text)
    board.check_match(0, 3)
    texts.append(Html(board).text)
    assert len(set(texts)) == 3
    assert texts[2].count("✓") == 2


def test_a_piece_is_a_column_of_its_symbols():
    assert Html(cc.Piece("abc")).text == "abc"
    assert cc.show(cc.Piece("abc")).grid == (("a",), ("b",), ("c",))


def test_a_lit_cell_has_an_outline_and_brackets():
    picture = cc.show(GRID, highlight={(1, 0)})
    outlined = ["solid #" in style for style in Html(picture).cell_styles if "solid" in style]
    assert outlined == [False, False, True, False]
    assert str(picture) == " a  .\n[b] c"
    assert "[3]" in Html(cc.show(cc.Board(2), highlight=3)).text


@pytest.mark.parametrize(
    ("highlight", "cells"),
    [
        (3, [(1, 1)]),
        ((0, 1), [(0, 1)]),
        ([0, 1], [(0, 0), (0, 1)]),
        ([[1, 0], np.int64(1), (1, 0)], [(0, 1), (1, 0)]),
        (range(0), []),
    ],
)
def test_highlights_on_a_concentration_board(highlight, cells):
    assert list(cc.show(cc.Board(2), highlight).highlight) == cells


def test_lines_can_be_highlighted():
    manager = cc.BlockManager.from_text("aaa bab")
    (line,) = manager.find_lines()
    assert cc.show(manager, line).highlight == cc.show(manager, [line]).highlight == line.cells


@pytest.mark.parametrize(
    ("subject", "highlight", "error", "words"),
    [
        (GRID, [(-1, 0)], IndexError, "(-1, 0), which is off the board"),
        (GRID, (0, 2), IndexError, "columns from 0 to 1"),
        (GRID, 1, TypeError, "must hold (row, col) cells, not 1"),
        (GRID, "ab", TypeError, "not 'ab'"),
        (cc.Board(2), [4], IndexError, "positions go from 0 to 3"),
        (cc.Board(2), [1.5], TypeError, "not 1.5"),
        (cc.Board, None, TypeError, "Board is the class itself"),
        (None, None, TypeError, "not None"),
        ({"a": 1}, None, TypeError, "a list of rows"),
        (SimpleNamespace(), None, TypeError, "self.grid"),
        (SimpleNamespace(grid=5), None, TypeError, "grid must be a list, not 5"),
        (SimpleNamespace(game_board=[]), None, ValueError, "nothing to draw"),
        ([[]], None, ValueError, "nothing to draw"),
        ("", None, ValueError, "nothing to draw"),
    ],
)
def test_bad_input_is_named(subject, highlight, error, words):
    with pytest.raises(error, match=re.escape(words)):
        cc.show(subject, highlight)


def test_a_huge_board_is_abridged_around_its_lit_cells():
    picture = cc.show(cc.BlockManager(2000, 1000), highlight=[(1234, 567)])
    html = Html(picture)
    assert len(html.cell_styles) < 600
    assert all(number in html.text for number in ("1234", "567", "1999", "999"))
    assert str(picture).count("[.]") == 1
    assert str(picture).endswith("Part of a board of 2,000 by 1,000.")


def test_lit_cells_that_are_cut_off_are_counted():
    picture = cc.show(cc.BlockManager(1, 100), highlight=[(0, col) for col in range(100)])
    assert f"with {100 - str(picture).count('[.]')} lit cells out of view" in str(picture)


def test_long_and_unprintable_text_cannot_wreck_a_picture():
    picture = cc.show([["x" * 10_000, "a\nb", "\ud800"]])
    assert len(picture._repr_html_().encode()) < 2000
    assert str(picture).split() == ["x" * 23 + "…", r"a\nb", r"\ud800"]


def drawables_with_markup_in_them():
    board = cc.Board(2, ["<b>&", '"><i'], seed=1)
    yield cc.step_fill_board(board), "<b>&"
    yield cc.step_fill_board(board)[-1], "<b>&"
    yield cc.step_check_match(board, 0, 3), "<b>&"
    for tile in board:
        tile.turn_face_up()
    yield board, "<b>&"
    yield cc.show([["<b>&"]]), "<b>&"
    yield cc.Piece("<b>"), "<b>"
    yield cc.step_cascade(cc.BlockManager(3, 1, "<b>"), "<b>", 0), "'<b>'"
    yield cc.step_cascade(type("<b>&", (Manager,), {})(CHAIN)), "<b>&"


@pytest.mark.parametrize(("drawable", "text"), list(drawables_with_markup_in_them()))
def test_text_stays_text_in_html_that_an_untrusted_notebook_keeps(drawable, text):
    html = Html(drawable)
    assert text in html.text
    assert html.tags <= {"div", "span", "table", "tr", "td"}
    assert html.attributes <= {"style", "class"}


def test_drawing_loads_no_notebook_library():
    script = (
        "import sys, concentration_columns as cc\n"
        "cc.step_fill_board(cc.Board(2))._repr_html_()\n"
        "cc.check(cc.BlockManager, 'str')._repr_html_()\n"
        "print({'IPython', 'anywidget', 'jinja2', 'matplotlib', 'pytest'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_a_method_without_its_brackets_is_named():
    manager = cc.BlockManager(4, 3)
    with pytest.raises(TypeError, match=r"not find_matches itself \(call it"):
        cc.show(manager, highlight=manager.find_matches)
    with pytest.raises(TypeError, match=r"not BlockManager itself \(call it"):
        cc.step_cascade(cc.BlockManager)
