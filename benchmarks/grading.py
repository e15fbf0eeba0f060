"""Grades a class from a Canvas zip: python benchmarks/grading.py [OTHER_PYTHON] [--students 300]

Alone, it grades a mixed class. The baseline runs the same checks the usual way, with a new pytest
for each submission.

Given the Python of another install, the two take turns on a class in which two thirds of the work
is wrong, and their marks are compared. This needs Linux, to count the time of every process.
"""

import argparse
import contextlib
import csv
import ctypes
import importlib
import io
import itertools
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import psutil

COMMAND = (sys.executable, "-m", "concentration_columns")
BASELINE_SAMPLE = 40
# Of every 100 students.
MIX = {"right": 40, "wrong": 33, "notebooks": 15, "zip": 6, "syntax error": 3, "endless loop": 3}
NOTEBOOK_NUMBERS = {"concentration": "23", "columns": "45"}
LOOPS_AT = {"concentration": "tiles = []", "columns": "found = set()"}
PR_SET_CHILD_SUBREAPER = 36

sys.path.append(str(Path(__file__).parents[1] / "tests"))


@dataclass(frozen=True)
class Submission:
    kind: str
    files: dict[str, str]
    sample: str = ""


def mostly_wrong_class(lab: str, students: int) -> Iterator[Submission]:
    """Every third script is right. No wrong sample comes twice before each has come once."""
    solutions = importlib.import_module("solutions")
    right = [(p.stem, p.read_text("utf-8")) for p in solutions.RIGHT if p.parent.name == lab]
    wrong = [(w.name, w.source) for w in importlib.import_module(f"solutions.wrong_{lab}").WRONG]
    random.Random(1).shuffle(wrong)
    samples = {"right": itertools.cycle(right), "wrong": itertools.cycle(wrong)}
    for number in range(students):
        kind = "wrong" if number % 3 else "right"
        name, source = next(samples[kind])
        script = {solutions.FILE_NAMES[lab]: f"{source}\n# student {number}\n"}
        yield Submission(kind, script, name)


def mixed_class(lab: str, students: int) -> Iterator[Submission]:
    solutions = importlib.import_module("solutions")
    solving = importlib.import_module("notebooks.solving")
    right = [path.read_text("utf-8") for path in solutions.RIGHT if path.parent.name == lab]
    wrong = [each.source for each in importlib.import_module(f"solutions.wrong_{lab}").WRONG]
    paths = sorted(solving.NOTEBOOKS.glob(f"[{NOTEBOOK_NUMBERS[lab]}]_*.ipynb"))
    notebooks = {path.name: json.dumps(solving.solved(path)) for path in paths}
    broken = {
        "syntax error": solutions.edited(lab, LOOPS_AT[lab], f"{LOOPS_AT[lab]}:"),
        "endless loop": solutions.edited(lab, LOOPS_AT[lab], "while True: pass"),
    }
    rng = random.Random(1)
    kinds = list(Counter(MIX).elements())
    rng.shuffle(kinds)
    for number in range(students):
        kind = kinds[number % len(kinds)]
        source = broken.get(kind) or rng.choice(wrong if kind == "wrong" else right)
        script = {solutions.FILE_NAMES[lab]: f"{source}\n# student {number}\n"}
        yield Submission(kind, notebooks if kind == "notebooks" else script)


def write_download(path: Path, submissions: list[Submission]) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as download:
        for number, submission in enumerate(submissions):
            files: dict[str, str | bytes] = dict(submission.files)
            if submission.kind == "zip":
                with zipfile.ZipFile(packed := io.BytesIO(), "w") as own:
                    for name, text in submission.files.items():
                        own.writestr(f"my lab/{name}", text)
                files = {"lab.zip": packed.getvalue()}
            for index, (name, data) in enumerate(files.items()):
                download.writestr(f"student{number}_{number}_{10 * number + index}_{name}", data)


def measured(command: list[str | Path]) -> str:
    """The command's time, and its memory sampled five times a second."""
    started, own, family = time.perf_counter(), 0, 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while True:
            with contextlib.suppress(psutil.Error):
                sizes = [p.memory_info().rss for p in (process, *process.children(recursive=True))]
                own, family = max(own, sizes[0]), max(family, sum(sizes))
            with contextlib.suppress(psutil.TimeoutExpired):
                if process.wait(0.2):
                    sys.exit("the grade command failed")
                break
    seconds = time.perf_counter() - started
    return f"{seconds:6.1f} s, {own / 1e6:.0f} MB ({family / 1e6:.0f} MB with all its children)"


def check_the_grades(path: Path, submissions: list[Submission]) -> None:
    with path.open(encoding="utf-8-sig", newline="") as file:
        for row, submission in zip(csv.DictReader(file), submissions, strict=True):
            got = (row["status"], row["score"] == row["max_score"])
            status = "needs_review" if submission.kind == "syntax error" else "graded"
            if got != (status, submission.kind in ("right", "notebooks", "zip")):
                sys.exit(f"a submission of the kind {submission.kind!r} was graded as {row}")


def baseline_seconds(lab: str, submissions: list[Submission], folder: Path, jobs: int) -> float:
    """For one submission. pytest cannot open a notebook, so it is given only scripts."""
    subprocess.run([*COMMAND, "new", lab, folder / "starter"], check=True, capture_output=True)
    scripts = [each for each in submissions if each.kind != "notebooks"][:BASELINE_SAMPLE]
    homes = [folder / f"student{number}" for number in range(len(scripts))]
    for home, submission in zip(homes, scripts, strict=True):
        shutil.copytree(folder / "starter", home)
        for name, text in submission.files.items():
            (home / name).write_text(text, "utf-8")
    # Without the other plugins that happen to be installed, which would only slow it.
    plugins = (
        "--disable-plugin-autoload",
        "-p",
        "concentration_columns.grading.pytest_plugin.hooks",
    )

    def run_pytest(home: Path) -> None:
        command = [sys.executable, "-m", "pytest", *plugins]
        if (
            f"{lab} score".encode()
            not in subprocess.run(command, cwd=home, capture_output=True).stdout
        ):
            sys.exit("the baseline printed no score")

    started = time.perf_counter()
    with ThreadPoolExecutor(jobs) as threads:
        list(threads.map(run_pytest, homes))
    return (time.perf_counter() - started) / len(homes)


def timed(command: list[str | Path], environment: dict[str, str]) -> tuple[float, float]:
    """The seconds on the clock, and on the processors in all of its processes."""
    # A process whose parent is ended first would otherwise take its time away with it.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    started, before = time.perf_counter(), sum(os.times()[2:4])
    subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
    seconds = time.perf_counter() - started
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()
    return seconds, sum(os.times()[2:4]) - before


def marks_in(folder: Path) -> list[str]:
    with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return [row["score"] or row["status"] for row in csv.DictReader(file)]


def compare(other: str, lab: str, students: int, jobs: int, rounds: int, folder: Path) -> None:
    submissions = list(mostly_wrong_class(lab, students))
    write_download(folder / "class.zip", submissions)
    # With this PYTHONPATH, the other Python might import this package.
    plain = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    installs = {"this": (sys.executable, dict(os.environ)), "other": (other, plain)}
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in installs}
    print(f"{students} submissions of the {lab} lab, two thirds wrong, {jobs} at a time")
    for turn, (name, (python, environment)) in itertools.product(range(rounds), installs.items()):
        grade = [python, *COMMAND[1:], "grade", lab, str(folder / "class.zip"), f"--jobs={jobs}"]
        times[name].append(timed([*grade, "--out", folder / f"{name}{turn}"], environment))
    check_the_grades(folder / "this0" / "grades.csv", submissions)
    for at, kind in enumerate(("wall", "processor")):
        ours, theirs = ([each[at] for each in times[name]] for name in installs)
        gain = statistics.median(theirs) / statistics.median(ours)
        print(f"  {kind:9} this {spread(ours)}, other {spread(theirs)}: {gain:.2f} times as fast")
    marks = zip(submissions, marks_in(folder / "this0"), marks_in(folder / "other0"), strict=True)
    differing = [(each.sample, ours, theirs) for each, ours, theirs in marks if ours != theirs]
    print(f"  {students - len(differing)} of {students} marks agree", flush=True)
    for sample, our_mark, their_mark in dict.fromkeys(differing):
        print(f"    {sample}: this {our_mark}, other {their_mark}")


def spread(seconds: list[float]) -> str:
    return f"{statistics.median(seconds):.1f} s ({min(seconds):.1f} to {max(seconds):.1f})"


def grade_a_mixed_class(lab: str, students: int, jobs: int, folder: Path) -> None:
    submissions = list(mixed_class(lab, students))
    write_download(folder / "class.zip", submissions)
    grade = [*COMMAND, "grade", lab, str(folder / "class.zip"), f"--jobs={jobs}", "--out"]
    print(f"{students} submissions of the {lab} lab, {jobs} at a time")
    print(f"  grade           {measured([*grade, folder / 'out'])}", flush=True)
    check_the_grades(folder / "out" / "grades.csv", submissions)
    print(f"  grade again     {measured([*grade, folder / 'out'])}", flush=True)
    unconfined: list[str | Path] = [*grade, folder / "unconfined", "--no-sandbox"]
    print(f"  with no sandbox {measured(unconfined)}", flush=True)
    each = baseline_seconds(lab, submissions, folder, jobs)
    print(f"  one pytest each {each * students:6.1f} s, scaled up from a sample")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other_python", nargs="?")
    parser.add_argument("--students", type=int, nargs="+", default=[300])
    parser.add_argument("--lab", choices=NOTEBOOK_NUMBERS, nargs="+", default=["columns"])
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=3, help="turns of each of the two installs")
    options = parser.parse_args()
    if options.other_python and sys.platform != "linux":
        parser.error("comparing two installs needs Linux")
    for lab, students in itertools.product(options.lab, options.students):
        with tempfile.TemporaryDirectory() as name:
            if other := options.other_python:
                compare(other, lab, students, options.jobs, options.rounds, Path(name))
            else:
                grade_a_mixed_class(lab, students, options.jobs, Path(name))


if __name__ == "__main__":
    main()
