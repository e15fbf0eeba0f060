"""Makes labs, submissions and downloads for the tests of grading a class."""

import csv
import io
import json
import sys
import zipfile
from types import SimpleNamespace

from click.testing import CliRunner
from concentration_columns.cli import main
from concentration_columns.course.store import Export, Store
from concentration_columns.course.students import roster_of
from solutions import edited

RIGHT = edited("columns")
MISSES_A_DIAGONAL = edited("columns", ", (-1, 1)]", "]")
# Our command, heeding Ctrl-C. A test run in the background inherits an ignored SIGINT.
INTERRUPTIBLE = (
    sys.executable,
    "-c",
    "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
    "from concentration_columns.cli import main; main()",
)

# Three quick checks, worth 10. MISSES_A_DIAGONAL earns 7.
SMALL_RUBRIC = """\
version = 1
lab = "columns"
file = "block_manager.py"

[parts.constructor]
checks.empty_board = 2

[parts.find_matches]
checks.horizontal = 5
checks.diagonal_up = 3
"""

LATE_RUBRIC = f"""\
{SMALL_RUBRIC.replace("version = 1", "version = 2")}
[late]
deadline = 2026-03-02T23:59:00
time_zone = "America/New_York"
unit = "points"
penalty_per_day = 1
"""

HIDDEN_TEST = '''\
import pytest


@pytest.mark.points(2, part="find_matches", hidden=True)
def test_secret_staircase(submission):
    """A secret title."""
    manager = submission.BlockManager(3, 3)
    manager.grid = [list("..Q"), list(".Qb"), list("Qcd")]
    assert len(manager.find_matches()) == 3, "a secret message"
'''


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return packed.getvalue()


def small_lab(folder, tests=None, rubric=SMALL_RUBRIC):
    return write(folder, {"rubric.toml": rubric, **({"test_extra.py": tests} if tests else {})})


def notebook(*cells, counts=(), outputs=()):
    """Its first cell is Markdown, so the first code cell is cell 2."""
    code = [
        {"cell_type": "code", "source": cell.splitlines(keepends=True), "outputs": []}
        for cell in cells
    ]
    for cell, count in zip(code, counts, strict=False):
        cell["execution_count"] = count
    for cell, text in zip(code, outputs, strict=False):
        cell["outputs"] = [{"output_type": "execute_result", "data": {"text/plain": [text]}}]
    title = {"cell_type": "markdown", "source": ["class BlockManager: is what you write"]}
    document = {"cells": [title, *code], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(document, indent=1, ensure_ascii=False)


def run(*arguments, status=0):
    """What the command printed."""
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def rows_of(out):
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def scores_of(out):
    return {student: row["score"] for student, row in rows_of(out).items()}


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def filled_in(folder, data, submissions, scores, column=None, max_score=10, comment="", **options):
    """The gradebook with these scores in it, and each student as it knows them, with warnings."""
    store = Store(folder, SimpleNamespace(max_score=max_score))
    copy = store.keep_input(as_bytes(data), ".csv")
    store.index.export = Export(copy, "book.csv", column, **options)
    roster = roster_of(store, submissions)
    work = {each.student: roster.as_listed(each) for each in submissions}
    listed = {
        id: SimpleNamespace(
            name=name,
            work=work.get(id),
            warning=" ".join(roster.enter(id, scores.get(id), comment)),
        )
        for id, name in ({id: each.name for id, each in work.items()} | roster.missing).items()
    }
    return roster.filled(), listed
