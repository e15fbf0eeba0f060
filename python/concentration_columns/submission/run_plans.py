"""The few ways in which one version of the lab is run.

A script is imported, or run as a program, and a notebook is run from top to bottom, or in the order
in which its cells were run. Trial cells, which only change something that the lab was already
using, are left out if that helps. The last definition is the answer, and an earlier one is run only
to tell the instructor if it does better.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import chain, groupby
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from concentration_columns.grading.grade import Examined, examine, hints_on
from concentration_columns.grading.reports.report import Hint, Report
from concentration_columns.student_code.feedback import Feedback
from concentration_columns.student_code.loading.program import (
    CellChange,
    CodeCell,
    Loaded,
    Program,
)
from concentration_columns.student_code.sandbox.confinement import Sandbox
from concentration_columns.submission.assignment import Assignment
from concentration_columns.submission.discovery.version import Version, file_name
from concentration_columns.submission.scratch import unpacked
from concentration_columns.submission.unpacking import Files, is_code
from concentration_columns.support.words import listed

# Of the trial cells, and of the cells that replace a definition, so many are left out in turn.
_MOST_CELLS_IN_TURN = 6


class RunPlan(NamedTuple):
    how: str
    """Completes "It gets 82 ..."."""
    cells: tuple[CodeCell, ...]
    started_in: PurePosixPath
    up_to_main: bool = False

    def as_program(
        self, version: Version, root: Path, sandbox: Sandbox | None, fatal: dict[str, Feedback]
    ) -> Program:
        entry, *partners = (root / path for path in (version.entry, *version.partners))
        manner = root / self.started_in, self.up_to_main, root.parent, sandbox
        return Program(entry, tuple(partners), self.cells, root, *manner, fatal)

    def without(self, indexes: Collection[int], words: str = "") -> "RunPlan":
        words = words or _named(self.cells[index] for index in sorted(indexes))
        kept = tuple(cell for index, cell in enumerate(self.cells) if index not in indexes)
        return self._replace(how=f"without {words}", cells=kept)


class GradedRun(NamedTuple):
    plan: RunPlan
    report: Report
    loaded: Loaded | None
    refused: tuple[str, ...]
    changed: tuple[str, ...]
    is_the_answer: bool = True
    """Otherwise an earlier definition stands in place of the student's last one."""

    @property
    def changes(self) -> list[CellChange]:
        return self.loaded.changes if self.loaded else []


class Runs:
    """Grades one version in each way, until one of them earns full marks."""

    def __init__(
        self, assignment: Assignment, files: Files, version: Version, scratch: Path
    ) -> None:
        self.all: list[GradedRun] = []
        """The first is the plainest."""
        self._assignment, self._files = assignment, files
        self._version, self._scratch = version, scratch
        self._fatal: dict[str, Feedback] = {}
        has_data = any(data and not is_code(path) for path, data in files.items())
        self._try(_whole_plans(version, has_data))
        self._try(chain.from_iterable(map(_without_trials, list(self.all))))
        if not any(run.report.passed for run in self.all):
            self._try(_with_earlier_definitions(self.answer), may_be_the_answer=False)

    @property
    def answer(self) -> GradedRun:
        """Among equals, the plainest: its failures are those that the student would have seen."""
        return max((run for run in self.all if run.is_the_answer), key=_merit)

    @property
    def best(self) -> GradedRun:
        return max([self.answer, *self.all], key=_merit)

    def hints(self) -> tuple[Hint, ...]:
        with unpacked(self._files, self._version, self._scratch) as root:
            program = self.answer.plan.as_program(self._version, root, self._assignment.sandbox, {})
            return hints_on(self._assignment.lab, program, self.answer.report)

    def _try(self, plans: Iterable[RunPlan], may_be_the_answer: bool = True) -> None:
        for plan in plans:
            if self.all and self.answer.report.passed:
                return
            is_new = all(plan[1:] != run.plan[1:] for run in self.all)
            if is_new and (plan.cells or not self._version.cells):
                is_the_answer = may_be_the_answer and self._keeps_the_last_definitions(plan)
                self.all.append(GradedRun(plan, *self._examined(plan), is_the_answer))

    def _keeps_the_last_definitions(self, plan: RunPlan) -> bool:
        places: dict[str, list[CodeCell]] = {}
        for change in self.all[0].changes if self.all else ():
            for name in change.defined:
                places.setdefault(name, []).append(self.all[0].plan.cells[change.cell])
        return all(
            [cell for cell in plan.cells if cell in cells][-1:] == cells[-1:]
            for cells in places.values()
            if cells[1:]
        )

    def _examined(self, plan: RunPlan) -> Examined:
        """The hidden checks get a worker and a folder of their own, which are then thrown away."""
        assignment = self._assignment

        def run(hidden: bool, fatal: dict[str, Feedback]) -> Examined:
            with unpacked(self._files, self._version, self._scratch) as root:
                program = plan.as_program(self._version, root, assignment.sandbox, fatal)
                return examine(assignment.lab, program, assignment.seed, hidden)

        shown = run(False, self._fatal)
        if not any(check.hidden for check in assignment.checks):
            return shown
        hidden = run(True, dict(self._fatal))
        places = {(check.part, check.name): at for at, check in enumerate(assignment.checks)}
        checks = [*shown.report.checks, *hidden.report.checks]
        checks.sort(key=lambda check: places.get((check.part, check.name), 0))
        report = replace(shown.report, checks=tuple(checks))
        refused, changed = shown.refused + hidden.refused, shown.changed + hidden.changed
        return Examined(report, shown.loaded, refused, changed)


def _merit(run: GradedRun) -> tuple[bool, bool, float]:
    return run.report.passed, not run.report.problem, run.report.score


def _whole_plans(version: Version, has_data: bool) -> Iterator[RunPlan]:
    """Those that leave nothing out that the student ran. The first is the plainest."""
    cells, (folder, *above) = version.cells, PurePosixPath(version.entry).parents
    plain = RunPlan("when run from top to bottom" if cells else "when imported", cells, folder)
    yield plain
    if any(cell.run_as for cell in cells):
        as_run = tuple(
            cell
            for _, own in groupby(cells, lambda cell: cell.notebook)
            for cell in _in_order_of_running(list(own))
        )
        yield plain._replace(how="with its cells in the order in which they were run", cells=as_run)
    for outer in above if has_data else ():
        where = f"the folder {outer}" if outer.name else "the submission's top folder"
        yield plain._replace(how=f"when started from {where}", started_in=outer)


def _in_order_of_running(cells: list[CodeCell]) -> list[CodeCell]:
    return sorted((cell for cell in cells if cell.run_as), key=lambda c: c.run_as or 0) or cells


def _without_trials(run: GradedRun) -> Iterator[RunPlan]:
    """The last trial goes first, since an earlier one may be a step of the work itself."""
    plan = run.plan
    if not plan.cells:
        if run.loaded and run.loaded.differs_up_to_main:
            yield plan._replace(how="when run as a program", up_to_main=True)
        return
    trials = _trials(run.changes)
    latest = trials[-_MOST_CELLS_IN_TURN:][::-1]
    yield from (plan.without(latest[:count]) for count in range(1, len(latest) + 1))
    yield from (plan.without([cell]) for cell in latest)
    # A cell can also spoil the lab in a way that does not show, as by changing the folder.
    end = max((change.cell for change in run.changes if change.cell not in trials), default=-1)
    bare = plan.without(
        {*trials, *range(end + 1, len(plan.cells))}, "its experiments and demonstrations"
    )
    yield bare._replace(up_to_main=bool(run.loaded and run.loaded.calls_main_beside_it))


def _with_earlier_definitions(run: GradedRun) -> Iterator[RunPlan]:
    """Each cell that replaces something is left out, with the later ones that replace it again."""
    trials, seen, replacing = _trials(run.changes), set[str](), []
    for change in (change for change in run.changes if change.cell not in trials):
        if names := {*change.overwritten, *seen.intersection(change.defined)}:
            replacing.append((change.cell, names))
        seen.update(change.defined)
    for first, names in reversed(replacing[-_MOST_CELLS_IN_TURN:]):
        yield run.plan.without([cell for cell, its in replacing if cell >= first and names & its])
    if replacing:
        yield run.plan.without([cell for cell, _ in replacing])


def _trials(changes: list[CellChange]) -> list[int]:
    """New values for the student's own names, above a redefinition, are part of that version."""
    last, seen = -1, set[str]()
    for change in changes:
        last = last if seen.isdisjoint(change.defined) else change.cell
        seen.update(change.defined)
    others = (change for change in changes if change.overwritten and not change.defined)
    return [each.cell for each in others if each.cell > last or each.hides_only_libraries]


def _named(cells: Iterable[CodeCell]) -> str:
    """Such as "lab.ipynb, cell 4 and cell 6"."""
    names = []
    for notebook, own in groupby(cells, lambda cell: cell.notebook):
        first, *rest = map(_place, own)
        names += [f"{file_name(notebook)}, {first}", *rest]
    return listed(names)


def _place(cell: CodeCell) -> str:
    """An exported script has lines where a notebook has cells."""
    if cell.name != cell.notebook:
        return cell.name.removeprefix(f"{cell.notebook}, ")
    blank_lines = len(cell.code) - len(cell.code.lstrip("\n"))
    return f"line {cell.first_line + blank_lines}"
