"""Notices the usual endless loop of this lab: the same cells are removed, and nothing changes.

The limit on lines would stop it too, but only after millions of them.
"""

import functools
import inspect
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from types import FrameType, FunctionType
from typing import Any

from concentration_columns.student_code.console import replaced
from concentration_columns.student_code.feedback import Failure
from concentration_columns.student_code.objects import Definitions, method_name

_MOST_REPEATS = 300


class Removals:
    """Hears each call of remove_and_drop, and stops the code once it only repeats one."""

    def __init__(self, student: Definitions) -> None:
        self._stop = student.stop_as_endless
        self._last: object = None
        self._repeats = 0

    def hear(self, caller: FrameType, *args: Any) -> None:
        situation = _situation(caller, args)
        self._repeats = self._repeats + 1 if situation and situation == self._last else 0
        self._last = situation
        if self._stop and self._repeats > _MOST_REPEATS:
            self._stop()


def _situation(caller: FrameType, args: tuple[Any, ...]) -> object:
    """None if the call may be harmless, as one with no cells is."""
    with suppress(Exception):
        manager, cells = args
        if type(cells) in (set, frozenset, list, tuple) and cells:
            # A loop that counts its passes may have a bound, and so end by itself.
            counters = [each for each in caller.f_locals.values() if type(each) is int]
            return caller, counters, id(manager), repr(cells), list(map("".join, manager.grid))
    return None


def watching_removals(student: Definitions, method: str | None) -> AbstractContextManager[None]:
    """For a probe that calls this method."""
    if method == "cascade" and student.stop_as_endless:
        with suppress(Failure):
            if isinstance(cls := student.definition("BlockManager"), type):
                name = method_name(cls, "remove_and_drop")
                if isinstance(theirs := inspect.getattr_static(cls, name), FunctionType):
                    return replaced([(cls, name, _heard_by(Removals(student), theirs))])
    return nullcontext()


def _heard_by(removals: Removals, theirs: FunctionType) -> Callable[..., Any]:
    @functools.wraps(theirs)
    def remove_and_drop(*args: Any, **kwargs: Any) -> Any:
        removals.hear(sys._getframe(1), *args)
        return theirs(*args, **kwargs)

    return remove_and_drop
