"""How long a class's tournament takes, and how well the default games separate good bots.

Run it with: python benchmarks/tournament.py [OTHER_PYTHON] [--bots 10] [--jobs 1] [--rounds 3]
or with: python benchmarks/tournament.py --separation

The tournament is the whole command, with its sandbox, built-in bots, leaderboard and replays. A
baseline has none of those, and no limits: it starts Python, imports the package, and calls
simulate_columns on the students' bots, for the same games. On Linux, all is kept on `--jobs` cores.
"""

import argparse
import csv
import math
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any

import concentration_columns as cc
from concentration_columns.tournament.contest import DISCIPLINES, Contest
from concentration_columns.tournament.referee import Showing
from concentration_columns.tournament.standings import Standing, ranked
from measuring import environment_for

CONTEST = Contest("columns", DISCIPLINES["columns"].games, seed=1)
GREEDY_STYLE = """
def bot(view):
    def worth(move):
        outcome = view.preview(move)
        height = view.board.height(outcome.column)
        return not outcome.game_over, outcome.points - {dislike} * height

    return max(view.moves, key=worth)
"""
WHOLE = "The tournament"
APART = "No referee, a new Python for each bot"
TOGETHER = "No referee, one Python for all the bots (a job)"


class Install:
    """Each kind of work gives the means of the bots, which are in `folder`/class."""

    def __init__(self, python: str, folder: Path, jobs: int) -> None:
        self.python, self._folder, self._jobs = python, folder, jobs
        self._files = sorted((folder / "class").iterdir())
        self.work: dict[str, Callable[[], list[str]]] = {
            WHOLE: self._tournament,
            APART: lambda: self._simulations(1),
            TOGETHER: lambda: self._simulations(math.ceil(len(self._files) / jobs)),
        }

    def _run(self, *arguments: str) -> str:
        command, environment = [self.python, *arguments], environment_for(self.python)
        return subprocess.check_output(command, cwd=self._folder, env=environment, text=True)

    def _tournament(self) -> list[str]:
        options = ["--out", "out", "--seed", str(CONTEST.seed), "--jobs", str(self._jobs)]
        self._run("-m", "concentration_columns", "tournament", "columns", "class", *options)
        table = self._folder / "out" / "leaderboard.csv"
        with table.open(encoding="utf-8-sig", newline="") as file:
            means = {row["student"]: row["mean"] for row in csv.DictReader(file)}
        return [means[file.stem] for file in self._files]

    def _simulations(self, bots_a_process: int) -> list[str]:
        call = CONTEST.call(CONTEST.games, CONTEST.seed).removesuffix(")") + ", progress=False)"
        parts = [
            f"{file.read_text('utf-8')}\nprint(f'{{{call}.mean:.3f}}')" for file in self._files
        ]
        scripts = [
            "\n".join(["import concentration_columns as cc", *parts[at : at + bots_a_process]])
            for at in range(0, len(parts), bots_a_process)
        ]
        with ThreadPoolExecutor(self._jobs) as threads:
            return "".join(threads.map(lambda script: self._run("-c", script), scripts)).split()


def time_a_class(pythons: list[str], bots: int, jobs: int, rounds: int, folder: Path) -> None:
    if sys.platform == "linux":
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-jobs:])
    (folder / "class").mkdir()
    for n in range(bots):
        code = GREEDY_STYLE.format(dislike=1 + n / 5)
        (folder / "class" / f"student{n:03}.py").write_text(code, "utf-8")
    installs = [Install(python, folder, jobs) for python in pythons]
    times: dict[tuple[Install, str], list[tuple[float, float]]] = defaultdict(list)
    means = set()
    # They take turns, so noise falls on all alike.
    for install in installs * rounds:
        for name, work in install.work.items():
            started, before = time.perf_counter(), sum(os.times()[:4])
            means.add(tuple(work()))
            times[install, name].append(
                (time.perf_counter() - started, sum(os.times()[:4]) - before)
            )
    if len(means) > 1:
        sys.exit("The means do not agree.")

    print(f"{bots} bots, {jobs} at a time. The means agree. Each time is the median of {rounds}.")
    for install in installs:
        print(f"\n{install.python:50}{'On the clock':>20}{'Processor time':>20}")
        whole = [*map(median, zip(*times[install, WHOLE], strict=True))]
        for name in install.work:
            own = map(median, zip(*times[install, name], strict=True))
            # Windows does not count a child's processor time.
            pairs = [(it, of) for it, of in zip(own, whole, strict=True) if it]
            cells = (f"{it:.2f} s" + f" (1 : {of / it:4.1f})" * (name != WHOLE) for it, of in pairs)
            print(f"{name:50}" + "".join(f"{cell:>20}" for cell in cells))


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
    parser.add_argument("others", nargs="*", metavar="OTHER_PYTHON")
    parser.add_argument("--bots", type=int, default=10)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--separation", action="store_true")
    options = parser.parse_args()
    if options.separation:
        return separate_good_bots()
    with tempfile.TemporaryDirectory() as folder:
        pythons = [sys.executable, *map(os.path.abspath, options.others)]
        time_a_class(pythons, options.bots, options.jobs, options.rounds, Path(folder))


if __name__ == "__main__":
    main()
