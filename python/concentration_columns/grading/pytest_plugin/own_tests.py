"""Runs or collects an instructor's own tests with pytest, inside this process."""

import builtins
import contextlib
import io
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest

from concentration_columns.grading.examination import Examination
from concentration_columns.grading.lab_folder import Lab
from concentration_columns.grading.pytest_plugin import hooks
from concentration_columns.grading.pytest_plugin.marked_tests import (
    Worth,
    is_skipped,
    refuse_lost_marks,
    worth_of,
)
from concentration_columns.grading.pytest_plugin.session import LabSession
from concentration_columns.grading.reports.report import CheckResult
from concentration_columns.grading.rubric import LabError
from concentration_columns.student_code.console import replaced
from concentration_columns.student_code.in_process import InProcess
from concentration_columns.student_code.loading.program import Program

# No setting of the folder's or the user's may change a grade, and no other plugin is loaded.
_OPTIONS = (
    # Not os.devnull: pytest asks whether the file exists, which on Windows is uncertain.
    *("-c", str(Path(__file__).with_name("no_settings.ini"))),
    *("-qq", "--tb=short", "--capture=sys", "--import-mode=importlib"),
    *("--disable-plugin-autoload", "--color=no"),
    *("-pno:cacheprovider", "-pno:faulthandler", "-pno:unraisableexception", "-pno:logging"),
)


class _Driver:
    def __init__(self, examination: Examination, is_wanted: Callable[[Worth], bool]) -> None:
        self._examination = examination
        self._is_wanted = is_wanted
        self.items: list[pytest.Item] = []
        self.was_interrupted = False

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        # pytest ends a failed collection with a subclass of its own.
        self.was_interrupted = excinfo.type is KeyboardInterrupt

    def pytest_configure(self, config: pytest.Config) -> None:
        self.session = LabSession(config)
        self.session.adopt(self._examination)
        config.pluginmanager.register(self.session, hooks.SESSION_NAME)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        items[:] = [item for item in items if "lab_check" not in getattr(item, "fixturenames", ())]
        self.items = list(items)
        worths = ((item, worth_of(item)) for item in self.items if not is_skipped(item))
        items[:] = [item for item, its in worths if its and self._is_wanted(its)]


def run_own_tests(
    lab: Lab,
    examination: Examination,
    is_wanted: Callable[[Worth], bool] = lambda worth: True,
    files: list[Path] | None = None,
) -> list[CheckResult]:
    """In all the lab's test files, or just these. Raises LabError if they cannot be run."""
    driver = _Driver(examination, is_wanted)
    _pytest(lab, driver, examination, files or lab.own_tests())
    return driver.session.results


def collect_own_tests(lab: Lab) -> list[pytest.Item]:
    nobody = Examination(lab, InProcess({}, ()), Program(lab.folder / lab.rubric.file), 0)
    driver = _Driver(nobody, lambda worth: True)
    _pytest(lab, driver, nobody, lab.own_tests(), "--collect-only")
    return driver.items


def _pytest(
    lab: Lab, driver: _Driver, examination: Examination, paths: list[Path], *options: str
) -> None:
    output = io.StringIO()
    for path in paths:
        refuse_lost_marks(path)
    # Relative, since pytest takes a [ anywhere in a path for the start of a test's parameters.
    files = [str(path.relative_to(lab.folder)) for path in paths]
    places = ["--rootdir=.", "--confcutdir=.", *files]
    # A file that a test makes for the student's code must be where that code can read it.
    scratch = examination.program.scratch
    with (
        _isolated(lab),
        replaced([(tempfile, "tempdir", str(scratch))] if scratch else []),
        # A notebook's own input() would ask the student, in place of reading sys.stdin.
        replaced([(builtins, "input", _read_a_line)]),
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(output),
    ):
        outcome = pytest.main([*_OPTIONS, *options, *places], plugins=[hooks, driver])
    if outcome == pytest.ExitCode.INTERRUPTED and driver.was_interrupted:
        raise KeyboardInterrupt
    fine = (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.NO_TESTS_COLLECTED)
    if outcome not in fine:
        raise LabError(f"pytest cannot run the tests in {lab.folder}:\n{output.getvalue().strip()}")


def _read_a_line(prompt: object = "") -> str:
    print(prompt, end="")
    if not (line := sys.stdin.readline()):
        raise EOFError
    return line.removesuffix("\n")


@contextlib.contextmanager
def _isolated(lab: Lab) -> Iterator[None]:
    """Lets the tests import and open their neighbours, and forgets them all afterwards."""
    path, modules, outside = list(sys.path), set(sys.modules), os.getcwd()
    folders = [file.parent.relative_to(lab.folder) for file in lab.own_tests()]
    os.chdir(lab.folder)
    here = Path.cwd()
    settings = {
        n: os.environ.pop(n) for n in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS") if n in os.environ
    }
    sys.path[:0] = map(str, dict.fromkeys([here, *(here / folder for folder in folders)]))
    try:
        yield
    finally:
        os.chdir(outside)
        sys.path[:] = path
        os.environ.update(settings)
        for name in sys.modules.keys() - modules:
            file = getattr(sys.modules[name], "__file__", None)
            if name == "tests" or (file and _is_among_the_tests(Path(file), here)):
                del sys.modules[name]


def _is_among_the_tests(file: Path, folder: Path) -> bool:
    return file.parent == folder or file.is_relative_to(folder / "tests")
