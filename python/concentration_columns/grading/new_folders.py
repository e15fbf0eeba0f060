"""The files of a new lab folder, for a student or an instructor."""

import re
import sys
import textwrap
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import pytest

from concentration_columns.authoring.stored import CASES_FILE
from concentration_columns.grading.assignment_notebook import NOTEBOOK_FILE, assignment_notebook
from concentration_columns.grading.before_handing_out import disagreements, doubts_about_the_starter
from concentration_columns.grading.cutting.students_copy import is_hidden, students_copies
from concentration_columns.grading.lab_folder import (
    CHECKS_FILE,
    CHECKS_SOURCE,
    HANDOUT_FILE,
    RUBRIC_FILE,
    Lab,
)
from concentration_columns.grading.pytest_plugin.marked_tests import is_skipped, worth_of
from concentration_columns.grading.pytest_plugin.own_tests import collect_own_tests
from concentration_columns.grading.rubric import LabError, Rubric, built_in_rubric
from concentration_columns.grading.trying_the_model import doubts_about_the_model
from concentration_columns.labs.built_in import LAB_NAMES, folder_of
from concentration_columns.labs.variant import Variant

_PYTEST_SETTINGS = """\
[pytest]
addopts = -q -rN --tb=short
python_files = test_*.py
"""
_OWN_TESTS_HEAD = '''\
"""The instructor's tests: ordinary pytest. The students' copy leaves out hidden ones."""

import pytest

'''


def instructor_files(variant: Variant) -> dict[str, bytes]:
    """An editable copy of this version of a built-in lab, by relative path."""
    lab = Lab(folder_of(variant.lab), built_in_rubric(variant))
    example = textwrap.indent(variant.text("example_test.txt"), "# ")
    return {
        **_common_files(lab),
        **{name: lab.read(name) for name in lab.rubric.share},
        RUBRIC_FILE: lab.rubric.to_toml(explained=True).encode(),
        "test_extra.py": (_OWN_TESTS_HEAD + example).encode(),
    }


def blank_files(folder_name: str) -> dict[str, bytes]:
    """A small lab that works, to be changed into one's own. It is named after its folder."""
    name = "_".join(re.findall(r"[a-z0-9]+", folder_name.lower()))
    is_taken = name in (*sys.stdlib_module_names, "solution", "exercises", "conftest", "pytest")
    if is_taken or not re.match(r"(?!test)[a-z]", name) or name.replace("_", "-") in LAB_NAMES:
        name = f"my_{name or 'lab'}"
    files = {CHECKS_FILE: CHECKS_SOURCE, "pytest.ini": _PYTEST_SETTINGS}
    for path in Path(__file__).with_name("blank_lab").glob("*.txt"):
        text = path.read_text("utf-8").replace("LAB_NAME", name)
        files[path.stem.replace("LAB_NAME", name)] = text
    return {path: text.encode() for path, text in files.items()}


def checked_student_files(lab: Lab, note: Callable[[str], None]) -> dict[str, bytes]:
    """`student_files`, once `note` has heard of all that is doubtful. Raises LabError."""
    files = student_files(lab)
    if not lab.is_built_in:
        for doubt in (*doubts_about_the_starter(lab), *disagreements(lab)):
            note(doubt)
        for doubt in doubts_about_the_model(lab):
            note(doubt)
    return files


def student_files(lab: Lab) -> dict[str, bytes]:
    """What students get, by relative path: no hidden test, and no file that is not asked for."""
    items = collect_own_tests(lab) if lab.own_tests() else []
    files = {
        **_common_files(lab),
        **_students_rubric(lab.rubric, items).with_its_cases(),
        NOTEBOOK_FILE: assignment_notebook(lab),
    }
    settings = ["pytest.ini"] * (lab.folder / "pytest.ini").is_file()
    # Sharing the rubric by name must not bring its hidden checks back.
    shared = (n for n in lab.rubric.share if Path(n) not in map(Path, (RUBRIC_FILE, CASES_FILE)))
    files |= {Path(name).as_posix(): lab.read(name) for name in (*settings, *shared)}
    for name, text in students_copies(lab, items).items():
        if text is None:
            files.pop(name, None)
        else:
            files[name] = text.encode()
    if any(map(is_hidden, items)):
        _require_the_visible_tests(lab, files, sum(not is_hidden(item) for item in items))
    return files


def _require_the_visible_tests(lab: Lab, files: dict[str, bytes], count: int) -> None:
    """Reading code cannot show all that it uses, so pytest tries what is left."""
    advice = (
        f"If they need another file, add it to share in {RUBRIC_FILE}. Otherwise move the hidden "
        "tests, and what only they use, to a file that holds only hidden tests."
    )
    with lab.copy_with(files) as copy:
        try:
            found = collect_own_tests(copy) if copy.own_tests() else []
        except LabError as error:
            raise LabError(
                f"The visible tests do not work in the students' folder. {advice}\n\n{error}"
            ) from None
        if len(found) != count or any(map(is_hidden, found)):
            raise LabError(
                f"The students' folder would have {len(found)} of your tests, and not the "
                f"{count} visible ones. {advice}"
            )


def _common_files(lab: Lab) -> dict[str, bytes]:
    texts = {HANDOUT_FILE: lab.handout(), lab.rubric.file: lab.starter()}
    return {
        **{name: t.encode() if lab.is_built_in else lab.read(name) for name, t in texts.items()},
        CHECKS_FILE: CHECKS_SOURCE.encode(),
        "pytest.ini": _PYTEST_SETTINGS.encode(),
    }


def _students_rubric(rubric: Rubric, items: list[pytest.Item]) -> Rubric:
    """It keeps only the sum of what is hidden, and no deadline, since extensions differ."""
    worths = [worth for item in items if (worth := worth_of(item)) and not is_skipped(item)]
    visible = rubric.without_hidden()
    return replace(
        visible,
        test_files=(),
        late=None,
        hidden_points=visible.hidden_points + sum(each.points for each in worths if each.hidden),
        test_points=sum(each.points for each in worths if not each.hidden),
    )
