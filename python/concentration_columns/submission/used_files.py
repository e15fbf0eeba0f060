"""Watches which files an instructor's tests use."""

import contextlib
import functools
import glob
import inspect
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import concentration_columns
from concentration_columns.grading.lab_folder import Lab, installed_places
from concentration_columns.submission.lab_files import files_to_pack

_PACKAGE = os.path.dirname(concentration_columns.__file__) + os.sep
_PATTERNS = ("glob.glob", "pathlib.Path.glob", "pathlib.Path.rglob")
_LISTINGS = ("os.listdir", "os.scandir")
_EVENTS = {"open", "exec", "sqlite3.connect", *_PATTERNS, *_LISTINGS}


class Watch:
    """What the tests' own code opens, imports and looks for."""

    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        self._read: set[str] = set()
        self._written: set[str] = set()
        self._patterns: set[str] = set()
        self._listed: set[str] = set()

    def hear(self, event: str, args: tuple[Any, ...]) -> None:
        if event == "exec":
            self._read.add(os.path.abspath(getattr(args[0], "co_filename", "")))
        elif not isinstance(args[0], int) and self._comes_from_a_test():
            path = os.path.abspath(os.fsdecode(args[0] or "."))
            if event == "glob.glob":
                self._patterns.add(os.path.join(glob.escape(os.getcwd()), os.fsdecode(args[0])))
            elif event in _PATTERNS:
                depth = "**" if event.endswith("rglob") else ""
                self._patterns.add(os.path.join(glob.escape(path), depth, args[1]))
            elif event in _LISTINGS:
                # A pattern lists folders too, but needs only what it matches.
                file, name = next(_callers())
                if name in ("iterdir", "walk", "_walk") or self._is_a_tests(file):
                    self._listed.add(path)
            elif event == "open" and args[2] & os.O_CREAT:
                self._written.add(path)
            elif path not in self._written:
                self._read.add(path)

    def files(self) -> set[str]:
        """Those in the lab's folder."""
        matches = (path for each in self._patterns for path in glob.glob(each, recursive=True))
        paths = {*self._read, *matches}
        # A listing of the whole lab does not say which of its files are meant.
        folders = (each for each in self._listed if self._lab.own_path(each) not in (None, Path()))
        paths |= {str(path) for folder in folders for path in files_to_pack(Path(folder))}
        own = (self._lab.own_path(path) for path in paths if os.path.isfile(path))
        return {path.as_posix() for path in own if path and "__pycache__" not in path.parts}

    def read_outside(self, scratch: Path) -> bool:
        """Whether they read a file that is not the lab's, Python's or the submission's."""
        folders = (self._lab.folder, scratch, *installed_places())
        inside = tuple(os.path.join(os.path.realpath(each), "") for each in folders)
        # The grader imports thousands of files, so the quick test comes first.
        others = (each for each in self._read if not each.startswith(inside))
        return any(
            os.path.isfile(each) and not os.path.realpath(each).startswith(inside)
            for each in others
        )

    def _comes_from_a_test(self) -> bool:
        for file, _ in _callers():
            # An import is heard as an exec, and on its way it lists every folder that it tries.
            if file.startswith((_PACKAGE, "<frozen importlib")):
                return False
            if self._is_a_tests(file):
                return True
        return False

    def _is_a_tests(self, file: str) -> bool:
        return not file.startswith("<") and self._lab.own_path(file) is not None


def _callers() -> Iterator[tuple[str, str]]:
    """The file and the name of each function that caused an event, from the inside outwards."""
    frame = inspect.currentframe()
    while frame:
        if frame.f_globals is not globals():
            yield frame.f_code.co_filename, frame.f_code.co_name
        frame = frame.f_back


@functools.cache
def _watches() -> list[Watch]:
    """Python cannot remove an audit hook, so there is one, which tells those in this list."""
    watches: list[Watch] = []

    def hook(event: str, args: tuple[Any, ...]) -> None:
        if watches and event in _EVENTS:
            watches[-1].hear(event, args)

    sys.addaudithook(hook)
    return watches


@contextlib.contextmanager
def watching(lab: Lab) -> Iterator[Watch]:
    watch = Watch(lab)
    _watches().append(watch)
    try:
        yield watch
    finally:
        _watches().pop()
