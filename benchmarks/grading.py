"""Grades a mixed class from a Canvas zip: python benchmarks/grading.py [--students 300 3000]

The baseline runs the same checks the usual way, with a new pytest for each submission.
"""

import argparse
import contextlib
import csv
import importlib
import io
import json
import random
import shutil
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

sys.path.append(str(Path(__file__).parents[1] / "tests"))


@dataclass(frozen=True)
class Submission:
    kind: str
    files: dict[str, str]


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, nargs="+", default=[300])
    parser.add_argument("--lab", choices=NOTEBOOK_NUMBERS, default="columns")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    for students in options.students:
        submissions = list(mixed_class(options.lab, students))
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            write_download(folder / "class.zip", submissions)
            grade = [*COMMAND, "grade", options.lab, folder / "class.zip"]
            grade += ["--out", folder / "out", f"--jobs={options.jobs}"]
            print(f"{students} submissions of the {options.lab} lab, {options.jobs} at a time")
            print(f"  grade           {measured(grade)}", flush=True)
            check_the_grades(folder / "out" / "grades.csv", submissions)
            print(f"  grade again     {measured(grade)}", flush=True)
            unconfined = [*grade[:-3], "--out", folder / "unconfined", grade[-1], "--no-sandbox"]
            print(f"  with no sandbox {measured(unconfined)}", flush=True)
            each = baseline_seconds(options.lab, submissions, folder, options.jobs)
            print(f"  one pytest each {each * students:6.1f} s, scaled up from a sample")


if __name__ == "__main__":
    main()
