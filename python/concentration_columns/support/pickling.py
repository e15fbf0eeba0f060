"""The one way in which a type that is written in Python is pickled and copied."""

from dataclasses import fields, is_dataclass
from importlib import import_module
from typing import Any

VERSION = 3
_PACKAGE = "concentration_columns"


class Stored:
    """A pickle holds the version, the class's name and the arguments that make the value again.

    So a class's insides may change, and it may gain a last field with a default, in one version.
    A class that is not a plain dataclass overrides `_as_data`, and if need be `_from_data`.
    """

    __slots__ = ()

    def _as_data(self: Any) -> tuple[Any, ...]:
        return tuple(getattr(self, field.name) for field in fields(self))

    @classmethod
    def _from_data(cls, *data: Any) -> Any:
        return cls(*data)

    def __reduce__(self) -> tuple[Any, ...]:
        kind, data = type(self), self._as_data()
        if kind.__module__.partition(".")[0] != _PACKAGE:
            return restore, (kind, VERSION, data)
        # As text, so that a release which lacks the class can still ask for an upgrade.
        return restore, (Stored, VERSION, (kind.__module__, kind.__name__, data))

    def __setstate__(self, state: Any) -> None:
        """Format 1 kept the arguments of reports, views and results by name, in their order."""
        data = [value for name, value in state.get("fields", state).items() if name != "version"]
        made = self._from_data(*data)
        # A view's fields are kept by the engine, so a subclass's vars() leaves them out.
        names = [field.name for field in fields(made)] if is_dataclass(made) else []
        for name in {*names, *vars(made)}:
            object.__setattr__(self, name, getattr(made, name))


def restore(kind: type[Stored], version: int, data: tuple[Any, ...]) -> Any:
    if version > VERSION:
        raise ValueError(
            f"this object was saved in format {version} by a newer {_PACKAGE}: upgrade the package "
            "to open it"
        )
    name = kind.__name__
    try:
        if kind is Stored:
            module, name, data = data
            kind = getattr(import_module(module), name)
        return kind._from_data(*data)
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        raise ValueError(
            f"this {name} was saved by a newer {_PACKAGE}, or is damaged: upgrade the package to "
            "open it"
        ) from error


# Every release knows these two by this name, and reads the version before anything else.
restore.__module__ = Stored.__module__ = f"{_PACKAGE}._pickling"
