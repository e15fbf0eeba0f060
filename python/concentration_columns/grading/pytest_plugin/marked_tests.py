"""An instructor's own pytest tests: what each is worth, and what its failure means."""

import ast
import re
import traceback
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path

import pytest

from concentration_columns.authoring.definition import LabError
from concentration_columns.labs.settings import as_amount
from concentration_columns.student_code.feedback import Failure, Feedback, grader_fault
from concentration_columns.support.files import decode_text
from concentration_columns.support.words import shortened, without_addresses

# What a wrong value from the student can raise in a correct test, as None does in sorted().
_FROM_WRONG_VALUES = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError)


@dataclass(frozen=True)
class Worth:
    points: float
    part: str = "other"
    hidden: bool = False


def worth_of(item: pytest.Item) -> Worth | None:
    """From its nearest points marker, but hidden if any is. Raises LabError for a malformed one."""
    markers = list(item.iter_markers("points"))
    if not markers:
        return None
    marker = markers[0]
    try:
        worth = Worth(*marker.args, **marker.kwargs)
    except TypeError:
        worth = None
    if worth is None or not isinstance(worth.part, str) or not isinstance(worth.hidden, bool):
        raise LabError(
            f'{item.nodeid}: write the marker as points(2, part="find_matches", hidden=True).'
        )
    as_amount(worth.points, f"The marker of {item.nodeid}")
    hidden = any(each.kwargs.get("hidden") or any(each.args[2:]) for each in markers)
    return replace(worth, hidden=hidden)


def is_skipped(item: pytest.Item) -> bool:
    is_true = (each.args[:1] == (True,) for each in item.iter_markers("skipif"))
    return any(item.iter_markers("skip")) or any(is_true)


def refuse_lost_marks(path: Path) -> None:
    """Raises LabError for a marked test that pytest would pass over without a word.

    Its points would be lost, and if it is hidden it would still be handed to the students.
    """
    try:
        tree = ast.parse(decode_text(path.read_bytes()))
    except (OSError, SyntaxError, ValueError):
        return  # pytest says why.
    _refuse_lost_marks(tree.body, path)


def _refuse_lost_marks(body: list[ast.stmt], path: Path) -> None:
    definitions = [node for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    for index, node in enumerate(definitions):
        marks = _marks_like_points(node)
        if not marks:
            continue
        prefix = "Test" if isinstance(node, ast.ClassDef) else "test"
        where = f"{path.name}, line {node.lineno}"
        if "points" not in marks:
            raise LabError(f"{where}: write mark.points, not mark.{min(marks)}.")
        if any(later.name == node.name for later in definitions[index + 1 :]):
            raise LabError(f"{where}: a later {node.name} replaces this one. Rename one of them.")
        if not (node.name.startswith(prefix) or _is_a_base(node, definitions)):
            raise LabError(f"{where}: pytest runs {node.name} only if its name starts {prefix}.")
        if isinstance(node, ast.ClassDef):
            _refuse_lost_marks(node.body, path)


def _marks_like_points(node: ast.FunctionDef | ast.ClassDef) -> set[str]:
    """Those on the definition, and on a class's methods."""
    inside = ast.walk(node) if isinstance(node, ast.ClassDef) else [node]
    decorators = (d for each in inside for d in getattr(each, "decorator_list", ()))
    marks = (re.match(r"(?:pytest\.)?mark\.(\w+)", ast.unparse(each)) for each in decorators)
    names = (mark[1] for mark in marks if mark)
    return {name for name in names if get_close_matches(name.lower(), ["points"], cutoff=0.8)}


def _is_a_base(node: ast.stmt, definitions: list[ast.FunctionDef | ast.ClassDef]) -> bool:
    bases = {ast.unparse(base) for each in definitions for base in getattr(each, "bases", ())}
    return isinstance(node, ast.ClassDef) and node.name in bases


def feedback_for(error: BaseException, test_file: Path, in_setup: bool) -> Feedback:
    if isinstance(error, Failure):
        return error.feedback
    frames = traceback.extract_tb(error.__traceback__)
    line = next((f.line for f in reversed(frames) if Path(f.filename) == test_file), None) or ""
    text = without_addresses(shortened(str(error), 1500))
    if isinstance(error, AssertionError | pytest.fail.Exception):
        return Feedback("This line of the test failed.", details=f"{line}\n{text}".strip())
    details = f"{line}\n{type(error).__name__}: {text}".strip()
    if isinstance(error, _FROM_WRONG_VALUES) and not in_setup:
        return Feedback("The test could not use what your code gave it.", details=details)
    return grader_fault(details).feedback
