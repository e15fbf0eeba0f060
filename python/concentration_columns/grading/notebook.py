"""`cc.check`: the lab's checks on a class in the running session, such as a notebook's."""

import json
import operator
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any

import psutil

from concentration_columns.grading import seeding
from concentration_columns.grading.examination import Examination
from concentration_columns.grading.guards import engine_tripwires, replaced
from concentration_columns.grading.host import Host, Reply
from concentration_columns.grading.limits import Limits
from concentration_columns.grading.report import Report
from concentration_columns.grading.rubric import read_rubric
from concentration_columns.grading.runner import DEFAULT_SEED, Runner
from concentration_columns.grading.watchdog import Watchdog
from concentration_columns.labs import LAB_NAMES
from concentration_columns.labs.definition import LabDefinition, lab_definition
from concentration_columns.labs.student import spellings

__all__ = ["Report", "check"]

_OTHER_NAMES = {"__init__": "constructor", "__str__": "str", "to_string": "str"}


def check(subject: object, part: str | None = None, *, seed: int = DEFAULT_SEED) -> Report:
    """Runs a lab's checks on your class, and returns a report that shows itself in a notebook.

    `subject` is your BlockManager, Board or Board2D class, under any name, or your main function.
    `part` is one part of the lab, such as "find_matches". Without it, all the class's parts run.
    `seed` chooses the random positions that are tried.

    An endless loop is stopped, input() is refused, and your variables are left as they were.
    """
    if not hasattr(seed, "__index__"):
        raise TypeError(f"seed must be a whole number, not {seed!r}.")
    if part is not None and not isinstance(part, str):
        raise TypeError(f'Give the part\'s name in quotes, such as "find_matches", not {part!r}.')
    cls, main = _class_and_main(subject, part, sys._getframe(1).f_globals)
    if subject is main:
        part = "main"
    lab, role, parts = _choose_parts(cls, part)
    rubric = read_rubric(lab.folder / "rubric.toml")
    namespace = {role: cls} if main is None else {role: cls, "main": main}
    with _in_this_process(namespace) as channel:
        examination = Examination(channel, operator.index(seed), {role: cls.__name__})
        runner = Runner(rubric, examination, in_a_file=False)
        results = [result for name in parts for result in runner.run_part(rubric.part(name))]
    return Report(lab.name, examination.seed, tuple(results))


def _class_and_main(
    subject: object, part: str | None, caller: Mapping[str, Any]
) -> tuple[type, object]:
    if isinstance(subject, type):
        homes = (getattr(member, "__globals__", {}) for member in vars(subject).values())
        return subject, next((home["main"] for home in (*homes, caller) if "main" in home), None)
    name = getattr(subject, "__name__", None)
    if hasattr(subject, "__globals__") and (part == "main" or (name, part) == ("main", None)):
        cls = subject.__globals__.get("BlockManager")
        if isinstance(cls, type):
            return cls, subject
        raise ValueError(
            'There is no class named BlockManager. Name yours: cc.check(MyManager, "main").'
        )
    if name is None and type(subject).__module__ != "builtins":
        raise TypeError(f"Pass the class itself, with no brackets: {type(subject).__name__}.")
    raise TypeError(
        f'Pass your class, as in cc.check(BlockManager, "find_matches"), not {name or subject!r}.'
    )


def _choose_parts(cls: type, part: str | None) -> tuple[LabDefinition, str, list[str]]:
    """The lab, the role that the class plays in it, and the parts to run."""
    labs = [lab_definition(name) for name in LAB_NAMES]
    is_2d = "2d" in cls.__name__.lower()
    if part is None:
        lab = max(labs, key=lambda each: _resemblance(cls, each))
        if not _resemblance(cls, lab):
            raise ValueError(
                f"{cls.__name__} has no method of either lab yet. Name the part to check, as in "
                f'cc.check({cls.__name__}, "constructor").'
            )
        roles = [each.subject for each in lab.parts.values()]
        role = "Board2D" if is_2d and "Board2D" in roles else roles[0]
        return lab, role, [name for name, each in lab.parts.items() if each.subject == role]
    names = [_OTHER_NAMES.get(name, name) for name in spellings(part or "?")]
    if is_2d:
        names = [f"{name}_2d" for name in names] + names
    for name in names:
        for lab in labs:
            if name in lab.parts:
                return lab, lab.parts[name].subject, [name]
    listing = " ".join(f"The {lab.name} lab has {', '.join(lab.parts)}." for lab in labs)
    raise ValueError(f"There is no part {part!r}. {listing}")


def _resemblance(cls: type, lab: LabDefinition) -> int:
    methods = sum(hasattr(cls, spelling) for name in lab.parts for spelling in spellings(name))
    return 2 * methods + any(part.subject in cls.__name__ for part in lab.parts.values())


class _LocalChannel:
    def __init__(self, host: Host, watchdog: Watchdog) -> None:
        self._host = host
        self._watchdog = watchdog

    def begin(self, seed: str, limits: Limits) -> None:
        self._host.limits = limits
        self._watchdog.reset(limits)
        seeding.seed_everything(seed)

    def probe(self, probe: Callable[..., Any], args: tuple[object, ...]) -> Reply:
        with self._watchdog:
            reply: Reply = json.loads(self._host.probe(probe, args))
        if self._host.meter.reason:
            self._watchdog.reset(self._host.limits)
        return reply


@contextmanager
def _in_this_process(namespace: Mapping[str, object]) -> Iterator[_LocalChannel]:
    host = Host()
    host.present(namespace)
    with (
        seeding.repeatable(),
        replaced(engine_tripwires(host.meter)),
        closing(Watchdog(psutil.Process(os.getpid()), host.meter.interrupt)) as watchdog,
    ):
        yield _LocalChannel(host, watchdog)
