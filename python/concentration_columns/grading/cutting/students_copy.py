"""Decides which statements the students get, and takes the others out of the text."""

import ast
import copy
from collections.abc import Iterator
from pathlib import Path

import pytest

from concentration_columns.grading.cutting.statements import Statement
from concentration_columns.grading.cutting.uses import CASE_HOOK, Uses, file_of, name_of
from concentration_columns.grading.lab_folder import CHECKS_FILE, Lab
from concentration_columns.grading.pytest_plugin.marked_tests import worth_of
from concentration_columns.grading.rubric import LabError
from concentration_columns.support.files import decode_text

_MOVE_IT = "to a file that holds only hidden tests."


def is_hidden(item: pytest.Item) -> bool:
    worth = worth_of(item)
    return worth is not None and worth.hidden


def students_copies(lab: Lab, items: list[pytest.Item]) -> dict[str, str | None]:
    """The text of each test file and conftest.py, or None if it is left out. Raises LabError."""
    tests = [path.relative_to(lab.folder) for path in lab.own_tests()]
    conftests = {up / "conftest.py" for path in (*tests, Path(CHECKS_FILE)) for up in path.parents}
    names = (path.as_posix() for path in (*tests, *conftests) if (lab.folder / path).is_file())
    sources = {name: decode_text(lab.read(name)) for name in sorted(names)}
    try:
        uses = Uses(sources)
    except SyntaxError as error:
        raise LabError(f"Python cannot read one of the tests' files: {error}") from None
    visible = [item for item in items if not is_hidden(item)]
    hidden = [item for item in items if is_hidden(item)]
    given = {n for file in (CHECKS_FILE, *map(file_of, visible)) for n in uses.files_around(file)}

    # These run the built-in checks, so pytest has not listed them.
    starts = uses.implicit_in("conftest.py") + uses.implicit_in(CHECKS_FILE)
    starts += [
        each
        for each in uses.all
        if each.file in given and any(getattr(p, "arg", "") == "lab_check" for p in each.parts)
    ]
    needed = uses.reached_from([*starts, *(e for item in visible for e in uses.of_test(item))])
    secret = uses.reached_from(each for item in hidden for each in uses.of_test(item))
    _require_separate_tests(uses, [e for e in hidden if file_of(e) in given], visible, needed)
    cut = _with_what_mentions_it(uses, secret - needed, needed, lab.folder)
    for doubt in _doubts(uses, needed, secret, cut, given):
        raise LabError(doubt)
    return {
        name: _text_without(text, uses.files[name], cut) if name in given else None
        for name, text in sources.items()
    }


def _require_separate_tests(
    uses: Uses, hidden: list[pytest.Item], visible: list[pytest.Item], needed: set[Statement]
) -> None:
    shown = {(file_of(item), name_of(item)) for item in visible}
    functions = {(each.file, each.name): each for each in uses.all if each.is_function}
    for file, name in sorted({(file_of(item), name_of(item)) for item in hidden}):
        if (file, name) in shown:
            raise LabError(
                f"{file}: only some cases of {name} are hidden, so its text cannot be shared. "
                "Move the hidden cases to a test of their own."
            )
        if (file, name) not in functions:
            raise LabError(
                f"{file}: the hidden test {name} is not a plain def there, so it cannot be cut "
                f"out. Move it {_MOVE_IT}"
            )
        if functions[file, name] in needed:
            raise LabError(
                f"{file}: a visible test uses the hidden test {name}. Move what they both need "
                "to a helper function."
            )


def _with_what_mentions_it(
    uses: Uses, cut: set[Statement], needed: set[Statement], folder: Path
) -> set[Statement]:
    """Code that no test uses would not work without what is cut, and may give it away."""
    libraries = {each for each in uses.all if _imports_a_library(each, folder)}
    rest = {each: uses.needed_by(each) for each in uses.all if each not in needed}
    while more := {e for e in rest.keys() - cut if (rest[e] & cut) - libraries}:
        cut = cut | (uses.reached_from(more) - needed)
    return cut - (libraries & uses.reached_from(rest.keys() - cut))


def _imports_a_library(statement: Statement, folder: Path) -> bool:
    if not statement.alias or getattr(statement.node, "level", None):
        return False
    top = (getattr(statement.node, "module", None) or statement.alias.name).partition(".")[0]
    places = (folder, (folder / statement.file).parent)
    return not any((place / name).exists() for place in places for name in (top, f"{top}.py"))


def _doubts(
    uses: Uses, needed: set[Statement], secret: set[Statement], cut: set[Statement], given: set[str]
) -> Iterator[str]:
    """Where the students cannot have what the visible tests need without what is hidden."""

    def read_by(statements: set[Statement], other: Statement) -> set[str]:
        """The names that they read from `other`, unless only to change them."""
        users = [e for e in statements if other in uses.needed_by(e)]
        names = (e.reads | e.reads_inside | {getattr(e.alias, "name", "")} for e in users)
        return set().union(*(read - e.changes for e, read in zip(users, names, strict=True)))

    for each in (each for each in uses.all if each in needed):
        if each.file not in given:
            yield (
                f"{each.place}: a visible test needs this, but the file has no visible test and "
                "is left out. Move it to conftest.py."
            )
        if CASE_HOOK in each.sets and each in secret:
            yield (
                f"{each.place}: {CASE_HOOK} gives cases to both hidden and visible tests. Move "
                "the hidden cases to a @pytest.mark.parametrize on their test."
            )
        made = each.sets | each.changes
        # A function that such a statement calls may read a value only to fill it.
        if len(made) > 1 and (
            names := (made & read_by(secret - needed, each))
            - read_by(needed - uses.needed_by(each), each)
        ):
            yield (
                f"{each.place}: this makes or changes {min(names)}, which only hidden tests use, "
                f"and also something that visible tests use. Move {min(names)} to statements of "
                "its own."
            )
        finders = (each.reads | each.reads_inside) & {"globals", "eval", "exec"}
        lost = (e for e in cut if e.file == each.file and not e.name.lower().startswith("test"))
        if finders and any(lost):
            yield (
                f"{each.place}: {min(finders)}() makes it unclear what the visible tests use. "
                f"Move this file's hidden tests, and what only they use, {_MOVE_IT}"
            )


def _text_without(text: str, statements: list[Statement], cut: set[Statement]) -> str:
    lines = text.split("\n")
    _remove(lines, statements, cut, 0)
    return "\n".join(lines).strip("\n") + "\n"


def _remove(lines: list[str], statements: list[Statement], cut: set[Statement], top: int) -> None:
    """Each goes with its comments. The last is first, so that line numbers stay right."""
    nodes = list(dict.fromkeys(each.node for each in statements))
    ends = [top, *(node.end_lineno or node.lineno for node in nodes)]
    for index, node in reversed(list(enumerate(nodes))):
        same = [each for each in statements if each.node is node]
        kept = [each for each in same if each not in cut]
        if kept == same:
            _remove(lines, same[0].members, cut, node.lineno)
            continue
        start = min(each.lineno for each in (node, *getattr(node, "decorator_list", ()))) - 1
        end, indent = ends[index + 1], " " * node.col_offset
        if start < ends[index] or any(each.lineno == end for each in nodes[index + 1 :]):
            raise LabError(
                f"{same[0].place}: only hidden tests use a part of this line. Move each "
                "statement to a line of its own."
            )
        rest = []
        if kept and isinstance(node, ast.Import | ast.ImportFrom):
            shorter = copy.copy(node)
            shorter.names = [each.alias for each in kept if each.alias]
            rest = [indent + ast.unparse(shorter)]
        elif same[0].owner and not index and cut.issuperset(statements):
            rest = [f"{indent}pass"]
        while not kept and start > ends[index] and _is_no_code(lines[start - 1]):
            start -= 1
        for after in range(end, len(lines)):
            if lines[after].startswith(f"{indent} ") and lines[after].strip()[:1] == "#":
                end = after + 1
            elif lines[after].strip():
                break
        lines[start:end] = rest


def _is_no_code(line: str) -> bool:
    return line.strip()[:1] in ("#", "")
