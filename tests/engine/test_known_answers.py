"""What a seed gives is promised to every later release. Never change these answers."""

import json
from pathlib import Path

import concentration_columns as cc
import pytest

# Printed by java.util.Random in OpenJDK 17.
JAVA = json.loads((Path(__file__).parent / "known" / "java-random.json").read_text("ascii"))


@pytest.mark.parametrize("case", JAVA, ids=lambda case: f"{case['seed']}-{case['bound']}")
def test_java_random(case):
    generator = cc.JavaRandom(case["seed"])
    assert [generator.nextInt(case["bound"]) for _ in case["draws"]] == case["draws"]


def layout(board):
    return " ".join(tile.image for tile in board)


def test_deals():
    board = cc.Board(4, seed=1)
    assert layout(board) == "cow box jet nut jet ivy log cow bed ivy fir bed nut fir box log"
    board.fill_board()
    assert layout(board) == "box bee sea fog elm yam box sun cub sun elm sea yam bee cub fog"
    assert layout(cc.Board(2, list("abcdefgh"), 5, seed=-1)) == "e d d h a a h b b e"
    large = cc.Board(100, seed=3)
    assert [large[0].image, large[9999].image] == ["bus18", "net47"]


def test_foo_list_draws():
    foos = cc.FooList(list("abcdef"), seed=1)
    assert "".join(foos.remove_random_foo() for _ in range(6)) == "fabdec"


@pytest.mark.parametrize(
    ("symbols", "seed", "pieces"),
    [
        (6, 1, "abd edc dbc fff bcf cef"),
        (3, 0, "bcb cba bbc bcc bbc cbc"),
        (26, -1, "ccc emr koo awe jvc yvg"),
    ],
)
def test_pieces(symbols, seed, pieces):
    manager, game = cc.BlockManager(1, 1, symbols, seed), cc.ColumnsGame(symbols=symbols, seed=seed)
    assert [str(manager.random_piece()) for _ in range(6)] == pieces.split()
    assert [str(game.place(column).piece) for column in range(6)] == pieces.split()


@pytest.mark.parametrize(
    ("bot", "scores"),
    [
        ("random", [420, 60, 0, 30]),
        ("greedy", [1500, 1650, 1740, 1400]),
        ("lookahead", [2490, 2730, 2310, 2690]),
    ],
)
def test_columns_bots(bot, scores):
    assert cc.simulate_columns(bot, games=4, seed=1, max_pieces=60).scores == scores


@pytest.mark.parametrize(
    ("bot", "memory", "turns"),
    [
        ("random", None, [91, 62, 74, 65, 50, 82]),
        ("memory", 3, [14, 19, 16, 15, 17, 14]),
        ("perfect", None, [13, 12, 12, 13, 13, 12]),
    ],
)
def test_concentration_bots(bot, memory, turns):
    assert cc.simulate_concentration(bot, games=6, seed=1, memory=memory).turns == turns


def test_the_luck_of_a_python_bot():
    def bot(view):
        return view.face_down[int(view.rng.random() * len(view.face_down))]

    assert cc.simulate_concentration(bot, pairs=4, games=4, seed=1).turns == [15, 32, 10, 16]
