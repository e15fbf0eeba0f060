"""Runs top-level statements one at a time, so that one that fails costs no definition."""

import ast
import linecache
from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from concentration_columns.student_code.feedback import Failure, Feedback
from concentration_columns.student_code.limits import OUT_OF_MEMORY
from concentration_columns.student_code.loading.program import CodeCell
from concentration_columns.student_code.loading.source import read_python
from concentration_columns.student_code.loading.statements import Compiler, Statement
from concentration_columns.student_code.runner import Runner


class Executor:
    def __init__(
        self, runner: Runner, fatal: Mapping[str, Feedback], announce: Callable[[str], None]
    ) -> None:
        """`announce` hears each statement's place before it is run. `fatal` ones are not run."""
        self.announce: Callable[[str], None] | None = announce
        """With None, the statements also share one console, which is quicker."""
        self.compiler = Compiler()
        self.lines_run = 0
        self.is_out_of_memory = False
        """What one statement has hoarded is not there for the rest, so none is run."""
        self._runner = runner
        self._fatal = fatal
        self._compiled: dict[Path | CodeCell, list[Statement]] = {}
        self._running: list[str] = []

    def statements(self) -> Iterator[Statement]:
        return (statement for source in self._compiled.values() for statement in source)

    def run(
        self,
        source: Path | CodeCell,
        names: dict[str, Any],
        as_main: bool,
        uncalled: Collection[str] = (),
    ) -> None:
        """The statements that call one of the `uncalled` functions are skipped."""
        waiting: deque[Statement] = deque()
        for statement in self.statements_of(source):
            statement.names = names
            is_wanted = as_main or not statement.is_under_main_guard
            if is_wanted and not (statement.left_out or statement.calls(uncalled)):
                waiting.append(statement)
        while waiting and not self.is_out_of_memory:
            self._run_next(waiting, names)

    def statements_of(self, source: Path | CodeCell) -> list[Statement]:
        if source not in self._compiled:
            self._compiled[source] = self._compile(source)
        return self._compiled[source]

    def _compile(self, source: Path | CodeCell) -> list[Statement]:
        if isinstance(source, Path):
            name, first_line, (text, tree) = str(source), 1, read_python(source)
        else:
            name, first_line, text = source.name, source.first_line, source.code
            tree = ast.increment_lineno(ast.parse(text), first_line - 1)
        lines = linecache.cache.setdefault(name, (0, None, [], name))[2]  # type: ignore[misc]
        lines += [""] * (first_line - 1 - len(lines))
        lines[first_line - 1 :] = text.split("\n")
        statements = list(self.compiler.statements(tree, name))
        for statement in statements:
            if feedback := self._fatal.get(statement.place):
                statement.failure, statement.left_out = Failure(feedback), True
        return statements

    def _run_next(self, waiting: deque[Statement], names: dict[str, Any]) -> None:
        meter, statement = self._runner.meter, waiting.popleft()

        def execute() -> None:
            nonlocal statement
            while True:
                statement.failure = None
                meter.expect(names, statement.code)
                value = statement.run()
                if value is not None and "get_ipython" in names:
                    names["_"] = value
                self.lines_run += meter.limits.lines - meter.lines_left
                if self.announce or meter.reason or self.is_out_of_memory or not waiting:
                    return
                statement = waiting.popleft()

        self._running.append(statement.place)
        self._announce()
        try:
            self._runner.attempt(execute)
        except Failure as failure:
            statement.failure = Failure(failure.feedback, failure.raised)
            statement.left_out = failure.feedback.cause == "limit"
            self.is_out_of_memory |= failure.feedback.mistake == OUT_OF_MEMORY
        self._running.pop()
        self._announce()

    def _announce(self) -> None:
        if self.announce and self._running:
            self.announce(self._running[-1])
