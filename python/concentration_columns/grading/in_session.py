"""`cc.check`: the lab's checks on a class in the running session, such as a notebook's."""

import operator
import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from concentration_columns.grading.check_runner import DEFAULT_SEED, CheckRunner
from concentration_columns.grading.hints import hints_about
from concentration_columns.grading.lab_folder import Lab, open_lab
from concentration_columns.grading.left_out import left_out
from concentration_columns.grading.reports.report import Report, first_to_mend
from concentration_columns.labs.definition import LAB_NAMES, LabDefinition, every_lab
from concentration_columns.labs.settings import RUBRIC_FILE, LabError, rubric_here
from concentration_columns.student_code.examinee import Examinee, Transport
from concentration_columns.student_code.in_process import in_this_process
from concentration_columns.student_code.renaming import renamed, spellings
from concentration_columns.student_code.staleness import OutOfDate, why_out_of_date
from concentration_columns.support.words import listed


def check(
    subject: object,
    part: str | Sequence[str] | None = None,
    *,
    seed: int = DEFAULT_SEED,
    hints: bool = True,
    lab: str | os.PathLike[str] | None = None,
) -> Report:
    """Runs a lab's checks on your class, and returns a report that shows itself in a notebook.

    `subject` is your class, under any name, or your main function. `part` is one part of the lab,
    such as "find_matches", or a list of parts. Without it, all the class's parts run. `seed`
    chooses the random positions that are tried. `hints=False` skips the search for the line of a
    mistake.

    `lab` is the lab's folder, or "concentration" or "columns" for a built-in lab. By default it is
    the current folder, if the rubric.toml there is for your class, and otherwise the built-in lab.

    An endless loop is stopped, input() is refused, and your variables are left as they were.
    """
    if not hasattr(seed, "__index__"):
        raise TypeError(f"seed must be a whole number, not {seed!r}.")
    asked = [] if part is None else _part_names(part)
    if isinstance(subject, type):
        cls, homes = subject, [getattr(m, "__globals__", {}) for m in vars(subject).values()]
    else:
        cls, asked, homes = _around_a_function(subject, asked)
    chosen, role, parts = _choose_parts(cls, asked, _labs(lab))
    chosen = replace(chosen, rubric=chosen.rubric.without_hidden())
    rubric, definition = chosen.rubric, chosen.definition
    homes.append(sys._getframe(1).f_globals)
    functions = {n: home[n] for home in reversed(homes) for n in definition.functions if n in home}
    problem = why_out_of_date(cls, _names_called(cls, definition, parts))
    with (
        renamed(rubric.variant.names),
        in_this_process({**functions, role: cls}, chosen.bans) as in_process,
    ):
        transport: Transport = OutOfDate(problem) if problem else in_process
        examinee = Examinee(
            transport, operator.index(seed), {role: cls.__name__}, rules=rubric.variant.rules
        )
        runner = CheckRunner(rubric, examinee, None)
        results = [result for name in parts for result in runner.run_part(rubric.part(name))]
        found = hints_about(runner, first_to_mend(results)) if hints else ()
    unchecked = [name for name in parts if not rubric.part(name).checks and (asked or not results)]
    return Report(
        rubric.lab, examinee.seed, tuple(results), (), found, _left_out(chosen, unchecked)
    )


def _part_names(part: Any) -> list[str]:
    names = list(part) if isinstance(part, list | tuple) else [part]
    if not (names and all(isinstance(name, str) for name in names)):
        raise TypeError(f'Give the part\'s name in quotes, such as "find_matches", not {part!r}.')
    return names


def _labs(given: str | os.PathLike[str] | None) -> list[Lab]:
    """Those that the class may be meant for."""
    if given is None:
        return [open_lab(Path() if rubric_here(name) else name) for name in LAB_NAMES]
    if not isinstance(given, str | os.PathLike):
        raise TypeError(f'lab must be a folder\'s name in quotes, such as "lab2", not {given!r}.')
    path = Path(given)
    if given not in LAB_NAMES and path.is_dir() and not (path / RUBRIC_FILE).exists():
        raise LabError(
            f"There is no {RUBRIC_FILE} in {path.absolute()}. It came with the lab, and the checks "
            "need it to know this lab's rules and points. Put it there, and check again."
        )
    return [open_lab(path.parent if path.name == RUBRIC_FILE else given)]


def _left_out(lab: Lab, unchecked: list[str]) -> str:
    nothing = f"This lab has no check of {listed(unchecked)} for you to run. " if unchecked else ""
    return (nothing + left_out(lab, runs_tests=False)).strip()


def _names_called(cls: type, lab: LabDefinition, parts: list[str]) -> set[str]:
    """The methods and functions that these parts' checks may call."""
    names = {name for part in parts for name in (part, *lab.parts[part].other_names)}
    if any(lab.parts[part].function for part in parts) or not _has_any(cls, names):
        names |= vars(cls).keys()
    return names | {lab.parts[part].function for part in parts}


def _has_any(cls: type, names: set[str]) -> bool:
    return any(hasattr(cls, spelling) for name in names for spelling in spellings(name))


def _around_a_function(
    given: Any, asked: list[str]
) -> tuple[type, list[str], list[Mapping[str, Any]]]:
    """The class and the part that go with a function such as main, and where it is to be found."""
    name = getattr(given, "__name__", None)
    for part_name, part in (each for lab in every_lab() for each in lab.parts.items()):
        is_meant = asked == [part_name] if asked else name == part.function
        if part.function and is_meant and hasattr(given, "__globals__"):
            if isinstance(cls := given.__globals__.get(part.subject), type):
                return cls, [part_name], [{part.function: given}]
            raise ValueError(
                f'No class is named {part.subject}. Name yours: cc.check(Mine, "{part_name}").'
            )
    if name is None and type(given).__module__ != "builtins":
        raise TypeError(f"Pass the class itself, with no brackets: {type(given).__name__}.")
    raise TypeError(f"Pass your class, as in cc.check(MyClass), not {name or given!r}.")


def _choose_parts(cls: type, asked: list[str], labs: list[Lab]) -> tuple[Lab, str, list[str]]:
    """The lab, the role that the class plays in it, and the parts to run."""
    by_fit = sorted(labs, key=lambda lab: -_resemblance(cls, lab))
    if not asked:
        lab, role = by_fit[0], _role(cls, by_fit[0].definition)
        if not _resemblance(cls, lab):
            which = "any lab" if labs[1:] else f"the {lab.rubric.lab} lab"
            raise ValueError(
                f"{cls.__name__} has no method of {which} yet. Name the part to check, as in "
                f'cc.check({cls.__name__}, "{next(iter(labs[-1].definition.parts))}").'
            )
        names = [name for name, part in lab.definition.parts.items() if part.subject == role]
        return lab, role, sorted(names, key=lab.rubric.place_of)
    (lab, name), *others = (_find_part(cls, by_fit, each) for each in asked)
    role = lab.definition.parts[name].subject
    if any(other_lab.definition.parts[other].subject != role for other_lab, other in others):
        raise ValueError(f"The parts {listed(asked)} are not all parts of one class.")
    return lab, role, list(dict.fromkeys([name, *(other for _, other in others)]))


def _find_part(cls: type, labs: list[Lab], asked: str) -> tuple[Lab, str]:
    for lab in labs:
        meant = set(map(lab.rubric.variant.name_of, spellings(asked or "?")))
        parts, role = lab.definition.parts, _role(cls, lab.definition)
        if names := [name for name, part in parts.items() if {name, *part.other_names} & meant]:
            return lab, min(names, key=lambda each: parts[each].subject != role)
    listing = (f"The {lab.rubric.lab} lab has {', '.join(lab.definition.parts)}." for lab in labs)
    raise ValueError(f"There is no part {asked!r} that cc.check can run. {' '.join(listing)}")


def _role(cls: type, lab: LabDefinition) -> str:
    marked = (role for role, mark in lab.name_marks.items() if mark in cls.__name__.lower())
    return next(marked, lab.subjects[0])


def _resemblance(cls: type, lab: Lab) -> int:
    names = {*lab.definition.parts, *lab.rubric.variant.names}
    methods = sum(hasattr(cls, spelling) for name in names for spelling in spellings(name))
    return 2 * methods + any(subject in cls.__name__ for subject in lab.definition.subjects)
