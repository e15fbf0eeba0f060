"""The pytest plugin. Every pytest run loads it, so it imports the rest only on demand."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, cast

import pytest

if TYPE_CHECKING:
    from concentration_columns.grading.pytest_plugin.session import LabSession
    from concentration_columns.grading.pytest_plugin.submission import Submission

SESSION_NAME = "concentration_columns_session"
RESULT_PROPERTY = "concentration_columns_result"
_FIXTURE_NAME = "concentration_columns_submission"


def pytest_addoption(parser: pytest.Parser) -> None:
    # The prefix keeps these from clashing with another project's --submission or --seed.
    group = parser.getgroup("concentration-columns", "grading the Concentration and Columns labs")
    group.addoption(
        "--cc-submission",
        metavar="FILE",
        help="a .py file, a notebook or a folder (default: the file that rubric.toml names)",
    )
    group.addoption("--cc-seed", type=int, metavar="N", help="the grading seed (default: 0)")
    group.addoption(
        "--cc-step",
        action="store_true",
        help="save the first failure, line by line, as the web page steps.html",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers",
        "points(points, part='other', hidden=False): what a test of a lab submission is worth",
    )


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if _uses(metafunc.definition, "lab_check"):
        _session(metafunc.config).parametrize(metafunc)


def pytest_ignore_collect(collection_path: Path) -> bool | None:
    """Work that is itself a file of tests is left to the checks, unless it is asked for."""
    folder = collection_path.parent
    if collection_path.match("test_*.py") and labs_folder(collection_path) == folder:
        from concentration_columns.labs.settings import RUBRIC_FILE, read_settings

        with contextlib.suppress(ValueError):
            if read_settings(folder / RUBRIC_FILE, dict).get("file") == collection_path.name:
                return True
    return None


def pytest_collectstart(collector: pytest.Collector) -> None:
    config = collector.config
    is_wanted = isinstance(collector, pytest.Module) and _is_a_labs(config, collector.path)
    if is_wanted and not config.pluginmanager.has_plugin(_FIXTURE_NAME):
        config.pluginmanager.register(_SubmissionFixture(), _FIXTURE_NAME)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    items = [item for item in items if _is_a_labs(config, item.path) or _uses(item, "lab_check")]
    ours = {item for item in items if _uses(item, "lab_check") or _uses(item, "submission")}
    if ours or config.pluginmanager.has_plugin(SESSION_NAME):
        for item in items:
            if item in ours or item.get_closest_marker("points"):
                _session(config).enrol(item)


def pytest_sessionstart(session: pytest.Session) -> None:
    session.config.pluginmanager.register(_ResultListener(session.config))


class _ResultListener:
    """Under pytest-xdist, the process that prints the table has collected no test."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if hasattr(report, RESULT_PROPERTY):
            _session(self._config).record(report)


class _SubmissionFixture:
    """Other projects use this name too, so it exists only once a lab's tests are collected."""

    @pytest.fixture
    def submission(self, request: pytest.FixtureRequest) -> "Submission":
        """The student's module, freshly loaded and seeded in a worker process."""
        if not _is_a_labs(request.config, request.path):
            # This asks for the fixture that ours has hidden, and fails if there is none.
            return cast("Submission", request.getfixturevalue("submission"))
        return _session(request.config).submission(request.node)


@pytest.fixture
def lab_check(request: pytest.FixtureRequest) -> Callable[[], None]:
    """Runs a built-in check. A test that takes it is run once for each check in rubric.toml."""
    return _session(request.config).built_in_check(request.node, *request.param)


def _is_a_labs(config: pytest.Config, test_file: Path) -> bool:
    """Whether it is in a lab's folder, or the run has been given something to grade."""
    session = config.pluginmanager.get_plugin(SESSION_NAME)
    is_given = config.getoption("cc_submission") is not None or (session and session.is_adopted)
    return bool(is_given or labs_folder(test_file))


def labs_folder(test_file: Path) -> Path | None:
    """The nearest with one of our rubrics. Another project's rubric.toml names no lab of ours."""
    for folder in test_file.parents:
        if os.path.isfile(folder / "rubric.toml"):
            from concentration_columns.grading.lab_folder import is_a_labs_folder

            if is_a_labs_folder(folder):
                return folder
    return None


def _uses(item: pytest.Item, name: str) -> bool:
    """Whether the item takes this fixture, and not another project's of the same name."""
    info = getattr(item, "_fixtureinfo", None)
    definitions = info.name2fixturedefs.get(name, []) if info else []
    return bool(definitions) and definitions[-1].func.__module__ == __name__


def _session(config: pytest.Config) -> "LabSession":
    from concentration_columns.grading.pytest_plugin.session import LabSession

    session: LabSession | None = config.pluginmanager.get_plugin(SESSION_NAME)
    if session is None:
        session = LabSession(config)
        config.pluginmanager.register(session, SESSION_NAME)
    return session
