"""Tells when the code that a notebook's kernel holds is older than the student's latest attempt.

A cell that fails leaves the earlier definition in place. So a definition is out of date if a cell
that tries to make it was run after the cell that it came from.
"""

import ast
import functools
import inspect
import linecache
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from concentration_columns.student_code.feedback import unreadable
from concentration_columns.student_code.limits import Limits
from concentration_columns.student_code.loading.ipython_syntax import syntax_error
from concentration_columns.student_code.objects import (
    globals_around,
    how_to_attach,
    is_stub,
    unattached_method,
)
from concentration_columns.student_code.renaming import spellings
from concentration_columns.support.words import shortened

_HEADING = re.compile(r"(?im)^(?:def|class?)[ \t]+(\w+)")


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
    """Looks at a class or its object, at the named methods and functions, and at all they use."""
    cls = subject if isinstance(subject, type) else type(subject)
    namespace = globals_around(cls)
    if not _cells_run(namespace):
        return None
    newest = namespace.get(cls.__qualname__)
    if subject is not cls and isinstance(newest, type) and newest is not cls:
        return (
            f"This object was made from an earlier version of your {cls.__name__}. "
            "Run the cell that makes the object again."
        )
    return next(_Session(cls, namespace).reasons(called), None)


class _Session:
    def __init__(self, cls: type, namespace: Mapping[str, Any]) -> None:
        self._cls = cls
        self._namespace = namespace
        self._cells = [cell.strip() for cell in _cells_run(namespace)]
        inside = (f for f in _functions(vars(cls).values()) if f.__qualname__ != f.__name__)
        self._class_origin = min(map(self._origin, inside), default=len(self._cells))

    def reasons(self, called: Iterable[str]) -> Iterator[str]:
        if self._namespace.get(self._cls.__name__) is self._cls:
            yield from self._about_global(self._cls.__name__, self._class_origin)
        waiting, seen = [each for name in called for each in spellings(name)], set[str]()
        waiting = ["__init__", *sorted(waiting)]
        while waiting:
            if (name := waiting.pop()) in seen:
                continue
            seen.add(name)
            method = next(_functions([getattr(self._cls, name, None)]), None)
            function = next(_functions([self._namespace.get(name)]), None)
            yield from self._about_method(name, method)
            if name not in self._namespace:
                yield from self._about_global(name, self._class_origin, only_if_broken=True)
            elif function and function.__name__ == name:
                yield from self._about_global(name, self._origin(function))
            for each in filter(None, (method, function)):
                waiting += _names_in(each.__code__) if each.__globals__ is self._namespace else ()

    def _origin(self, function: FunctionType) -> int:
        """The number of the cell that it came from. One from elsewhere counts as the newest."""
        source = "".join(linecache.getlines(function.__code__.co_filename)).strip()
        numbers = (number for number, cell in enumerate(self._cells) if cell == source)
        return max(numbers, default=len(self._cells))

    def _about_global(self, name: str, origin: int, only_if_broken: bool = False) -> Iterator[str]:
        # The last cell is still running, and may not have come to its definitions yet.
        attempts = [cell for cell in self._cells[origin + 1 : -1] if name in _defined_in(cell)]
        if attempts and (reason := _broken(name, attempts[-1])):
            yield reason
        elif attempts and not only_if_broken:
            yield (
                f"The cell with your latest {name} stopped with an error before it was made, so "
                "Python still has the earlier version. Mend that cell, and run it again."
            )

    def _about_method(self, name: str, method: FunctionType | None) -> Iterator[str]:
        cls, origin = self._cls, self._origin(method) if method else self._class_origin
        # A function that was attached to the class may have a name of its own.
        written_as = method.__name__ if method and method.__qualname__.isidentifier() else name
        for cell in reversed(self._cells[origin + 1 :]):
            if not self._is_attempt_at(name, written_as, cell):
                continue
            newer = unattached_method(written_as, self._namespace)
            if reason := _broken(name, cell):
                yield reason
            elif newer and method and not is_stub(method) and written_as in _defined_in(cell):
                yield (
                    f"Your latest {written_as} is not part of {cls.__name__}, which still has an "
                    f"earlier version. {how_to_attach(cls, name, newer)}"
                )
            return

    def _is_attempt_at(self, method: str, function: str, cell: str) -> bool:
        """Whether the cell attaches the method, or defines its function for no other class."""
        owners = re.findall(rf"(?m)^[ \t]*(\w+)\.{re.escape(method)}[ \t]*=(?!=)", cell)
        is_for_another = any(isinstance(self._namespace.get(owner), type) for owner in owners)
        return self._cls.__name__ in owners or (
            function in _defined_in(cell) and not is_for_another
        )


def _cells_run(namespace: Mapping[str, Any]) -> list[str]:
    """Every cell that this IPython session was given, whether or not it worked. Elsewhere, none."""
    cells = namespace.get("_ih")
    return cells if isinstance(cells, list) else []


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
    return frozenset(node.name for node in body if isinstance(node, ast.ClassDef | ast.FunctionDef))


def _broken(name: str, cell: str) -> str | None:
    if not (error := syntax_error(cell)):
        return None
    number = error.lineno or 1
    line = shortened("".join(cell.split("\n")[number - 1 : number]).strip())
    return (
        f"The cell with your latest {name} has a syntax error ({error.msg}), so Python does not "
        f"have that version. Mend the cell and run it again. The error is at: {line}"
    )
