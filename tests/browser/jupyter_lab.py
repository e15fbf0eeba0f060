"""A real JupyterLab on this machine, and a headless Chromium to drive it."""

import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import nbformat
import psutil
from playwright.sync_api import expect

# Only ever waited out by a failure, so it can be generous to a busy machine.
PATIENCE_SECONDS = 120
# What a browser's own bars leave of a 1366 by 768 screen.
LAPTOP_WINDOW = {"width": 1366, "height": 650}
_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    # Otherwise cells that are scrolled out of sight are not in the page.
    "notebook-extension/tracker": {"windowingMode": "none"},
}


@contextmanager
def running_server(home):
    """Yields the address and token of a server that serves home/work and writes only in `home`."""
    (home / "work").mkdir()
    for name, values in _SETTINGS.items():
        path = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    token = secrets.token_hex()
    folders = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "IPYTHONDIR": "ipython",
    }
    environment = os.environ | {name: str(home / folder) for name, folder in folders.items()}
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--ip=127.0.0.1", "--port=0"),
        f"--ServerApp.root_dir={home / 'work'}",
        f"--IdentityProvider.token={token}",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    with (home / "server.log").open("w") as log:
        server = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
    try:
        yield f"http://127.0.0.1:{_port_of(server, home)}", token
    finally:
        _stop(server)


def _port_of(server, home):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        if "is running at" in (home / "server.log").read_text(errors="replace"):
            (info,) = (home / "runtime").glob("jpserver-*.json")
            return json.loads(info.read_text())["port"]
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{(home / 'server.log').read_text()}")


def _stop(server):
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(server.pid)
        for process in [*parent.children(recursive=True), parent]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
    server.wait()


class JupyterLab:
    def __init__(self, browser, address, token, folder):
        self._browser = browser
        self._address = address
        self._token = token
        self.folder = folder

    def write(self, name, sources):
        """Saves a notebook of these code cells, and returns its file name."""
        notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / f"{name}.ipynb")
        return f"{name}.ipynb"

    def open(self, file_name):
        """A new page with this notebook open and its kernel ready."""
        page = self._browser.new_page(viewport=LAPTOP_WINDOW)
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        workspace = f"{self._address}/lab/workspaces/{secrets.token_hex(4)}"
        page.goto(f"{workspace}/tree/{file_name}?token={self._token}")
        page.wait_for_function(
            """() => {
                const notebook = window.jupyterapp?.shell.currentWidget;
                const kernel = notebook?.sessionContext?.session?.kernel;
                return kernel?.connectionStatus === "connected" && kernel.status === "idle";
            }"""
        )
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        page.evaluate("() => window.jupyterapp.shell.collapseLeft()")
        return page

    def command(self, page, name, **arguments):
        """Runs one of JupyterLab's own commands, and waits for it."""
        script = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }"
        page.evaluate(script, [name, arguments])

    def run(self, page, number, source=None):
        """Runs a cell, counting all cells from 0, after putting `source` in it if that is given."""
        page.evaluate(
            """([number, source]) => {
                const notebook = window.jupyterapp.shell.currentWidget.content;
                if (source !== null) notebook.widgets[number].model.sharedModel.setSource(source);
                notebook.activeCellIndex = number;
            }""",
            [number, source],
        )
        self.command(page, "notebook:run-cell")
        return page.locator(".jp-Notebook .jp-Cell").nth(number).locator(".jp-Cell-outputArea")

    def run_all(self, page):
        self.command(page, "notebook:run-all-cells")

    def set_theme(self, page, theme):
        """`theme` is "Light" or "Dark". It holds for pages that are opened later, too."""
        self.command(page, "apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)

    def cell(self, page, number):
        """The outputs of a code cell, counting code cells from 0."""
        return page.locator(".jp-Notebook .jp-CodeCell").nth(number).locator(".jp-Cell-outputArea")

    def close(self, page):
        """Closes the page and shuts its kernel down."""
        page.evaluate("() => window.jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        page.close()
