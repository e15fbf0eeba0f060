import copy
import pickle
import re

import concentration_columns as cc
import pytest
from display.positions import random_columns_game, small_game


def test_a_game_of_concentration_is_told_flip_by_flip():
    game = small_game(["Red", "Blue"])
    for position in (0, 1, 1, 2, 0, 3):
        game.flip(position)
    trace = cc.step_game(game)
    assert [step.caption for step in trace] == [
        "This is the board before the first flip.",
        "Red flips tile 0, which shows 'fox'.",
        "Red flips tile 1, which shows 'dog'.",
        "They differ, so both turn face-down, and Blue is next.",
        "Blue flips tile 1, which shows 'dog'.",
        "Blue flips tile 2, which shows 'dog'.",
        "They match, which makes 1 pair for Blue.",
        "Blue flips tile 0, which shows 'fox'.",
        "Blue flips tile 3, which shows 'fox'.",
        "They match, which makes 2 pairs for Blue.",
        "Blue wins with 2 pairs.",
    ]
    assert trace[2].board.grid == (("fox", "dog"), ("?", "?"))
    assert trace[3].board.grid == (("?", "?"), ("?", "?"))
    assert trace[-1].variables == {"turns": 3, "scores": [0, 2]}


def test_an_unfinished_game_gives_away_no_tile_that_was_not_flipped():
    game = small_game()
    game.flip(0)
    trace = cc.step_game(game)
    assert trace.title.endswith("so far")
    assert trace[-1].board.grid == (("fox", "?"), ("?", "?"))
    assert b"dog" not in pickle.dumps(trace)
    assert game.history == [0]


@pytest.mark.parametrize("seed", range(40))
def test_a_game_of_columns_is_told_as_the_engine_played_it(seed):
    game = random_columns_game(seed)
    trace = cc.step_game(game)
    last_step_of = {step.variables.get("move"): step for step in trace}
    replay = game.restarted()
    for number, move in enumerate(game.history):
        replay.place(move)
        assert last_step_of[number].board.grid == replay.board.grid
        assert last_step_of[number].variables["score"] == replay.score
    assert str(trace[-1].board) == str(cc.show(game))
    assert trace[-1].caption.startswith(f"Game over with {game.score:,} points")


def test_captions_count_rows_from_the_top_of_the_board():
    game = cc.ColumnsGame(4, 2, 26, seed=1)
    first, second = (str(game.place(1).piece) for _ in range(2))
    trace = cc.step_game(game)
    assert trace[1].caption == f"The piece {first!r} lands in column 1, in rows 1 to 3."
    assert trace[1].cells == ((1, 1), (2, 1), (3, 1))
    assert trace[2].caption == (
        f"The piece {second!r} lands in column 1, with 2 blocks above the top."
    )
    assert re.findall(r"\[(\w)\]", str(trace[2].board)) == list(second)


def test_a_line_is_lit_on_the_blocks_that_its_caption_names():
    steps = [step for seed in range(40) for step in cc.step_game(random_columns_game(seed))]
    lines = [step for step in steps if "line of" in step.caption]
    assert any(row < 0 for step in lines for row, _ in step.cells)
    for step in lines:
        (symbol,) = re.findall(r"'(\w)' blocks", step.caption)
        assert re.findall(r"\[(.)\]", str(step.board)) == [symbol] * len(step.cells)
        assert step.caption.endswith(f"from {step.cells[0]} to {step.cells[-1]}.")


@pytest.mark.parametrize("game", [small_game(), cc.ColumnsGame()])
def test_a_game_with_no_moves_has_one_step(game):
    assert len(cc.step_game(game)) == 1


def test_a_trace_survives_copying_and_pickling():
    trace = cc.step_game(random_columns_game(1))
    for twin in (copy.deepcopy(trace), pickle.loads(pickle.dumps(trace))):
        assert twin == trace
        assert str(twin) == str(trace)
    assert pickle.loads(pickle.dumps(trace[-1])) == trace[-1]


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (cc.Board(2), r"cc.ConcentrationGame\(board\)"),
        (cc.ColumnsGame, "ColumnsGame itself"),
        (cc.simulate_columns("random", games=2), r"results.replay\(0\)"),
    ],
    ids=["board", "class", "results"],
)
def test_anything_else_is_refused_with_advice(given, words):
    with pytest.raises(TypeError, match=words):
        cc.step_game(given)
