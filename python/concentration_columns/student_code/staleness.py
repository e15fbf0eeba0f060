"""Tells when the code that a notebook's kernel holds is older than the student's latest attempt.

A cell that fails leaves the earlier definition in place. So a definition is out of date if a cell
that tries to make it was run after the cell that it came from.
"""

import ast
import functools
import inspect
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from types import CodeType, FunctionType, MethodType
from typing import Any, NamedTuple

from concentration_columns.student_code.feedback import unreadable
from concentration_columns.student_code.limits import Limits
from concentration_columns.student_code.loading.ipython_syntax import syntax_error
from concentration_columns.student_code.misplaced import (
    globals_around,
    move_into,
    unattached_method,
)
from concentration_columns.student_code.objects import is_stub
from concentration_columns.student_code.renaming import is_a_slip_for, spellings
from concentration_columns.student_code.sources import (
    Node,
    cells_run,
    definitions,
    methods_of,
    text_of,
)
from concentration_columns.support.words import shortened

_HEADING = re.compile(r"(?im)^(?:async[ \t]+)?(?:def|class?)[ \t]+(\w+)")


class OutOfDate(NamedTuple):
    """A Transport that runs nothing, and says why."""

    reason: str
    printed: str = ""

    def begin(self, seed: str, limits: Limits, must_reload: bool = False) -> None:
        pass

    def probe(
        self, probe: Callable[..., Any], args: tuple[object, ...], answer: object = None
    ) -> Any:
        raise unreadable(self.reason)


def why_out_of_date(subject: object, called: Iterable[str]) -> str | None:
    """Looks at a function, a class or its object, at the named methods, and at all they use."""
    cls = subject if isinstance(subject, type) else type(subject)
    names = subject.__globals__ if isinstance(subject, FunctionType) else globals_around(cls)
    return next(_Session(names).reasons([subject], called), None)


def why_call_is_out_of_date(function: object, args: Iterable[object]) -> str | None:
    """Looks at a function, a method or a class, at its arguments, and at all they use."""
    given, called = [function, *args], []
    if isinstance(function, MethodType):
        given, called = [function.__self__, *given[1:]], [function.__name__]
    for each in given:
        cls = each if isinstance(each, type) else type(each)
        namespace = next((f.__globals__ for f in _functions([each])), globals_around(cls))
        if cells_run(namespace):
            return next(_Session(namespace).reasons(given, called), None)
    return None


class _Session:
    def __init__(self, namespace: Mapping[str, Any]) -> None:
        self._namespace = namespace
        self._cells = [cell.strip() for cell in cells_run(namespace)]

    def reasons(self, given: Sequence[object], called: Iterable[str]) -> Iterator[str]:
        if not self._cells:
            return
        for each in given:
            newest = self._namespace.get(type(each).__qualname__)
            if self._is_own(type(each)) and isinstance(newest, type) and newest is not type(each):
                yield (
                    f"This object was made from an earlier version of your {newest.__name__}. "
                    "Run the cell that makes the object again."
                )
        classes, names = self._all_used(given, called)
        origins = {cls: self._class_origin(cls) for cls in classes}
        for cls in classes:
            if self._namespace.get(cls.__name__) is cls:
                yield from self._about_global(cls.__name__, origins[cls])
        for name in names:
            for cls in classes:
                # A method that a subclass has is that class's business.
                if not any(other is not cls and issubclass(other, cls) for other in classes):
                    yield from self._about_method(cls, origins[cls], name)
            function = next(_functions([self._namespace.get(name)]), None)
            if name not in self._namespace:
                since = min(origins.values(), default=0)
                yield from self._about_global(name, since, only_if_broken=True)
            elif function and function.__name__ == name:
                yield from self._about_global(name, self._origin(function))

    def _all_used(
        self, given: Sequence[object], called: Iterable[str]
    ) -> tuple[list[type], list[str]]:
        """The session's classes that the call may reach, and the names that it may look up."""
        names = dict.fromkeys([*sorted(s for name in called for s in spellings(name)), "__init__"])
        classes: dict[type, None] = {}
        size = None
        while size != (size := len(names) + len(classes)):
            values = [*given, *(self._namespace.get(name) for name in names)]
            kinds = [*map(type, given), *(each for each in values if isinstance(each, type))]
            classes |= dict.fromkeys(c for each in kinds for c in each.__mro__ if self._is_own(c))
            values += (getattr(cls, name, None) for cls in classes for name in names)
            for function in _functions(values):
                if function.__globals__ is self._namespace:
                    names |= dict.fromkeys(_names_in(function.__code__))
            names |= dict.fromkeys(f.__name__ for f in _functions(given))
        return list(classes), list(names)

    def _is_own(self, cls: type) -> bool:
        return globals_around(cls) is self._namespace

    def _class_origin(self, cls: type) -> int:
        inside = (f for f in _functions(vars(cls).values()) if f.__qualname__ != f.__name__)
        return min(map(self._origin, inside), default=len(self._cells))

    def _origin(self, function: FunctionType) -> int:
        """The number of the cell that it came from. One from elsewhere counts as the newest."""
        source = text_of(function.__code__.co_filename).strip()
        numbers = (number for number, cell in enumerate(self._cells) if source and cell == source)
        return max(numbers, default=len(self._cells))

    def _about_global(self, name: str, origin: int, only_if_broken: bool = False) -> Iterator[str]:
        # The last cell is still running, and may not have come to its definitions yet.
        attempts = [cell for cell in self._cells[origin + 1 : -1] if _tries(name, cell)]
        if attempts and (reason := _broken(name, attempts[-1])):
            yield reason
        elif attempts and not only_if_broken:
            yield (
                f"The cell with your latest {name} stopped with an error before it was made, so "
                "Python still has the earlier version. Fix that cell, and run it again."
            )
        elif not only_if_broken:
            yield from self._about_its_name(name, origin)

    def _about_its_name(self, name: str, origin: int) -> Iterator[str]:
        """A cell that works, but has a slip in the name, leaves the earlier definition too."""
        its_cell = definitions("", "".join(self._cells[origin : origin + 1]))
        beside = {each.node.name: each.node for each in its_cell if not each.around}
        if not (old := beside.get(name)):
            return
        for number in reversed(range(origin + 1, len(self._cells))):
            cell, since = self._cells[number], "\n".join(self._cells[number:])
            for new in definitions(f"cell [{number}]", cell):
                if new.around or name in _defined_in(cell) or new.node.name in beside:
                    continue
                if _is_meant_as(new.node, old, cell, since):
                    yield (
                        f"You have written '{new.node.name}' ({new.place}), so Python still has "
                        f"an earlier {name}. If it is meant to be {name}, correct the name and "
                        f"run that cell again. If not, give it a very different name, and run "
                        f"the cell that defines {name} again."
                    )

    def _about_method(self, cls: type, class_origin: int, name: str) -> Iterator[str]:
        method = next(_functions([getattr(cls, name, None)]), None)
        origin = self._origin(method) if method else class_origin
        # A function that was attached to the class may have a name of its own.
        was_attached = method and method.__qualname__.isidentifier()
        written_as = method.__name__ if method and was_attached else name
        for cell in reversed(self._cells[origin + 1 :]):
            if not self._is_attempt_at(cls, name, written_as, cell):
                continue
            newer = unattached_method(written_as, self._namespace)
            if reason := _broken(name, cell):
                yield reason
            elif newer and method and not is_stub(method) and written_as in _defined_in(cell):
                attach = (
                    "Run its cell again with this line just below the function, not indented: "
                    f"{cls.__name__}.{name} = {written_as}"
                )
                yield (
                    f"Your latest {written_as} is not part of {cls.__name__}, which still has an "
                    f"earlier version. {attach if was_attached else move_into(cls)}"
                )
            return

    def _is_attempt_at(self, cls: type, method: str, function: str, cell: str) -> bool:
        """Whether the cell attaches the method, or defines its function for no other class."""
        owners = re.findall(rf"(?m)^[ \t]*(\w+)\.{re.escape(method)}[ \t]*=(?!=)", cell)
        is_for_another = any(isinstance(self._namespace.get(owner), type) for owner in owners)
        return cls.__name__ in owners or (function in _defined_in(cell) and not is_for_another)


def _is_meant_as(new: Node, old: Node, cell: str, since: str) -> bool:
    """Whether `new` looks like `old` under a wrong name. `since` is its cell and all later ones."""
    if isinstance(new, ast.ClassDef) != isinstance(old, ast.ClassDef):
        return False
    if new.name.lower() == old.name.lower():
        return True
    # What is used under its own name is meant to have that name.
    if len(re.findall(rf"\b{new.name}\b", since)) > _HEADING.findall(since).count(new.name):
        return False
    ours, theirs = methods_of(new).keys(), methods_of(old).keys()
    if 2 * len(ours & theirs) < len(ours | theirs):
        return False
    is_checked = re.search(rf"\b(check|try_out|step_\w+)\(\s*{old.name}\b", cell)
    return is_a_slip_for(new.name, old.name) or bool(ours and is_checked)


def _functions(values: Iterable[Any]) -> Iterator[FunctionType]:
    found = (inspect.unwrap(v) for v in values if isinstance(v, (FunctionType, staticmethod)))
    return (each for each in found if isinstance(each, FunctionType))


def _names_in(code: CodeType) -> list[str]:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return [*code.co_names, *(name for each in inner for name in _names_in(each))]


@functools.lru_cache(maxsize=4096)
def _defined_in(cell: str) -> frozenset[str]:
    """The classes and functions that the cell is meant to define."""
    if syntax_error(cell):
        return frozenset(_HEADING.findall(cell))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        body = ast.parse(cell).body
    return frozenset(node.name for node in body if isinstance(node, Node))


def _tries(name: str, cell: str) -> bool:
    """Whether it is meant to define the name. One that cannot be read may have a second slip."""
    defined = _defined_in(cell)
    is_near = name.lower() in map(str.lower, defined)
    return name in defined or (is_near and syntax_error(cell) is not None)


def _broken(name: str, cell: str) -> str | None:
    if not (error := syntax_error(cell)):
        return None
    number = error.lineno or 1
    line = shortened("".join(cell.split("\n")[number - 1 : number]).strip())
    return (
        f"The cell with your latest {name} has a syntax error ({error.msg}), so Python does not "
        f"have that version. Fix the cell and run it again. The error is at: {line}"
    )
