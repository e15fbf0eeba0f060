"""Loads a student's files a statement at a time, so stray top-level code costs no definition."""

import __future__

import ast
import importlib.abc
import importlib.machinery
import importlib.util
import linecache
import os
import sys
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import CodeType, ModuleType

from concentration_columns.student_code.feedback import Failure, unreadable
from concentration_columns.student_code.loading.source import read_python
from concentration_columns.student_code.runner import Runner

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_LONG_RUN = 2000
_MOST_NOTES = 5


@dataclass
class _Statement:
    place: str
    code: CodeType
    defines: bool
    """Holds a definition or an import, or assigns to a name that a definition mentions."""
    note: str = ""
    left_out: bool = False


class Loader(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Also the importer of the helper modules beside the main file, which get the same care."""

    def __init__(
        self, path: Path, runner: Runner, fatal: Collection[str], announce: Callable[[str], None]
    ) -> None:
        """`announce` hears each statement's place on the first load. `fatal` ones are not run."""
        self._path = path
        self._runner = runner
        self._fatal = fatal
        self._announce = announce
        self._files: dict[Path, list[_Statement]] = {}
        self._modules: list[str] = []
        self._running: list[str] = []
        self._is_first_load = True
        self._unreadable_helper: Failure | None = None
        sys.meta_path.insert(sys.meta_path.index(importlib.machinery.PathFinder), self)
        sys.path.append(str(path.parent))

    @property
    def notes(self) -> list[str]:
        """The top-level statements that did not finish, those that define something first."""
        statements = [each for file in self._files.values() for each in file if each.note]
        return [each.note for each in sorted(statements, key=lambda s: not s.defines)][:_MOST_NOTES]

    def load(self) -> ModuleType:
        """A fresh copy of the student's module. Raises Failure if it cannot be read."""
        while self._modules:
            sys.modules.pop(self._modules.pop(), None)
        if not self._statements(self._path):
            raise unreadable(f"{self._path.name} holds no code.")
        name = self._path.stem
        if name in sys.modules or name in sys.stdlib_module_names or not name.isidentifier():
            name = "submission"
        module = sys.modules[name] = importlib.util.module_from_spec(self._spec(name, self._path))
        self.exec_module(module)
        if self._unreadable_helper:
            raise self._unreadable_helper
        self._is_first_load = False
        return module

    def find_spec(
        self, fullname: str, path: object = None, target: object = None
    ) -> importlib.machinery.ModuleSpec | None:
        file = self._path.with_name(f"{fullname}.py")
        # The listing keeps a Numpy.py from answering to numpy on Windows and macOS.
        is_beside = path is None and file.is_file() and file.name in os.listdir(file.parent)
        return self._spec(fullname, file) if is_beside else None

    def exec_module(self, module: ModuleType) -> None:
        self._modules.append(module.__name__)
        try:
            statements = self._statements(Path(str(module.__file__)))
        except Failure as failure:
            self._unreadable_helper = failure
            raise
        for statement in statements:
            if not statement.left_out:
                self._run(statement, module)

    def _spec(self, name: str, path: Path) -> importlib.machinery.ModuleSpec:
        spec = importlib.machinery.ModuleSpec(name, self, origin=str(path))
        spec.has_location = True
        return spec

    def _run(self, statement: _Statement, module: ModuleType) -> None:
        self._running.append(statement.place)
        self._announce_running()
        endless, is_demo = False, True
        try:
            is_demo = self._runner.attempt(partial(self._prints_when_run, statement, module))
        except Failure as failure:
            statement.note = f"{statement.place}: {failure}"
            endless = failure.feedback.cause == "limit"
        self._running.pop()
        self._announce_running()
        # The file is loaded again for each check, and a demonstration need not run again.
        if self._is_first_load:
            statement.left_out = endless or (is_demo and not statement.defines)

    def _prints_when_run(self, statement: _Statement, module: ModuleType) -> bool:
        before = self._runner.console.printed()
        exec(statement.code, vars(module))
        meter = self._runner.meter
        is_long = meter.limits.lines - meter.lines_left > _LONG_RUN
        return is_long and self._runner.console.printed() != before

    def _announce_running(self) -> None:
        if self._is_first_load and self._running:
            self._announce(self._running[-1])

    def _statements(self, path: Path) -> list[_Statement]:
        if path not in self._files:
            text, tree = read_python(path)
            linecache.cache[str(path)] = (len(text), None, text.split("\n"), str(path))
            self._files[path] = list(_compile_each(tree, path))
            for statement in self._files[path]:
                if statement.place in self._fatal:
                    statement.left_out = True
                    statement.note = f"{statement.place}: It did not finish, so it was left out."
        return self._files[path]


def _compile_each(tree: ast.Module, path: Path) -> Iterator[_Statement]:
    mentioned = {
        name
        for definition in tree.body
        if isinstance(definition, _DEFINITIONS)
        for name in (definition.name, *_names(definition))
    }
    flags = 0
    for node in tree.body:
        module = ast.Module([node], type_ignores=[])
        code = compile(module, str(path), "exec", flags, dont_inherit=True)
        flags |= code.co_flags & __future__.annotations.compiler_flag
        yield _Statement(f"{path.name}, line {node.lineno}", code, _defines(node, mentioned))


def _defines(statement: ast.stmt, mentioned: set[str]) -> bool:
    for node in ast.walk(statement):
        if isinstance(node, (*_DEFINITIONS, ast.Import, ast.ImportFrom)):
            return True
        is_assigned = isinstance(getattr(node, "ctx", None), ast.Store)
        if is_assigned and not mentioned.isdisjoint(_names(node)):
            return True
    return False


def _names(tree: ast.AST) -> Iterator[str]:
    return (node.id for node in ast.walk(tree) if isinstance(node, ast.Name))
