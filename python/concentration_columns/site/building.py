"""Assembles a site: JupyterLite's own build, and then our runtime, pages and scripts."""

import json
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from concentration_columns.site import contents, folder, runtime, tools
from concentration_columns.site.contents import HandedOut

_WEB = Path(__file__).with_name("web")
_APPS = ("notebooks", "edit", "tree")
_SETTINGS = {
    # Our bar takes its place.
    "@jupyter-notebook/application-extension:top": {"visible": "no"},
    # By default the handout would open in a side panel, which a page of one file never shows.
    "@jupyter-notebook/application-extension:shell": {
        "layout": {"Markdown Preview": {"area": "main"}}
    },
    # keeping.js saves much sooner than JupyterLab would.
    "@jupyterlab/docmanager-extension:plugin": {
        "autosave": False,
        "defaultViewers": {"markdown": "Markdown Preview"},
    },
    # There is only one kernel, and the other choice is none.
    "@jupyterlab/notebook-extension:panel": {"toolbar": [{"name": "kernelName", "disabled": True}]},
    "@jupyterlab/notebook-extension:tracker": {
        "autoStartDefaultKernel": True,
        # Hints and errors name lines.
        "codeCellConfig": {"lineNumbers": True},
        # Otherwise a game that is scrolled out of sight leaves the page.
        "windowingMode": "none",
    },
}
_LEFT_OUT = [
    "@jupyterlite/notebook-application-extension:logo",
    "@jupyterlite/application-extension:clear-browser-data",
    # A link to a file would not carry the student's work, which is only in their browser.
    "@jupyterlite/application-extension:share-file",
    "@jupyter-notebook/notebook-extension:checkpoints",
    "@jupyter-notebook/notebook-extension:trusted",
    # JupyterLite lacks its icons.
    "@jupyter-notebook/notebook-extension:tab-icon",
    # It writes a folder into the address, which a static host cannot serve.
    "@jupyter-notebook/application-extension:tree-updater",
    # These offer what menus.js leaves out.
    "@jupyterlab/application-extension:context-menu",
    "@jupyterlab/apputils-extension:palette",
    # The site has no page for a console.
    "@jupyterlab/console-extension",
    "@jupyter-notebook/console-extension",
    "@jupyterlab/tooltip-extension:consoles",
    # No menu leads to these, and each would slow the start.
    "@jupyterlab/help-extension",
    "@jupyter-notebook/help-extension",
    "@jupyterlab/lsp-extension",
    "@jupyterlab/notebook-extension:language-server",
    "@jupyterlite/application-extension:lsp-connection-manager",
    "@jupyterlab/celltags-extension",
    "@jupyterlab/metadataform-extension",
    "@jupyterlab/notebook-extension:active-cell-tool",
    "@jupyterlab/notebook-extension:export",
    "@jupyterlab/notebook-extension:metadata-editor",
    "@jupyterlab/notebook-extension:tools",
    "@jupyterlab/notebook-extension:update-raw-mimetype",
    "@jupyter-notebook/notebook-extension:edit-notebook-metadata",
    "@jupyter-notebook/notebook-extension:notebook-tools",
    "@jupyterlab/completer-extension:inline-completer",
    "@jupyterlab/completer-extension:inline-completer-factory",
    "@jupyterlab/completer-extension:inline-history",
]
# The kernel would try to install any of these that it is not told of.
_NOT_TO_INSTALL = ("comm", "ipykernel", "ipython", "jedi", "micropip", "piplite", "pyodide-kernel")
# Without our scripts nothing would be saved, so the page goes no further.
_START = b"""await import('../web/start.js').catch((error) => {
  document.body.textContent = `This page could not load. Check your connection and reload it.
    If that does not help, show your instructor this: ${error}`;
  throw error;
});
"""
# JupyterLite's worker, but it does not wait to be asked before it loads Python.
_PYTHON_WORKER = """import "../{}";
import {{ startLoading }} from "./load_python.js";

startLoading("{}", "{}");
"""


def build(handed_out: HandedOut | None, out: Path, wheel: Path, say: Callable[[str], None]) -> None:
    """Raises SiteError or OSError, and then `out` is as it was."""
    runtime.check_wheel(wheel)
    folder.check(out)
    tools.check_tools()
    with tempfile.TemporaryDirectory() as name:
        downloads, source, site = (Path(name, each) for each in ("downloads", "source", "site"))
        downloads.mkdir()
        say(f"Fetching Pyodide {runtime.PYODIDE} and the libraries ...")
        runtime.fetch(downloads)
        say("Assembling the site ...")
        for path, data in contents.files(handed_out).items():
            (source / "files" / path).parent.mkdir(parents=True, exist_ok=True)
            (source / "files" / path).write_bytes(data)
        _build_jupyterlite(source, site, runtime.front_ends(downloads))
        runtime.write(site / "pyodide", downloads, wheel)
        _configure(site)
        _add_our_pages(site, handed_out)
        folder.replace(out, site)


def _build_jupyterlite(source: Path, site: Path, front_ends: list[Path]) -> None:
    settings = {
        "LiteBuildConfig": {
            "output_dir": str(site),
            "apps": _APPS,
            "federated_extensions": [str(wheel) for wheel in front_ends],
            "ignore_contents": [],
            "no_sourcemaps": True,
            "no_unused_shared_packages": True,
            # Whatever else is installed beside us stays out of the site.
            "ignore_sys_prefix": True,
            "disable_addons": [
                f"jupyterlite-pyodide-kernel-{each}" for each in ("pyodide", "piplite", "lock")
            ],
        },
        "ContentsManager": {"allow_hidden": True},
    }
    (source / "jupyter_lite_config.json").write_text(json.dumps(settings), encoding="utf-8")
    tools.python("build JupyterLite", source, "jupyterlite_core", "build")


def _configure(site: Path) -> None:
    kernel = {
        "pyodideUrl": "./web/load_python.js",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": _NOT_TO_INSTALL},
    }
    path = site / "jupyter-lite.json"
    config = json.loads(path.read_bytes())
    config["jupyter-config-data"] |= {
        "appName": "Concentration and Columns",
        "exposeAppInBrowser": True,
        "showLoadingIndicator": True,
        "disabledExtensions": _LEFT_OUT,
        "settingsOverrides": _SETTINGS,
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
    }
    path.write_text(json.dumps(config, indent=2), encoding="utf-8")


def _add_our_pages(site: Path, handed_out: HandedOut | None) -> None:
    shutil.copytree(_WEB, site / "web", copy_function=shutil.copyfile)
    (kernel,) = site.glob("extensions/@jupyterlite/*/static/comlink.worker.*.js")
    script = _PYTHON_WORKER.format(
        kernel.relative_to(site).as_posix(), runtime.PACKAGES_FILE, runtime.SITE_PACKAGES
    )
    (site / "web" / "python_worker.js").write_text(script, encoding="utf-8")
    (site / "index.html").write_text(contents.front_page(handed_out), encoding="utf-8")
    for app in _APPS:
        page = site / app / "index.html"
        before, start, after = page.read_bytes().partition(b"await import(")
        page.write_bytes(before + _START + start + after)
    worker = site / "service-worker.js"
    worker.write_bytes(worker.read_bytes() + b"\nimportScripts('web/worker.js');\n")
    # Or GitHub Pages would rewrite the handout, and leave out names that begin with "_".
    (site / ".nojekyll").touch()
