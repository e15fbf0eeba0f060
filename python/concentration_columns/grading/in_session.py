"""`cc.check`: the lab's checks on a class in the running session, such as a notebook's."""

import contextlib
import operator
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from concentration_columns.grading.check_runner import DEFAULT_SEED, CheckRunner
from concentration_columns.grading.hints.search import hints_about
from concentration_columns.grading.reports.report import Report, first_to_mend
from concentration_columns.grading.rubric import LabError, read_rubric
from concentration_columns.labs.definition import LabDefinition, every_lab
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.in_process import in_this_process
from concentration_columns.student_code.objects import spellings


def check(
    subject: object, part: str | None = None, *, seed: int = DEFAULT_SEED, hints: bool = True
) -> Report:
    """Runs a lab's checks on your class, and returns a report that shows itself in a notebook.

    `subject` is your class, under any name, or your main function. `part` is one part of the lab,
    such as "find_matches". Without it, all the class's parts run. `seed` chooses the random
    positions that are tried. `hints=False` skips the search for the line of a mistake.

    An endless loop is stopped, input() is refused, and your variables are left as they were.
    """
    if not hasattr(seed, "__index__"):
        raise TypeError(f"seed must be a whole number, not {seed!r}.")
    if part is not None and not isinstance(part, str):
        raise TypeError(f'Give the part\'s name in quotes, such as "find_matches", not {part!r}.')
    if isinstance(subject, type):
        cls, homes = subject, [getattr(m, "__globals__", {}) for m in vars(subject).values()]
    else:
        cls, part, homes = _around_a_function(subject, part)
    lab, role, parts = _choose_parts(cls, part)
    homes.append(sys._getframe(1).f_globals)
    namespace = {name: h[name] for h in reversed(homes) for name in lab.functions if name in h}
    rubric = read_rubric(lab.folder / "rubric.toml")
    with in_this_process({**namespace, role: cls}, lab.bans) as transport:
        examinee = Examinee(transport, operator.index(seed), {role: cls.__name__})
        runner = CheckRunner(rubric, examinee, None)
        results = [result for name in parts for result in runner.run_part(rubric.part(name))]
        found = hints_about(runner, first_to_mend(results)) if hints and _may_hint(lab) else ()
    return Report(lab.name, examinee.seed, tuple(results), hints=found)


def _may_hint(lab: LabDefinition) -> bool:
    """Not in the folder of a lab whose rubric switches hints off."""
    with contextlib.suppress(LabError):
        here = read_rubric(Path("rubric.toml"))
        return here.hints or here.lab != lab.name
    return True


def _around_a_function(given: Any, asked: str | None) -> tuple[type, str, list[Mapping[str, Any]]]:
    """The class and the part that go with a function such as main, and where it is to be found."""
    name = getattr(given, "__name__", None)
    for part_name, part in (each for lab in every_lab() for each in lab.parts.items()):
        is_meant = asked == part_name if asked else name == part.function
        if part.function and is_meant and hasattr(given, "__globals__"):
            if isinstance(cls := given.__globals__.get(part.subject), type):
                return cls, part_name, [{part.function: given}]
            raise ValueError(
                f'No class is named {part.subject}. Name yours: cc.check(Mine, "{part_name}").'
            )
    if name is None and type(given).__module__ != "builtins":
        raise TypeError(f"Pass the class itself, with no brackets: {type(given).__name__}.")
    raise TypeError(f"Pass your class, as in cc.check(MyClass), not {name or given!r}.")


def _choose_parts(cls: type, asked: str | None) -> tuple[LabDefinition, str, list[str]]:
    """The lab, the role that the class plays in it, and the parts to run."""
    labs = sorted(every_lab(), key=lambda lab: -_resemblance(cls, lab))
    if asked is None:
        lab, role = labs[0], _role(cls, labs[0])
        if not _resemblance(cls, lab):
            raise ValueError(
                f"{cls.__name__} has no method of any lab yet. Name the part to check, as in "
                f'cc.check({cls.__name__}, "constructor").'
            )
        return lab, role, [name for name, part in lab.parts.items() if part.subject == role]
    for lab in labs:
        names = [
            name
            for name, part in lab.parts.items()
            if {name, *part.other_names} & set(spellings(asked or "?"))
        ]
        if names:
            name = min(names, key=lambda each: lab.parts[each].subject != _role(cls, lab))
            return lab, lab.parts[name].subject, [name]
    listing = " ".join(f"The {lab.name} lab has {', '.join(lab.parts)}." for lab in every_lab())
    raise ValueError(f"There is no part {asked!r}. {listing}")


def _role(cls: type, lab: LabDefinition) -> str:
    marked = (role for role, mark in lab.name_marks.items() if mark in cls.__name__.lower())
    return next(marked, lab.subjects[0])


def _resemblance(cls: type, lab: LabDefinition) -> int:
    methods = sum(hasattr(cls, spelling) for name in lab.parts for spelling in spellings(name))
    return 2 * methods + any(subject in cls.__name__ for subject in lab.subjects)
