"""How long the marking page's server takes to answer in a class of 300, beside a class of 3.

python benchmarks/marking.py [--keep DIR]
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from concentration_columns.course.entries import ManualEntry, write_entries
from concentration_columns.course.folder import GradesFolder
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.marking.publisher import Publisher
from concentration_columns.marking.server import marking_app
from concentration_columns.marking.session import Session

SIZES = (3, 300)
REPEATS = 15
SOLUTION = Path(__file__).parents[1] / "tests/solutions/columns/plain.py"
BY_HAND = '\n[by_hand.style]\npoints = 10\ndescription = "Easy to read."\n'


def graded_class(home: Path, size: int) -> GradesFolder:
    """Everyone misses a diagonal, and has a mark and five comments from another marker."""
    out = GradesFolder(home / "grades")
    if out.record.exists():
        return out
    for folder in ("lab", "class"):
        (home / folder).mkdir(parents=True)
    (home / "lab/rubric.toml").write_text(open_lab("columns").rubric.to_toml() + BY_HAND, "utf-8")
    code = SOLUTION.read_text("utf-8").replace(", (-1, 1)]", "]")
    for number in range(size):
        (home / f"class/student{number:03}.py").write_text(f"{code}# {number}\n", "utf-8")
    command = [sys.executable, "-m", "concentration_columns", "grade", "lab", "class"]
    subprocess.run([*command, "--out", "grades"], cwd=home, check=True, capture_output=True)
    entries = [ManualEntry("deduction", "", part="style", items=("a",), text="Long", points=-1)]
    for who, each in out.open().submissions().items():
        about = (who, each.version, 10, "marker2")
        entries.append(ManualEntry("mark", *about, part="style", items=("a",)))
        for line in range(1, 6):
            text = f"A comment for {who}, on line {line}."
            entries.append(ManualEntry("comment", *about, text=text, file=f"{who}.py", line=line))
    write_entries(out.marks / "marker2.json", "columns", entries)
    return out


def milliseconds(work: Callable[[int], object], repeats: int = REPEATS) -> float:
    times = []
    for number in range(repeats):
        started = time.perf_counter()
        work(number)
        times.append(time.perf_counter() - started)
    return 1000 * statistics.median(times)


def measure(out: GradesFolder) -> dict[str, float]:
    started = time.perf_counter()
    session, publisher = Session(out, "marker1", False), Publisher(out)
    times = {"Start": 1000 * (time.perf_counter() - started)}
    client = marking_app(session, publisher, "token").test_client()
    client.environ_base["HTTP_X_TOKEN"] = "token"
    keys = list(session.overview)
    student, visit = session.student(keys[0]), str(time.time())

    def change(**details: Any) -> None:
        answer = client.post(
            "/change", json={"key": keys[0], "version": student.version, **details}
        )
        assert answer.status_code == 200, answer.json

    def type_on(number: int) -> None:
        marks = session.listing.marks(student.id)
        seen = [each.text for each in marks.comments if each.author == "marker1"]
        change(do="comment", place="", to=f"{time.time()}", step=visit, **{"from": ["", *seen]})

    def change_a_deduction(number: int) -> None:
        over = [each.id for each in session.listing.marks(student.id).deductions("style")["a"]]
        change(do="deduction", part="style", item="a", over=over, text=visit, points=number % 10)

    times["Open a student"] = milliseconds(lambda n: client.get(f"/student/{keys[n % len(keys)]}"))
    times["Save what was typed"] = milliseconds(type_on)
    times["Change a deduction that all have"] = milliseconds(change_a_deduction)
    times["Rewrite all the grades"] = milliseconds(lambda _: publisher.update(), 1)
    times["Read the folder again"] = milliseconds(lambda _: client.get("/class"), 1)
    writing = threading.Thread(target=publisher.update)
    writing.start()
    times["Save while the grades are rewritten"] = milliseconds(type_on, 5)
    writing.join()
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a folder to keep the graded classes in")
    kept = parser.parse_args().keep
    with tempfile.TemporaryDirectory() as scratch:
        rows = [measure(graded_class((kept or Path(scratch)) / str(n), n)) for n in SIZES]
    print(f"{'ms, with this many students':40}", *(f"{size:8}" for size in SIZES))
    for name in rows[0]:
        print(f"{name:40}", *(f"{row[name]:8.0f}" for row in rows))


if __name__ == "__main__":
    main()
