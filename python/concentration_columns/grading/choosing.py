"""Decides which lab, and which of its parts, a call of `cc.check` is about."""

import os
import sys
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from concentration_columns.authoring.definition import LabDefinition, LabError
from concentration_columns.grading.lab_folder import Lab, is_a_labs_folder, open_lab
from concentration_columns.labs.built_in import LAB_NAMES
from concentration_columns.labs.settings import RUBRIC_FILE, lab_named_in
from concentration_columns.student_code.renaming import spellings
from concentration_columns.support.words import listed

Names = Mapping[str, Any]


class Choice(NamedTuple):
    """What is to be checked."""

    lab: Lab
    parts: list[str]
    has_other_tests: bool
    """Whether the instructor's tests of parts that have no checks are run too."""
    given: dict[str, Any]
    """The classes and functions that were named, by the lab's names for them."""
    homes: list[Names]
    """Where the others are looked for."""


def part_names(part: Any) -> list[str]:
    if part is None:
        return []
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


def choose(
    subject: Any, asked: list[str], given: str | os.PathLike[str] | None, caller: Names
) -> Choice:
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
        return Choice(lab, list(dict.fromkeys(parts)) or whole, not asked, {}, [caller])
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
        return choose(None, asked, given, homes[0])
    role, *others = labs[0].definition.subjects or ("",)
    if role.islower() and not others and (given or caller.get(role) is subject):
        # A lab of one function, such as a bot, takes a function or a class of any name.
        parts = [_find_part(None, labs[:1], each)[1] for each in asked]
        whole = [part.name for part in labs[0].rubric.parts if part.checks]
        return Choice(labs[0], parts or whole, not asked, {role: subject}, homes)
    if isinstance(subject, FunctionType) and (program := _as_a_program(subject, asked, labs)):
        return program._replace(homes=homes)
    lab, role, parts = _choose_parts(subject, asked, labs)
    return Choice(lab, parts, not asked, {role: subject}, homes)


def _visible(lab: Lab) -> Lab:
    return replace(lab, rubric=lab.rubric.without_hidden())


def _as_a_program(given: FunctionType, asked: list[str], labs: list[Lab]) -> Choice | None:
    """The class and the part that go with a function such as main."""
    for lab in labs:
        if _is_named_in(given, lab.definition):
            return None
        for name, part in lab.definition.parts.items():
            if part.function and (asked == [name] if asked else given.__name__ == part.function):
                if isinstance(cls := given.__globals__.get(part.subject), type):
                    return Choice(lab, [name], False, {part.subject: cls, part.function: given}, [])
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
