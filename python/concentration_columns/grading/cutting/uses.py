"""Which statements a test needs, and which others each of those needs."""

import ast
import builtins
import inspect
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath
from types import FunctionType

import pytest

from concentration_columns.grading.cutting.statements import (
    Statement,
    note_changes,
    statements_of,
    with_members,
)

CASE_HOOK = "pytest_generate_tests"
# pytest or Python uses these although no code names them.
_IMPLICIT = re.compile(
    rf"(?!{CASE_HOOK})pytest_\w+|pytestmark|collect_ignore\w*|__\w+__"
    r"|(setup|teardown)_(module|function|class|method)|(setUp|tearDown)\w*"
)


class Uses:
    def __init__(self, sources: Mapping[str, str]) -> None:
        """`sources` has the text of each test file and conftest.py, by its path in the lab."""
        self.files = {name: statements_of(name, ast.parse(s).body) for name, s in sources.items()}
        for statements in self.files.values():
            note_changes(statements)
        self.all = [each for file in self.files.values() for each in with_members(file)]
        self._classes = [each for each in self.all if each.members]
        self._needs = {each: set(self._named_by(each)) for each in self.all}
        self._members = {each: set(self._members_named_by(each)) for each in self.all}

    def reached_from(self, starts: Iterable[Statement]) -> set[Statement]:
        reached: set[Statement] = set()
        members: set[Statement] = set()
        new = set(starts)
        while new:
            reached |= new
            members.update(*(self._members[each] for each in new))
            # x.cases may mean any class's member, but only a class that is reached can be x.
            possible = {each for each in members if each.owner in reached}
            new = possible.union(*(self._needs[each] for each in new)) - reached
        return reached

    def needed_by(self, statement: Statement) -> set[Statement]:
        """Directly, and without the members of classes that it cannot reach."""
        reached = self.reached_from([statement]) if self._members[statement] else set()
        return self._needs[statement] | (self._members[statement] & reached)

    def of_test(self, item: pytest.Item) -> Iterator[Statement]:
        """The test itself, its fixtures, and what pytest applies to it."""
        file, path = file_of(item), name_of(item).split(".")
        found = self._global(file, path[0])
        for name in path[1:]:
            yield from found
            found = [each for owner in found for each in self._family_members(owner, name)]
        yield from found
        around = self.files_around(file)
        yield from (each for name in around for each in self.implicit_in(name))
        for name, function in _fixtures_of(item):
            home = Path(function.__code__.co_filename)
            yield from (
                each
                for each in self.all
                if each.name == function.__qualname__ and home == item.config.rootpath / each.file
            )
            for other in around:
                for spelling in (name, function.__name__):
                    yield from (each for each in self._global(other, spelling) if each.alias)
        if _has_cases_from_a_hook(item):
            yield from (each for name in around for each in self._global(name, CASE_HOOK))
            for owner in self._global(file, path[0]):
                yield from self._family_members(owner, CASE_HOOK)

    def files_around(self, file: str) -> list[str]:
        """The file, and each conftest.py that applies to it."""
        conftests = (str(folder / "conftest.py") for folder in PurePosixPath(file).parents)
        return [name for name in (file, *conftests) if name in self.files]

    def implicit_in(self, file: str) -> list[Statement]:
        return [each for each in self.files.get(file, ()) if _is_implicit(each)]

    def _named_by(self, statement: Statement) -> Iterator[Statement]:
        top = statement
        while top.owner:
            top = top.owner
        yield from filter(None, [statement.owner])
        yield from filter(_is_implicit, statement.members)
        file = self.files[statement.file]
        siblings = statement.owner.members if statement.owner else file
        place, at = siblings.index(statement), file.index(top)
        found: list[Statement] = []
        for name in statement.reads:
            in_class = _makers(siblings, name, place) if statement.owner else []
            found += in_class or self._global(statement.file, name, [at])
        # A test runs when the file has been read. Another function may run at any later point.
        if statement.is_function and statement.name.rpartition(".")[2].startswith("test"):
            times = [len(file)]
        elif statement.name or any(isinstance(each, ast.Lambda) for each in statement.parts):
            times = list(range(at + 1, len(file) + 1))
        else:
            times = [at]
        for name in statement.reads_inside:
            found += self._global(statement.file, name, times)
        yield from found
        yield from self._imported_by(statement, found)
        yield from self._fixtures_named_by(statement)
        if statement.alias:
            yield from (each for each in file[:at] if "sys" in each.changes)
        value = statement.node.value if isinstance(statement.node, ast.Expr) else None
        if isinstance(value, ast.Constant) and place:
            yield siblings[place - 1]  # A string below a constant is its description.

    def _global(self, file: str, name: str, times: Iterable[int] = ()) -> list[Statement]:
        """What makes the name's value as it is before these statements, or else at the end."""
        statements = self.files[file]
        found = [
            each for at in times or [len(statements)] for each in _makers(statements, name, at)
        ]
        if hasattr(builtins, name) or any(name in each.sets for each in statements):
            return found
        for star in (each for each in statements if "*" in each.sets):
            homes = self._files_called(getattr(star.node, "module", None) or "")
            found += [
                star,
                *(e for h in homes for e in self.files[h] if name in e.sets | e.changes),
            ]
        return found

    def _imported_by(self, statement: Statement, named: list[Statement]) -> Iterator[Statement]:
        """What it takes from another test file or a conftest.py."""
        attributes = {each.attr for each in statement.parts if isinstance(each, ast.Attribute)}
        imports = [(each.node, each.alias) for each in (statement, *named) if each.alias]
        for node in statement.parts:
            if isinstance(node, ast.Import | ast.ImportFrom):
                imports += [(node, alias) for alias in node.names]
        for source, alias in imports:
            for home in self._files_called(getattr(source, "module", None) or ""):
                yield from self._global(home, alias.name)
            for home in self._files_called(alias.name):
                yield from (each for name in attributes for each in self._global(home, name))

    def _files_called(self, module: str) -> list[str]:
        ending = f"/{module.replace('.', '/')}.py"
        return [name for name in self.files if f"/{name}".endswith(ending)]

    def _fixtures_named_by(self, statement: Statement) -> Iterator[Statement]:
        """Those that pytest may not list for a test, since they are asked for as it runs."""
        names = {each.arg for each in statement.parts if isinstance(each, ast.arg)}
        if not (_is_fixture(statement) or "lab_check" in names):
            names = set()
        if any(getattr(each, "attr", "") == "getfixturevalue" for each in statement.parts):
            named = (e for name in statement.reads for e in self._global(statement.file, name))
            names |= {text for each in (statement, *named) for text in _strings(each.parts)}
        around = self.files_around(statement.file)
        for each in self.all if names else ():
            if each.file in around and each.owner in (None, statement.owner) and _is_fixture(each):
                decorators = getattr(each.node, "decorator_list", ())
                words = (k for d in decorators for k in getattr(d, "keywords", ()))
                if names & (each.sets | _strings(k.value for k in words if k.arg == "name")):
                    yield each

    def _members_named_by(self, statement: Statement) -> Iterator[Statement]:
        for node in statement.parts:
            if isinstance(node, ast.Attribute):
                target, names = node.value, {node.attr}
            elif isinstance(node, ast.Call) and ast.unparse(node.func) == "getattr" and node.args:
                target, names = node.args[0], _strings(node.args[1:2]) or _strings(statement.parts)
            else:
                continue
            word = getattr(target, "id", "")
            owners = [each for each in self._classes if each.name == word]
            if word in ("self", "cls") and statement.owner:
                owners = [e for e in self._classes if statement.owner in self._with_bases(e)]
            for owner in owners or self._classes:
                yield from (each for name in names for each in self._family_members(owner, name))

    def _family_members(self, owner: Statement, name: str) -> list[Statement]:
        """The class's members of this name, with those that it inherits."""
        members = (each for base in self._with_bases(owner) for each in base.members)
        return [each for each in members if name in each.sets | each.changes]

    def _with_bases(self, owner: Statement) -> list[Statement]:
        found = [owner]
        for each in found:
            names = {ast.unparse(b).rpartition(".")[2] for b in getattr(each.node, "bases", ())}
            found += [base for base in self._classes if base.name in names and base not in found]
        return found


def file_of(item: pytest.Item) -> str:
    return item.path.relative_to(item.config.rootpath).as_posix()


def name_of(item: pytest.Item) -> str:
    classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
    return ".".join([*classes, getattr(item, "originalname", item.name)])


def _makers(statements: list[Statement], name: str, at: int) -> list[Statement]:
    """What sets the value that the name has before statement `at`, and what ever changes it."""
    fresh = [index for index, each in enumerate(statements) if each.replaces(name)]
    start = max((index for index in fresh if index < at), default=0)
    end = min((index for index in fresh if index >= at), default=len(statements))
    earlier = [each for each in statements[start:at] if name in each.sets | each.changes]
    later = [each for each in statements[at:end] if name in each.changes | (each.sets & each.reads)]
    return earlier and earlier + later


def _strings(nodes: Iterable[ast.AST]) -> set[str]:
    values = (each.value for each in nodes if isinstance(each, ast.Constant))
    return {value for value in values if isinstance(value, str)}


def _decorators(statement: Statement) -> str:
    return " ".join(map(ast.unparse, getattr(statement.node, "decorator_list", ())))


def _is_fixture(statement: Statement) -> bool:
    return bool(re.search(r"\bfixture\b", _decorators(statement)))


def _is_implicit(statement: Statement) -> bool:
    names = statement.sets | statement.changes
    return "autouse=True" in _decorators(statement) or any(map(_IMPLICIT.fullmatch, names))


def _definitions(item: pytest.Item) -> dict[str, pytest.FixtureDef[object]]:
    """The nearest of each fixture that the test takes. pytest has no public way to ask."""
    known = getattr(getattr(item, "_fixtureinfo", None), "name2fixturedefs", {})
    return {name: each[-1] for name, each in known.items()}


def _fixtures_of(item: pytest.Item) -> Iterator[tuple[str, FunctionType]]:
    for name, definition in _definitions(item).items():
        function = inspect.unwrap(definition.func)
        if not function.__module__.startswith(("_pytest.", "concentration_columns.")):
            yield name, function


def _has_cases_from_a_hook(item: pytest.Item) -> bool:
    names = set(getattr(getattr(item, "callspec", None), "params", ()))
    for mark in item.iter_markers("parametrize"):
        names -= set(re.findall(r"\w+", str(mark.args[:1] or mark.kwargs.get("argnames"))))
    return bool(names - {name for name, each in _definitions(item).items() if each.params})
