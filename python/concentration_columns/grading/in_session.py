"""`cc.check`: the lab's checks on a class in the running session, such as a notebook's."""

import contextlib
import operator
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from concentration_columns._words import listed
from concentration_columns.grading.check_runner import DEFAULT_SEED, CheckRunner
from concentration_columns.grading.hints.search import hints_about
from concentration_columns.grading.reports.report import Report, first_to_mend
from concentration_columns.grading.rubric import LabError, read_rubric
from concentration_columns.labs.definition import LabDefinition, every_lab
from concentration_columns.student_code.examinee import Examinee, Transport
from concentration_columns.student_code.in_process import in_this_process
from concentration_columns.student_code.objects import spellings
from concentration_columns.student_code.staleness import OutOfDate, why_out_of_date


def check(
    subject: object,
    part: str | Sequence[str] | None = None,
    *,
    seed: int = DEFAULT_SEED,
    hints: bool = True,
) -> Report:
    """Runs a lab's checks on your class, and returns a report that shows itself in a notebook.

    `subject` is your class, under any name, or your main function. `part` is one part of the lab,
    such as "find_matches", or a list of parts. Without it, all the class's parts run. `seed`
    chooses the random positions that are tried. `hints=False` skips the search for the line of a
    mistake.

    An endless loop is stopped, input() is refused, and your variables are left as they were.
    """
    if not hasattr(seed, "__index__"):
        raise TypeError(f"seed must be a whole number, not {seed!r}.")
    asked = [] if part is None else _part_names(part)
    if isinstance(subject, type):
        cls, homes = subject, [getattr(m, "__globals__", {}) for m in vars(subject).values()]
    else:
        cls, asked, homes = _around_a_function(subject, asked)
    lab, role, parts = _choose_parts(cls, asked)
    homes.append(sys._getframe(1).f_globals)
    namespace = {name: h[name] for h in reversed(homes) for name in lab.functions if name in h}
    rubric = read_rubric(lab.folder / "rubric.toml")
    problem = why_out_of_date(cls, _names_called(cls, lab, parts))
    with in_this_process({**namespace, role: cls}, lab.bans) as in_process:
        transport: Transport = OutOfDate(problem) if problem else in_process
        examinee = Examinee(transport, operator.index(seed), {role: cls.__name__})
        runner = CheckRunner(rubric, examinee, None)
        results = [result for name in parts for result in runner.run_part(rubric.part(name))]
        found = hints_about(runner, first_to_mend(results)) if hints and _may_hint(lab) else ()
    return Report(lab.name, examinee.seed, tuple(results), hints=found)


def _part_names(part: Any) -> list[str]:
    names = list(part) if isinstance(part, list | tuple) else [part]
    if not (names and all(isinstance(name, str) for name in names)):
        raise TypeError(f'Give the part\'s name in quotes, such as "find_matches", not {part!r}.')
    return names


def _may_hint(lab: LabDefinition) -> bool:
    """Not in the folder of a lab whose rubric switches hints off."""
    with contextlib.suppress(LabError):
        here = read_rubric(Path("rubric.toml"))
        return here.hints or here.lab != lab.name
    return True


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


def _choose_parts(cls: type, asked: list[str]) -> tuple[LabDefinition, str, list[str]]:
    """The lab, the role that the class plays in it, and the parts to run."""
    labs = sorted(every_lab(), key=lambda lab: -_resemblance(cls, lab))
    if not asked:
        lab, role = labs[0], _role(cls, labs[0])
        if not _resemblance(cls, lab):
            raise ValueError(
                f"{cls.__name__} has no method of any lab yet. Name the part to check, as in "
                f'cc.check({cls.__name__}, "constructor").'
            )
        return lab, role, [name for name, part in lab.parts.items() if part.subject == role]
    (lab, name), *others = (_find_part(cls, labs, each) for each in asked)
    role = lab.parts[name].subject
    if any(other_lab.parts[other].subject != role for other_lab, other in others):
        raise ValueError(f"The parts {listed(asked)} are not all parts of one class.")
    return lab, role, list(dict.fromkeys([name, *(other for _, other in others)]))


def _find_part(cls: type, labs: list[LabDefinition], asked: str) -> tuple[LabDefinition, str]:
    for lab in labs:
        names = [
            name
            for name, part in lab.parts.items()
            if {name, *part.other_names} & set(spellings(asked or "?"))
        ]
        if names:
            return lab, min(names, key=lambda each: lab.parts[each].subject != _role(cls, lab))
    listing = " ".join(f"The {lab.name} lab has {', '.join(lab.parts)}." for lab in every_lab())
    raise ValueError(f"There is no part {asked!r}. {listing}")


def _role(cls: type, lab: LabDefinition) -> str:
    marked = (role for role, mark in lab.name_marks.items() if mark in cls.__name__.lower())
    return next(marked, lab.subjects[0])


def _resemblance(cls: type, lab: LabDefinition) -> int:
    methods = sum(hasattr(cls, spelling) for name in lab.parts for spelling in spellings(name))
    return 2 * methods + any(subject in cls.__name__ for subject in lab.subjects)
