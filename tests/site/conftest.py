"""Builds one site, and serves it below the root of a host. See docs/site.md for what it needs."""

import os
import shutil
from pathlib import Path

import pytest
from browser.static_host import serving
from course.classroom import HIDDEN_TEST, RIGHT, run, write


@pytest.fixture(scope="session")
def browser_wheel():
    if not os.environ.get("CC_BROWSER_WHEEL"):
        pytest.skip("the site's tests need the browser's wheel in CC_BROWSER_WHEEL")
    return Path(os.environ["CC_BROWSER_WHEEL"])


@pytest.fixture(scope="session")
def instructors_lab(browser_wheel, tmp_path_factory):
    """The Columns lab, with a hidden test worth 2 and a solution beside it."""
    folder = tmp_path_factory.mktemp("instructor") / "lab"
    run("new", "columns", folder, "--instructor")
    return write(folder, {"test_extra.py": HIDDEN_TEST, "solution.py": RIGHT})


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
