"""`cc.check`: the lab's checks on code in the running session, such as a notebook's."""

import operator
import os
import sys
import tempfile
from collections import ChainMap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from types import FunctionType
from typing import Any

from concentration_columns.authoring.definition import LabDefinition
from concentration_columns.grading.check_runner import DEFAULT_SEED, CheckRunner
from concentration_columns.grading.choosing import Choice, Names, choose, part_names
from concentration_columns.grading.examination import Examination
from concentration_columns.grading.hints import hints_about
from concentration_columns.grading.lab_folder import Lab
from concentration_columns.grading.left_out import left_out
from concentration_columns.grading.recorded_case import can_be_recorded
from concentration_columns.grading.reports.report import CheckResult, Report, first_to_fix
from concentration_columns.student_code.examinee import Transport
from concentration_columns.student_code.in_process import in_this_process
from concentration_columns.student_code.loading.program import Program
from concentration_columns.student_code.renaming import renamed, spellings
from concentration_columns.student_code.sources import cells_run
from concentration_columns.student_code.staleness import OutOfDate, why_out_of_date
from concentration_columns.support.words import listed


def check(
    subject: object = None,
    part: str | Sequence[str] | None = None,
    *,
    seed: int = DEFAULT_SEED,
    hints: bool = True,
    lab: str | os.PathLike[str] | None = None,
) -> Report:
    """Runs a lab's checks on your code, and returns a report that shows itself in a notebook.

    `subject` is your class, under any name, or one of the lab's functions, such as main. Without
    it, or with your module, the whole lab is checked. `part` is one part of the lab, such as
    "find_matches", or a list of parts. Without it, all the subject's parts run. `seed` chooses the
    random positions that are tried. `hints=False` skips the search for the line of a mistake.

    `lab` is the lab's folder, or the name of a built-in lab, such as "columns". By default it is
    the current folder, if the rubric.toml there is for your code, and otherwise the built-in lab.

    An endless loop is stopped, input() is refused, and your variables are left as they were.
    """
    if not hasattr(seed, "__index__"):
        raise TypeError(f"seed must be a whole number, not {seed!r}.")
    asked = part_names(part)
    choice = choose(subject, asked, lab, sys._getframe(1).f_globals)
    chosen = choice.lab
    with _examining(choice, operator.index(seed)) as examination:
        runner, rubric = examination.checks, chosen.rubric
        assert runner, "there is a lab"
        results = [result for name in choice.parts for result in runner.run_part(rubric.part(name))]
        tests, tested, hidden = _run_tests(choice, examination)
        results = sorted([*results, *tests], key=lambda result: rubric.place_of(result.part))
        found = hints_about(runner, first_to_fix(results)) if hints else ()
    run = {result.part for result in results}
    unchecked = [name for name in choice.parts if name not in run and (asked or not results)]
    nothing = f"This lab has no check of {listed(unchecked)} for you to run. " if unchecked else ""
    whole = replace(chosen, rubric=replace(rubric, hidden_points=rubric.hidden_points + hidden))
    uncounted = (nothing + left_out(whole, tested)).strip()
    seed, step_call = examination.examinee.seed, _step_call(choice, runner, results, lab)
    return Report(rubric.lab, seed, tuple(results), (), found, uncounted, step_call)


@contextmanager
def checks_of(
    subject: object, part: Any, seed: int, lab: str | os.PathLike[str] | None, caller: Names
) -> Iterator[tuple[CheckRunner, list[str]]]:
    """The checks that `check` would run with these arguments, and their parts."""
    choice = choose(subject, part_names(part), lab, caller)
    with _examining(choice, operator.index(seed)) as examination:
        assert examination.checks, "there is a lab"
        yield examination.checks, choice.parts


def _step_call(choice: Choice, runner: CheckRunner, results: list[CheckResult], lab: Any) -> str:
    first, seed = first_to_fix(results), runner.examinee.seed
    if not (first and can_be_recorded(runner, first)):
        return ""
    role = choice.lab.definition.parts[first.part].subject
    name = runner.examinee.name_of(role)
    if role not in choice.given:
        name = next((s for s in spellings(role) if any(s in home for home in choice.homes)), role)
    # After a function, a plain argument would be the function's own.
    arguments = [name, f'{"part=" * role[0].islower()}"{first.part}"']
    arguments += [f"seed={seed}"] * (seed != DEFAULT_SEED)
    arguments += [f"lab={os.fspath(lab)!r}"] if lab is not None else []
    return f"cc.step_code({', '.join(arguments)})"


@contextmanager
def _examining(choice: Choice, seed: int) -> Iterator[Examination]:
    lab, definition = choice.lab, choice.lab.definition
    names = ChainMap(choice.given, *map(dict, choice.homes))
    wanted = (s for name in (*definition.subjects, *definition.functions) for s in spellings(name))
    own = {name: names[name] for name in wanted if name in names}
    subjects = choice.given or own
    reasons = (
        why_out_of_date(each, _names_called(each, definition, choice.parts))
        for each in subjects.values()
        if isinstance(each, type | FunctionType)
    )
    problem = next(filter(None, reasons), None)
    needs_every_name = lab.marked_tests() or definition.whole_file
    with (
        renamed(lab.rubric.variant.names),
        in_this_process(names if needs_every_name else own, lab.bans) as in_process,
        _program(lab, choice.homes[0]) as program,
    ):
        transport: Transport = OutOfDate(problem) if problem else in_process
        called = {role: each.__name__ for role, each in choice.given.items()}
        yield Examination(lab, transport, program, seed, called)


@contextmanager
def _program(lab: Lab, home: Names) -> Iterator[Program]:
    """For a test that reads the student's file. A notebook's is made of the cells that it ran."""
    if not (cells_run(home) and lab.marked_tests()):
        yield Program(Path(home.get("__file__") or lab.folder / lab.rubric.file).absolute())
        return
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, lab.rubric.file)
        path.write_text("\n".join(cells_run(home)), "utf-8")
        yield Program(path)


def _run_tests(choice: Choice, examination: Examination) -> tuple[list[CheckResult], float, float]:
    """The results of the instructor's visible tests, and the worth of those and the hidden."""
    lab, totals = choice.lab, {False: 0.0, True: 0.0}
    # A conftest.py may give the points, and then no file has a marker.
    files = lab.marked_tests() or (lab.own_tests() if lab.rubric.test_points else [])
    if not files:
        return [], 0, 0
    from concentration_columns.grading.pytest_plugin.own_tests import run_own_tests

    def is_wanted(worth: Any) -> bool:
        totals[worth.hidden] += worth.points
        part = lab.rubric.variant.name_of(worth.part)
        is_other = choice.has_other_tests and part not in lab.definition.parts
        return not worth.hidden and (part in choice.parts or is_other)

    return run_own_tests(lab, examination, is_wanted, files), totals[False], totals[True]


def _names_called(subject: Any, lab: LabDefinition, parts: list[str]) -> set[str]:
    """The methods and functions that these parts' checks may call."""
    known = [(name, lab.parts[name]) for name in parts if name in lab.parts]
    names = {name for own, part in known for name in (own, *part.other_names)}
    if any(part.function for _, part in known) or not _has_any(subject, names):
        names |= vars(subject).keys()
    return names | {part.function for _, part in known} | {subject.__name__}


def _has_any(cls: type, names: set[str]) -> bool:
    return any(hasattr(cls, spelling) for name in names for spelling in spellings(name))
