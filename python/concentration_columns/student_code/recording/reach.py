"""The student's functions that some values lead to, and the variables that those can change."""

import contextlib
import copy
import functools
from collections.abc import Iterable, Iterator
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from concentration_columns.student_code.meter import is_student_file
from concentration_columns.student_code.recording.values import attributes_of, is_data

_CACHED = type(functools.cache(len))
_MOST_ITEMS_FOLLOWED = 50


class Reach:
    def __init__(self, roots: Iterable[object]) -> None:
        self.functions: list[FunctionType] = []
        self.classes: list[type] = []
        self._seen: dict[int, object] = {}
        waiting = list(roots)
        while waiting:
            value = waiting.pop()
            if type(value) not in (str, int) and id(value) not in self._seen:
                self._seen[id(value)] = value
                waiting += self._follow(value)

    def _follow(self, value: Any) -> Iterator[object]:
        kind = type(value)
        if kind is FunctionType:
            if is_student_file(value.__code__.co_filename):
                self.functions.append(value)
                yield from _globals_used(value)
            for cell in value.__closure__ or ():
                with contextlib.suppress(ValueError):
                    yield cell.cell_contents
        elif kind in (_CACHED, staticmethod, classmethod):
            yield value.__wrapped__
        elif kind is MethodType:
            yield from (value.__func__, value.__self__)
        elif kind is property:
            yield from (value.fget, value.fset)
        elif kind is functools.partial:
            yield from (value.func, *value.args)
        elif kind in (list, tuple, dict):
            yield from [*(value.values() if kind is dict else value)][:_MOST_ITEMS_FOLLOWED]
        elif issubclass(kind, type):
            if _is_the_students(value):
                self.classes.append(value)
                yield from (*vars(value).values(), *value.__bases__)
        elif _is_the_students(kind):
            yield from (kind, *attributes_of(value).values())

    @contextlib.contextmanager
    def on_copies(self) -> Iterator[dict[int, Any]]:
        """Puts copies in the place of global, class and default values. Gives deepcopy's memo."""
        memo = {key: value for key, value in self._seen.items() if type(value) is ModuleType}

        def twin(value: Any) -> Any:
            try:
                return copy.deepcopy(value, memo) if is_data(value) else value
            except Exception:
                return value

        with contextlib.ExitStack() as undo:

            def put(owner: object, name: str, value: Any) -> None:
                undo.callback(setattr, owner, name, value)
                setattr(owner, name, twin(value))

            for function in self.functions:
                home = function.__globals__
                for name in _names_in(function.__code__):
                    if name in home:
                        undo.callback(home.__setitem__, name, home[name])
                        home[name] = twin(home[name])
                    else:
                        undo.callback(home.pop, name, None)
                put(function, "__defaults__", function.__defaults__)
                for cell in function.__closure__ or ():
                    with contextlib.suppress(ValueError):
                        put(cell, "cell_contents", cell.cell_contents)
            for cls in self.classes:
                for name, value in list(vars(cls).items()):
                    if type(value).__module__ == "builtins" and not name.startswith("__"):
                        # An Enum refuses, and cannot be changed anyway.
                        with contextlib.suppress(AttributeError):
                            put(cls, name, value)
            yield memo


def _is_the_students(cls: type) -> bool:
    functions = (each for each in vars(cls).values() if type(each) is FunctionType)
    return any(is_student_file(each.__code__.co_filename) for each in functions) or any(
        map(_is_the_students, cls.__bases__)
    )


def _globals_used(function: FunctionType) -> Iterator[object]:
    names = _names_in(function.__code__)
    for value in (function.__globals__[name] for name in names if name in function.__globals__):
        yield value
        if type(value) is ModuleType and is_student_file(getattr(value, "__file__", __file__)):
            yield from (vars(value)[name] for name in names if name in vars(value))


def _names_in(code: CodeType) -> list[str]:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return sorted({*code.co_names, *(name for each in inner for name in _names_in(each))})
