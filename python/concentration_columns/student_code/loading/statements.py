"""Cuts a student's code into its top-level statements, so that each can fail alone."""

import __future__

import ast
import os
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from types import CodeType

from concentration_columns.student_code.feedback import Failure

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_MAIN_GUARD = re.compile(r"__name__ (==|is|in) '__main__'|'__main__' (==|is|in) __name__")


@dataclass
class Statement:
    place: str
    code: CodeType
    binds: set[str]
    uses: set[str]
    """The names that it reads at once, and not only when a function of its is called."""
    alters: set[str]
    """The `a` of each `a.b = c`, `a[b] = c` and `a.b(c)`."""
    is_under_main_guard: bool
    failure: Failure | None = None
    left_out: bool = False
    seems_needed: bool = False

    def calls(self, functions: Collection[str]) -> bool:
        return not (self.uses - self.binds).isdisjoint(functions)


class Compiler:
    """Like a notebook, it keeps a __future__ import in force for whatever it compiles next."""

    def __init__(self) -> None:
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self.imported: set[str] = set()
        self.declared_global: set[str] = set()
        """The names that some function sets from inside."""

    def statements(self, tree: ast.Module, filename: str) -> Iterator[Statement]:
        for node in ast.walk(tree):
            self.declared_global.update(node.names if isinstance(node, ast.Global) else ())
        for node in tree.body:
            if isinstance(node, ast.If) and _MAIN_GUARD.fullmatch(ast.unparse(node.test)):
                yield from (self._compiled(inner, filename, True) for inner in node.body)
                yield from (self._compiled(inner, filename, False) for inner in node.orelse)
            else:
                yield self._compiled(node, filename, False)

    def _compiled(self, node: ast.stmt, filename: str, is_guarded: bool) -> Statement:
        # A cell's last value becomes `_`, and a file's first string its __doc__.
        if isinstance(node, ast.Expr) and not filename.endswith(".py"):
            code = compile(ast.Expression(node.value), filename, "eval", self._flags, True)
        else:
            code = compile(ast.Module([node], []), filename, "exec", self._flags, True)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        binds, uses, alters = set[str](), set[str](), set[str]()
        for each in _run_at_once(node):
            if isinstance(each, ast.Name):
                (uses if isinstance(each.ctx, ast.Load) else binds).add(each.id)
            elif isinstance(each, ast.alias):
                binds.add(each.asname or each.name.split(".")[0])
                self.imported.add(each.asname or each.name.split(".")[0])
            elif isinstance(each, _DEFINITIONS):
                binds.add(each.name)
            elif isinstance(each, ast.Call) and isinstance(each.func, ast.Attribute):
                alters.add(_root(each.func))
            elif isinstance(getattr(each, "ctx", None), ast.Store):
                alters.add(_root(each))
        place = f"{os.path.basename(filename)}, line {node.lineno}"
        return Statement(place, code, binds, uses, alters, is_guarded)


def _root(node: ast.AST) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _run_at_once(statement: ast.stmt) -> Iterator[ast.AST]:
    waiting: list[ast.AST] = [statement]
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, _DEFINITIONS):
            waiting += ast.iter_child_nodes(node)
