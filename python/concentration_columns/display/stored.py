"""Equality, copying and pickling for values that can describe themselves as plain data."""

from abc import ABC, abstractmethod
from typing import Any, TypeVar

_VERSION = 1
_Value = TypeVar("_Value", bound="Stored")


class Stored(ABC):
    """Pickles hold only built-in types and a version, so the classes' insides may change."""

    @abstractmethod
    def _as_data(self) -> tuple[Any, ...]: ...

    @classmethod
    @abstractmethod
    def _from_data(cls, data: tuple[Any, ...]) -> Any: ...

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self._as_data() == other._as_data()

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, (type(self), _VERSION, self._as_data())


def restore(kind: type[_Value], version: int, data: tuple[Any, ...]) -> _Value:
    if version != _VERSION:
        raise ValueError(
            f"this {kind.__name__} was saved in format {version!r}, and this release reads format "
            f"{_VERSION}: load it with a newer concentration_columns"
        )
    value: _Value = kind._from_data(data)
    return value
