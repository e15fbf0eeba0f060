"""Runs the notebooks and stores their outputs, so that they read well without being run.

Usage: python tools/run_notebooks.py [NOTEBOOK ...]
"""

import re
import sys
from pathlib import Path
from typing import Any

import nbformat
from concentration_columns.display.live import WIDGET_VIEW
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"


def _is_worth_keeping(output: Any) -> bool:
    # A finished progress bar leaves an output with nothing in it.
    return "data" not in output or (WIDGET_VIEW not in output.data and any(output.data.values()))


def keep_only_what_is_static(notebook: Any) -> None:
    """Drops what belongs to one kernel or one machine: widgets, their ids, and versions."""
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        outputs = cell.get("outputs", [])
        outputs[:] = [output for output in outputs if _is_worth_keeping(output)]
        for output in outputs:
            data = output.get("data", {})
            if "text/html" in data:
                data["text/html"] = re.sub(
                    r" cc-still-\w+|<style>.*?</style>", "", data["text/html"]
                )


def run(path: Path) -> None:
    files: Any = nbformat
    notebook = files.read(path, as_version=4)
    NotebookClient(notebook, record_timing=False, coalesce_streams=True).execute()
    keep_only_what_is_static(notebook)
    path.write_text(files.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    print(f"{path.name}: {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    for each in [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("*.ipynb")):
        run(each)
