"""The files of a new lab folder, for a student or an instructor."""

import ast
import textwrap
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import pytest

from concentration_columns._files import decode_text
from concentration_columns.grading.assignment_notebook import NOTEBOOK_FILE, assignment_notebook
from concentration_columns.grading.before_handing_out import disagreements, doubts_about_the_starter
from concentration_columns.grading.lab_folder import (
    CHECKS_FILE,
    CHECKS_SOURCE,
    HANDOUT_FILE,
    RUBRIC_FILE,
    Lab,
)
from concentration_columns.grading.pytest_plugin.marked_tests import worth_of
from concentration_columns.grading.pytest_plugin.own_tests import collect_own_tests
from concentration_columns.grading.rubric import LabError, Rubric, built_in_rubric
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
    lab = Lab(variant.definition.folder, built_in_rubric(variant))
    example = textwrap.indent(variant.text("example_test.txt"), "# ")
    return {
        **_common_files(lab),
        RUBRIC_FILE: lab.rubric.to_toml(explained=True).encode(),
        "test_extra.py": (_OWN_TESTS_HEAD + example).encode(),
    }


def checked_student_files(lab: Lab, note: Callable[[str], None]) -> dict[str, bytes]:
    """`student_files`, once `note` has heard of all that is doubtful. Raises LabError."""
    files = student_files(lab)
    if not lab.is_built_in:
        for doubt in (*doubts_about_the_starter(lab), *disagreements(lab)):
            note(doubt)
    return files


def student_files(lab: Lab) -> dict[str, bytes]:
    """What students get, by relative path: no hidden test, and no file that is not asked for."""
    items = collect_own_tests(lab) if lab.own_tests() else []
    files = {
        **_common_files(lab),
        RUBRIC_FILE: _students_rubric(lab.rubric, items).to_toml().encode(),
        NOTEBOOK_FILE: assignment_notebook(lab),
    }
    present = (
        n for n in ("pytest.ini", "conftest.py", "tests/conftest.py") if (lab.folder / n).is_file()
    )
    # Sharing the rubric by name must not bring its hidden checks back.
    shared = (name for name in lab.rubric.share if Path(name) != Path(RUBRIC_FILE))
    files |= {name: lab.read(name) for name in (*present, *shared)}
    by_file: dict[str, list[pytest.Item]] = defaultdict(list)
    for item in items:
        by_file[item.path.relative_to(item.config.rootpath).as_posix()].append(item)
    for path in lab.own_tests():
        name = path.relative_to(lab.folder).as_posix()
        if name == CHECKS_FILE or not all(map(_is_hidden, by_file[name])):
            files[name] = _without_hidden(path, by_file[name]).encode()
        else:
            files.pop(name, None)
    return files


def _common_files(lab: Lab) -> dict[str, bytes]:
    texts = {HANDOUT_FILE: lab.handout(), lab.rubric.file: lab.starter()}
    return {
        **{name: t.encode() if lab.is_built_in else lab.read(name) for name, t in texts.items()},
        CHECKS_FILE: CHECKS_SOURCE.encode(),
        "pytest.ini": _PYTEST_SETTINGS.encode(),
    }


def _students_rubric(rubric: Rubric, items: list[pytest.Item]) -> Rubric:
    """It keeps only the sum of what is hidden, and no deadline, since extensions differ."""
    worths = [worth for item in items if (worth := worth_of(item)) and not _is_skipped(item)]
    visible = rubric.without_hidden()
    return replace(
        visible,
        late=None,
        hidden_points=visible.hidden_points + sum(each.points for each in worths if each.hidden),
        test_points=sum(each.points for each in worths if not each.hidden),
    )


def _is_skipped(item: pytest.Item) -> bool:
    is_true = (each.args[:1] == (True,) for each in item.iter_markers("skipif"))
    return any(item.iter_markers("skip")) or any(is_true)


def _is_hidden(item: pytest.Item) -> bool:
    worth = worth_of(item)
    return worth is not None and worth.hidden


def _without_hidden(path: Path, items: list[pytest.Item]) -> str:
    """The file's text, less each hidden test with its decorators and the comments around it."""
    text = decode_text(path.read_bytes())
    hidden = {_test_name(item) for item in items if _is_hidden(item)}
    if mixed := hidden & {_test_name(item) for item in items if not _is_hidden(item)}:
        raise LabError(
            f"{path.name}: only some cases of {min(mixed)} are hidden, so its text cannot be "
            "shared. Move the hidden cases to a test of their own."
        )
    lines = text.split("\n")
    spans = _hidden_spans(ast.parse(text).body, "", hidden)
    if hidden:
        raise LabError(
            f"{path.name}: the hidden test {min(hidden)} is not a plain def there, so it cannot "
            "be cut out. Move it to a file that holds only hidden tests."
        )
    for node in reversed(spans):
        start = min(each.lineno for each in (node, *node.decorator_list)) - 1
        end = node.end_lineno or node.lineno
        while start and lines[start - 1].strip()[:1] in ("#", ""):
            start -= 1
        while end < len(lines) and lines[end].startswith(" " * (node.col_offset + 1)):
            end += 1
        del lines[start:end]
    return "\n".join(lines).rstrip("\n") + "\n"


def _test_name(item: pytest.Item) -> str:
    classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
    return ".".join([*classes, getattr(item, "originalname", item.name)])


def _hidden_spans(
    body: list[ast.stmt], prefix: str, hidden: set[str]
) -> list[ast.FunctionDef | ast.ClassDef]:
    """The definitions to cut, in order. Their names are taken out of `hidden`."""
    spans: list[ast.FunctionDef | ast.ClassDef] = []
    for node in body:
        if isinstance(node, ast.FunctionDef) and prefix + node.name in hidden:
            spans.append(node)
        elif isinstance(node, ast.ClassDef):
            inner = _hidden_spans(node.body, f"{prefix}{node.name}.", hidden)
            others = (each for each in node.body if each not in inner)
            keeps_a_test = any(getattr(e, "name", "").lower().startswith("test") for e in others)
            spans += inner if keeps_a_test or not inner else [node]
    hidden -= {prefix + node.name for node in spans}
    return spans
