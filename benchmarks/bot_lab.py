"""How much of a mark in the columns-bot lab is luck: the marks of a few bots, over grading seeds.

Run it with: python benchmarks/bot_lab.py [--seeds 20]
"""

import argparse
import runpy
from collections import Counter
from pathlib import Path
from typing import Any

import concentration_columns as cc

_HERE = Path(__file__).parent


def at_random(view: Any) -> Any:
    return view.rng.choice(view.moves)


def lowest_column(view: Any) -> Any:
    return min(view.moves, key=lambda move: view.board.height(move[0]))


def careful(view: Any) -> Any:
    """Lesson 6's, but choosing among equals at random, so that its games are not greedy's own."""

    def worth(move: tuple[int, int]) -> tuple[object, ...]:
        outcome = view.preview(move)
        return not outcome.game_over, outcome.points, -view.board.height(move[0]), view.rng.random()

    return max(view.moves, key=worth)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    seeds = range(parser.parse_args().seeds)
    planner = runpy.run_path(str(_HERE / "tournament.py"))["planner"]
    model = runpy.run_path(str(_HERE.parent / "tests/solutions/columns_bot/plain.py"))["my_bot"]
    for bot in (at_random, lowest_column, careful, planner, model):
        marks = Counter(cc.check(bot, lab="columns-bot", seed=seed).score for seed in seeds)
        found = (f"{mark:g} points under {count} seeds" for mark, count in marks.most_common())
        print(f"{bot.__name__}: {', '.join(found)}", flush=True)


if __name__ == "__main__":
    main()
