"""Runs beside the student's main(), and records what it does with their managers."""

import functools
import inspect
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from concentration_columns.labs.columns.probes import cells_of, counts_of, piece_of, rows_of
from concentration_columns.student_code.console import replaced
from concentration_columns.student_code.feedback import Failure, wrong
from concentration_columns.student_code.objects import (
    Definitions,
    as_int,
    invoke,
    items_of,
    method_name,
    spellings,
)

_METHODS = ("__init__", "add_piece", "find_matches", "remove_and_drop", "cascade")
_MOST_CALLS = 5000


def record_main(student: Definitions, sabotage: bool = False) -> dict[str, Any]:
    """main's "output" and its "calls" on managers. With `sabotage`, add_piece adds nothing."""
    main = student.definition("main")
    cls = student.definition("BlockManager")
    recorder = _Recorder(student, sabotage)
    with ExitStack() as stack:
        for method in (*_METHODS, "__str__"):
            with suppress(Failure):
                method_name(cls, method)
                for name in spellings(method):
                    if hasattr(cls, name):
                        wrapper = recorder.wrap(method, getattr(cls, name))
                        stack.enter_context(replaced([(cls, name, wrapper)]))
        try:
            invoke(main)
        except SystemExit as ending:
            if ending.code:
                raise
    return {
        "output": student.printed(),
        "calls": recorder.calls,
        "texts": recorder.texts,
        "used_outsiders": recorder.used_outsiders,
    }


class _Recorder:
    def __init__(self, student: Definitions, sabotage: bool) -> None:
        self.calls: list[dict[str, Any]] = []
        self.texts = 0
        self.used_outsiders = False
        self._student = student
        self._sabotage = sabotage
        self._managers: list[object] = []
        self._numbers: dict[int, int] = {}
        self._busy = False

    def wrap(self, method: str, function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def wrapper(manager: object, /, *args: object, **kwargs: object) -> Any:
            self.texts += method == "__str__"
            is_known = method == "__init__" or id(manager) in self._numbers
            self.used_outsiders |= method == "add_piece" and not is_known
            if self._busy or method == "__str__" or not is_known:
                return invoke(function, manager, *args, **kwargs)
            if self._sabotage and method == "add_piece":
                return None
            bound = invoke(inspect.signature(function).bind, manager, *args, **kwargs)
            bound.apply_defaults()
            for name, value in bound.arguments.items():
                if isinstance(value, Iterator):
                    bound.arguments[name] = items_of(value)
            with self._recording(manager, method, bound.args[1:]) as entry:
                result = invoke(function, *bound.args, **bound.kwargs)
                return _note_result(entry, result)

        return wrapper

    @contextmanager
    def _recording(
        self, manager: object, method: str, args: tuple[Any, ...]
    ) -> Iterator[dict[str, Any]]:
        if len(self.calls) >= _MOST_CALLS:
            raise wrong(
                f"main() was stopped after {_MOST_CALLS:,} calls on its managers. "
                "Look for a loop that never ends.",
                "endless loop",
            )
        entry = {
            "method": method,
            "line": self._student.lines_printed(),
            **_arguments(method, args),
        }
        if method == "__init__":
            # Keeping the manager keeps its id from being used again.
            self._numbers[id(manager)] = len(self._managers)
            self._managers.append(manager)
        else:
            entry["before"] = rows_of(manager)
        entry["manager"] = self._numbers[id(manager)]
        self._busy = True
        try:
            yield entry
        except Exception:
            if method != "__init__":
                self.calls.append({**entry, "raised": True, "after": rows_of(manager)})
            raise
        finally:
            self._busy = False
        self.calls.append({**entry, "after": rows_of(manager)})


def _arguments(method: str, args: tuple[Any, ...]) -> dict[str, Any]:
    """The arguments that matter. One that the engine could not follow is None."""
    if method == "__init__":
        symbols = items_of(args[2]) if len(args) > 2 else None
        return {"symbols": "".join(sorted(set(map(str, symbols or ()))))}
    with suppress(Failure, IndexError):
        if method == "add_piece":
            return {
                "piece": piece_of("".join(map(str, items_of(args[0]) or ()))),
                "column": as_int(args[1]),
            }
        if method == "remove_and_drop":
            return {"cells": cells_of(args[0])}
    return {"piece": None, "column": None, "cells": None}


def _note_result(entry: dict[str, Any], result: Any) -> Any:
    if entry["method"] == "find_matches":
        found = items_of(result) if isinstance(result, Iterator) else result
        entry["result"] = sorted(cells_of(found))
        return iter(found or ()) if isinstance(result, Iterator) else result
    if entry["method"] == "cascade":
        entry["result"] = counts_of(result)
    return result
