"""The pytest plugin. Every pytest run loads it, so it imports the rest only on demand."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from concentration_columns.grading.pytest_plugin.session import LabSession
    from concentration_columns.grading.pytest_plugin.submission import Submission

SESSION_NAME = "concentration_columns_session"
RESULT_PROPERTY = "concentration_columns_result"


def pytest_addoption(parser: pytest.Parser) -> None:
    # The prefix keeps these from clashing with another project's --submission or --seed.
    group = parser.getgroup("concentration-columns", "grading the Concentration and Columns labs")
    group.addoption(
        "--cc-submission",
        metavar="FILE",
        help="a .py file, a notebook or a folder (default: the file that rubric.toml names)",
    )
    group.addoption("--cc-seed", type=int, metavar="N", help="the grading seed (default: 0)")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers",
        "points(points, part='other', hidden=False): what a test of a lab submission is worth",
    )


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if _uses(metafunc.definition, lab_check):
        _session(metafunc.config).parametrize(metafunc)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    ours = {item for item in items if _uses(item, lab_check) or _uses(item, submission)}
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


@pytest.fixture
def submission(request: pytest.FixtureRequest) -> "Submission":
    """The student's module, freshly loaded and seeded in a worker process."""
    return _session(request.config).submission(request.node)


@pytest.fixture
def lab_check(request: pytest.FixtureRequest) -> Callable[[], None]:
    """Runs a built-in check. A test that takes it is run once for each check in rubric.toml."""
    return _session(request.config).built_in_check(request.node, *request.param)


def _uses(item: pytest.Item, fixture: object) -> bool:
    """Whether the item takes this fixture, and not another project's of the same name."""
    name = fixture.__name__  # type: ignore[attr-defined]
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
