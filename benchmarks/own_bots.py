"""A student's own bots: python benchmarks/own_bots.py [OTHER_PYTHON]

The baselines are tuned Python with no engine, and the package that OTHER_PYTHON has, which is meant
to be the last release. Times are processor times.
"""

import gc
import json
import random
import runpy
import subprocess
import sys
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import concentration_columns as cc
import plain_python
from measuring import environment_for

ROUNDS = 9
_SOLUTION = Path(__file__).parent.parent / "tests/notebooks/solutions/6_bots.py"
lesson_bot = runpy.run_path(str(_SOLUTION))["my_bot"]
"""Our answer to lesson 6's "plan for later". It reads every cell of each preview's grid."""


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


def any_tile(view: Any) -> Any:
    return view.rng.choice(view.face_down)


def pieces(bot: Callable[[Any], Any], games: int) -> int:
    return sum(cc.simulate_columns(bot, games, seed=1, progress=False).pieces)


def lesson_games(bot: Callable[[Any], Any]) -> int:
    """The first few games of the lesson's challenge."""
    return sum(cc.simulate_columns(bot, 4, seed=1, max_pieces=200, progress=False).pieces)


@cache
def ready_made_views() -> list[Any]:
    """Those of the lesson's games, as plain Python objects whose previews are made already."""
    views = []

    def ready_made(outcome: Any) -> Any:
        heights = [outcome.board.height(col) for col in range(outcome.board.cols)]
        board = SimpleNamespace(grid=outcome.board.grid, height=heights.__getitem__)
        facts = {name: getattr(outcome, name) for name in ("points", "game_over", "column")}
        return SimpleNamespace(board=board, **facts)

    def recording(view: Any) -> Any:
        outcomes = {move: ready_made(view.preview(move)) for move in view.moves}
        views.append(SimpleNamespace(moves=view.moves, preview=outcomes.__getitem__))
        return lesson_bot(view)

    lesson_games(recording)
    return views


def with_ready_made_views() -> int:
    """What no engine can save of the lesson's bot."""
    return len([lesson_bot(view) for view in ready_made_views()])


def with_no_loop() -> int:
    """The rest: the same games, with all that the lesson's bot asks of the engine."""
    choices = iter(lesson_choices())

    def bot(view: Any) -> Any:
        for move in view.moves:
            outcome = view.preview(move)
            _ = outcome.board.grid, outcome.board.height(outcome.column)
            _ = outcome.game_over, outcome.points
        return next(choices)

    return lesson_games(bot)


@cache
def lesson_choices() -> list[Any]:
    return [lesson_bot(view) for view in ready_made_views()]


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
    "The same, reading a row of each preview's grid": lambda: pieces(most_points_then_emptiest, 30),
    "Lesson 6's bot, which reads every cell": lambda: lesson_games(lesson_bot),
    "Its own code alone, on ready-made grids": with_ready_made_views,
    "Its previews, boards and grids alone": with_no_loop,
    "A random Concentration bot, 8 pairs, a flip": lambda: flips(8, 600),
    "A random Concentration bot, 26 pairs, a flip": lambda: flips(26, 60),
}


def one_round() -> list[tuple[int, float]]:
    """The moves that each piece of work makes, and its nanoseconds a move."""
    figures = []
    for work in WORK.values():
        start = time.process_time()
        moves = work()
        figures.append((moves, (time.process_time() - start) / moves * 1e9))
    return figures


def compare(pythons: list[str]) -> None:
    def round_in(python: str) -> Any:
        command = [python, __file__, "--one-round"]
        return json.loads(subprocess.check_output(command, env=environment_for(python)))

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
        print(f"{name:48}{ours:7.0f} ns  {', '.join(ratios)}")


if __name__ == "__main__":
    if sys.argv[1:] == ["--one-round"]:
        cc.simulate_columns(any_move, 1)  # Imports all that a simulation needs.
        lesson_choices()
        gc.freeze()  # The ready-made views must not slow the collector for the other work.
        print(json.dumps(one_round()))
    else:
        compare([sys.executable, *sys.argv[1:]])
