"""How a probe touches the student's code: under either spelling, and taking nothing on trust.

An exception that passes through this module is counted as the student's, not the grader's.
"""

import difflib
import dis
import functools
import operator
from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from types import CodeType, FunctionType
from typing import Any

from concentration_columns.student_code.engine_ban import EngineBan
from concentration_columns.student_code.feedback import (
    CELL_NOT_RUN,
    Failure,
    not_started,
    wrongly_set_up,
)
from concentration_columns.student_code.loading.statements import Statement
from concentration_columns.student_code.misplaced import (
    globals_around,
    misplaced_definition,
    misplaced_method,
    only_defines,
)
from concentration_columns.student_code.renaming import former_name, own_spellings, spellings
from concentration_columns.student_code.sources import Source, cells_run, sources_of
from concentration_columns.support.words import brief

_IDLE_INSTRUCTIONS = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}

identity = object.__hash__
"""Use it in place of `id`, which is an audit event and so is slow in the sandbox."""


class Definitions:
    """The student's definitions, as a probe sees them."""

    def __init__(
        self,
        namespace: Mapping[str, Any],
        printed: Callable[[], bytes],
        bans: Sequence[EngineBan],
        ask: Callable[[Any], Any] = lambda question: None,
        own_call_of: Callable[[str], Sequence[Statement]] = lambda name: (),
        sources: Callable[[], list[Source]] | None = None,
    ) -> None:
        self.namespace = namespace
        self.sources = sources or functools.partial(sources_of, namespace)
        """The text of the student's file, or of each cell."""
        self.own_call_of = own_call_of
        """How the student runs a function such as main, if that is more than a plain call."""
        self.ask = ask
        """Puts plain data to the check that sent the probe, which still has the engine."""
        self.measure_afresh: Callable[[], None] = lambda: None
        """To call between a probe's separate runs. cc.check slows a long run, to see its memory."""
        self.stop_as_endless: Callable[[], None] | None = None
        """Stops the code as the limit on lines would. None if a probe must leave that to it."""
        self._printed = printed
        self._bans = bans
        self.objects: list[Any] = []
        """The objects that a test holds by number."""

    def definition(self, name: str) -> Any:
        """The class, function or value that the student's file calls `name`."""
        for spelling in spellings(name):
            if spelling in self.namespace:
                found = self.namespace[spelling]
                for ban in self._bans:
                    if isinstance(found, type) and issubclass(found, ban.classes):
                        raise Failure(ban.stop.feedback())
                if is_stub(found):
                    raise self._why_unwritten(spelling, is_absent=False)
                return found
        failure = self._why_unwritten(name, is_absent=True)
        raise Failure(replace(failure.feedback, missing_name=name))

    def _why_unwritten(self, name: str, is_absent: bool) -> Failure:
        # cc.check passes only the lab's own names.
        classes = [each for each in self.namespace.values() if isinstance(each, type)]
        is_whole = "__name__" in self.namespace
        names = ChainMap(dict(self.namespace), *map(globals_around, [] if is_whole else classes))
        if misplaced := misplaced_definition(name, names):
            return misplaced
        if not cells_run(names):
            return not_started(f"{name} is not started{': nothing has that name yet' * is_absent}.")
        if is_absent:
            return wrongly_set_up(
                f"Python has no {name} yet. If you have written it, run the cell that has "
                f"`def {name}`, and check again.",
                CELL_NOT_RUN,
            )
        return not_started(
            f"The {name} that Python has is blank. If you have written it, run its cell, delete "
            f"any blank {name} below it, and check again."
        )

    def printed(self) -> str:
        """All that has been printed during this probe."""
        return self._printed().decode("utf-8", "replace")


def is_stub(function: object) -> bool:
    """Whether this is a function that only passes, defines, or raises NotImplementedError."""
    return isinstance(function, FunctionType) and does_nothing(function.__code__)


@functools.lru_cache(maxsize=256)
def does_nothing(code: CodeType) -> bool:
    if only_defines(code):
        return True
    if code.co_names:
        return code.co_names == ("NotImplementedError",) and len(code.co_code) < 48
    return all(
        step.opname in _IDLE_INSTRUCTIONS and (step.opname == "RESUME" or step.argval is None)
        for step in dis.get_instructions(code)
    )


def method_name(cls: type, name: str) -> str:
    """The spelling under which the student wrote this method. The newest one counts."""
    for owner in cls.__mro__[:-1]:
        written = [
            spelling
            for spelling in spellings(name)
            if spelling in vars(owner) and not is_stub(getattr(cls, spelling))
        ]
        if written:
            return max(written, key=list(vars(owner)).index) if written[1:] else written[0]
    falls_back = name == "__str__" and not any(name in vars(each) for each in cls.__mro__[:-1])
    if falls_back and isinstance(cls.__repr__, FunctionType) and not is_stub(cls.__repr__):
        return "__repr__"
    name = spellings(name)[0]
    misnamed = _under_its_former_name(cls, name) or _misspelled(cls, name)
    raise misplaced_method(cls, name) or misnamed or not_started(f"{name} is not started.")


def _under_its_former_name(cls: type, name: str) -> Failure | None:
    former = former_name(name)
    for spelling in own_spellings(former) if former else ():
        if hasattr(cls, spelling) and not is_stub(getattr(cls, spelling)):
            return wrongly_set_up(
                f"Your {cls.__name__} has '{spelling}', but in this lab that method is called "
                f"{name}. Write that name in its def line, and wherever you call it.",
                "a method does not have this lab's name",
            )
    return None


def _misspelled(cls: type, name: str) -> Failure | None:
    if any(spelling in vars(owner) for owner in cls.__mro__[:-1] for spelling in spellings(name)):
        return None
    written = {
        other.strip("_").lower(): other
        for other, member in vars(cls).items()
        if isinstance(member, FunctionType) and not is_stub(member)
    }
    for near in difflib.get_close_matches(name.strip("_").lower(), written, 1, cutoff=0.85):
        return wrongly_set_up(
            f"Your {cls.__name__} has {written[near]}, but no {name}. The name must be exact.",
            "a method's name is misspelled",
        )
    return None


def other_spellings(student: Definitions, subject: str, names: list[str]) -> dict[str, str]:
    """A probe: those of these names that the student's code spells otherwise, and how."""
    functions = [
        (name, member)
        for owner in getattr(student.definition(subject), "__mro__", ())
        for name, member in vars(owner).items()
        if isinstance(member, FunctionType) and not is_stub(member)
    ]
    used = {word for name, member in functions for word in (name, *member.__code__.co_names)}
    absent = (name for name in names if name not in student.namespace)
    used |= {other for name in absent for other in spellings(name) if other in student.namespace}
    return {name: other for name in names for other in spellings(name)[1:] if other in used}


def attribute(target: object, name: str) -> Any:
    """Its value under either spelling, or None."""
    return getattr(target, attribute_name(target, name) or name, None)


def attribute_name(target: object, name: str) -> str | None:
    for spelling in spellings(name):
        if hasattr(target, spelling):
            return spelling
    return None


def invoke(function: Callable[..., Any], /, *args: object, **kwargs: object) -> Any:
    return function(*args, **kwargs)


def construct(cls: Any, *args: object) -> Any:
    if not isinstance(cls, type):
        raise wrongly_set_up(f"The lab needs a class here, but that name holds {brief(cls)}.")
    method_name(cls, "__init__")
    return cls(*args)


def call(target: object, name: str, *args: object) -> Any:
    return getattr(target, method_name(type(target), name))(*args)


def read(target: object, name: str) -> Any:
    return getattr(target, _required_attribute(target, name))


def write(target: object, name: str, value: object) -> None:
    try:
        setattr(target, _required_attribute(target, name), value)
    except AttributeError as error:
        if error.__traceback__ and error.__traceback__.tb_next:
            raise
        raise wrongly_set_up(
            f"The checks put a position of their own into self.{name}, but yours is read-only. "
            "Make it an ordinary attribute, or give the property a setter.",
            "a required attribute is read-only",
        ) from None


def _required_attribute(target: object, name: str) -> str:
    spelling = attribute_name(target, name)
    if spelling is None:
        raise wrongly_set_up(
            f"Your {type(target).__name__} has no self.{name}. The checks read it, so __init__ "
            "must create it under that name.",
            "a required attribute is missing",
        )
    return spelling


def items_of(value: Any, most: int = 100_000) -> list[Any] | None:
    """What a collection or a generator holds, or None for anything else."""
    if not isinstance(value, Iterable):
        return None
    return list(islice(value, most))


def as_list(value: Any) -> list[Any] | None:
    """A list or a NumPy array as a list, or None for anything else."""
    if not isinstance(value, list) and hasattr(value, "tolist"):
        value = value.tolist()
    return value if isinstance(value, list) else None


def as_int(value: Any) -> int | None:
    """An int or a NumPy integer as a true int, which cannot bend a comparison."""
    if isinstance(value, bool) or not hasattr(type(value), "__index__"):
        return None
    try:
        number = int.__add__(operator.index(value), 0)
    except TypeError:
        return None
    return number if abs(number) < 2**63 else None
