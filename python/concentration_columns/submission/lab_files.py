"""The files in an instructor's folder that grading needs."""

import ast
import contextlib
import hashlib
import os
from collections.abc import Collection, Iterator
from pathlib import Path

from concentration_columns.grading.lab_folder import RUBRIC_FILE, Lab
from concentration_columns.grading.rubric import LabError
from concentration_columns.submission.entries import is_junk
from concentration_columns.submission.errors import CourseError
from concentration_columns.support.files import decode_text

# Tools keep these, and change them by themselves.
_NOT_THE_LABS = {
    *(".git", ".hg", ".svn", ".idea", ".vscode", ".ipynb_checkpoints", ".DS_Store", "Thumbs.db"),
    *("__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".hypothesis"),
}


def lab_files(lab: Lab, skip: Collection[Path] = ()) -> list[Path]:
    """The tests, what they import, tests/, the starter, and what the rubric lists.

    Nothing else, since the folder may also hold a solution, students' work and grades.
    """
    if lab.is_built_in:
        return []
    names = ("conftest.py", "requirements.txt", "tests", *lab.rubric.share)
    places = [*lab.own_tests(), *(lab.folder / name for name in names), *listed_files(lab)]
    found = {path for place in places for path in files_to_pack(place, skip)}
    folders = {lab.folder, *(path.parent for path in lab.own_tests())}
    new = found
    while new := {m for path in new for m in _imported_by(path, folders, lab.folder)} - found:
        found = found | new
    # Added last, since the tests do not need what the starter imports.
    return sorted({*found, *_files_in(lab.folder / lab.rubric.file)})


def listed_files(lab: Lab) -> list[Path]:
    """The rubric's test_files. Raises LabError if one is missing."""
    for name in lab.rubric.test_files:
        if not (lab.folder / name).exists():
            raise LabError(
                f"test_files in {RUBRIC_FILE} lists {name}, which is not in {lab.folder}. Put it "
                "there, or take it out of the list."
            )
    return [lab.folder / name for name in lab.rubric.test_files]


def folder_digest(lab: Lab, skip: Collection[Path]) -> bytes:
    """An instructor's test may read any file in the folder, so then every one counts."""
    digest = hashlib.sha256()
    for path in _files_in(lab.folder, skip) if lab.own_tests() else lab_files(lab, skip):
        if path != lab.folder / RUBRIC_FILE:
            digest.update(os.fsencode(path.relative_to(lab.folder)))
            # No test can read it either.
            with contextlib.suppress(OSError), path.open("rb") as file:
                digest.update(b"\0%d\0" % path.stat().st_size)
                while block := file.read(2**20):
                    digest.update(block)
    return digest.digest()


def files_to_pack(place: Path, skip: Collection[Path] = ()) -> list[Path]:
    """A folder's hidden files, such as .env, must be asked for by name."""
    paths = _files_in(place, skip)
    return [path for path in paths if not any(map(is_junk, path.relative_to(place).parts))]


def _files_in(place: Path, skip: Collection[Path] = ()) -> Iterator[Path]:
    """The file itself, or those under a folder, in order and without virtual environments."""
    real = place.resolve() if place.exists() else None
    if real is None or real in skip:
        return
    if place.is_file():
        yield place
        return
    with contextlib.suppress(OSError):
        for path in sorted(place.iterdir()):
            if path.name not in _NOT_THE_LABS and not os.path.exists(path / "pyvenv.cfg"):
                # A link may lead back to this folder.
                yield from _files_in(path, {*skip, real})


def read_lab_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise CourseError(f"{path} cannot be read: {error.strerror}.") from None


def _imported_by(path: Path, folders: Collection[Path], top: Path) -> Iterator[Path]:
    """The modules in `folders` that its import statements name, wherever those stand."""
    try:
        tree = ast.parse(decode_text(read_lab_file(path)) if path.suffix == ".py" else "")
    except (SyntaxError, ValueError):
        return  # It is data, or pytest says what is wrong.
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            level, module = getattr(node, "level", 0), getattr(node, "module", None) or ""
            for start in path.parents[level - 1 : level] if level else folders:
                for alias in node.names if start.is_relative_to(top) else ():
                    yield from _modules_along(start, f"{module}.{alias.name}".strip("."))


def _modules_along(folder: Path, dotted_name: str) -> Iterator[Path]:
    for name in dotted_name.split("."):
        paths = (folder / "__init__.py", folder / f"{name}.py", folder / name / "__init__.py")
        # The exact spelling, since Windows and macOS would take Solution for solution.py.
        yield from (
            path for path in paths if path.is_file() and path.name in os.listdir(path.parent)
        )
        folder /= name
