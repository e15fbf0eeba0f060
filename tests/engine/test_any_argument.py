"""No argument may panic, abort, hang or raise an error that means nothing to a beginner."""

import itertools
import pickle
import signal
import subprocess
import sys

import concentration_columns as cc
import numpy as np
import pytest

ODD_VALUES = [
    *(None, True, -1, 0, 1.5, float("nan"), 2**31, 2**63 - 1, -(2**63), 2**64, 10**5000),
    *("", "x", "\ud800", b"ab", [], {}, (1,), (-1, 0), (0, 2**70), (1.0, 2), [[None]], object()),
    *(range(10**18), itertools.count(), np.array([1.5, 2.5]), np.zeros((2, 2), int), np.array(1.5)),
]


def valid_calls():
    board, manager, foos = cc.Board(4), cc.BlockManager(6, 5), cc.FooList(["fox"])
    return [
        (cc.Tile, ["fox"]),
        (cc.FooList, [["fox"], 3, 1]),
        (foos.found, ["fox"]),
        (foos.add_foo, ["dog"]),
        (foos.__getitem__, [0]),
        (cc.Board, [2, ["a", "b"], 2, 1]),
        (cc.Board.from_images, [["a", "a"], 2, 1]),
        (cc.Board.format, ["go", 5]),
        (board.look_at_tile, [0]),
        (board.pick_tile, [0]),
        (board.is_matched, [0]),
        (board.check_match, [0, 1]),
        (cc.Rules, [4, 2, ["vertical"]]),
        (cc.Piece, ["abc"]),
        (lambda piece, rules: cc.Piece(piece, rules=rules), ["ab", cc.Rules(piece_length=2)]),
        (lambda rules: cc.BlockManager(6, 5, rules=rules), [None]),
        (lambda rules: cc.ColumnsGame(rules=rules), [None]),
        (lambda rules: cc.simulate_columns("random", 1, rules=rules), [None]),
        (cc.Piece("abc").rotated, [1]),
        (cc.Piece("abc").__getitem__, [1]),
        (cc.JavaRandom, [1]),
        (cc.JavaRandom(1).next_int, [5]),
        (cc.BlockManager, [6, 5, 3, 1]),
        (lambda rng: cc.BlockManager(6, 5, rng=rng), [None]),
        (cc.BlockManager.from_text, ["ab", 3, 1]),
        (manager.add_piece, ["abc", 0]),
        (manager.drop, ["abc", 0]),
        (manager.remove_blocks, [[(0, 0)]]),
        (manager.remove_and_drop, [[(0, 0)]]),
        (manager.height, [0]),
        (manager.__getitem__, [(0, 0)]),
        (cc.ConcentrationGame, [cc.Board(2), 2]),
        (cc.ConcentrationGame(cc.Board(4)).flip, [0]),
        (cc.ConcentrationGame.from_json, ["{}"]),
        (cc.ColumnsGame, [13, 6, 6, 1]),
        (cc.ColumnsGame().place, [0, 0]),
        (cc.ColumnsGame().preview, [0, 0]),
        (lambda piece: setattr(cc.ColumnsGame(), "piece", piece), ["abc"]),
        (cc.ColumnsGame().remove_blocks, [[(0, 0)]]),
        (cc.ColumnsGame().push_rows, ["abcdef"]),
        (cc.ColumnsGame().add_points, [1]),
        (cc.columns_bot, ["greedy"]),
        (cc.concentration_bot, ["memory", 4]),
        (cc.ColumnsView.of(cc.ColumnsGame()).preview, [0, 0]),
        (cc.ColumnsView.of(cc.ColumnsGame()).after, [0, 0]),
        (cc.simulate_concentration, ["perfect", 2, 1, 1, 1]),
        (cc.simulate_columns, ["random", 1, 1, 5, 1]),
        (cc.simulate_columns("random", 2).replay, [0]),
        (cc.expected_turns, [2, "perfect"]),
    ]


@pytest.mark.parametrize("number", range(len(valid_calls())))
def test_an_odd_argument_works_or_gets_a_plain_error(number):
    function, arguments = valid_calls()[number]
    messages = []
    for place, odd in itertools.product(range(len(arguments)), ODD_VALUES):
        try:
            function(*arguments[:place], odd, *arguments[place + 1 :])
        except (TypeError, ValueError, IndexError) as error:
            messages.append(str(error))
    assert messages
    jargon = ("cannot be converted", "cannot be cast", "codec", "ambiguous", "borrowed")
    assert not [text for text in messages if len(text) > 300 or any(j in text for j in jargon)]


def test_numpy_integers_work_wherever_ints_do():
    i = np.int64
    board = cc.Board(i(4), cols=np.uint8(4), seed=np.uint64(1))
    assert board == cc.Board(4, seed=1)
    assert board.look_at_tile(np.array([1, 1])) == board[i(5)].image == board[i(1), i(1)].image
    manager = cc.BlockManager(i(3), i(2), np.int8(3), seed=i(-1))
    manager.add_piece(np.array(["a", "b", "c"]), i(1))
    manager.remove_and_drop(np.array([[2, 1]]))
    assert (manager.height(i(1)), manager.seed) == (2, 2**64 - 1)
    assert cc.ColumnsGame(i(5), i(5), i(3)).place(i(4), i(2)).column == 4
    assert len(cc.simulate_concentration("memory", i(2), i(3), i(1), i(1), memory=i(2))) == 3


def test_any_int_is_a_seed():
    assert cc.Board(4, seed=2**200 + 5) == cc.Board(4, seed=5) == cc.Board(4, seed=5 - 2**64)


def test_an_object_that_a_damaged_pickle_left_empty_is_refused():
    with pytest.raises(TypeError, match="not been set up"):
        pickle.dumps(cc.BlockManager.__new__(cc.BlockManager))


LONG_CALLS = {
    "find_matches": (
        "manager = cc.BlockManager.from_text(('a' * 4096 + ' ') * 4096)",
        "manager.find_matches()",
    ),
    "from_text": ("text = 'a\\n' * 2**24", "cc.BlockManager.from_text(text)"),
    "endless game": ("", "cc.simulate_concentration('random', 2**19, 1)"),
    "own bot": ("", "cc.simulate_columns(lambda view: view.moves[0], 10**8)"),
    "many games": ("", "cc.simulate_columns('lookahead', 10**8)"),
    "huge search": ("", "cc.simulate_columns('lookahead', 1, rows=1000, cols=1000)"),
}


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
@pytest.mark.parametrize(("setup", "call"), LONG_CALLS.values(), ids=LONG_CALLS)
def test_ctrl_c_stops_a_long_call(setup, call):
    # The timer needs the GIL, so it fires inside the call only if the call makes way for it.
    program = f"""
import os, signal, sys, threading, concentration_columns as cc
signal.signal(signal.SIGINT, signal.default_int_handler)
{setup}
cc.simulate_columns
threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
finished = []
try:
    finished.extend(map(eval, [{call!r}], [globals()]))
finally:
    print(len(finished))
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120)
    assert (run.returncode, run.stdout) == (-signal.SIGINT, b"0\n")
