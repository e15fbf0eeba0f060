"""Picks the statements that a student's tests need, from a file or from a notebook's cells.

They are run again for every manager, so a notebook's games and checks must not be among them.
"""

import __future__

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from types import CodeType
from typing import NamedTuple, cast

from concentration_columns.student_code.loading.dependencies import globals_of
from concentration_columns.student_code.loading.ipython_syntax import cell_as_python, syntax_error
from concentration_columns.student_code.sources import Node, Source

_FOUND_BY_PYTEST = re.compile(r"(?i)test|pytest|set_?up|tear_?down|\*")


class Statement(NamedTuple):
    source: Source
    node: ast.stmt
    makes: frozenset[str]
    """The names that it sets, or whose values it may change."""

    def compiled(self, rewrite: Callable[[ast.Module], None] = lambda module: None) -> CodeType:
        module = ast.Module([self.node], [])
        rewrite(module)
        flags = __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        return cast(CodeType, compile(module, self.source.name, "exec", flags, dont_inherit=True))


def needed_statements(sources: Sequence[Source]) -> tuple[list[Statement], list[str]]:
    """Those statements, in order, and words about each test that is written but lost."""
    statements: list[Statement] = []
    tests: dict[str, Statement] = {}
    lost: dict[str, str] = {}
    imported: set[str] = set()
    for name, text in sources:
        source = Source(name, cell_as_python(text)[0])
        if error := syntax_error(source.text):
            words = f"Python cannot read line {error.lineno} of {name}: {error.msg}."
            lost |= dict.fromkeys(re.findall(r"(?m)^(?:def|class) +([tT]est\w*)", text), words)
            continue
        body = ast.parse(source.text).body
        for node in body:
            imported |= {_name_of(each) for each in ast.walk(node) if isinstance(each, ast.alias)}
            statements.append(Statement(source, node, frozenset(_made_by(node, imported))))
            if isinstance(node, Node) and node.name.lower().startswith("test"):
                # A session's history has every earlier version.
                tests[node.name] = statements[-1]
                lost.pop(node.name, None)
        lost |= _written_twice(body, name)
    latest = [s for s in statements if tests.get(getattr(s.node, "name", ""), s) is s]
    return _needed(latest, imported), list(dict.fromkeys(lost.values()))


def _needed(statements: list[Statement], imported: set[str]) -> list[Statement]:
    names = {name for each in statements for name in each.makes if _FOUND_BY_PYTEST.match(name)}
    for each in statements:
        # It may be a fixture, or a class of unittest's.
        if getattr(each.node, "decorator_list", None) or getattr(each.node, "bases", None):
            names |= each.makes
    kept: set[int] = set()
    while new := {at for at, each in enumerate(statements) if each.makes & names} - kept:
        kept |= new
        for each in (statements[at] for at in new):
            names |= globals_of(each.compiled())
            # A parameter may be a fixture that is imported.
            names |= imported & {n.arg for n in ast.walk(each.node) if isinstance(n, ast.arg)}
    return [statements[at] for at in sorted(kept)]


def _made_by(node: ast.AST, imported: set[str]) -> Iterator[str]:
    if isinstance(node, Node):
        yield node.name
    elif isinstance(node, ast.alias):
        yield _name_of(node)
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        # CASES.append(...) changes CASES, but cc.check(...) does not change cc.
        if isinstance(node.value.func, ast.Attribute):
            yield from _root_of(node.value.func) - imported
    elif isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
        yield from (name for each in ast.walk(node) for name in _root_of(each))
    elif not isinstance(node, ast.comprehension):
        for child in ast.iter_child_nodes(node):
            yield from _made_by(child, imported)


def _root_of(node: ast.AST) -> set[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def _name_of(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _written_twice(body: list[ast.stmt], source: str) -> dict[str, str]:
    """By the top-level name. It is what a copied test comes to, if it keeps its name."""
    found, lines = {}, dict[str, int]()
    for node in body:
        if isinstance(node, Node) and node.name.lower().startswith("test"):
            if node.name in lines:
                found[node.name] = (
                    f"{node.name} is defined twice, on lines {lines[node.name]} and {node.lineno} "
                    f"of {source}. Only the last one is run, so give each its own name."
                )
            elif isinstance(node, ast.ClassDef):
                for words in _written_twice(node.body, source).values():
                    found[node.name] = words
            lines[node.name] = node.lineno
    return found
