"""The probe: runs a student's tests with pytest, again and again, as the check directs.

It is never told which manager answers. One pytest session serves every run, since starting one
takes far longer than a test does.
"""

import ast
import linecache
import sys
import warnings
from collections.abc import Generator, Iterator
from inspect import isfunction
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest
from _pytest.assertion.rewrite import rewrite_asserts
from _pytest.runner import runtestprotocol

from concentration_columns.labs.columns_tests import block_manager, manager
from concentration_columns.labs.columns_tests.program import needed_statements
from concentration_columns.student_code import tracebacks
from concentration_columns.student_code.meter import Stopped
from concentration_columns.student_code.objects import Definitions, is_stub
from concentration_columns.student_code.seeding import seed_everything
from concentration_columns.support.words import shortened, without_addresses

_MODULE = "test_block_manager"
_SETTINGS = Path(__file__).with_name("no_settings.ini")
_UNUSED_PLUGINS = (
    *("cacheprovider", "stepwise", "faulthandler", "unraisableexception", "threadexception"),
    *("logging", "warnings", "doctest", "junitxml", "pastebin", "setuponly", "setupplan"),
)
_OPTIONS = (
    *("-c", str(_SETTINGS), "--noconftest", "--disable-plugin-autoload", "--assert=plain"),
    *("-qq", "--tb=no", "--capture=no", "--color=no", *(f"-pno:{n}" for n in _UNUSED_PLUGINS)),
)


class TooManyCalls(BaseException):
    """Not an Exception, so that a loop with `except Exception` ends too."""


def run_tests(student: Definitions) -> None:
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        runs = _Runs(student, patch)
        for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
            patch.delenv(name, raising=False)
        patch.setitem(sys.modules, "block_manager", block_manager)
        patch.setattr(manager, "ask", runs.pass_on)
        outcome = pytest.main(list(_OPTIONS), plugins=[runs])
    if runs.ended_by:
        raise runs.ended_by
    if outcome == pytest.ExitCode.INTERRUPTED:
        raise KeyboardInterrupt
    assert runs.is_finished, f"pytest ended with {outcome!r}"


class _File(pytest.Module):
    made: ModuleType

    def _getobj(self) -> ModuleType:
        return self.made


class _Runs:
    """A plugin that takes the place of pytest's collection and of its loop."""

    def __init__(self, student: Definitions, patch: pytest.MonkeyPatch) -> None:
        self._ask, self._measure_afresh, self._patch = student.ask, student.measure_afresh, patch
        statements, self._lost = needed_statements(student.sources())
        self._code = [(each, each.compiled(_explain_asserts)) for each in statements]
        for name, text in {each.source for each in statements}:
            patch.setitem(linecache.cache, name, (0, None, text.split("\n"), name))
        self._order: dict[str, Any] = {}
        self._calls = 0
        self._error: BaseException | None = None
        self._notes: list[str] = []
        self._cases: dict[int, int] = {}
        """The number of each case of a parametrized test, by the id of pytest's record of it."""
        self._left_out = 0
        self._missing_module = ""
        self.ended_by: BaseException | None = None
        self.is_finished = False

    def pass_on(self, call: list[Any]) -> Any:
        self._calls += 1
        if self._calls > self._order["calls"]:
            raise TooManyCalls
        return self._ask(call)

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self) -> bool:
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        number = 0
        try:
            while order := self._ask(["next"]):
                self._order, number = order, number + 1
                self._run(_File.from_parent(session, path=_SETTINGS, nodeid=f"run{number}"))
            self.is_finished = True
        except BaseException as error:
            self.ended_by = error
        return True

    def _run(self, file: _File) -> None:
        """Each run has a new module, so that nothing is left from the run before."""
        self._notes, self._calls = list(self._lost), 0
        seed_everything("loading")
        self._measure_afresh()
        # Looking through a name for fixtures takes long, so other tests are not shown to pytest.
        file.made = ModuleType(_MODULE)
        for name, value in vars(self._loaded()).items():
            if self._is_wanted(name) or not (isfunction(value) and name.startswith("test")):
                setattr(file.made, name, value)
        self._cases, self._left_out = {}, 0
        found = [(self._key_of(item), item) for item in self._tests_in(file)]
        only, done = self._order["only"], self._order["done"]
        wanted = [each for each in found if only is None or each[0] in only][: self._order["tests"]]
        wanted = [each for each in wanted if each[0] not in done]
        for at, (key, item) in enumerate(wanted):
            self._ask(["begin", key, shortened(item.nodeid.partition("::")[2], 80)])
            seed_everything(self._order["luck"])
            self._measure_afresh()
            self._error, self._calls = None, 0
            vars(item)["repr_failure"] = lambda *args: ""  # Slow, and not shown.
            runtestprotocol(item, False, next((each for _, each in wanted[at + 1 : at + 2]), None))
            self._ask(["end", *self._described(self._error)])
        self._ask(["finished", len(found) + self._left_out, self._notes, self._missing_module])

    def _loaded(self) -> ModuleType:
        module = ModuleType(_MODULE)
        module.__file__ = f"{_MODULE}.py"
        self._patch.setitem(sys.modules, _MODULE, module)
        failed: dict[frozenset[str], str] = {}
        for statement, code in self._code:
            failed.pop(statement.makes, None)
            try:
                exec(code, vars(module))
            except (Exception, TooManyCalls, pytest.fail.Exception, pytest.skip.Exception) as error:
                details = self._described(error)[1]
                failed[statement.makes] = f"A line outside your tests failed.\n{details}"
        self._notes += failed.values()
        return module

    def _tests_in(self, collector: pytest.Collector) -> Iterator[pytest.Item]:
        for node in collector.collect():
            if type(node) is pytest.Class and "__init__" in vars(node.obj):
                self._notes.append(f"pytest does not run {node.name}, because it has an __init__.")
            elif isinstance(node, pytest.Collector):
                yield from self._tests_in(node)
            elif not is_stub(getattr(node, "function", None)):
                yield node

    def _key_of(self, item: pytest.Item) -> str:
        """Not pytest's id for it, which may hold random values."""
        return f"{_function_of(item)}::{self._cases.get(id(getattr(item, 'callspec', None)), 0)}"

    @pytest.hookimpl(wrapper=True)
    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> Generator[None, Any, Any]:
        """Only the cases that are to be run are made into tests."""
        result = yield
        only, function = self._order["only"], _function_of(metafunc.definition)
        cases = dict(enumerate(metafunc._calls[: self._order["tests"]], 1))
        self._left_out += len(metafunc._calls) - len(cases)
        cases = {n: case for n, case in cases.items() if only is None or f"{function}::{n}" in only}
        self._cases |= {id(case): number for number, case in cases.items()}
        metafunc._calls[:] = cases.values()
        return result

    @pytest.hookimpl(wrapper=True)
    def pytest_pycollect_makeitem(self, name: str) -> Generator[None, Any, Any]:
        """A mistake in one test's `parametrize` must not cost the others."""
        try:
            return (yield)
        except (Exception, pytest.fail.Exception) as error:
            why = shortened(without_addresses(str(error)).replace("\n", " "), 400)
            self._notes.append(f"pytest cannot run {name}. {why.split('::', 1)[-1]}")
            return []

    @pytest.hookimpl(tryfirst=True, specname="pytest_pycollect_makeitem")
    def pytest_leave_out(self, name: str) -> list[Any] | None:
        """Collecting a test takes about as long as running it."""
        return None if self._is_wanted(name) else []

    def _is_wanted(self, name: str) -> bool:
        only = self._order["only"]
        return only is None or any(name in key.split("::") for key in only)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, Any, Any]:
        report = yield
        error = call.excinfo.value if call.excinfo else None
        if isinstance(error, Stopped | MemoryError):
            raise error
        self._error = self._error or error
        return report

    def _described(self, error: BaseException | None) -> tuple[str, str]:
        """How a test ended, and the student's lines and the error if it did not pass."""
        if error is None:
            return "passed", ""
        if isinstance(error, ModuleNotFoundError):
            self._missing_module = error.name or ""
        places = tracebacks.student_places(error)[-2:]
        if isinstance(error, pytest.skip.Exception | pytest.xfail.Exception):
            return "skipped", ""
        if isinstance(error, TooManyCalls):
            return "too many calls", "\n".join(map(str, places[:1]))
        summary = tracebacks.summary(error).partition("\n")[0]
        if isinstance(error, pytest.FixtureLookupError):
            summary = f"It has the parameter {error.argname}, but no fixture has that name."
        is_a_check = isinstance(error, AssertionError | pytest.fail.Exception)
        return "failed" if is_a_check else "crashed", "\n".join([*map(str, places), summary])


def _explain_asserts(module: ast.Module) -> None:
    if any(isinstance(node, ast.Assert) for node in ast.walk(module)):
        rewrite_asserts(module, b"")


def _function_of(node: pytest.Item) -> str:
    return node.nodeid.partition("::")[2].partition("[")[0]
