"""Follows a student's live definitions to every value that they use. It runs none of their code."""

import contextlib
import dis
import functools
import marshal
import os
import sys
from collections import ChainMap
from collections.abc import Collection, Mapping
from types import CodeType, FunctionType, ModuleType
from typing import Any

from concentration_columns.student_code.meter import is_student_file
from concentration_columns.student_code.objects import is_stub

_READS = ("LOAD_GLOBAL", "LOAD_NAME")
_CHANGEABLE = (list, dict, set)
_CACHED = type(functools.cache(len))


class Dependencies:
    """What the given names lead to at this moment."""

    def __init__(
        self, namespace: Mapping[str, Any], names: Collection[str], stop_at: Collection[str] = ()
    ) -> None:
        self.values: dict[str, tuple[Any, object]] = {}
        """Each value with its contents, by a name such as DIRECTIONS or BlockManager.cascade."""
        self.missing = set(names) - namespace.keys()
        """The global names that are wanted and that nothing has set."""
        self.functions: dict[str, FunctionType] = {}
        """The student's own, by the same names."""
        self._stubs: set[str] = set()
        self._class_of: dict[str, type] = {}
        """For each method of a class of the student's."""
        self._waiting = [(name, namespace[name]) for name in names if name in namespace]
        while self._waiting:
            name, value = self._waiting.pop()
            if is_stub(value):
                self._stubs.add(name)
            elif not (name in self.values or name in stop_at):
                self.values[name] = value, _contents(value)
                self._follow(name, value)

    @property
    def data(self) -> set[str]:
        return {name for name, (_, contents) in self.values.items() if contents is not None}

    @property
    def changeable(self) -> set[str]:
        return {name for name, (value, _) in self.values.items() if type(value) in _CHANGEABLE}

    def defined_since(self, earlier: "Dependencies") -> list[str]:
        """The names with a new function or class of the student's, unless it hides a library's.

        A method is redefined whatever takes its place, and so is a function that becomes a stub.
        """
        before = {name: value for name, (value, _) in earlier.values.items()}
        now = {name: value for name, (value, _) in self.values.items()}
        written = [
            name
            for name, value in now.items()
            if _is_written_by_the_student(value)
            and value is not before.get(name)
            and _is_written_by_the_student(before.get(name, value))
        ]
        methods = [
            name
            for name, cls in earlier._class_of.items()
            if cls in self._class_of.values() and now.get(name) is not before.get(name)
        ]
        return [*written, *methods, *(self._stubs & earlier.functions.keys())]

    def overwritten_since(self, earlier: "Dependencies") -> list[str]:
        return [
            name
            for name, before in earlier.values.items()
            if not (name in self.values and _is_same(self.values[name], before))
        ]

    def is_from_a_library(self, name: str) -> bool:
        """A library's module, class or function, or something inside one."""
        value, _ = self.values.get(name.partition(".")[0], (os, None))
        if type(value) is ModuleType:
            return not is_student_file(getattr(value, "__file__", os.__file__))
        return callable(value) and not _is_written_by_the_student(value)

    def _follow(self, name: str, value: Any) -> None:
        kind = type(value)
        if kind is FunctionType and is_student_file(value.__code__.co_filename):
            self.functions[name] = value
            names = ChainMap(value.__globals__, value.__builtins__)
            for used in globals_of(value.__code__):
                if used not in names:
                    self.missing.add(used)
                    continue
                self._waiting.append((used, names[used]))
                inside = vars(names[used]) if type(names[used]) is ModuleType else {}
                self._waiting += [
                    (f"{used}.{n}", inside[n]) for n in value.__code__.co_names if n in inside
                ]
            for number, cell in enumerate(value.__closure__ or ()):
                with contextlib.suppress(ValueError):
                    self._waiting.append((f"{value.__qualname__}.{number}", cell.cell_contents))
        elif kind is _CACHED:
            self._follow(name, value.__wrapped__)
        elif kind in (staticmethod, classmethod, property):
            self._follow(name, value.fget if kind is property else value.__func__)
        elif issubclass(kind, type):
            for owner in reversed(value.__mro__[:-1]):
                members = {member_name(owner.__name__, k): m for k, m in vars(owner).items()}
                members.pop(f"{owner.__name__}.slotnames", None)  # copy.deepcopy leaves it.
                self._waiting += members.items()
                if _is_written_by_the_student(owner):
                    methods = (
                        key for key, each in members.items() if hasattr(type(each), "__get__")
                    )
                    self._class_of |= dict.fromkeys(methods, value)
        elif kind.__module__ == "__main__" and "." not in name:
            attributes = getattr(value, "__dict__", {}) if kind.__dictoffset__ else {}
            self._waiting += [(f"{name}.{key}", each) for key, each in attributes.items()]


def member_name(cls: str, member: str) -> str:
    """One name for both spellings, since the later of the two is the one that counts."""
    return f"{cls}.{member.replace('_', '').lower()}"


def _is_written_by_the_student(value: Any) -> bool:
    kind = type(value)
    if kind in (_CACHED, staticmethod, classmethod):
        return _is_written_by_the_student(value.__wrapped__)
    if kind is FunctionType:
        return is_student_file(value.__code__.co_filename)
    if not issubclass(kind, type):
        return False
    module = sys.modules.get(value.__module__)
    return value.__module__ == "__main__" or is_student_file(
        getattr(module, "__file__", os.__file__)
    )


def _contents(value: object) -> object:
    """Plain data as bytes, so that a change inside a list shows. None for anything else."""
    try:
        # Later versions write equal values in different ways.
        return marshal.dumps(value, 2)  # type: ignore[arg-type]
    except ValueError:
        return len(value) if type(value) in _CHANGEABLE else None  # type: ignore[arg-type]


def _is_same(one: tuple[Any, object], other: tuple[Any, object]) -> bool:
    return one[1] == other[1] and (isinstance(one[1], bytes) or one[0] is other[0])


@functools.lru_cache(maxsize=1024)
def globals_of(code: CodeType) -> set[str]:
    own = {step.argval for step in dis.get_instructions(code) if step.opname in _READS}
    return own.union(*(globals_of(each) for each in code.co_consts if isinstance(each, CodeType)))
