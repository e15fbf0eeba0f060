"""Turns dataclasses into data for JSON, and back. A worker does not load this, as it is slow to.

A dataclass that sets `FORMAT_VERSION` has it in its data as "version", and reads no other.
"""

import contextlib
import reprlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import is_dataclass
from datetime import datetime
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

import cattrs
from cattrs.cols import list_structure_factory
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, make_mapping_structure_fn

T = TypeVar("T")

_SIMPLE: dict[Any, str] = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    datetime: "a date and time",
    NoneType: "null",
}
_LISTS = (tuple, list, set, frozenset, Sequence)
_MAPPINGS = (dict, Mapping)

converter = cattrs.Converter(unstruct_collection_overrides=dict.fromkeys(_LISTS, list))


def to_data(value: object) -> Any:
    """Dicts, lists, text, numbers and None. A datetime becomes ISO text."""
    return converter.unstructure(value)


def from_data(data: object, kind: type[T]) -> T:
    """What `to_data` was given. It ignores unknown keys, and raises ValueError for wrong data."""
    try:
        return converter.structure(data, kind)
    except cattrs.BaseValidationError as error:
        cause, _, place = cattrs.transform_error(error, "", _cause)[0].rpartition(" @ ")
        raise ValueError(f"{place.lstrip('.')}: {cause}" if place else cause) from None


def _cause(error: BaseException, kind: type | None) -> str:
    return "it is missing" if isinstance(error, KeyError) else str(error)


def _wrong(data: object, expected: str) -> ValueError:
    return ValueError(f"{reprlib.repr(data)} is not {expected}")


def _is_a(*origins: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) in origins


def _is_simple(kind: Any) -> bool:
    kinds = get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
    return all(each in _SIMPLE for each in kinds)


def _read_simple(data: Any, kind: Any) -> Any:
    """By itself, cattrs makes 3 of "3", and "None" of None."""
    kinds = get_args(kind) or (kind,)
    accepted = (int, *kinds) if float in kinds else kinds
    if isinstance(data, accepted) and (bool in kinds or not isinstance(data, bool)):
        return data
    if datetime in kinds:
        with contextlib.suppress(TypeError, ValueError):
            return datetime.fromisoformat(data)
    raise _wrong(data, " or ".join(_SIMPLE[each] for each in kinds))


def _read_choice(data: Any, kind: Any) -> Any:
    if not any(type(data) is type(each) and data == each for each in get_args(kind)):
        raise _wrong(data, " or ".join(map(repr, get_args(kind))))
    return data


def _list_reader(kind: Any) -> Callable[[Any, Any], Any]:
    """By itself, cattrs takes "ab" for ["a", "b"]."""
    origin, members = get_origin(kind), get_args(kind)
    read_list = list_structure_factory(kind, converter)

    def read(data: Any, _: Any) -> Any:
        if not isinstance(data, list | tuple):
            raise _wrong(data, "a list")
        if origin is not tuple or ... in members:
            return (tuple if origin is Sequence else origin)(read_list(data, kind))
        if len(data) != len(members):
            raise _wrong(data, f"a list of {len(members)}")
        return tuple(map(converter.structure, data, members))

    return read


def _object_reader(kind: Any) -> Callable[[Any, Any], Any]:
    version = getattr(kind, "FORMAT_VERSION", None)
    read_object: Any = (
        make_mapping_structure_fn(kind, converter)
        if get_origin(kind) in _MAPPINGS
        else make_dict_structure_fn(kind, converter)
    )

    def read(data: Any, _: Any) -> Any:
        if not isinstance(data, Mapping):
            raise _wrong(data, "an object")
        if version and data.get("version") != version:
            found = data.get("version")
            is_newer = type(found) is int and found > version
            raise ValueError(
                f"It has version {found!r}, and this release reads version {version}."
                + " Please upgrade concentration-columns." * is_newer
            )
        return read_object(data, kind)

    return read


def _versioned_writer(kind: Any) -> Callable[[Any], Any]:
    write = make_dict_unstructure_fn(kind, converter)
    return lambda value: {"version": kind.FORMAT_VERSION, **write(value)}


converter.register_unstructure_hook(datetime, datetime.isoformat)
converter.register_unstructure_hook_factory(
    lambda kind: hasattr(kind, "FORMAT_VERSION"), _versioned_writer
)
# cattrs looks for a class's own hook before it asks any predicate.
for _kind in _SIMPLE:
    converter.register_structure_hook(_kind, _read_simple)
converter.register_structure_hook_func(_is_simple, _read_simple)
converter.register_structure_hook_func(_is_a(Literal), _read_choice)
converter.register_structure_hook_factory(_is_a(*_LISTS), _list_reader)
converter.register_structure_hook_factory(_is_a(*_MAPPINGS), _object_reader)
converter.register_structure_hook_factory(is_dataclass, _object_reader)
