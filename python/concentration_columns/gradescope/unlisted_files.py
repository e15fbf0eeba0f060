"""Finds the files that a lab's tests use and its zip would lack, and says how to list them."""

import json
import re
from collections.abc import Iterable, Mapping

from concentration_columns.grading.grade import grade
from concentration_columns.grading.lab_folder import RUBRIC_FILE, Lab
from concentration_columns.grading.rubric import LabError
from concentration_columns.submission.assignment import Assignment, read_assignment
from concentration_columns.submission.errors import CourseError
from concentration_columns.submission.used_files import watching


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
        with watching(lab) as watch:
            grade(lab, submission, assignment.seed)
        # A test may read the code that it is given.
        used |= watch.files() - {submission.name}
    return used
