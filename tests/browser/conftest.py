import os
import shutil
import sys

import pytest
from browser.jupyter_lab import PATIENCE_SECONDS, JupyterLab, running_server
from playwright.sync_api import expect, sync_playwright


# Playwright runs an event loop, which must be gone before other files' tests start their own.
@pytest.fixture(scope="module")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") and sys.platform == "linux" else pytest.skip
        give_up("the browser tests need chromium on PATH")
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=path, args=["--disable-gpu", "--disable-quic"]
        )
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def lab(chromium, tmp_path_factory):
    home = tmp_path_factory.mktemp("jupyter")
    with running_server(home) as (address, token):
        yield JupyterLab(chromium, address, token, home / "work")
