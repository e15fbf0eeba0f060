"""The worker's end of the `submission` fixture: probes that act on objects held by number."""

import builtins
from collections import deque
from collections.abc import Hashable, Iterator, Mapping, MappingView, Set
from dataclasses import dataclass
from typing import Any

from concentration_columns.authoring.typed_input import typed_by
from concentration_columns.student_code.feedback import wrong
from concentration_columns.student_code.objects import (
    Definitions,
    as_int,
    attribute_name,
    invoke,
    is_stub,
    items_of,
    method_name,
)
from concentration_columns.student_code.renaming import former_name, spellings
from concentration_columns.support.words import brief

_DEEPEST = 30
_OPERATIONS: dict[str, Any] = {
    "call": lambda function, args, kwargs: function(*args, **kwargs),
    "str": str,
    "repr": brief,
    "bool": bool,
    "len": len,
    "eq": lambda target, other: bool(target == other),
    "hash": lambda target: hash(target) if isinstance(target, Hashable) else 0,
    "iter": items_of,
    "getitem": lambda target, key: target[key],
    "setitem": lambda target, key, value: target.__setitem__(key, value),
}


@dataclass(frozen=True)
class Handle:
    """A proxy for an object that stays in the worker."""

    number: int


def define(student: Definitions, name: str) -> Any:
    return _encode(student, student.definition(name))


def operate(student: Definitions, operation: str, *args: object) -> Any:
    """The operation's result, and what it printed after its last input()."""
    told, refuse = 0, builtins.input

    def news() -> str:
        nonlocal told
        text = student.printed()[told:]
        told += len(text)
        return text

    def ask_the_test(prompt: str) -> str | None:
        line: str | bool | None = student.ask([news(), prompt])
        return refuse() if isinstance(line, bool) else line

    with typed_by(ask_the_test):
        result = _encode(student, invoke(_OPERATIONS[operation], *_resolve(student, args)))
    return ["tuple", [result, news()]]


def get_attribute(student: Definitions, handle: Handle, name: str) -> Any:
    target = student.objects[handle.number]
    spelling = invoke(attribute_name, target, name) or spellings(name)[0]
    is_renamed_and_absent = former_name(spelling) and not invoke(hasattr, target, spelling)
    if is_renamed_and_absent or is_stub(getattr(type(target), spelling, None)):
        spelling = method_name(type(target), name)
    return _encode(student, invoke(getattr, target, spelling))


def set_attribute(student: Definitions, handle: Handle, name: str, value: object) -> None:
    target = student.objects[handle.number]
    invoke(setattr, target, invoke(attribute_name, target, name) or name, _resolve(student, value))


def _resolve(student: Definitions, value: Any) -> Any:
    if isinstance(value, Handle):
        return student.objects[value.number]
    if type(value) in (list, tuple, set, frozenset):
        return type(value)(_resolve(student, item) for item in value)
    if type(value) is dict:
        return {_resolve(student, key): _resolve(student, item) for key, item in value.items()}
    return value


def _encode(student: Definitions, value: Any, depth: int = 0) -> Any:
    """A scalar as itself, and anything else as [kind, contents]."""
    if depth > _DEEPEST:
        raise wrong("Your code returned a value that contains itself, or is nested too deeply.")
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or isinstance(value, bool | str | float):
        return value
    if isinstance(value, int):
        number = as_int(value)
        return ["int", hex(value)] if number is None else number
    if isinstance(value, bytes):
        return ["bytes", bytes.hex(value)]
    if isinstance(value, Mapping):
        return ["dict", _encode(student, invoke(list, value.items()), depth)]
    for kind, classes in (
        ("tuple", tuple),
        ("list", (list, deque, range, Iterator, MappingView)),
        ("frozenset", frozenset),
        ("set", Set),
    ):
        if isinstance(value, classes):
            return [kind, [_encode(student, item, depth + 1) for item in items_of(value) or ()]]
    known = (number for number, held in enumerate(student.objects) if held is value)
    number = next(known, len(student.objects))
    if number == len(student.objects):
        student.objects.append(value)
    return ["object", number]
