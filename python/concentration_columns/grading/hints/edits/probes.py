"""Runs beside the student's code: finds its source, and puts an edit in place for one probe."""

import ast
import contextlib
import copy
import dis
import functools
import linecache
import marshal
import re
import sys
from collections.abc import Callable, Iterator
from types import CodeType, FrameType, FunctionType
from typing import Any

from concentration_columns.student_code import seeding
from concentration_columns.student_code.loading.dependencies import Dependencies, globals_of
from concentration_columns.student_code.meter import is_student_file
from concentration_columns.student_code.objects import Definitions, invoke
from concentration_columns.student_code.sources import source_name


class _Editable:
    """The functions and constants of one load, and what they held before any edit ran."""

    def __init__(self, student: Definitions, names: tuple[str, ...]) -> None:
        dependencies = Dependencies(student.namespace, names)
        self.functions = dict(dependencies.functions)
        self.homes = {
            name: function.__globals__
            for function in self.functions.values()
            for name in sorted(globals_of(function.__code__) & dependencies.data)
        }
        """The namespace of each constant."""
        self.kinds: dict[CodeType, dict[str, str]] = {}
        """For each function that was run, the name of each variable's type."""
        self._contents = []
        for name in dependencies.changeable & dependencies.data:
            self._contents.append(
                (dependencies.values[name][0], copy.deepcopy(dependencies.values[name][0]))
            )
        self._bindings = [(home, name, home[name]) for name, home in self.homes.items()]

    def restore(self) -> None:
        for home, name, value in self._bindings:
            home[name] = value
        for value, before in self._contents:
            if value != before:
                value.clear()
                (value.extend if isinstance(value, list) else value.update)(copy.deepcopy(before))


_editable = functools.lru_cache(maxsize=1)(_Editable)


def watched(
    student: Definitions, names: tuple[str, ...], probe: Callable[..., Any], args: Any
) -> Any:
    """The probe as it is, noting which functions it runs, and what their variables hold."""
    kinds, profiler = _editable(student, names).kinds, sys.getprofile()

    def note(frame: FrameType, event: str, arg: object) -> None:
        if event == "return" and is_student_file(frame.f_code.co_filename):
            own = getattr(frame.f_locals.get("self"), "__dict__", {})
            values = {**frame.f_locals, **{f"self.{name}": own[name] for name in own}}
            known = kinds.setdefault(frame.f_code, {})
            known.update((name, type(value).__name__) for name, value in values.items())

    sys.setprofile(note)
    try:
        return probe(student, *args)
    finally:
        sys.setprofile(profiler)


def edited(
    student: Definitions,
    names: tuple[str, ...],
    edit: tuple[str, bytes],
    seed: str | None,
    probe: Callable[..., Any],
    args: Any,
) -> Any:
    """`edit` has a function's or a constant's name, and its new code. A `seed` restarts it."""
    editable, name, code = _editable(student, names), edit[0], marshal.loads(edit[1])
    if seed is not None:
        editable.restore()
        seeding.seed_everything(seed)
    if function := editable.functions.get(name):
        original = function.__code__
        invoke(setattr, function, "__code__", code)
        try:
            return probe(student, *args)
        finally:
            function.__code__ = original
    home, value = editable.homes[name], editable.homes[name][name]
    try:
        invoke(exec, code, home)
        return probe(student, *args)
    finally:
        home[name] = value


def finish(student: Definitions, names: tuple[str, ...]) -> None:
    _editable(student, names).restore()
    _editable.cache_clear()


def sources(student: Definitions, names: tuple[str, ...]) -> list[dict[str, Any]]:
    """Where each function that was run is written, and each constant that those use."""
    editable = _editable(student, names)
    codes = {
        f.__code__: name
        for name, f in editable.functions.items()
        if f.__code__ in editable.kinds or ("." in name and "self" not in f.__code__.co_varnames)
    }
    used = set().union(*map(globals_of, codes))
    places = [(name, code.co_filename, code.co_firstlineno) for code, name in codes.items()]
    for name in (name for name in editable.homes if name in used):
        places += list(_assignments(name, editable.homes[name][name]))[-1:]
    constants = {name: type(home[name]).__name__ for name, home in editable.homes.items()}
    kinds = {name: editable.kinds.get(code, {}) for code, name in codes.items()}
    attributes = sorted(
        {f"self.{name}" for f in editable.functions.values() for name in _stored(f)}
    )
    return [
        {
            "name": name,
            "file": source_name(filename),
            "text": _text_of(filename),
            "line": line,
            "attributes": attributes,
            "constants": list(constants),
            "kinds": constants | kinds.get(name, {}),
        }
        for name, filename, line in places
    ]


def _text_of(filename: str) -> str:
    return "\n".join(line.rstrip("\n") for line in linecache.getlines(filename))


def _stored(function: FunctionType) -> Iterator[str]:
    steps = dis.get_instructions(function)
    return (step.argval for step in steps if step.opname == "STORE_ATTR")


def _assignments(name: str, value: object) -> Iterator[tuple[str, str, int]]:
    """In any file or cell, those that give the constant the value that it has."""
    for filename in filter(is_student_file, list(linecache.cache)):
        if re.search(rf"(?m)^{name}\s*=", text := _text_of(filename)):
            with contextlib.suppress(SyntaxError, ValueError):
                for node in ast.parse(text).body:
                    is_its = isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == name
                    if is_its and ast.literal_eval(vars(node)["value"]) == value:
                        yield name, filename, node.lineno
