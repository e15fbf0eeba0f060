"""Loads a student's program, again for each check, and tells what it found."""

import functools
import gc
import sys
from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from os import chdir
from pathlib import Path
from time import process_time
from types import ModuleType
from typing import Any

from concentration_columns.student_code.engine_ban import USED_THE_ENGINE
from concentration_columns.student_code.feedback import Failure, unreadable
from concentration_columns.student_code.limits import ASKED_FOR_INPUT
from concentration_columns.student_code.loading.dependencies import Dependencies, member_name
from concentration_columns.student_code.loading.executor import Executor
from concentration_columns.student_code.loading.importer import Importer
from concentration_columns.student_code.loading.program import (
    CellChange,
    Loaded,
    Program,
    Requirements,
    Unfinished,
)
from concentration_columns.student_code.loading.source import read_python
from concentration_columns.student_code.loading.statements import Statement
from concentration_columns.student_code.objects import is_stub
from concentration_columns.student_code.process.tampering import PACKAGE
from concentration_columns.student_code.renaming import put_in_force
from concentration_columns.student_code.runner import Runner
from concentration_columns.student_code.sources import Source

_MOST_NOTES = 5
# A script that takes more is run once for all the checks, as a notebook is here and in its kernel.
_QUICK_LINES, _QUICK_SECONDS = 100_000, 0.2


class Libraries:
    """The functions and classes of the modules that are loaded now, apart from our own."""

    def __init__(self) -> None:
        self._saved: dict[str, list[tuple[dict[str, Any], dict[str, Any]]]] = {}
        for name, module in list(sys.modules.items()):
            if type(module) is ModuleType and (package := name.partition(".")[0]) != PACKAGE:
                functions = {key: each for key, each in vars(module).items() if callable(each)}
                self._saved.setdefault(package, []).append((vars(module), functions))

    def restore(self, packages: Iterable[str]) -> None:
        """Puts back whatever a run has rebound in these, as in `random.seed = 42`."""
        for package in packages:
            for names, functions in self._saved.get(package, ()):
                names.update(functions)


class Loader:
    def __init__(
        self,
        program: Program,
        lab: Requirements,
        runner: Runner,
        announce: Callable[[str], None],
        libraries: Libraries,
    ) -> None:
        put_in_force(lab.renamed_methods)  # A worker serves one lab all its life.
        self.namespace: Mapping[str, Any] = {}
        self._program = program
        self._lab = lab
        self._meter = runner.meter
        self._executor = Executor(runner, program.fatal, announce)
        self._importer = Importer(program.path, program.root, self._run_module)
        self._up_to_main = program.up_to_main
        self._is_kept: bool | None = None
        self._changes: list[CellChange] = []
        self._search_path = list(sys.path)
        self._libraries = libraries

    def first_load(self) -> Loaded:
        """Raises Failure if the program cannot be read."""
        self._run(watch=True)
        guarded = (each for each in self._executor.statements() if each.is_under_main_guard)
        bound = set[str]().union(*map(self._binds, guarded))
        if not self._program.cells and bound and bound & self._dependencies().missing:
            self._up_to_main = True
            self._run()
        if self._program.cells or self._executor.lines_run > _QUICK_LINES:
            self._is_kept = True
        # It is slow to find what the lab depends on, and most programs give no reason to.
        lab, statements = functools.cache(self._dependencies), list(self._executor.statements())
        unfinished = [
            self._unfinished(each, each.failure, lab(), statements[at + 1 :])
            for at, each in enumerate(statements)
            if each.failure
        ]
        needed = [each for each in unfinished if {"*", *lab().missing} & set(each.binds)]
        # In a notebook, the games and trials that cannot run here are not worth a word.
        others = [] if self._program.cells else _without_trials(unfinished)
        others = [each for each in others if each not in needed]
        changing = (self._program.cells[each.cell] for each in self._changes if each.defined)
        beside = (each for cell in changing for each in self._executor.statements_of(cell))
        return Loaded(
            [name for name in self.namespace if isinstance(name, str)],
            unfinished,
            self._changes,
            list(map(str, needed + others))[:_MOST_NOTES],
            any(s.is_under_main_guard != s.calls(self._lab.functions) for s in statements),
            any(each.calls(self._lab.functions) for each in beside),
        )

    def own_call_of(self, name: str) -> list[Statement]:
        """The statements with which the student runs this function, unless a plain call will do.

        They give it arguments, or they stand under the main guard in its place.
        """
        function = self.namespace.get(name)
        is_written = function is not None and not is_stub(function)
        maps = getattr(self.namespace, "maps", [self.namespace])
        own = [s for s in self._executor.statements() if any(s.names is each for each in maps)]
        guarded = [each for each in own if each.is_under_main_guard]
        if not is_written:
            return [] if any(each.calls([name]) for each in guarded) else guarded
        calls = [each for each in own if name in each.passes_arguments_to]
        return guarded if any(each.is_under_main_guard for each in calls) else calls[-1:]

    def sources(self) -> list[Source]:
        if cells := self._program.cells:
            return [Source(c.name, "\n" * (c.first_line - 1) + c.code) for c in cells]
        return [Source(self._program.path.name, read_python(self._program.path)[0])]

    def reload(self, must_reload: bool) -> None:
        if must_reload or not self._is_kept:
            started = process_time()
            self._run()
            # The first load is not timed, because it also imports the libraries.
            if self._is_kept is None:
                self._is_kept = process_time() - started > _QUICK_SECONDS
            if not self._is_kept:
                self._executor.announce = None

    def _run(self, watch: bool = False) -> None:
        self._libraries.restore(self._importer.imported)
        sys.path = list(self._search_path)
        self._importer.forget()
        self._meter.forget_modules()
        if self._executor.is_out_of_memory:
            self.namespace = {}
            sys.modules["__main__"] = ModuleType("__main__")
            gc.collect()
        self._executor.lines_run, self._executor.is_out_of_memory = 0, False
        if not (self._program.cells or read_python(self._program.path)[1].body):
            raise unreadable(f"{self._program.path.name} holds no code.")
        chdir(self._program.started_in or self._program.path.parent)
        if self._lab.is_only_read:
            return
        self._run_cells(watch) if self._program.cells else self._run_files()
        if self._executor.is_out_of_memory:
            self._run(watch)

    def _run_files(self) -> None:
        paths = self._program.path, *self._program.partners
        own, *partners = map(vars, map(self._importer.module_at, paths))
        self.namespace = ChainMap(own, *partners) if partners else own
        for statement in self._executor.statements():
            if statement.failure and statement.failure.feedback.cause == "unreadable":
                raise statement.failure

    def _run_module(self, path: Path, module: ModuleType) -> None:
        as_main = self._up_to_main and path in (self._program.path, *self._program.partners)
        self._executor.run(path, vars(module), as_main, self._lab.functions if as_main else ())

    def _run_cells(self, watch: bool) -> None:
        from concentration_columns.student_code.loading.shell import Shell

        shell = Shell(self._executor, self._lab.functions if self._up_to_main else ())
        self.namespace, self._changes = shell.user_ns, []
        lab = self._dependencies()
        for index in shell.run_cells(self._program.cells, self._lab.classes):
            if watch:
                before, lab = lab, self._dependencies()
                lost = lab.overwritten_since(before)
                if lost or lab.values.keys() != before.values.keys():
                    hides = all(map(before.is_from_a_library, lost))
                    self._changes.append(CellChange(index, lab.defined_since(before), lost, hides))

    def _dependencies(self) -> Dependencies:
        return Dependencies(self.namespace, self._lab.names)

    def _binds(self, statement: Statement) -> set[str]:
        return statement.binds | self._executor.compiler.declared_global

    def _unfinished(
        self, statement: Statement, failure: Failure, lab: Dependencies, later: list[Statement]
    ) -> Unfinished:
        feedback = failure.feedback
        if feedback.mistake == ASKED_FOR_INPUT.mistake and not statement.is_under_main_guard:
            advice = 'Put this line under `if __name__ == "__main__":`.'
            message = feedback.message.replace(ASKED_FOR_INPUT.advice, advice)
            feedback = replace(feedback, message=message)
        lacked = feedback.missing_name or feedback.missing_module or feedback.missing_file
        used = Dependencies(self.namespace, statement.uses, stop_at=self._lab.names)
        made_later = {name for each in later for name in each.defines}
        lost = {
            name
            for name in statement.defines - made_later
            if (cls := name.partition(".")[0]) in self._lab.classes
            and cls not in made_later
            and (
                name == cls
                or callable(lab.values.get(member_name(cls, name.partition(".")[2]), [None])[0])
            )
        }
        return Unfinished(
            statement.place,
            feedback,
            sorted(self._binds(statement)),
            may_run_elsewhere=bool(lacked or feedback.machine_cause or not failure.raised),
            touches_the_lab=bool(statement.binds & lab.data or used.changeable & lab.changeable),
            is_a_last_definition=bool(lost and self._program.cells),
        )


def _without_trials(unfinished: list[Unfinished]) -> list[Unfinished]:
    """A student may try their work on the engine. That stops here, as does what uses its result."""
    kept, unmade = [], set[str]()
    for each in unfinished:
        if each.feedback.mistake == USED_THE_ENGINE or each.feedback.missing_name in unmade:
            unmade.update(each.binds)
        else:
            kept.append(each)
    return kept
