"""The one way in which a type that is written in Python is pickled and copied."""

from dataclasses import fields, is_dataclass
from typing import Any

VERSION = 2


class Stored:
    """A pickle holds the class, the version and the arguments that make the value again.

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
        return restore, (type(self), VERSION, self._as_data())

    def __setstate__(self, state: Any) -> None:
        """Format 1 kept the arguments of reports, views and results by name, in their order."""
        data = [value for name, value in state.get("fields", state).items() if name != "version"]
        made = self._from_data(*data)
        # A view's fields are kept by the engine, so a subclass's vars() leaves them out.
        names = [field.name for field in fields(made)] if is_dataclass(made) else []
        for name in {*names, *vars(made)}:
            object.__setattr__(self, name, getattr(made, name))


def restore(kind: type[Stored], version: int, data: tuple[Any, ...]) -> Any:
    if version > VERSION or (is_dataclass(kind) and len(data) > len(fields(kind))):
        raise ValueError(
            f"this {kind.__name__} was saved in format {version} by a newer concentration_columns: "
            "upgrade the package to open it"
        )
    return kind._from_data(*data)
