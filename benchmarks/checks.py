"""Times the checks on a correct solution: under pytest, with cc.check, and as a class is graded.

Run it with: python benchmarks/checks.py
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType

import concentration_columns as cc
from concentration_columns.grading.grade import grade
from concentration_columns.grading.lab_folder import Lab, open_lab
from concentration_columns.labs.built_in import LAB_NAMES

SOLUTIONS = Path(__file__).parent.parent / "tests" / "solutions"
REPEATS = 3


def cpu_seconds() -> float:
    """Of this process and, where the system tells, its finished children."""
    return sum(os.times()[:4])


def show(label: str, work: Callable[[], object]) -> None:
    walls = []
    cpu_before = cpu_seconds()
    for _ in range(REPEATS):
        started = time.perf_counter()
        work()
        walls.append(time.perf_counter() - started)
    cpu = (cpu_seconds() - cpu_before) / REPEATS
    print(f"  {label:<44}{statistics.median(walls):7.3f} s{cpu:7.3f} s CPU")


def python(folder: Path, *args: str) -> None:
    subprocess.run([sys.executable, *args], cwd=folder, check=True, capture_output=True)


def time_pytest(lab: Lab, solution: Path, folder: Path) -> None:
    python(folder, "-m", "concentration_columns", "new", lab.rubric.lab, "lab")
    shutil.copy(solution, folder / "lab" / lab.rubric.file)
    count = sum(len(part.checks) for part in lab.rubric.parts)
    (folder / "empty").mkdir()
    tests = "".join(f"def test_{number}(): pass\n" for number in range(count))
    (folder / "empty" / "test_empty.py").write_text(tests)
    show(
        f"baseline: pytest, {count} empty tests", partial(python, folder / "empty", "-m", "pytest")
    )
    show("pytest, all checks", partial(python, folder / "lab", "-m", "pytest"))


def expect_full_marks(make_report: Callable[..., cc.Report], *args: object) -> None:
    if not (report := make_report(*args)).passed:
        raise SystemExit(f"A correct solution lost points:\n{report}")


def check_of(solution: Path, lab: str) -> cc.Report:
    """Later runs reuse the cases that the first one made, as in a notebook."""
    module = ModuleType("solution")
    module.__file__ = str(solution)
    if not open_lab(lab).definition.whole_file:
        exec(compile(solution.read_bytes(), solution, "exec"), vars(module))
    return cc.check(module, lab=lab)


def main() -> None:
    for name in LAB_NAMES:
        lab, solution = open_lab(name), SOLUTIONS / name.replace("-", "_") / "plain.py"
        print(f"{name} (median of {REPEATS} runs)")
        with tempfile.TemporaryDirectory() as folder:
            time_pytest(lab, solution, Path(folder))
        show("one submission of a class", partial(expect_full_marks, grade, lab, solution))
        show("cc.check, the whole lab", partial(expect_full_marks, check_of, solution, name))


if __name__ == "__main__":
    main()
