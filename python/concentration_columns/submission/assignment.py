"""All that a lab's marks depend on: its checks with their points, the seed, and its files."""

import hashlib
import os
import platform
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import concentration_columns
from concentration_columns.grading.grade import blank_report
from concentration_columns.grading.lab_folder import Lab
from concentration_columns.student_code.sandbox.confinement import Sandbox
from concentration_columns.student_code.sandbox.trial import tried_sandbox
from concentration_columns.submission.errors import CourseError
from concentration_columns.submission.lab_files import folder_digest, listed_files, read_lab_file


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

    @property
    def needs_its_folder(self) -> bool:
        """Otherwise the rubric is all that grading reads."""
        built_in = sum(len(part.checks) for part in self.lab.rubric.parts)
        shares = bool(self.lab.rubric.share) and not self.lab.is_built_in
        return shares or built_in != len(self.checks)

    def fingerprint(self, skip: Collection[Path]) -> bytes:
        """Changes whenever the same submission might earn another report."""
        rubric = replace(self.lab.rubric, by_hand=(), late=None, test_files=())
        settings = (rubric, self.seed, self.checks, self.hints, platform.python_version())
        digest = hashlib.sha256(repr((settings, self.sandbox is None)).encode())
        package = Path(concentration_columns.__file__).parent
        for path in package_files():
            digest.update(os.fsencode(path.relative_to(package)))
            digest.update(hashlib.sha256(read_lab_file(path)).digest())
        digest.update(folder_digest(self.lab, skip))
        return digest.digest()


def sandboxed(assignment: Assignment, private: Iterable[Path]) -> Assignment:
    """`private` holds the download and the grades. The lab's folder is added."""
    lab = assignment.lab
    folders = [*private] if lab.is_built_in else [*private, lab.folder]
    return replace(assignment, sandbox=sandbox_without(folders, lab.shared_files().values()))


def sandbox_without(private: Iterable[Path], shared: Iterable[Path] = ()) -> Sandbox:
    try:
        return tried_sandbox(private, shared)
    except OSError as error:
        raise CourseError(
            f"Students' code runs in the temporary folder, which cannot be used: {error.strerror}. "
            "Make room there, or set TMPDIR to another folder."
        ) from None


def package_files() -> list[Path]:
    """Every file of this package, from its folder, since an editable install lists none."""
    paths = Path(concentration_columns.__file__).parent.rglob("*")
    return sorted(path for path in paths if path.is_file() and "__pycache__" not in path.parts)


def read_assignment(lab: Lab, seed: int, hints: bool = False) -> Assignment:
    """Raises LabError if the instructor's tests cannot be collected, or a listed file is gone."""
    listed_files(lab)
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
