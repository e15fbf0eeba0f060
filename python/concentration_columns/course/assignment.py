"""All that a lab's marks depend on: its checks with their points, the seed, and its files."""

import hashlib
import os
import platform
import re
from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import concentration_columns
from concentration_columns._files import decode_text
from concentration_columns.course.errors import CourseError
from concentration_columns.course.intake.entries import is_junk
from concentration_columns.grading.grade import blank_report
from concentration_columns.grading.lab_folder import Lab
from concentration_columns.student_code.sandbox.confinement import Sandbox
from concentration_columns.student_code.sandbox.trial import tried_sandbox


@dataclass(frozen=True)
class AssignedCheck:
    part: str
    name: str
    points: float
    hidden: bool


@dataclass(frozen=True)
class Assignment:
    lab: Lab
    seed: int
    checks: tuple[AssignedCheck, ...]
    """The rubric's and the instructor's own, part by part."""
    hints: bool = False
    sandbox: Sandbox | None = None

    @property
    def parts(self) -> dict[str, float]:
        """Each part's points, in the rubric's order."""
        points: dict[str, list[float]] = {}
        for check in self.checks:
            points.setdefault(check.part, []).append(check.points)
        return {name: round(sum(each), 6) for name, each in points.items()}

    @property
    def hand_parts(self) -> dict[str, float]:
        """The points of each part that a person marks."""
        return {part.name: part.points for part in self.lab.rubric.by_hand}

    @property
    def checks_max(self) -> float:
        return round(sum(check.points for check in self.checks), 6)

    @property
    def max_score(self) -> float:
        return round(self.checks_max + sum(self.hand_parts.values()), 6)

    def to_dict(self) -> dict[str, Any]:
        rubric = self.lab.rubric
        parts = [
            {
                "name": name,
                "max_score": points,
                "depends_on": rubric.part(name).depends_on,
                "limits": asdict(rubric.part(name).limits),
                "checks": [
                    {"name": check.name, "points": check.points, "hidden": check.hidden}
                    for check in self.checks
                    if check.part == name
                ],
            }
            for name, points in self.parts.items()
        ]
        by_hand = [{"name": name, "max_score": most} for name, most in self.hand_parts.items()]
        return {
            "package_version": concentration_columns.__version__,
            "lab": rubric.lab,
            "seed": self.seed,
            "max_score": self.max_score,
            "rubric": {"file": rubric.file, "parts": parts, "by_hand": by_hand},
        }

    def fingerprint(self, skip: Collection[Path]) -> bytes:
        """Changes whenever the same submission might earn another report."""
        rubric = replace(self.lab.rubric, by_hand=(), late=None)
        settings = (rubric, self.seed, self.checks, self.hints, platform.python_version())
        digest = hashlib.sha256(repr((settings, self.sandbox is None)).encode())
        package = Path(concentration_columns.__file__).parent
        for root, paths in (
            (package, package_files()),
            (self.lab.folder, lab_files(self.lab, skip)),
        ):
            for path in paths:
                digest.update(os.fsencode(path.relative_to(root)))
                digest.update(hashlib.sha256(read_lab_file(path)).digest())
        return digest.digest()


def sandboxed(assignment: Assignment, private: Iterable[Path]) -> Assignment:
    """`private` holds the download and the grades. The lab's folder is added."""
    lab = assignment.lab
    folders = [*private] if lab.is_built_in else [*private, lab.folder]
    return replace(assignment, sandbox=tried_sandbox(folders, lab.shared_files().values()))


def package_files() -> list[Path]:
    """Every file of this package, from its folder, since an editable install lists none."""
    paths = Path(concentration_columns.__file__).parent.rglob("*")
    return sorted(path for path in paths if path.is_file() and "__pycache__" not in path.parts)


def read_assignment(lab: Lab, seed: int, hints: bool = False) -> Assignment:
    """Raises LabError if the instructor's tests cannot be collected."""
    blank = blank_report(lab).checks
    built_in = {(part.name, check.name) for part in lab.rubric.parts for check in part.checks}
    for check in blank:
        if check.feedback and check.grader_fault:
            whose = "The check" if (check.part, check.name) in built_in else "Your test"
            raise CourseError(f"{whose} {check.name} cannot run:\n{check.feedback.details}")
    checks = [AssignedCheck(each.part, each.name, each.max_score, each.hidden) for each in blank]
    if not checks:
        raise CourseError(f"{lab.folder} has no checks and no tests, so there is nothing to grade.")
    for part in lab.rubric.by_hand:
        if any(check.part == part.name for check in checks):
            raise CourseError(
                f"{part.name} is marked by hand, and is also the part of a test. Rename one."
            )
    return Assignment(lab, seed, tuple(checks), hints and lab.rubric.hints)


def lab_files(lab: Lab, skip: Collection[Path] = ()) -> list[Path]:
    """The starter in an instructor's folder, and the files there that its tests may use.

    Those are all of tests/, and of the rest only what the tests' code mentions, since the folder
    may also hold a solution, students' work and grades.
    """
    if lab.is_built_in:
        return []

    def usable(paths: Iterable[Path]) -> set[Path]:
        return {
            path
            for path in paths
            if path.is_file()
            and not any(map(is_junk, path.relative_to(lab.folder).parts))
            and not any(path.resolve().is_relative_to(each) for each in skip)
        }

    listed = (lab.folder / name for name in ("conftest.py", "requirements.txt", *lab.rubric.share))
    found = usable([*lab.own_tests(), *lab.folder.glob("tests/**/*"), *listed])
    beside = usable(lab.folder.glob("*"))
    folders = [path for path in lab.folder.iterdir() if path.is_dir() and not is_junk(path.name)]
    while True:
        code = _code_of(found)
        # A data file's name may be a pattern or be put together, so its ending is enough.
        mentioned = {
            path
            for path in beside - found
            if re.search(rf"{re.escape(_telling_part(path))}\b", code)
        }
        for folder in folders:
            if _names_a_folder(code, folder.name):
                mentioned |= usable(folder.rglob("*")) - found
        if not mentioned:
            # Added last, since what the starter happens to mention is not needed.
            return sorted(found | usable([lab.folder / lab.rubric.file]))
        found |= mentioned


def _names_a_folder(code: str, name: str) -> bool:
    """In an import or a path. The bare word would not do: a folder may be called submission."""
    name = re.escape(name)
    in_an_import = rf"^\s*(?:from |import (?:.*, *)?){name}\b"
    return bool(re.search(rf"""{in_an_import}|["'/]{name}["'/\\]""", code, re.MULTILINE))


def _telling_part(path: Path) -> str:
    return path.stem if path.suffix == ".py" else path.suffix or path.name


def _code_of(paths: Iterable[Path]) -> str:
    return "\n".join(decode_text(read_lab_file(path)) for path in paths if path.suffix == ".py")


def read_lab_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise CourseError(f"{path} cannot be read: {error.strerror}.") from None
