"""Builds one site, and serves it below the root of a host. See docs/site.md for what it needs."""

import os
import shutil
from pathlib import Path
from unittest import mock

import pytest
from browser.static_host import serving
from concentration_columns.grading import slips
from course.classroom import HIDDEN_TEST, run, write

EXAMPLE = Path(__file__).parents[2] / "examples" / "longest_line"
ASK_COLUMN = """\
def ask_column():
    return int(input("Column? "))


"""
VISIBLE_TEST = '''\
import pytest
from concentration_columns.authoring import keyboard


@pytest.mark.points(3, part="asking")
def test_asking(submission):
    """Asks for a column."""
    with keyboard("4") as screen:
        assert submission.ask_column() == 4
    assert screen.pages[0] == "Column? "
'''


@pytest.fixture(scope="session")
def browser_wheel():
    if not os.environ.get("CC_BROWSER_WHEEL"):
        pytest.skip("the site's tests need the browser's wheel in CC_BROWSER_WHEEL")
    return Path(os.environ["CC_BROWSER_WHEEL"])


@pytest.fixture(scope="session", autouse=True)
def few_slips():
    """The search for slips is slow, and has tests of its own."""
    with mock.patch.object(slips, "MOST_SLIPS", 2):
        yield


@pytest.fixture(scope="session")
def instructors_lab(browser_wheel, tmp_path_factory):
    """The Columns lab, with an exercise worth 10, a visible test worth 3 and a hidden one, 2."""
    folder = tmp_path_factory.mktemp("instructor") / "lab"
    shutil.copytree(EXAMPLE, folder)
    model = (folder / "solution.py").read_text("utf-8")
    tests = {"test_extra.py": HIDDEN_TEST, "test_asking.py": VISIBLE_TEST}
    return write(
        folder, tests | {"solution.py": model.replace("def main(", f"{ASK_COLUMN}def main(")}
    )


@pytest.fixture(scope="session")
def built(instructors_lab, browser_wheel, tmp_path_factory):
    out = tmp_path_factory.mktemp("built") / "site"
    run("site", instructors_lab, "--out", out, "--wheel", browser_wheel)
    return out


@pytest.fixture
def host(built, tmp_path):
    """Has its own copy of the site, at host.site."""
    shutil.copytree(built, tmp_path / "host" / "my course" / "lab")
    with serving(tmp_path / "host") as server:
        server.site = f"{server.address}/my%20course/lab/"
        yield server


@pytest.fixture
def downloads(tmp_path):
    (tmp_path / "downloads").mkdir()
    return tmp_path / "downloads"
