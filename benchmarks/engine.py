"""Board and BlockManager, called from Python: python benchmarks/engine.py"""

import random
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import concentration_columns as cc
from measuring import Job, fastest, peak_bytes
from plain_python import StudentManager, TunedManager

ROWS, COLS = 13, 6
NewManager = Callable[[int], Any]


def check_the_baselines() -> None:
    for seed in range(200):
        engine, rng = cc.BlockManager(ROWS, COLS, seed=seed), random.Random(seed)
        student, tuned = StudentManager(ROWS, COLS, seed), TunedManager(ROWS, COLS, seed)
        while room := [col for col in range(COLS) if engine.height(col) <= ROWS - 3]:
            move = str(engine.random_piece()), rng.choice(room)
            if not engine.drop(*move) == student.drop(*move) == tuned.drop(*move):
                sys.exit(f"a baseline disagrees with the engine, with seed {seed}")


def random_drops(new: NewManager, boards: int) -> tuple[Callable[[], Job], int]:
    """Makes each board and drops on it until it is full. Only the choice of columns is untimed."""
    rng, plans = random.Random(1), []
    for seed in range(boards):
        manager, columns = new(seed), []
        while room := [col for col in range(COLS) if manager.height(col) <= ROWS - 3]:
            columns.append(rng.choice(room))
            manager.drop(manager.random_piece(), columns[-1])
        plans.append(columns)

    def play() -> None:
        for seed, columns in enumerate(plans):
            manager = new(seed)
            for column in columns:
                manager.drop(manager.random_piece(), column)

    return lambda: play, sum(map(len, plans))


def compare_drops() -> None:
    kinds: dict[str, NewManager] = {
        "student Python": partial(StudentManager, ROWS, COLS),
        "tuned Python": partial(TunedManager, ROWS, COLS),
        "engine": partial(cc.BlockManager, ROWS, COLS, 6),
    }
    work = [random_drops(new, 500) for new in kinds.values()]
    times = fastest(*(prepare for prepare, _ in work))
    each = [seconds / drops for seconds, (_, drops) in zip(times, work, strict=True)]
    print("A random drop with its cascade, 13 by 6")
    for name, seconds in zip(kinds, each, strict=True):
        print(f"  {name:16}{seconds * 1e9:8.0f} ns {each[1] / seconds:6.1f} x tuned")


def quiet_drops(rows: int, cols: int, boards: int) -> tuple[Callable[[], Job], int]:
    """Fill boards with a pattern that has no line, a layer at a time, in random order."""
    rng, moves = random.Random(1), []
    for level in range(0, rows - 2, 3):
        for col in rng.sample(range(cols), cols):
            piece = ["abcde"[(level + up + 2 * col) % 5] for up in (2, 1, 0)]
            moves.append((cc.Piece(piece), col))

    def play(managers: list[cc.BlockManager]) -> None:
        for manager in managers:
            for piece, column in moves:
                if manager.drop(piece, column):
                    sys.exit("a drop that should match nothing made a line")

    def prepare() -> Job:
        return partial(play, [cc.BlockManager(rows, cols) for _ in range(boards)])

    return prepare, boards * len(moves)


def compare_sizes() -> None:
    (small, few), (large, many) = quiet_drops(ROWS, COLS, 2000), quiet_drops(1000, 1000, 1)
    on_small, on_large = fastest(small, large)
    on_small, on_large = on_small / few * 1e9, on_large / many * 1e9
    print("A drop that matches nothing")
    print(f"  13 by 6         {on_small:8.0f} ns")
    print(f"  1000 by 1000    {on_large:8.0f} ns {on_large / on_small:6.1f} x 13 by 6")


def show_growth() -> None:
    pattern = (
        "cc.BlockManager.from_text(('abcd' * (n // 4) + ' ' + 'cdab' * (n // 4) + ' ') * (n // 2))"
    )
    cases = [
        ("deal", "None", "cc.Board(n)", (128, 1024)),
        ("print a Board", "cc.Board(n)", "str(it)", (128, 1024)),
        ("print a manager", pattern, "str(it)", (512, 4096)),
        ("full scan", pattern, "it.find_matches()", (512, 4096)),
    ]
    print("Growth: time a cell on n by n, and peak memory a cell, the board's own included")
    for name, setup, work, sides in cases:
        jobs = [(work, {"cc": cc, "n": n, "it": eval(setup, {"cc": cc, "n": n})}) for n in sides]
        times = fastest(*(partial(partial, eval, *job) for job in jobs), rounds=3)
        low, high = (peak_bytes(f"n = {n}; it = {setup}; {work}") for n in sides)
        each = [f"n={n}: {t / n**2 * 1e9:5.1f} ns" for n, t in zip(sides, times, strict=True)]
        bytes_a_cell = (high - low) / (sides[1] ** 2 - sides[0] ** 2)
        print(f"  {name:16}{', '.join(each)}, {bytes_a_cell:.1f} bytes")


def time_the_import() -> None:
    def python(code: str) -> Callable[[], Job]:
        return lambda: partial(subprocess.check_call, [sys.executable, "-c", code])

    bare, ours = fastest(python("pass"), python("import concentration_columns"), rounds=20)
    print(f"Importing: {(ours - bare) * 1e3:.1f} ms beyond Python's own {bare * 1e3:.1f} ms")


if __name__ == "__main__":
    check_the_baselines()
    compare_drops()
    compare_sizes()
    show_growth()
    time_the_import()
