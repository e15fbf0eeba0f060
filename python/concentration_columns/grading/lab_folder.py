"""A lab's folder: its rubric, its handout and starter, and the instructor's own tests."""

import contextlib
import os
import re
import site
import sys
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from concentration_columns.authoring.definition import LabDefinition
from concentration_columns.grading.rubric import LabError, Rubric, read_rubric
from concentration_columns.labs.built_in import LAB_NAMES, folder_of
from concentration_columns.labs.settings import RUBRIC_FILE as RUBRIC_FILE
from concentration_columns.labs.settings import lab_named_in
from concentration_columns.student_code.engine_ban import EngineBan, bans_on
from concentration_columns.support.files import decode_text

HANDOUT_FILE = "handout.md"
CHECKS_FILE = "test_lab.py"
_MARKER = re.compile(r"(?m)^[^#\n]*\bpoints\(")
CHECKS_SOURCE = '''\
"""Runs each check that rubric.toml lists. You do not need to change this file."""


def test_lab(lab_check):
    lab_check()
'''


@dataclass(frozen=True)
class Lab:
    folder: Path
    rubric: Rubric

    @property
    def definition(self) -> LabDefinition:
        return self.rubric.variant.definition

    @property
    def is_built_in(self) -> bool:
        return self.folder == folder_of(self.rubric.lab)

    @property
    def bans(self) -> tuple[EngineBan, ...]:
        allowed = self.rubric.allow_engine
        return () if allowed is True else bans_on(self.definition.forbids, allowed or ())

    def shared_files(self) -> dict[str, Path]:
        """Those that students' code may read, by name. A shared test file may hide tests."""
        paths = {name: self.folder / name for name in self.rubric.share}
        kept_back = {self.folder / RUBRIC_FILE, self.folder / self.rubric.file, *self.own_tests()}
        return {
            name: path
            for name, path in paths.items()
            if path.is_file() and path not in kept_back and path.name != "conftest.py"
        }

    def handout(self) -> str:
        return self._text(HANDOUT_FILE, HANDOUT_FILE)

    def starter(self) -> str:
        return self._text(self.rubric.file, "starter.txt")

    def _text(self, name: str, built_in_name: str) -> str:
        if self.is_built_in:
            return self.rubric.variant.text(built_in_name)
        return self.text_of(name)

    def text_of(self, name: str) -> str:
        return decode_text(self.read(name))

    def read(self, name: str) -> bytes:
        try:
            return (self.folder / name).read_bytes()
        except OSError as error:
            raise LabError(f"{self.folder / name} cannot be read: {error.strerror}.") from None

    def own_tests(self) -> list[Path]:
        """The instructor's test files. Other folders are left alone: they may hold submissions."""
        found = sorted([*self.folder.glob("test_*.py"), *self.folder.glob("tests/**/test_*.py")])
        starter = self.folder / self.rubric.file
        return [path for path in found if path != starter and not _only_runs_the_checks(path)]

    def marked_tests(self) -> list[Path]:
        """Those of them with a `points` marker. A student may have tests of their own here too."""
        files = (path for path in self.own_tests() if path.is_file())
        return [path for path in files if _MARKER.search(decode_text(path.read_bytes()))]

    @contextlib.contextmanager
    def copy_with(self, files: Mapping[str, bytes]) -> Iterator["Lab"]:
        """This lab in a temporary folder that holds only these files."""
        with tempfile.TemporaryDirectory(prefix="cc-") as folder:
            copy = replace(self, folder=Path(folder).resolve())
            for name, content in files.items():
                (copy.folder / name).parent.mkdir(parents=True, exist_ok=True)
                (copy.folder / name).write_bytes(content)
            self.forget_modules()
            try:
                yield copy
            finally:
                copy.forget_modules()

    def own_path(self, path: str) -> Path | None:
        """Its place in this folder, unless it is outside or belongs to a Python kept there."""
        full = Path(os.path.abspath(path))
        for folder in (self.folder.resolve(), Path(os.path.abspath(self.folder))):
            if full.is_relative_to(folder):
                inside = (each for each in installed_places() if each.is_relative_to(folder))
                return None if any(map(full.is_relative_to, inside)) else full.relative_to(folder)
        return None

    def forget_modules(self) -> None:
        """So that the next run of the tests imports the folder's modules again."""
        for name, module in list(sys.modules.items()):
            about = getattr(module, "__dict__", {})
            # A package with no __init__.py has only a path.
            places = [about.get("__file__"), *getattr(about.get("__path__"), "_path", ())]
            if name != "__main__" and any(self.own_path(each) for each in places if each):
                del sys.modules[name]


def installed_places() -> tuple[Path, ...]:
    """The folders of Python, its libraries and this package."""
    pythons = (sys.prefix, sys.base_prefix, site.getuserbase())
    return (*map(Path, pythons), Path(__file__).parents[1])


def open_lab(lab: str | os.PathLike[str]) -> Lab:
    """A built-in lab by its name, or an instructor's by its folder. Raises LabError."""
    folder = Path(lab)
    if isinstance(lab, str) and lab in LAB_NAMES:
        folder = folder_of(lab)
    elif not (folder / RUBRIC_FILE).is_file():
        raise LabError(
            f"{os.fspath(lab)!r} is not a lab. Give {', '.join(LAB_NAMES)}, or a folder that "
            f"holds a {RUBRIC_FILE}."
        )
    return Lab(folder.absolute(), read_rubric(folder / RUBRIC_FILE))


def is_a_labs_folder(folder: Path) -> bool:
    """Even if its rubric has a fault, which must show."""
    checks = folder / CHECKS_FILE
    has_our_checks = checks.is_file() and _only_runs_the_checks(checks)
    return has_our_checks or lab_named_in(folder) in LAB_NAMES


def open_typed_lab(name: str) -> Lab:
    """`open_lab` for a command line, where an edited folder may have a built-in lab's name."""
    lab = open_lab(name)
    if name in LAB_NAMES and (Path(name) / RUBRIC_FILE).is_file():
        folder = open_lab(Path(name))
        if folder.rubric != lab.rubric or folder.own_tests():
            raise LabError(
                f"{name} is both a built-in lab and a folder here with its own rubric or tests. "
                f"Write ./{name} for the folder. For the built-in lab, rename the folder."
            )
    return lab


def _only_runs_the_checks(path: Path) -> bool:
    return path.name == CHECKS_FILE and path.read_bytes().split() == CHECKS_SOURCE.encode().split()
