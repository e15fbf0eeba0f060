"""The `submission` fixture: a student's module, seen from outside the process that runs it."""

import builtins
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from concentration_columns.grading.pytest_plugin import remote_calls
from concentration_columns.grading.pytest_plugin.remote_calls import Handle
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Failure, Feedback, unreadable

_COLLECTIONS: dict[str, Any] = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}
_LIST_CHANGES = "__setitem__ __delitem__ append clear extend insert pop remove reverse sort"


class _Link:
    """Carries one test's requests, and keeps one Remote for each of the worker's objects."""

    def __init__(self, examinee: Examinee) -> None:
        self._examinee = examinee
        self._remotes: dict[int, Remote] = {}
        self._ended_by: Feedback | None = None

    def ask(self, probe: Callable[..., Any], *args: object) -> Any:
        if self._ended_by:
            raise Failure(self._ended_by)
        try:
            return self._decode(self._examinee.run(probe, *map(_outgoing, args)))
        except Failure as failure:
            # After a limit the worker may be gone, and the test's objects with it.
            if failure.feedback.cause in ("limit", "backstop"):
                self._ended_by = failure.feedback
            raise _as_their_exception(failure) from None

    def _decode(self, data: Any) -> Any:
        if not isinstance(data, list):
            return data
        kind, contents = data
        if kind == "object":
            return self._remotes.setdefault(contents, Remote(self, Handle(contents)))
        if kind == "int":
            return int(contents, 16)
        if kind == "bytes":
            return bytes.fromhex(contents)
        if kind == "dict":
            return dict(self._decode(contents))
        return _COLLECTIONS[kind](map(self._decode, contents))


def _as_their_exception(failure: Failure) -> Failure:
    """A Failure that is also the student's built-in exception, so ``pytest.raises`` works."""
    for name in failure.raised:
        base = getattr(builtins, name, None)
        if isinstance(base, type) and issubclass(base, Exception) and "Group" not in name:
            both: Failure = type(name, (Failure, base), {})(failure.feedback)
            return both
    return failure


def _outgoing(value: Any) -> Any:
    if isinstance(value, Remote):
        return value._handle
    if isinstance(value, _AttributeList):
        return list(map(_outgoing, value))
    if type(value) in _COLLECTIONS.values():
        return type(value)(map(_outgoing, value))
    if type(value) is dict:
        return {_outgoing(key): _outgoing(item) for key, item in value.items()}
    return value


class Submission:
    """Each attribute is the student's definition of that name, under either spelling.

    Numbers, strings and collections come back as plain copies. Any other object stays in the
    worker, and is stood for by a Remote. `path` is the student's file.
    """

    def __init__(self, examinee: Examinee, path: Path) -> None:
        self._link = _Link(examinee)
        self._path = path

    @property
    def path(self) -> Path:
        if not self._path.is_file():
            raise unreadable(f"There is no file {self._path.name} in {self._path.parent}.")
        return self._path

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self._link.ask(remote_calls.define, name)

    def __repr__(self) -> str:
        return f"<submission {self._path.name}>"


class Remote:
    """An object of the student's. It equals only itself, whatever its own __eq__ may say."""

    _link: _Link
    _handle: Handle

    def __init__(self, link: _Link, handle: Handle) -> None:
        vars(self).update(_link=link, _handle=handle)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        value = self._link.ask(remote_calls.get_attribute, self, name)
        if type(value) is not list:
            return value
        whole: list[Any] = _AttributeList(value, lambda: setattr(self, name, whole))
        return whole

    def __setattr__(self, name: str, value: object) -> None:
        self._link.ask(remote_calls.set_attribute, self, name, value)

    def __call__(self, *args: object, **kwargs: object) -> Any:
        return self._operate("call", args, kwargs)

    def __str__(self) -> str:
        return str(self._operate("str"))

    def __repr__(self) -> str:
        try:
            return str(self._operate("repr"))
        except Failure:
            return "an object of yours"

    def __bool__(self) -> bool:
        return bool(self._operate("bool"))

    def __len__(self) -> int:
        return int(self._operate("len"))

    def __iter__(self) -> Iterator[Any]:
        return iter(list(self._operate("iter")))

    def __getitem__(self, key: object) -> Any:
        return self._operate("getitem", key)

    def __setitem__(self, key: object, value: object) -> None:
        self._operate("setitem", key, value)

    def _operate(self, operation: str, *args: object) -> Any:
        result, printed = self._link.ask(remote_calls.operate, operation, self, *args)
        # Printed again here, where capsys can read it.
        print(printed, end="")
        return result


class _AttributeList(list[Any]):
    """A copy of an attribute that writes itself back, so that ``m.grid[0][1] = "a"`` works."""

    def __init__(self, items: list[Any], write_back: Callable[[], None]) -> None:
        super().__init__(_AttributeList(x, write_back) if type(x) is list else x for x in items)
        self.write_back = write_back

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def _writing_back(name: str) -> Callable[..., Any]:
    def change(self: _AttributeList, *args: object, **kwargs: object) -> Any:
        result = getattr(list, name)(self, *args, **kwargs)
        self.write_back()
        return result

    return change


for _name in _LIST_CHANGES.split():
    setattr(_AttributeList, _name, _writing_back(_name))
