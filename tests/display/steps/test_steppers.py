import copy
import re
import tracemalloc

import concentration_columns as cc
import pytest
from display.support import CHAIN, LAYOUT, Board, Html
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

sizes = st.integers(1, 6)
rows_of_blocks = st.lists(st.text("ab.", min_size=5, max_size=5), min_size=1, max_size=6)


def steps(trace, line):
    return [step for step in trace if step.line.startswith(line)]


@settings(deadline=None, suppress_health_check=[HealthCheck.too_slow])
@given(sizes, sizes, st.integers(), st.booleans())
def test_a_deal_ends_on_the_layout_that_the_board_holds(rows, half_cols, seed, deal_again):
    board = cc.Board(rows, cols=2 * half_cols, seed=seed)
    if deal_again:
        board.fill_board()
    board.look_at_tile(0)
    before = copy.copy(board)
    trace = cc.step_fill_board(board)
    assert trace[-1].board.grid == tuple(tuple(tile.image for tile in row) for row in board.grid)
    assert len(steps(trace, "Take")) == len(steps(trace, "Put")) == board.size // 2
    assert len(steps(trace, "Swap")) == board.size - 1
    for step in steps(trace, "Read"):
        (cell,) = step.cells
        assert cell == (step.variables["row"], step.variables["col"])
        assert board[cell].image == board[step.variables["p"]].image
    assert board == before


def test_the_story_of_a_small_deal():
    trace = cc.step_fill_board(cc.Board(2, ["fox", "dog"], seed=1))
    assert [step.variables["images_left"] for step in steps(trace, "Take")] == [["fox"], []]
    assert trace[2].board.grid == (("dog", "dog"), ("", ""))
    assert trace[5].caption == (
        "From positions 0 to 3, the random choice is 0, so 'dog' moves to its final position, 3, "
        "and 'fox' takes its old place."
    )
    assert trace[5].cells == ((0, 0), (1, 1))
    assert "position 2 is in row 2 // 2 = 1 and column 2 % 2 = 0" in trace[9].caption


@pytest.mark.parametrize(
    ("second", "counts", "last_line", "grid"),
    [
        (1, [0, 1, 2, 2, 0], "Different", (("?", "?"), ("?", "?"))),
        ((1, 1), [0, 1, 2, 2, 2], "The same", (("fox", "?"), ("?", "fox"))),
    ],
)
def test_a_turn(second, counts, last_line, grid):
    board = cc.Board.from_images(LAYOUT)
    trace = cc.step_check_match(board, 0, second)
    assert [step.variables["number_of_tiles_face_up"] for step in trace] == counts
    assert trace[1].board.grid == (("fox", "?"), ("?", "?"))
    assert trace[-1].line.startswith(last_line)
    assert trace[-1].board.grid == grid
    assert board == cc.Board.from_images(LAYOUT)


def test_a_turn_does_not_look_again_at_a_face_up_tile():
    board = cc.Board.from_images(LAYOUT)
    board.look_at_tile(0)
    trace = cc.step_check_match(board, 0, 1)
    assert [step.variables["p"] for step in steps(trace, "Turn")] == [1]
    assert trace[2].caption == "'fox' and 'dog' are different images."


def test_a_turn_gives_away_no_other_image():
    trace = cc.step_check_match(cc.Board.from_images(LAYOUT), 0, 3)
    assert "dog" not in str(trace) + trace._repr_html_() + repr(trace.__reduce__())
    assert "fox" not in trace[0]._repr_html_()


def test_the_handouts_chain_of_four():
    trace = cc.step_cascade(cc.BlockManager.from_text(CHAIN), "bbc", 1)
    assert [step.line.split()[0] for step in trace] == [
        *("Start", "If"),
        *("Find", "Remove", "Let") * 4,
        *("If", "Report"),
    ]
    found = steps(trace, "Find")
    directions = [step.variables["direction"] for step in found]
    assert directions == ["horizontal", "vertical", "horizontal", "diagonal ↘"]
    assert found[3].cells == ((3, 1), (4, 2), (5, 3))
    assert Html(found[3].board).text.count("b↘") == 3
    assert [" ".join(map("".join, step.board.grid)) for step in steps(trace, "Let")] == [
        "..... cb.a. bb.bc babac bccab abcbc",
        "..... .b.a. .b.bc .abac cccab abcbc",
        "..... ...a. .b.bc .b.ac .abab abcbc",
        "..... ..... ...ac .b.bc .a.ab abcac",
    ]
    assert trace[-1].variables == {"counts": [3, 3, 3, 3]}


def test_crossing_lines_light_one_by_one_and_then_together():
    found = steps(cc.step_cascade(cc.BlockManager.from_text("bac aaa cab")), "Find")
    assert [len(step.cells) for step in found] == [3, 3, 5]
    assert "counts once" in found[-1].caption


@settings(deadline=None, suppress_health_check=[HealthCheck.too_slow])
@given(rows_of_blocks, st.none() | st.text("ab", min_size=3, max_size=3))
def test_every_frame_of_a_cascade_is_the_engines_own_board(rows, piece):
    manager = cc.BlockManager.from_text("\n".join(["....."] * 3 + rows))
    trace = cc.step_cascade(manager, *((piece, 2) if piece else ()))
    assert manager.grid == trace[0].board.grid
    if piece:
        manager.add_piece(piece, 2)
    for step in trace[1:]:
        if step.line.startswith("Remove"):
            assert set(step.cells) == manager.find_matches()
            manager.remove_blocks(step.cells)
        elif step.line.startswith("Let"):
            manager.apply_gravity()
        assert step.board.grid == manager.grid
        assert re.fullmatch(r"[^.]+\.", step.caption)
    assert not manager.find_matches()


def peak_bytes(work):
    cc.step_fill_board(cc.Board(2))
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_traces_memory_does_not_grow_with_steps_times_cells():
    board = cc.Board(60, seed=1)
    # One byte a cell a step would be 3,600 bytes a step, and there are two steps a tile.
    assert peak_bytes(lambda: list(cc.step_fill_board(board))) / (2 * board.size) < 2500


def test_a_deal_takes_a_few_hundred_bytes_a_tile():
    board = cc.Board(80, seed=1)
    assert peak_bytes(lambda: cc.step_fill_board(board)) / board.size < 600


@pytest.mark.parametrize(
    ("stepper", "args", "error", "words"),
    [
        (cc.step_fill_board, [cc.Board.from_images(LAYOUT)], ValueError, "no deal to show"),
        (cc.step_fill_board, [Board()], TypeError, "cc.check"),
        (cc.step_fill_board, [4], TypeError, "cc.Board"),
        (cc.step_fill_board, [cc.Board(502)], ValueError, "at most 250,000 tiles"),
        (cc.step_check_match, [cc.Board(2), 0, 4], IndexError, "4"),
        (cc.step_check_match, [cc.Board(2), 1, 1], cc.IllegalMoveError, "1"),
        (cc.step_check_match, [cc.Board, 0, 1], TypeError, "needs a board"),
        (cc.step_check_match, [cc.BlockManager(3, 3), 0, 1], TypeError, "needs a board"),
        (cc.step_cascade, [cc.BlockManager(2, 2), "aaa", 0], cc.ColumnFullError, "column 0"),
        (cc.step_cascade, [cc.BlockManager(3, 3), "aaa"], TypeError, "both a piece and a column"),
        (cc.step_cascade, [cc.BlockManager], TypeError, "needs a manager"),
        (cc.step_cascade, [cc.Board(2)], TypeError, "needs a manager"),
    ],
)
def test_bad_input_is_named(stepper, args, error, words):
    with pytest.raises(error, match=words):
        stepper(*args)
