"""Runs beside the student's main(), and notes each board that a manager holds, however made."""

import copy
import functools
import inspect
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import islice
from types import FunctionType
from typing import Any, NamedTuple

from concentration_columns._engine import Rules
from concentration_columns.labs.columns.answers import cells_of, counts_of, piece_of, rows_of
from concentration_columns.labs.columns.main.oracle import Call
from concentration_columns.labs.columns.stuck import Removals
from concentration_columns.student_code.captured_io import CapturedIO, run_to_its_end
from concentration_columns.student_code.console import Replacement, replaced
from concentration_columns.student_code.feedback import Cell, Failure, wrong
from concentration_columns.student_code.loading.statements import Statement
from concentration_columns.student_code.objects import (
    Definitions,
    as_int,
    attribute,
    invoke,
    is_stub,
    items_of,
    method_name,
    write,
)
from concentration_columns.student_code.renaming import spellings

METHODS = {
    "__init__": 4,
    "random_piece": 0,
    "__str__": 0,
    "add_piece": 2,
    "find_matches": 0,
    "remove_and_drop": 1,
    "cascade": 0,
}
"""Each with the number of arguments that the handout gives it."""

_MOST_CALLS = 10_000
# Watching must not slow an endless loop so much that the CPU limit ends it, and the recording.
_MOST_JUDGED_CALLS = 1000
_MOST_WATCHED_MANAGERS = 4


class RunOptions(NamedTuple):
    """How a run differs from an ordinary one."""

    stand_ins: tuple[str, ...] = ()
    """The methods that the engine replaces."""
    is_cleared: bool = False
    """Managers that were made outside main start empty, as if it had never been run."""
    idle_calls: int = 0
    """If given, add_piece adds nothing, and main is stopped after this many calls."""
    has_own_arguments: bool = False
    """main gets the arguments that the student gives it, though it could do without."""
    has_spare_lines: bool = False


def record_main(student: Definitions, rules: Rules, options: RunOptions) -> None:
    own_call = student.own_call_of("main")
    main = student.namespace.get("main") if own_call else student.definition("main")
    cls, is_plain = student.definition("BlockManager"), not own_call or _needs_no_argument(main)
    statements = own_call if options.has_own_arguments or not is_plain else ()
    names = statements[0].names if statements else getattr(main, "__globals__", {})
    with ExitStack() as cleanup:
        recorder = _Recorder(rules, options, cleanup, student)
        recorder.own_call = ("optional" if is_plain else "needed") if own_call else ""
        student.objects.append(recorder)
        for manager in _managers_among(names, cls, depth=2):
            cleanup.callback(_restorer(manager))
            if options.is_cleared and (rows := _grid(manager)):
                write(manager, "grid", [["."] * len(row) for row in rows])
        cleanup.enter_context(
            replaced([*recorder.wrappers(cls), *recorder.captured_io.replacements()])
        )
        cleanup.callback(student.printed)  # It flushes.
        try:
            run_to_its_end(lambda: _run(main, statements))
        except (ValueError, IndexError):
            # As from int(input()): Enter was not answer enough.
            if recorder.captured_io.has_just_answered:
                recorder.captured_io.give_up()
            raise
        recorder.record_boards()


def _needs_no_argument(main: Any) -> bool:
    try:
        inspect.signature(main).bind()
    except (TypeError, ValueError):
        return False
    return not is_stub(main)


def _run(main: Any, statements: Sequence[Statement]) -> Any:
    for statement in statements:
        statement.run()
    return None if statements else invoke(main)


def recording(student: Definitions) -> dict[str, Any] | None:
    """What record_main saw. It is a probe of its own, so that it outlives a crash."""
    if not (student.objects and isinstance(student.objects[-1], _Recorder)):
        return None
    recorder = student.objects.pop()
    output = recorder.captured_io.output.decode("utf-8", "replace")
    facts = ("states", "symbols", "calls", "judged", "own_call")
    return {"output": output, **{name: getattr(recorder, name) for name in facts}}


class _Recorder:
    def __init__(
        self, rules: Rules, options: RunOptions, cleanup: ExitStack, student: Definitions
    ) -> None:
        self.captured_io = CapturedIO(self.record_boards)
        self.states: list[dict[str, Any]] = []
        self.symbols: list[str] = []
        self.calls = self._touches = 0
        self.own_call = ""
        """If the student has their own way to run main, whether it is "optional" or "needed"."""
        self.judged: list[dict[str, Any]] = []
        """The calls for the oracle, in the order in which they ended."""
        self._ask_the_referee = student.ask
        self._removals = Removals(student)
        self._stand_ins, self._idle_calls = options.stand_ins, options.idle_calls
        self._rules, self._cleanup = rules, cleanup
        self._numbers: dict[int, int] = {}
        self._managers: dict[int, object] = {}
        """By number, the most recently used last."""
        self._rows: dict[int, list[str]] = {}
        self._is_busy = False

    def wrappers(self, cls: type) -> Iterator[Replacement]:
        members = {name: inspect.getattr_static(cls, name, None) for name in dir(cls)}
        functions = {name: each for name, each in members.items() if isinstance(each, FunctionType)}
        for method in METHODS:
            with suppress(Failure):
                written = getattr(cls, method_name(cls, method))
                for name, member in functions.items():
                    if member is written or name in spellings(method):
                        yield cls, name, self._wrap(method, member)
        if not inspect.isfunction(cls.__str__):
            yield cls, "__str__", self._wrap("__str__", cls.__str__)

    def _wrap(self, method: str, function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def wrapper(manager: object, /, *args: object, **kwargs: object) -> Any:
            if method == "remove_and_drop":
                self._removals.hear(sys._getframe(1), manager, *args)
            self._touches += 1
            is_judged = self._touches < _MOST_JUDGED_CALLS or method in self._stand_ins
            if self._is_busy or (method == "__str__" and not is_judged):
                return invoke(function, manager, *args, **kwargs)
            self.captured_io.has_just_answered = False
            self.calls += method not in ("__str__", "random_piece")
            if self.calls > (self._idle_calls or _MOST_CALLS):
                raise wrong(
                    f"main() was stopped after {_MOST_CALLS:,} calls on its managers. "
                    "Look for a loop that never ends.",
                    "endless loop",
                )
            if self._idle_calls and method == "add_piece":
                return None
            args, kwargs = tuple(map(_kept, args)), {k: _kept(v) for k, v in kwargs.items()}
            theirs = functools.partial(invoke, function, manager, *args, **kwargs)
            if kwargs or len(args) != METHODS[method]:
                with suppress(TypeError):
                    bound = inspect.signature(function).bind(manager, *args, **kwargs)
                    given = len(bound.arguments) - 1
                    bound.apply_defaults()
                    args = bound.args[1 : 1 + max(given, METHODS[method])]
            is_helped = hasattr(type(manager), sys._getframe(1).f_code.co_name)
            return self._follow(manager, method, args, theirs, is_helped, is_judged)

        return wrapper

    def _follow(
        self,
        manager: object,
        method: str,
        args: Sequence[Any],
        theirs: Callable[[], Any],
        is_helped: bool,
        is_judged: bool,
    ) -> Any:
        is_new = method == "__init__"
        number = self._register(manager, is_new)
        if is_new and args[2:]:
            self.symbols[number] = _symbols_in(args[2])
        before, facts = [] if is_new else self._look(number), {"line": self.captured_io.lines}
        plain = self._plain_arguments(method, args, number) if is_judged else None
        call: Call = {"method": method, "before": before, "args": plain}
        is_replaced = method in self._stand_ins
        right = self._ask_the_referee(call) if is_replaced and plain is not None else None
        ending, answer = "stopped", None
        # A cascade is watched from within, since it may show its rounds as it goes.
        self._is_busy = method != "cascade"
        try:
            result = _stand_in(manager, method, right, theirs) if right else theirs()
            answer = _kept(result) if method == "find_matches" else result
            facts |= _facts(method, args, is_helped)
            ending = "returned"
            return result if answer is result else iter(answer)
        except Exception:
            ending = "raised"
            raise
        finally:
            self._is_busy = False
            after = self._look(number, **facts)
            if plain is not None and not is_replaced:
                has_returned = ending == "returned"
                call["answer"] = (
                    _plain_answer(self._rules, method, answer) if has_returned else None
                )
                call["after"] = _checked_grid(manager) if is_new and has_returned else after
                self.judged.append(call | {"ending": ending})

    def _plain_arguments(self, method: str, args: Sequence[Any], number: int) -> list[Any] | None:
        """What the oracle needs. None where the handout promises nothing."""
        with suppress(Failure):
            if len(args) != METHODS[method]:
                return None
            if method == "random_piece":
                return [self.symbols[number], self._touches]
            if method == "add_piece":
                return [piece_of(args[0], self._rules), as_int(args[1])]
            return list(map(as_int, args[:2]) if method == "__init__" else map(cells_of, args))
        return None

    def _register(self, manager: object, is_new: bool) -> int:
        """The manager's number. One that main did not make is put back as it was, afterwards."""
        is_known = id(manager) in self._numbers
        number = self._numbers.setdefault(id(manager), len(self._numbers))
        self._managers[number] = self._managers.pop(number, manager)
        if not is_known:
            self.symbols.append("" if is_new else _symbols_in(attribute(manager, "symbols")))
        if not (is_known or is_new):
            self._cleanup.callback(_restorer(manager))
            self._look(number, line=0)
        return number

    def record_boards(self) -> None:
        if not self._is_busy:
            for number in islice(reversed(self._managers), _MOST_WATCHED_MANAGERS):
                self._look(number)

    def _look(self, number: int, **facts: Any) -> list[str]:
        rows = _grid(self._managers[number])
        if rows and rows != self._rows.get(number):
            self._rows[number] = rows
            self.states.append(
                {"manager": number, "rows": rows, "line": self.captured_io.lines} | facts
            )
        return rows


class _Cells(set[Cell]):
    """Their own find_matches may return a list, and their loop may run until it equals []."""

    def __eq__(self, other: object) -> bool:
        return super().__eq__(set(other) if isinstance(other, list) else other)

    def __ne__(self, other: object) -> bool:
        return self.__eq__(other) is not True


def _stand_in(manager: object, method: str, right: Any, theirs: Callable[[], Any]) -> Any:
    if method == "__init__":
        theirs()
    if "refusal" in right:
        raise ValueError(right["refusal"])
    if method == "__init__" or right["rows"] != _grid(manager):
        write(manager, "grid", [list(row) for row in right["rows"]])
    return _Cells(map(tuple, right["result"])) if method == "find_matches" else right.get("result")


def _plain_answer(rules: Rules, method: str, answer: object) -> object:
    """None if it is not of the right kind, or does not matter."""
    with suppress(Failure):
        if method == "find_matches":
            return sorted(cells_of(answer))
        if method == "cascade":
            return counts_of(answer)
        if method == "random_piece":
            return piece_of(answer, rules)
    return answer if method == "__str__" and isinstance(answer, str) else None


def _facts(method: str, args: Sequence[Any], is_helped: bool) -> dict[str, Any]:
    with suppress(Failure, IndexError):
        if method == "add_piece":
            piece = "".join(map(str, items_of(args[0]) or ()))
            drop = f"adding {piece!r} to column {args[1]}"
            return {"drop": drop, "piece": piece, "is_helped": is_helped}
        if method == "remove_and_drop":
            return {"cells": cells_of(args[0])}
    return {}


def _grid(manager: object) -> list[str]:
    """Quick enough to call at every printed line. Empty if the grid is not a board just now."""
    try:
        rows = list(map("".join, manager.grid))  # type: ignore[attr-defined]
    except Exception:
        return []
    return rows if len(set(map(len, rows))) == 1 and rows[0] else []


def _checked_grid(manager: object) -> list[str]:
    try:
        return rows_of(manager)
    except Failure:
        return []


def _kept(value: Any) -> Any:
    return items_of(value) if isinstance(value, Iterator) else value


def _symbols_in(value: object) -> str:
    return "".join(sorted(set(map(str, items_of(value) or ()))))


def _managers_among(value: object, cls: type, depth: int) -> list[object]:
    if depth and isinstance(value, dict | list | tuple):
        items = value.values() if isinstance(value, dict) else value[:20]
        return [each for item in items for each in _managers_among(item, cls, depth - 1)]
    return [value] if issubclass(type(value), cls) else []


def _restorer(manager: object) -> Callable[[], None]:
    attributes = getattr(manager, "__dict__", {})
    saved = dict(attributes)
    for name, value in saved.items():
        with suppress(Exception):
            saved[name] = copy.deepcopy(value, {id(manager): manager})

    def restore() -> None:
        attributes.clear()
        attributes.update(saved)

    return restore
