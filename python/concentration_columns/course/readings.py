"""The honest ways to run one version of the lab. The best of them counts."""

import json
import os
import shutil
from collections import deque
from collections.abc import Collection, Iterator
from itertools import groupby
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from concentration_columns._words import listed
from concentration_columns.course.assignment import Assignment
from concentration_columns.course.discovery.version import Version, file_name
from concentration_columns.course.intake.unpacking import Files, is_code
from concentration_columns.grading.grade import examine
from concentration_columns.grading.reports.report import Report
from concentration_columns.student_code.feedback import Feedback
from concentration_columns.student_code.loading.program import CodeCell, Loaded, Program

_MOST_READINGS = 40


class Reading(NamedTuple):
    how: str
    """Completes "It gets 82 ..."."""
    cells: tuple[CodeCell, ...]
    started_in: PurePosixPath
    up_to_main: bool = False
    only_definitions: bool = False


class GradedReading(NamedTuple):
    reading: Reading
    report: Report
    loaded: Loaded | None


def graded_readings(
    assignment: Assignment, files: Files, version: Version, scratch: Path
) -> Iterator[GradedReading]:
    """Grades one reading after another, until one earns full marks."""
    whole = list(
        _whole_readings(
            version, [path for path, data in files.items() if data and not is_code(path)]
        )
    )
    files = files | {path: text.encode() for path, text in version.written.items()}
    waiting, tried = deque(whole), set[object]()
    if version.cells:
        # It is many times quicker, and for right work it is nearly always enough.
        waiting.appendleft(
            whole[0]._replace(how="from its definitions alone", only_definitions=True)
        )
    are_definitions_enough = False
    fatal: dict[str, Feedback] = {}
    passes: set[tuple[bool, ...]] = set()
    while waiting and len(tried) < _MOST_READINGS:
        reading = waiting.popleft()
        if reading[1:] in tried or (version.cells and not reading.cells):
            continue
        tried.add(reading[1:])
        root = scratch / f"work-{os.urandom(4).hex()}"
        for path, data in files.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(data)
        entry, *partners = (root / path for path in (version.entry, *version.partners))
        folder = root / reading.started_in
        program = Program(
            entry,
            tuple(partners),
            reading.cells,
            root,
            folder,
            reading.up_to_main,
            reading.only_definitions or are_definitions_enough,
            fatal,
        )
        report, loaded = examine(assignment.lab, program, assignment.seed)
        shutil.rmtree(root, ignore_errors=True)
        yield GradedReading(reading, _without_folder(report, root), loaded)
        if report.passed:
            return
        passes.add(tuple(check.passed for check in report.checks))
        if loaded and reading is whole[0]:
            are_definitions_enough = loaded.definitions_suffice and len(passes) == 1
        if loaded and reading in whole:
            waiting += _variations(reading, loaded, is_spoilt=len(passes) > 1)


def _without_folder(report: Report, root: Path) -> Report:
    """A student's own error may quote the scratch folder, which differs from run to run."""
    text = json.dumps(report.to_dict()).replace(json.dumps(str(root))[1:-1], "…")
    return Report.from_dict(json.loads(text))


def _whole_readings(version: Version, data_files: Collection[str]) -> Iterator[Reading]:
    """Those that leave nothing out that the student ran. The first is the plainest."""
    cells, (folder, *above) = version.cells, PurePosixPath(version.entry).parents
    plain = Reading("when run from top to bottom" if cells else "when imported", cells, folder)
    yield plain
    if any(cell.run_as for cell in cells):
        as_run = tuple(
            cell
            for _, own in groupby(cells, lambda cell: cell.notebook)
            for cell in _in_order_of_running(list(own))
        )
        yield plain._replace(how="with its cells in the order in which they were run", cells=as_run)
    for outer in above if data_files else ():
        where = f"the folder {outer}" if outer.name else "the submission's top folder"
        yield plain._replace(how=f"when started from {where}", started_in=outer)


def _in_order_of_running(cells: list[CodeCell]) -> list[CodeCell]:
    return sorted((cell for cell in cells if cell.run_as), key=lambda c: c.run_as or 0) or cells


def _variations(whole: Reading, loaded: Loaded, is_spoilt: bool) -> Iterator[Reading]:
    """Without what came after the work was done, the likeliest first."""
    cells, overwriting = whole.cells, loaded.overwriting_cells

    def without(indexes: Collection[int], words: str) -> Reading:
        kept = tuple(cell for index, cell in enumerate(cells) if index not in indexes)
        return whole._replace(how=f"without {words}", cells=kept)

    def from_on(index: int) -> Reading:
        return without(range(index, len(cells)), f"{_name(cells[index])} and what follows it")

    if not cells and loaded.differs_up_to_main:
        yield whole._replace(how="when run as a program", up_to_main=True)
    for at in reversed(range(len(overwriting))):
        yield from_on(overwriting[at])
        for indexes in (overwriting[at:], overwriting[at : at + 1]):
            yield without(indexes, listed(_name(cells[index]) for index in indexes))
    # A cell can also spoil the lab in a way that does not show, as by changing a library.
    if is_spoilt and loaded.last_cell_of_the_lab + 1 < len(cells):
        yield from_on(loaded.last_cell_of_the_lab + 1)
    if cells and overwriting:
        yield whole._replace(how="without its own calls of the demonstration", up_to_main=True)


def _name(cell: CodeCell) -> str:
    """An exported script has lines where a notebook has cells."""
    if cell.name != cell.notebook:
        return file_name(cell.name)
    blank_lines = len(cell.code) - len(cell.code.lstrip("\n"))
    return f"{file_name(cell.name)}, line {cell.first_line + blank_lines}"
