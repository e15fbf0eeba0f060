"""The built-in bots beside tuned Python: python benchmarks/simulation.py"""

import sys
from collections.abc import Callable
from functools import partial

import concentration_columns as cc
import plain_python
from measuring import Job, fastest, peak_bytes


def compare(name: str, python: Job, python_count: int, engine: Job, engine_count: int) -> None:
    slow, fast = fastest(lambda: python, lambda: engine)
    slow, fast = slow / python_count * 1e9, fast / engine_count * 1e9
    print(f"{name:42}tuned Python {slow:7.1f} ns, engine {fast:5.2f} ns, {slow / fast:4.0f} x")


def random_columns() -> None:
    python = partial(plain_python.random_columns_games, 4000)
    engine = partial(cc.simulate_columns, "random", 500_000, seed=1, threads=1, progress=False)
    (pieces, score), results = python(), engine()
    if abs(score / 4000 / results.mean - 1) > 0.1:
        sys.exit("the baseline does not play the same game as the engine")
    compare("Random Columns, a piece", python, pieces, engine, sum(results.pieces))


def lookahead() -> None:
    games, length = 256, 100
    engine = partial(cc.simulate_columns, "lookahead", games, 1, length, 1, progress=False)
    results, examined = engine(), 0
    for number in range(games):
        finished = results.replay(number)
        game, pieces = finished.restarted(), []
        for move in finished.history:
            view = cc.ColumnsView.of(game)
            examined += sum(1 + len(view.after(first).moves) for first in view.moves)
            pieces.append(str(game.piece))
            game.place(move)
    python = partial(plain_python.lookahead_game, [*pieces, str(game.piece)])
    moves, python_examined = python()
    if moves != game.history:
        sys.exit("the baseline's search does not choose the engine's moves")
    compare("Lookahead, a position", python, python_examined, engine, examined)


def random_concentration() -> None:
    python = partial(plain_python.random_concentration_games, 1000, 26)
    engine = partial(cc.simulate_concentration, "random", 26, 50_000, 1, 1, progress=False)
    flips = 2 * sum(engine().turns)
    compare("Random Concentration, 26 pairs, a flip", python, 2 * python(), engine, flips)


def threads_and_a_million() -> None:
    runs: dict[str, Callable[..., object]] = {
        "1,000,000 random Columns games": partial(cc.simulate_columns, "random", 10**6),
        "512 lookahead Columns games": partial(cc.simulate_columns, "lookahead", 512),
        "1,000,000 perfect Concentration games": partial(
            cc.simulate_concentration, "perfect", 8, 10**6
        ),
    }
    for name, run in runs.items():
        jobs = [partial(run, seed=1, threads=threads, progress=False) for threads in (1, 2)]
        one, two = fastest(*(partial(partial, job) for job in jobs), rounds=5)
        print(f"{name:42}one thread {one:.3f} s, two {two:.3f} s, {one / two:.2f} x")


def memory() -> None:
    for call in ("simulate_columns('random'", "simulate_concentration('perfect'"):
        few, many = (peak_bytes(f"cc.{call}, games={n}, progress=False)") for n in (10**6, 10**7))
        print(f"{call + ')':42}{(many - few) / (9 * 10**6):.1f} bytes a game")


if __name__ == "__main__":
    random_columns()
    lookahead()
    random_concentration()
    threads_and_a_million()
    memory()
