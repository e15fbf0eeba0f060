"""Finds the files that a lab's tests use and its zip would lack, and says how to list them."""

import contextlib
import functools
import glob
import inspect
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import concentration_columns
from concentration_columns.grading.grade import grade
from concentration_columns.grading.lab_folder import RUBRIC_FILE, Lab
from concentration_columns.grading.rubric import LabError
from concentration_columns.submission.assignment import Assignment, read_assignment
from concentration_columns.submission.errors import CourseError
from concentration_columns.submission.lab_files import files_to_pack

_PACKAGE = os.path.dirname(concentration_columns.__file__) + os.sep
_PATTERNS = ("glob.glob", "pathlib.Path.glob", "pathlib.Path.rglob")
_LISTINGS = ("os.listdir", "os.scandir")
_EVENTS = {"open", "exec", "sqlite3.connect", *_PATTERNS, *_LISTINGS}


def require_enough(assignment: Assignment, packed: Mapping[str, bytes]) -> None:
    """Raises CourseError if the tests need more than these files."""
    lab = assignment.lab
    if not lab.own_tests():
        return
    if unlisted := _used_by_the_tests(assignment) - packed.keys():
        raise CourseError(
            f"Your tests use files that the zip would not hold. {_line_to_add(lab, unlisted)}"
        )
    # A test may only ask whether a file is there, which cannot be watched.
    with lab.copy_with(packed) as copy:
        try:
            if read_assignment(copy, assignment.seed).checks == assignment.checks:
                return
            problem = "pytest finds other tests or cases there."
        except (CourseError, LabError) as error:
            problem = str(error)
    raise CourseError(
        "Your tests do not work with only the files of the zip. List the others that they need "
        f'at the top of {RUBRIC_FILE}, as in test_files = ["cases.json"].\n\n{problem}'
    )


def advice_about(fault: str, lab: Lab) -> str:
    """For staff on Gradescope, if a test failed because a file is not in the zip."""
    paths = re.findall(r"FileNotFoundError: \[Errno 2\] .*?: '(.+)'", fault)
    paths += re.findall(r"FileNotFoundError: (.+) not found\.", fault)  # NumPy's words.
    modules = re.findall(r"ModuleNotFoundError: No module named '(.+?)'", fault)
    paths += [f"{name.replace('.', '/')}.py" for name in modules]
    names = {own.as_posix() for path in paths if (own := lab.own_path(str(lab.folder / path)))}
    if not names:
        return ""
    advice = f"A test needs a file that is not in the zip. {_line_to_add(lab, names)}"
    advice += "\n\nThen make the zip again, and upload it."
    return advice + " A package from PyPI goes in requirements.txt instead." * bool(modules)


def _line_to_add(lab: Lab, names: Iterable[str]) -> str:
    listed = json.dumps([*lab.rubric.test_files, *sorted(names)], ensure_ascii=False)
    where = "in place of the test_files line in" if lab.rubric.test_files else "at the top of"
    return f"Put this line {where} {RUBRIC_FILE}:\n\n    test_files = {listed}"


def _used_by_the_tests(assignment: Assignment) -> set[str]:
    """The solution takes the tests further than the starter does."""
    lab, used = assignment.lab, set()
    solution = lab.folder / "solution.py"
    for submission in [lab.folder / lab.rubric.file, *[solution] * solution.is_file()]:
        lab.forget_modules()
        with _watching(lab) as watch:
            grade(lab, submission, assignment.seed)
        # A test may read the code that it is given.
        used |= watch.files() - {submission.name}
    return used


class _Watch:
    """What the tests' own code opens, imports and looks for in the lab's folder."""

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
        matches = (path for each in self._patterns for path in glob.glob(each, recursive=True))
        paths = {*self._read, *matches}
        # A listing of the whole lab does not say which of its files are meant.
        folders = (each for each in self._listed if self._lab.own_path(each) not in (None, Path()))
        paths |= {str(path) for folder in folders for path in files_to_pack(Path(folder))}
        own = (self._lab.own_path(path) for path in paths if os.path.isfile(path))
        return {path.as_posix() for path in own if path and "__pycache__" not in path.parts}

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
def _watches() -> list[_Watch]:
    """Python cannot remove an audit hook, so there is one, which tells those in this list."""
    watches: list[_Watch] = []

    def hook(event: str, args: tuple[Any, ...]) -> None:
        if watches and event in _EVENTS:
            watches[-1].hear(event, args)

    sys.addaudithook(hook)
    return watches


@contextlib.contextmanager
def _watching(lab: Lab) -> Iterator[_Watch]:
    watch = _Watch(lab)
    _watches().append(watch)
    try:
        yield watch
    finally:
        _watches().pop()
