"""A student's own bots: python benchmarks/own_bots.py [OTHER_PYTHON]

The baselines are tuned Python with no engine, and the version of the package that OTHER_PYTHON has.
"""

import json
import random
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import pairwise
from types import SimpleNamespace
from typing import Any

import concentration_columns as cc
import plain_python

ROUNDS = 9


def any_move(view: Any) -> Any:
    return view.rng.choice(view.moves)


def most_points(view: Any) -> Any:
    return max(view.moves, key=lambda move: view.preview(move).points)


def most_points_then_lowest(view: Any) -> Any:
    board = view.board
    return max(view.moves, key=lambda move: (view.preview(move).points, -board.height(move[0])))


def most_points_then_emptiest(view: Any) -> Any:
    def worth(move: Any) -> tuple[int, int]:
        outcome = view.preview(move)
        return outcome.points, outcome.board.grid[-3].count(".")

    return max(view.moves, key=worth)


def most_touching_pairs(view: Any) -> Any:
    """Lesson 6's idea. Its own loop over the grid is most of its time."""

    def worth(move: Any) -> int:
        outcome = view.preview(move)
        grid = outcome.board.grid
        pairs = sum(a == b != "." for row in grid for a, b in pairwise(row))
        return int(outcome.points) + 3 * pairs

    return max(view.moves, key=worth)


def any_tile(view: Any) -> Any:
    return view.rng.choice(view.face_down)


def pieces(bot: Callable[[Any], Any], games: int) -> int:
    return sum(cc.simulate_columns(bot, games, seed=1, progress=False).pieces)


def flips(pairs: int, games: int) -> int:
    return 2 * sum(cc.simulate_concentration(any_tile, pairs, games, 1, progress=False).turns)


def with_no_game(games: int, length: int = 17) -> int:
    """What no engine can save: seeding each game's random.Random, and the bot's own code."""
    view = SimpleNamespace(moves=cc.ColumnsGame().moves)
    for game in range(games):
        view.rng = random.Random(game << 40)
        for _ in range(length):
            any_move(view)
    return games * length


TUNED = "Tuned Python, a piece"
WORK: dict[str, Callable[[], int]] = {
    TUNED: lambda: plain_python.random_columns_games(3000)[0],
    "A random Columns bot, a piece": lambda: pieces(any_move, 3000),
    "Its own code and its generator alone": lambda: with_no_game(3000),
    "A greedy Columns bot, a piece": lambda: pieces(most_points, 600),
    "The same, breaking ties by height": lambda: pieces(most_points_then_lowest, 30),
    "The same, reading each preview's grid": lambda: pieces(most_points_then_emptiest, 30),
    "The same, looping over all its cells": lambda: pieces(most_touching_pairs, 10),
    "A random Concentration bot, 8 pairs, a flip": lambda: flips(8, 600),
    "A random Concentration bot, 26 pairs, a flip": lambda: flips(26, 60),
}


def one_round() -> list[tuple[int, float]]:
    """The moves that each piece of work makes, and its nanoseconds a move."""
    figures = []
    for work in WORK.values():
        start = time.perf_counter()
        moves = work()
        figures.append((moves, (time.perf_counter() - start) / moves * 1e9))
    return figures


def compare(pythons: list[str]) -> None:
    def round_in(python: str) -> Any:
        return json.loads(subprocess.check_output([python, __file__, "--one-round"]))

    # They take turns, so noise falls on all alike.
    rounds = [[round_in(python) for python in pythons] for _ in range(ROUNDS)]
    best = {}
    for row, name in enumerate(WORK):
        if len({figures[row][0] for turn in rounds for figures in turn}) > 1:
            sys.exit(f"{name}: the versions do not play the same games")
        best[name] = [min(each[row][1] for each in side) for side in zip(*rounds, strict=True)]

    for name, (ours, *others) in best.items():
        ratios = [f"{other / ours:.2f} x the other's {other:.0f} ns" for other in others]
        if name == TUNED:
            ratios = []
        elif "random Columns" in name:
            ratios.append(f"{best[TUNED][0] / ours:.2f} x tuned Python")
        print(f"{name:46}{ours:7.0f} ns  {', '.join(ratios)}")


if __name__ == "__main__":
    if sys.argv[1:] == ["--one-round"]:
        cc.simulate_columns(any_move, 1)  # Imports all that a simulation needs.
        print(json.dumps(one_round()))
    else:
        compare([sys.executable, *sys.argv[1:]])
