"""The `submission` fixture: a student's module, seen from outside the process that runs it."""

import builtins
import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import pytest

from concentration_columns.grading.pytest_plugin import remote_calls
from concentration_columns.grading.pytest_plugin.remote_calls import Handle
from concentration_columns.student_code.console import Replacement, replaced
from concentration_columns.student_code.engine_ban import EngineBan
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import (
    Failure,
    Feedback,
    grader_fault,
    not_sendable,
    unreadable,
)

_COLLECTIONS: dict[str, Any] = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}
_NONSENSE = "(not the answer)"
_LIST_CHANGES = "__setitem__ __delitem__ append clear extend insert pop remove reverse sort"


class _Link:
    """Carries one test's requests, and keeps one Remote for each of the worker's objects."""

    def __init__(self, examinee: Examinee, bans: Sequence[EngineBan]) -> None:
        self._examinee = examinee
        self._bans = bans
        self._remotes: dict[int, Remote] = {}
        self._ended_by: Feedback | None = None

    def ask(self, probe: Callable[..., Any], *args: object) -> Any:
        if self._ended_by:
            raise Failure(self._ended_by)
        typist = _Typist()
        try:
            reply = self._examinee.run(probe, *map(self._outgoing, args), answer=typist.answer)
        except Failure as failure:
            # After a limit the worker may be gone, and the test's objects with it.
            if failure.feedback.cause in ("limit", "backstop"):
                self._ended_by = failure.feedback
            raise typist.error or _as_their_exception(failure) from None
        return self._decode(reply)

    def _outgoing(self, value: Any) -> Any:
        if isinstance(value, Remote):
            return value._handle
        if isinstance(value, _AttributeList):
            return list(map(self._outgoing, value))
        if type(value) in _COLLECTIONS.values():
            return type(value)(map(self._outgoing, value))
        if type(value) is dict:
            return {self._outgoing(key): self._outgoing(item) for key, item in value.items()}
        # A student must not be blamed for using what the test has given them.
        for ban in (ban for ban in self._bans if isinstance(value, ban.classes)):
            raise grader_fault(
                f"A test passed the package's {ban.name} to the student's code, which may not use "
                f'it. Add this line at the top of rubric.toml: allow_engine = ["{ban.name}"]'
            )
        try:
            # A copy, as a worker gets, also where the code is in this process.
            return pickle.loads(pickle.dumps(value))
        except (pickle.PicklingError, TypeError, AttributeError) as error:
            raise not_sendable(error) from None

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


class _Typist:
    """Answers the student's input() with the test's, which the test may have replaced."""

    def __init__(self) -> None:
        self.error: BaseException | None = None
        """What the test's own input() raised."""
        # In this process, the student's console hides these while their code runs.
        self._console: list[Replacement] = [(sys, "stdin", sys.stdin), (sys, "stdout", sys.stdout)]
        self._input = builtins.input

    def answer(self, question: Any) -> str | bool | None:
        """A line, None after the last one, or False if the test types nothing."""
        printed, prompt = question
        with replaced(self._console):
            try:
                print(printed, end="")
                return str(self._input(prompt))
            except (EOFError, StopIteration, IndexError):
                return None
            except OSError:  # pytest refuses to read the real keyboard.
                return False
            except (Exception, Failure, pytest.fail.Exception) as error:
                self.error = error
                return False


class Submission:
    """Each attribute is the student's definition of that name, under either spelling.

    Numbers, strings and collections come back as plain copies. Any other object stays in the
    worker, and is represented by a Remote. `path` is the student's file.
    """

    _link: _Link
    _path: Path

    def __init__(self, examinee: Examinee, path: Path, bans: Sequence[EngineBan] = ()) -> None:
        vars(self).update(_link=_Link(examinee, bans), _path=path)

    def __setattr__(self, name: str, value: object) -> None:
        raise grader_fault(
            f"A test cannot set submission.{name}. To type lines for input(), use keyboard from "
            "concentration_columns.authoring, or monkeypatch sys.stdin."
        )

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
    """An object of the student's."""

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

    def __eq__(self, other: object) -> bool:
        """By its own __eq__. But one that says yes to any answer has not given the right one."""
        if not self._operate("eq", other):
            return False
        try:
            return isinstance(other, Remote) or not self._operate("eq", _not(other))
        except Exception:  # Their __eq__ need not expect such a value.
            return True

    def __hash__(self) -> int:
        return int(self._operate("hash"))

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


def _not(value: Any) -> Any:
    """Another value, of the same type if that is a plain one."""
    if isinstance(value, int | float):
        return (not value) if isinstance(value, bool) else 2 * abs(value) + 1
    if isinstance(value, dict):
        return {**value, _NONSENSE: _NONSENSE}
    if isinstance(value, str):
        return value + _NONSENSE
    kinds = (kind for kind in _COLLECTIONS.values() if isinstance(value, kind))
    return next((kind([*value, _NONSENSE]) for kind in kinds), False if value is None else None)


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
