"""Notices when a student's code changes this package's modules, classes or functions."""

import sys
from collections.abc import Iterator, Mapping
from itertools import chain
from operator import attrgetter, is_
from types import FunctionType
from typing import Any

PACKAGE = __name__.partition(".")[0]
_CODE = attrgetter("__code__")
_ABSENT = object()


class Snapshot:
    """Of the modules that are loaded now. It goes by identity, which no __eq__ can fake."""

    def __init__(self) -> None:
        self._modules = {n: m for n, m in sys.modules.items() if n.partition(".")[0] == PACKAGE}
        owners: dict[str, Any] = dict(self._modules)
        for name, module in self._modules.items():
            for cls in vars(module).values():
                if isinstance(cls, type) and cls.__module__ == name:
                    owners[f"{name}.{cls.__name__}"] = cls
        self._owners = [(name, owner, dict(vars(owner))) for name, owner in owners.items()]
        self._views = [vars(owner).values() for owner in owners.values()]
        self._values = list(chain.from_iterable(self._views))
        self._functions = list({each for each in self._values if type(each) is FunctionType})
        self._codes = list(map(_CODE, self._functions))

    def changes(self) -> Iterator[str]:
        """The names that no longer stand for what they did."""
        values = list(chain.from_iterable(self._views))
        if len(values) != len(self._values) or not all(map(is_, values, self._values)):
            self._values = values
            for name, owner, before in self._owners:
                yield from (f"{name}.{each}" for each in _changed_names(owner, before))
        yield from (name for name, was in self._modules.items() if sys.modules.get(name) is not was)
        for function, code in zip(self._functions, self._codes, strict=True):
            if function.__code__ is not code:
                yield f"{function.__module__}.{function.__qualname__}"


def _changed_names(owner: Any, before: Mapping[str, object]) -> Iterator[str]:
    now = dict(vars(owner))
    yield from (name for name, value in before.items() if now.get(name, _ABSENT) is not value)
    # Python itself adds data, such as a submodule, but no function.
    yield from (name for name in now if name not in before and callable(now[name]))
