"""The folders in which students' code runs, and feedback that does not name them."""

import contextlib
import functools
import os
import re
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import concentration_columns
from concentration_columns.grading.reports.report import Report
from concentration_columns.student_code.sandbox.confinement import Sandbox
from concentration_columns.submission.discovery.version import Version
from concentration_columns.submission.model import GradeResult
from concentration_columns.submission.unpacking import Files

_SLASH = r"[\\/]+"  # repr doubles a backslash.
_PATH_THAT_IS_CUT_SHORT = re.compile(r"(?<![\w.…])(?:[A-Za-z]:)?[\\/][^\s'\"]+?(?=…|\.\.\.)")


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    """For one submission."""
    scratch = Path(tempfile.mkdtemp(prefix="cc-")).resolve()
    try:
        yield scratch
    finally:
        remove(scratch)


@contextlib.contextmanager
def unpacked(files: Files, version: Version, scratch: Path) -> Iterator[Path]:
    """A new copy, inside a new folder for one worker, since the code may change its files."""
    root = scratch / f"run-{os.urandom(4).hex()}" / "work"
    written = {path: text.encode() for path, text in version.written.items()}
    try:
        for path, data in (files | written).items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(data)
        yield root
    finally:
        remove(root.parent)


def remove(scratch: Path) -> None:
    shutil.rmtree(scratch, ignore_errors=True)
    # Whatever is left was made read-only by the student's code.
    for folder, folders, files in os.walk(scratch):
        for path in (Path(folder, name) for name in (*folders, *files)):
            with contextlib.suppress(OSError):
                if not path.is_symlink():
                    path.chmod(stat.S_IRWXU)
    shutil.rmtree(scratch, ignore_errors=True)


class PathHider:
    """Writes … for each folder of the instructor's machine that an error may quote."""

    def __init__(self, scratch: Path, sandbox: Sandbox | None, *others: Path) -> None:
        private = set(sandbox.private if sandbox else ()) - {scratch.parent}
        python = (sys.prefix, sys.base_prefix, *sys.path, *concentration_columns.__path__)
        paths = (scratch, *others, *private, *map(Path, (os.path.expanduser("~"), *python)))
        folders = {str(path) for path in paths if path.is_absolute() and path.name}
        self._folders = sorted(folders, key=len, reverse=True)

    @functools.cached_property
    def _whole(self) -> re.Pattern[str]:
        patterns = (_SLASH.join(map(re.escape, re.split(_SLASH, each))) for each in self._folders)
        inside_scratch = rf"(?:{_SLASH}run-\w{{8}}(?:{_SLASH}work)?)?"
        return re.compile(rf"(?<![\w.…])(?:{'|'.join(patterns)}){inside_scratch}(?!\w)")

    def text(self, text: str) -> str:
        if "/" not in text and "\\" not in text:
            return text

        def without_our_start(found: re.Match[str]) -> str:
            start = found[0].replace("\\\\", "\\")
            return "" if any(each.startswith(start) for each in self._folders) else found[0]

        # The pattern is slow to compile, and is a new one for each submission.
        if any(os.path.basename(folder) in text for folder in self._folders):
            text = self._whole.sub("…", text)
        return _PATH_THAT_IS_CUT_SHORT.sub(without_our_start, text)

    def result(self, result: GradeResult) -> GradeResult:
        """In all that the student may read."""
        return replace(
            result,
            problem=self.text(result.problem),
            remarks=tuple(map(self.text, result.remarks)),
            report=result.report and self._report(result.report),
            provisional=result.provisional and self._report(result.provisional),
        )

    def _report(self, report: Report) -> Report:
        return Report.from_dict(self._data(report.to_dict()))

    def _data(self, data: Any) -> Any:
        if isinstance(data, dict):
            # A panel holds a character a cell.
            rows = ["".join(row) for row in data.get("rows", ())]
            if (shown := list(map(self.text, rows))) != rows:
                data = {**data, "rows": list(map(list, shown)), "marked": ()}
            return {key: each if key == "rows" else self._data(each) for key, each in data.items()}
        if isinstance(data, list | tuple):
            return list(map(self._data, data))
        return self.text(data) if isinstance(data, str) else data
