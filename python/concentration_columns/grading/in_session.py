"""`cc.check`: the lab's checks on code in the running session, such as a notebook's."""

import operator
import os
import sys
import tempfile
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from concentration_columns.authoring.definition import LabDefinition, LabError
from concentration_columns.grading.check_runner import DEFAULT_SEED, CheckRunner
from concentration_columns.grading.examination import Examination
from concentration_columns.grading.hints import hints_about
from concentration_columns.grading.lab_folder import Lab, is_a_labs_folder, open_lab
from concentration_columns.grading.left_out import left_out
from concentration_columns.grading.recorded_case import can_be_recorded
from concentration_columns.grading.reports.report import CheckResult, Report, first_to_fix
from concentration_columns.labs.built_in import LAB_NAMES
from concentration_columns.labs.settings import RUBRIC_FILE, lab_named_in
from concentration_columns.student_code.examinee import Transport
from concentration_columns.student_code.in_process import in_this_process
from concentration_columns.student_code.loading.program import Program
from concentration_columns.student_code.renaming import renamed, spellings
from concentration_columns.student_code.sources import cells_run
from concentration_columns.student_code.staleness import OutOfDate, why_out_of_date
from concentration_columns.support.words import listed

Names = Mapping[str, Any]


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
    asked = [] if part is None else _part_names(part)
    choice = _choose(subject, asked, lab, sys._getframe(1).f_globals)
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
    choice = _choose(subject, [] if part is None else _part_names(part), lab, caller)
    with _examining(choice, operator.index(seed)) as examination:
        assert examination.checks, "there is a lab"
        yield examination.checks, choice.parts


def _step_call(choice: "_Choice", runner: CheckRunner, results: list[CheckResult], lab: Any) -> str:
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


class _Choice(NamedTuple):
    """What is to be checked."""

    lab: Lab
    parts: list[str]
    has_other_tests: bool
    """Whether the instructor's tests of parts that have no checks are run too."""
    given: dict[str, Any]
    """The classes and functions that were named, by the lab's names for them."""
    homes: list[Names]
    """Where the others are looked for."""


@contextmanager
def _examining(choice: _Choice, seed: int) -> Iterator[Examination]:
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


def _run_tests(choice: _Choice, examination: Examination) -> tuple[list[CheckResult], float, float]:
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


def _part_names(part: Any) -> list[str]:
    names = list(part) if isinstance(part, list | tuple) else [part]
    if not (names and all(isinstance(name, str) for name in names)):
        raise TypeError(f'Give the part\'s name in quotes, such as "find_matches", not {part!r}.')
    return names


def _labs(given: str | os.PathLike[str] | None) -> Iterator[Lab]:
    """Those that the code may be meant for. That of the current folder is first."""
    if given is None:
        if here := _lab_here():
            yield open_lab(Path())
        yield from (open_lab(name) for name in LAB_NAMES if name != here)
        return
    if not isinstance(given, str | os.PathLike):
        raise TypeError(f'lab must be a folder\'s name in quotes, such as "lab2", not {given!r}.')
    path = Path(given)
    if given not in LAB_NAMES and path.is_dir() and not (path / RUBRIC_FILE).exists():
        raise LabError(
            f"There is no {RUBRIC_FILE} in {path.absolute()}. It came with the lab, and the checks "
            "need it to know this lab's rules and points. Put it there, and check again."
        )
    yield open_lab(path.parent if path.name == RUBRIC_FILE else given)


def _lab_here() -> str | None:
    return lab_named_in(Path()) if is_a_labs_folder(Path()) else None


def _names_called(subject: Any, lab: LabDefinition, parts: list[str]) -> set[str]:
    """The methods and functions that these parts' checks may call."""
    known = [(name, lab.parts[name]) for name in parts if name in lab.parts]
    names = {name for own, part in known for name in (own, *part.other_names)}
    if any(part.function for _, part in known) or not _has_any(subject, names):
        names |= vars(subject).keys()
    return names | {part.function for _, part in known} | {subject.__name__}


def _has_any(cls: type, names: set[str]) -> bool:
    return any(hasattr(cls, spelling) for name in names for spelling in spellings(name))


def _choose(
    subject: Any, asked: list[str], given: str | os.PathLike[str] | None, caller: Names
) -> _Choice:
    if isinstance(subject, ModuleType):
        subject, caller = None, vars(subject)
    if subject is None:
        if given is None and not _lab_here():
            raise TypeError(
                'Pass your class, as in cc.check(MyClass), or a lab: cc.check(lab="columns").'
            )
        lab = _visible(next(_labs(given)))
        parts = [_find_part(None, [lab], each)[1] for each in asked]
        whole = [part.name for part in lab.rubric.parts if part.checks]
        return _Choice(lab, list(dict.fromkeys(parts)) or whole, not asked, {}, [caller])
    if not isinstance(subject, type | FunctionType):
        name = getattr(subject, "__name__", None)
        if name is None and type(subject).__module__ != "builtins":
            raise TypeError(f"Pass the class itself, with no brackets: {type(subject).__name__}.")
        raise TypeError(f"Pass your class, as in cc.check(MyClass), not {name or subject!r}.")
    members = vars(subject).values() if isinstance(subject, type) else [subject]
    found = (each.__globals__ for each in members if isinstance(each, FunctionType))
    homes: list[Names] = list({id(each): each for each in (*found, caller)}.values())
    labs = []
    for lab in map(_visible, _labs(given)):
        labs.append(lab)
        if lab.rubric.variant.own and _is_named_in(subject, lab.definition):
            break
    if labs[0].definition.whole_file and (given or subject.__name__.lower().startswith("test")):
        return _choose(None, asked, given, homes[0])
    role, *others = labs[0].definition.subjects or ("",)
    if role.islower() and not others and (given or caller.get(role) is subject):
        # A lab of one function, such as a bot, takes a function or a class of any name.
        parts = [_find_part(None, labs[:1], each)[1] for each in asked]
        whole = [part.name for part in labs[0].rubric.parts if part.checks]
        return _Choice(labs[0], parts or whole, not asked, {role: subject}, homes)
    if isinstance(subject, FunctionType) and (program := _as_a_program(subject, asked, labs)):
        return program._replace(homes=homes)
    lab, role, parts = _choose_parts(subject, asked, labs)
    return _Choice(lab, parts, not asked, {role: subject}, homes)


def _visible(lab: Lab) -> Lab:
    return replace(lab, rubric=lab.rubric.without_hidden())


def _as_a_program(given: FunctionType, asked: list[str], labs: list[Lab]) -> _Choice | None:
    """The class and the part that go with a function such as main."""
    for lab in labs:
        if _is_named_in(given, lab.definition):
            return None
        for name, part in lab.definition.parts.items():
            if part.function and (asked == [name] if asked else given.__name__ == part.function):
                if isinstance(cls := given.__globals__.get(part.subject), type):
                    return _Choice(
                        lab, [name], False, {part.subject: cls, part.function: given}, []
                    )
                raise ValueError(
                    f'No class is named {part.subject}. Name yours: cc.check(Mine, "{name}").'
                )
    parts = (lab.definition.parts.get(name) for lab in labs for name in asked)
    if any(part and part.subject[0].islower() for part in parts):
        return None
    raise TypeError(f"Pass your class, as in cc.check(MyClass), not {given.__name__!r}.")


def _choose_parts(subject: Any, asked: list[str], labs: list[Lab]) -> tuple[Lab, str, list[str]]:
    """The lab, the role that the class or function plays in it, and the parts to run."""
    labs = [lab for lab in labs if not lab.definition.whole_file]
    by_fit, called = sorted(labs, key=lambda lab: -_resemblance(subject, lab)), subject.__name__
    if not asked:
        lab, role = by_fit[0], _role(subject, by_fit[0].definition)
        if not _resemblance(subject, lab):
            which = "any lab" if labs[1:] else f"the {lab.rubric.lab} lab"
            raise ValueError(
                f"{called} has no method of {which} yet. Name the part to check, as in "
                f'cc.check({called}, "{lab.rubric.parts[0].name}").'
                + ' If your lab came as a folder, name that: lab="my-folder".'
                * bool(labs[1:])
            )
        parts = lab.definition.parts.items()
        names = [name for name, part in parts if part.subject == role]
        names = names or [name for name, part in parts if role in part.also_uses]
        return lab, role, sorted(names, key=lab.rubric.place_of)
    (lab, name), *others = (_find_part(subject, by_fit, each) for each in asked)
    roles = {_role(subject, its.definition, part) for its, part in [(lab, name), *others]}
    if len(roles) > 1:
        raise ValueError(f"The parts {listed(asked)} are not all parts of one class.")
    return lab, roles.pop(), list(dict.fromkeys([name, *(other for _, other in others)]))


def _find_part(subject: Any, labs: list[Lab], asked: str) -> tuple[Lab, str]:
    for lab in labs:
        meant = set(map(lab.rubric.variant.name_of, spellings(asked or "?")))
        parts, role = lab.definition.parts, subject and _role(subject, lab.definition)
        if names := [name for name, part in parts.items() if {name, *part.other_names} & meant]:
            return lab, min(names, key=lambda n: (parts[n].subject != role, n not in meant))
        # Only pytest can tell which parts the tests name.
        if any(
            f'"{asked}"'.encode() in p.read_bytes().replace(b"'", b'"') for p in lab.marked_tests()
        ):
            return lab, asked
    fitting = [lab for lab in labs if not subject or _resemblance(subject, lab)] or labs
    listing = (
        f"The {lab.rubric.lab} lab has {', '.join(lab.definition.parts)}." for lab in fitting
    )
    raise ValueError(f"There is no part {asked!r} that cc.check can run. {' '.join(listing)}")


def _is_named_in(subject: Any, lab: LabDefinition) -> bool:
    return any(subject.__name__ in spellings(name) for name in lab.subjects)


def _role(subject: Any, lab: LabDefinition, part: str = "") -> str:
    """Which of the lab's classes or functions it is, in this part if one is named."""
    about = lab.parts.get(part)
    roles = (about.subject, *about.also_uses) if about else lab.subjects
    name = subject.__name__
    named = (role for role in roles if name in spellings(role))
    marked = (r for r, mark in lab.name_marks.items() if mark in name.lower() and r in roles)
    return next(named, None) or next(marked, roles[0])


def _resemblance(subject: Any, lab: Lab) -> int:
    definition = lab.definition
    if lab.rubric.variant.own and _is_named_in(subject, definition):
        return sys.maxsize
    called = (name for part in definition.parts.values() for name in part.other_names)
    names = {*definition.parts, *lab.rubric.variant.names, *called} - set(dir(object))
    methods = sum(hasattr(subject, spelling) for name in names for spelling in spellings(name))
    is_alike = any(name in subject.__name__ for name in definition.subjects)
    return 2 * methods + is_alike + _is_named_in(subject, definition)
