"""The honest ways to run one version of the lab. The best of them counts."""

from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from concentration_columns._words import listed
from concentration_columns.course.assignment import Assignment
from concentration_columns.course.discovery.version import Version, file_name
from concentration_columns.course.intake.unpacking import Files, is_code
from concentration_columns.course.scratch import unpacked
from concentration_columns.grading.grade import Examined, examine, hints_on
from concentration_columns.grading.reports.report import Hint, Report
from concentration_columns.student_code.feedback import Feedback
from concentration_columns.student_code.loading.program import CodeCell, Loaded, Program
from concentration_columns.student_code.sandbox.confinement import Sandbox

_MOST_READINGS = 40


class Reading(NamedTuple):
    how: str
    """Completes "It gets 82 ..."."""
    cells: tuple[CodeCell, ...]
    started_in: PurePosixPath
    up_to_main: bool = False
    only_definitions: bool = False

    def as_program(
        self, version: Version, root: Path, fatal: dict[str, Feedback], sandbox: Sandbox | None
    ) -> Program:
        entry, *partners = (root / path for path in (version.entry, *version.partners))
        manner = root / self.started_in, self.up_to_main, self.only_definitions
        return Program(
            entry, tuple(partners), self.cells, root, *manner, root.parent, sandbox, fatal
        )


class GradedReading(NamedTuple):
    reading: Reading
    report: Report
    loaded: Loaded | None
    refused: tuple[str, ...]
    changed: tuple[str, ...]


def graded_readings(
    assignment: Assignment, files: Files, version: Version, scratch: Path
) -> Iterator[GradedReading]:
    """Grades one reading after another, until one earns full marks."""
    data_files = [path for path, data in files.items() if data and not is_code(path)]
    whole = list(_whole_readings(version, data_files))
    # This guess is many times quicker, and for right work it is nearly always enough.
    guess = whole[0]._replace(how="from its definitions alone", only_definitions=True)
    waiting, tried = deque([guess, *whole] if version.cells else whole), set[object]()
    fatal: dict[str, Feedback] = {}
    outcomes: set[tuple[bool, ...]] = set()
    while waiting and len(tried) < _MOST_READINGS:
        reading = waiting.popleft()
        if reading[1:] in tried or (version.cells and not reading.cells):
            continue
        tried.add(reading[1:])
        yield (run := _examined(assignment, files, version, scratch, reading, fatal))
        report, loaded = run.report, run.loaded
        if report.passed:
            return
        outcomes.add(tuple(check.passed for check in report.checks))
        if loaded and reading in whole:
            waiting += _variations(reading, loaded, all_agree=len(outcomes) == 1)


def best_of(runs: list[GradedReading]) -> GradedReading:
    """Among equals, the plainest: its failures are those that the student would have seen."""
    return max(
        runs,
        key=lambda r: (
            r.report.passed,
            not r.report.problem,
            r.report.score,
            not r.reading.only_definitions,
        ),
    )


def hints_for(
    assignment: Assignment, files: Files, version: Version, scratch: Path, run: GradedReading
) -> tuple[Hint, ...]:
    with unpacked(files, version, scratch) as root:
        program = run.reading.as_program(version, root, {}, assignment.sandbox)
        return hints_on(assignment.lab, program, run.report)


def _examined(
    assignment: Assignment,
    files: Files,
    version: Version,
    scratch: Path,
    reading: Reading,
    fatal: dict[str, Feedback],
) -> GradedReading:
    """The hidden checks get a worker and a folder of their own, which are then thrown away."""

    def run(hidden: bool, fatal: dict[str, Feedback]) -> Examined:
        with unpacked(files, version, scratch) as root:
            program = reading.as_program(version, root, fatal, assignment.sandbox)
            return examine(assignment.lab, program, assignment.seed, hidden)

    report, loaded, refused, changed = run(False, fatal)
    if any(check.hidden for check in assignment.checks):
        secret = run(True, dict(fatal))
        places = {(check.part, check.name): at for at, check in enumerate(assignment.checks)}
        checks = (*report.checks, *secret.report.checks)
        checks = tuple(sorted(checks, key=lambda check: places.get((check.part, check.name), 0)))
        report = replace(report, checks=checks)
        refused, changed = refused + secret.refused, changed + secret.changed
    return GradedReading(reading, report, loaded, refused, changed)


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


def _variations(whole: Reading, loaded: Loaded, all_agree: bool) -> Iterator[Reading]:
    """Without what came after the work was done, the likeliest first."""
    cells, overwriting = whole.cells, loaded.overwriting_cells
    if cells and all_agree and loaded.definitions_suffice:
        whole = whole._replace(only_definitions=True)

    def without(indexes: Collection[int], words: str) -> Reading:
        kept = tuple(cell for index, cell in enumerate(cells) if index not in indexes)
        return whole._replace(how=f"without {words}", cells=kept)

    def from_on(index: int) -> Reading:
        return without(range(index, len(cells)), f"{_name(cells[index])} and what follows it")

    if not cells and loaded.differs_up_to_main:
        yield whole._replace(how="when run as a program", up_to_main=True)
    yield from map(from_on, reversed(overwriting))
    # A cell can also spoil the lab in a way that does not show, as by changing the folder.
    if not whole.only_definitions and loaded.last_cell_of_the_lab + 1 < len(cells):
        yield from_on(loaded.last_cell_of_the_lab + 1)
    for at in reversed(range(len(overwriting))):
        for indexes in (overwriting[at:], overwriting[at : at + 1]):
            yield without(indexes, listed(_name(cells[index]) for index in indexes))
    if overwriting and not whole.only_definitions:
        yield whole._replace(how="without its own runs of the demonstration", up_to_main=True)


def _name(cell: CodeCell) -> str:
    """An exported script has lines where a notebook has cells."""
    if cell.name != cell.notebook:
        return file_name(cell.name)
    blank_lines = len(cell.code) - len(cell.code.lstrip("\n"))
    return f"{file_name(cell.name)}, line {cell.first_line + blank_lines}"
