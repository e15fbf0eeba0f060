"""Tells web/python.js what only Python knows. It runs in the browser, from kernel_startup.ipy."""

import importlib
import json
import sys
from collections.abc import Callable
from typing import Any

from concentration_columns.grading.reports.report import Report


def load_ipython_extension(shell: Any) -> None:
    worker = importlib.import_module("js")

    def tell(**news: object) -> None:
        worker.postMessage(worker.JSON.parse(json.dumps(news)))

    def after_cell(cell: Any) -> None:
        if isinstance(report := getattr(cell, "result", None), Report):
            tell(passed=[f"{each.part} {each.name}" for each in report.checks if each.score])

    _print_cheaply(shell.kernel, worker.postMessage)
    shell.events.register("post_run_cell", after_cell)
    tell(python="ready")


def _print_cheaply(kernel: Any, post: Callable[[str], None]) -> None:
    """Text for the same place as the last is sent bare, which takes a tenth of the time."""
    streams = sys.modules["pyodide_kernel.display"].LiteStream
    write_with_place, last_place = streams.write, None

    def write(stream: Any, text: str) -> None:
        nonlocal last_place
        place = stream, kernel._parent_header
        if place == last_place:
            post(text)
        elif stream.publish_stream_callback:
            last_place = place
            write_with_place(stream, text)

    streams.write = write
