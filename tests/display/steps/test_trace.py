import copy
import pickle

import concentration_columns as cc
import pytest
from concentration_columns.display.steps import packed_frames
from display.support import CHAIN, LAYOUT, Html, Manager
from samples import SAMPLES

SAMPLE = SAMPLES / "display-v1.pickle"


class Idle(Manager):
    def find_matches(self):
        return set()


def values():
    turn = cc.step_check_match(cc.Board.from_images(LAYOUT), 0, 3)
    return [turn, turn[-1], cc.show(["a.", "bc"], (1, 0)), cc.step_cascade(Idle("aaa"))]


@pytest.fixture
def trace():
    return cc.step_cascade(cc.BlockManager.from_text(CHAIN), "bbc", 1)


def test_is_a_sequence_of_steps(trace):
    assert [step.number for step in trace] == list(range(16))
    assert trace[-1] == trace[15] != trace[14]
    assert trace[2:5] == list(trace)[2:5]
    assert next(reversed(trace)) in trace
    assert isinstance(trace[0], cc.Step)


def test_a_step_that_does_not_exist_is_named(trace):
    with pytest.raises(IndexError, match="no step 16: the steps go from 0 to 15"):
        trace[16]
    with pytest.raises(IndexError, match="no step -17"):
        trace[-17]
    with pytest.raises(TypeError, match="whole number, not 'a'"):
        trace["a"]


def test_changing_a_steps_variables_leaves_the_trace_alone(trace):
    trace[-1].variables["counts"].clear()
    assert trace[-1].variables["counts"] == [3, 3, 3, 3]


def test_prints_in_a_plain_script():
    trace = cc.step_cascade(cc.BlockManager.from_text("aaab"))
    assert str(trace[1]).splitlines() == [
        "Step 1: Round 1 finds a horizontal line of 3 'a' blocks, from (0, 0) to (0, 2).",
        "> Find every line of three or more.",
        "[a][a][a] b",
        "round = 1",
        "counts = []",
        "direction = 'horizontal'",
        "cells_found = 3",
    ]
    assert all(str(step) in str(trace) for step in trace)
    assert repr(trace) == "<Trace of 6 steps: The cascade of the board as it is now>"


def test_prints_the_students_board_beside_the_engines():
    lines = str(cc.step_cascade(Idle("aaab"))[-1]).splitlines()
    assert lines[2:4] == ["The engine     Your code", "[a][a][a] b     a  a  a  b"]


def test_the_strip_has_every_step_of_a_short_trace(trace):
    assert all(step.caption in Html(trace).text for step in trace)


def test_the_strip_of_a_long_trace_keeps_both_ends_and_says_what_it_skips():
    trace = cc.step_fill_board(cc.Board(40, seed=1))
    html = Html(trace)
    shown = sum(f"Step {number} ·" in html.text for number in range(len(trace)))
    assert f"{len(trace) - shown:,} steps left out" in html.text
    assert trace[0].caption in html.text
    assert trace[-1].caption in html.text
    assert len(html.cell_styles) < 4000


@pytest.mark.parametrize("index", range(len(values())))
@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_copies_are_equal(index, clone):
    everything = values()
    twin = clone(everything[index])
    assert [twin == value for value in everything] == [n == index for n in range(len(everything))]
    assert hash(twin) == hash(everything[index])
    assert twin._repr_html_() == everything[index]._repr_html_()


@pytest.mark.parametrize("batch_size", [1, 7])
def test_packing_the_frames_changes_no_step_and_no_pickle(monkeypatch, batch_size):
    def traces():
        game = cc.simulate_columns("random", 1, seed=1, progress=False).replay(0)
        deal = cc.step_fill_board(cc.Board(4, seed=1))
        return deal, cc.step_game(game), cc.step_cascade(Idle("aaa"))

    unpacked = traces()
    monkeypatch.setattr(packed_frames, "_BATCH_SIZE", batch_size)
    for packed, plain in zip(traces(), unpacked, strict=True):
        assert packed == plain
        assert list(packed) == list(plain)
        assert packed[::-3] == plain[::-3]
        assert packed.__reduce__() == plain.__reduce__()


def test_the_first_pickle_format_still_loads():
    turn, step, picture, comparison = pickle.loads(SAMPLE.read_bytes())
    assert turn[-1] == step
    assert step.board.grid == (("fox", "?"), ("?", "fox"))
    assert picture == cc.show(["a.", "bc"], (1, 0))
    assert comparison[-1].differs
    assert comparison[-1].your_board.grid == (("a", "a", "a"),)
