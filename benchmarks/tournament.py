"""How long a class's tournament takes, and how well the default games separate good bots.

Run it with: python benchmarks/tournament.py [--bots 100] [--jobs 2] [--separation]
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from typing import Any

import concentration_columns as cc
from concentration_columns.tournament.contest import DISCIPLINES, Contest
from concentration_columns.tournament.referee import Showing
from concentration_columns.tournament.standings import Standing, ranked

CONTEST = Contest("columns", DISCIPLINES["columns"].games, seed=1)
GREEDY_STYLE = """
def bot(view):
    def worth(move):
        outcome = view.preview(move)
        height = view.board.height(outcome.column)
        return not outcome.game_over, outcome.points - {dislike} * height

    return max(view.moves, key=worth)
"""


def measured(label: str, work: Callable[[], object]) -> None:
    started, before = time.perf_counter(), sum(os.times()[:4])
    work()
    seconds, used = time.perf_counter() - started, sum(os.times()[:4]) - before
    print(f"{label}: {seconds:.1f} s, and {used:.1f} s of processor time")


def time_a_class(bots: int, jobs: int, folder: Path) -> None:
    """The baseline is the script that an instructor would write: no limits, pages or replays."""
    codes = {f"student{n:03}": GREEDY_STYLE.format(dislike=1 + n / 5) for n in range(bots)}
    (folder / "class").mkdir()
    for student, code in codes.items():
        (folder / "class" / f"{student}.py").write_text(code, "utf-8")
    command = [sys.executable, "-m", "concentration_columns", "tournament", "columns", "class"]
    command += ["--out", "out", "--seed", str(CONTEST.seed), "--jobs", str(jobs)]
    measured(f"tournament, {bots} bots", lambda: subprocess.check_output(command, cwd=folder))

    def alone(code: str) -> float:
        call = CONTEST.call(CONTEST.games, CONTEST.seed)
        script = f"import concentration_columns as cc\n{code}\nprint({call}.mean)"
        return float(
            subprocess.check_output([sys.executable, "-c", script], stderr=subprocess.PIPE)
        )

    means: list[float] = []
    with ThreadPoolExecutor(jobs) as threads:
        plainly = "simulate_columns, a process a bot"
        measured(plainly, lambda: means.extend(threads.map(alone, codes.values())))
    with (folder / "out" / "leaderboard.csv").open(encoding="utf-8-sig", newline="") as file:
        listed = {row["student"]: row["mean"] for row in csv.DictReader(file)}
    assert [listed[student] for student in codes] == [f"{mean:.3f}" for mean in means]
    sizes = [path.stat().st_size for path in (folder / "out" / "replays").iterdir()]
    print(f"The means agree. The largest replay is {max(sizes) / 1000:.0f} kB.")


def promise(outcome: Any) -> int:
    """Lesson 6's first idea: equal blocks that touch."""
    grid: list[list[str]] = outcome.board.grid
    touching = sum(
        row[col + 1 : col + 2].count(symbol) + below[max(0, col - 1) : col + 2].count(symbol)
        for row, below in pairwise([*grid, []])
        for col, symbol in enumerate(row)
        if symbol != "."
    )
    return int(3 * touching - 3 * outcome.board.height(outcome.column))


def planner(view: Any) -> Any:
    outcomes = {move: view.preview(move) for move in view.moves}
    worth = {move: (not o.game_over, o.points + promise(o)) for move, o in outcomes.items()}
    return max(worth, key=worth.__getitem__)


def planner_with_lookahead(view: Any) -> Any:
    def worth(move: tuple[int, int]) -> tuple[bool, int]:
        outcome, then = view.preview(move), view.after(move)
        best = max((then.preview(each).points for each in then.moves), default=0)
        return not outcome.game_over, outcome.points + best + promise(outcome)

    return max(view.moves, key=worth)


def separation(contest: Contest, runs: dict[str, Any]) -> None:
    entrants = [Standing(name, Showing(results)) for name, results in runs.items()]
    for each in ranked(contest, entrants):
        results = runs[each.student]
        capped = f", {sum(results.capped)} capped" if hasattr(results, "capped") else ""
        lead = ", leads by {:,.2f} to {:,.2f}".format(*each.lead) if each.lead else ""
        print(f"{each.student}: {results.mean:,.2f} {contest.discipline.unit}{capped}{lead}")


def separate_good_bots() -> None:
    bots: list[Any] = ["greedy", planner, "lookahead", planner_with_lookahead]
    separation(CONTEST, {results.bot: results for results in map(CONTEST.play, bots)})
    tiles = Contest("concentration", DISCIPLINES["concentration"].games, seed=1)
    options: Any = {"games": tiles.games, "seed": tiles.seed, **tiles.discipline.settings}
    forgetful = {
        f"remembers {size}": cc.simulate_concentration("memory", memory=size, **options)
        for size in (3, 4, 5, 6)
    }
    separation(tiles, {"perfect": tiles.play("perfect"), **forgetful})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=100)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--separation", action="store_true")
    options = parser.parse_args()
    if options.separation:
        return separate_good_bots()
    with tempfile.TemporaryDirectory() as folder:
        time_a_class(options.bots, options.jobs, Path(folder))


if __name__ == "__main__":
    main()
