"""Cuts a student's code into its top-level statements, so that each can fail alone."""

import __future__

import ast
import builtins
import os
import re
import sys
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from inspect import CO_COROUTINE
from types import CodeType
from typing import Any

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
    defines: set[str]
    """Its classes, and the `a.b` of each `a.b = c`."""
    passes_arguments_to: set[str]
    is_under_main_guard: bool
    failure: Failure | None = None
    left_out: bool = False
    names: dict[str, Any] | None = None
    """Those of its module."""

    def run(self) -> Any:
        value = eval(self.code, self.names)
        if self.code.co_flags & CO_COROUTINE:
            from concentration_columns.student_code.coroutines import awaited

            return awaited(value)
        return value

    def calls(self, functions: Collection[str]) -> bool:
        return not (self.uses - self.binds).isdisjoint(functions)


class Compiler:
    """Like a notebook, it keeps a __future__ import in force for whatever it compiles next."""

    def __init__(self) -> None:
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self._bound = set(vars(builtins))
        self.declared_global: set[str] = set()
        """The names that some function sets from inside."""

    def statements(self, tree: ast.Module, filename: str) -> Iterator[Statement]:
        for node in _nested_statements(tree):
            self.declared_global.update(node.names if isinstance(node, ast.Global) else ())
        for node in tree.body:
            if isinstance(node, ast.If) and _MAIN_GUARD.fullmatch(ast.unparse(node.test)):
                yield from (self._compiled(inner, filename, True) for inner in node.body)
                yield from (self._compiled(inner, filename, False) for inner in node.orelse)
            else:
                yield self._compiled(node, filename, False)

    def _compiled(self, node: ast.stmt, filename: str, is_guarded: bool) -> Statement:
        self._quote_early_annotations(node)
        # A cell's last value becomes `_`, and a file's first string its __doc__.
        if isinstance(node, ast.Expr) and not filename.endswith(".py"):
            code = compile(ast.Expression(node.value), filename, "eval", self._flags, True)
        else:
            code = compile(ast.Module([node], []), filename, "exec", self._flags, True)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        binds, uses, defines, called = set[str](), set[str](), set[str](), set[str]()
        for each in _run_at_once(node):
            if isinstance(each, ast.Name):
                (uses if isinstance(each.ctx, ast.Load) else binds).add(each.id)
            elif isinstance(each, ast.alias):
                binds.add(each.asname or each.name.split(".")[0])
            elif isinstance(each, _DEFINITIONS):
                binds.add(each.name)
                defines.update([each.name] * isinstance(each, ast.ClassDef))
            elif isinstance(each, ast.Attribute) and isinstance(each.ctx, ast.Store):
                defines.add(ast.unparse(each))
            elif isinstance(each, ast.Call):
                called.update(_given_arguments(each))
        place = f"{os.path.basename(filename)}, line {node.lineno}"
        self._bound |= binds
        return Statement(place, code, binds, uses, defines, called, is_guarded)

    def _quote_early_annotations(self, statement: ast.stmt) -> None:
        """From Python 3.14 an annotation may name what comes later. In quotes, any Python can."""
        for node in _annotated(statement) if sys.version_info < (3, 14) else ():
            for field in ("annotation", "returns"):
                written = getattr(node, field, None)
                names = (
                    {n.id for n in ast.walk(written) if isinstance(n, ast.Name)} if written else ()
                )
                if written and not self._bound.issuperset(names):
                    quoted = ast.Constant(ast.unparse(written))
                    setattr(node, field, ast.copy_location(quoted, written))


def _nested_statements(node: ast.AST) -> Iterator[ast.AST]:
    """The node too. Expressions are most of a tree, and this passes them by."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        for field in ("body", "orelse", "finalbody", "handlers", "cases"):
            waiting += getattr(node, field, ())


def _annotated(statement: ast.stmt) -> Iterator[ast.AST]:
    """The nodes that may have an annotation."""
    for node in _nested_statements(statement):
        yield node
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            yield from ast.iter_child_nodes(node.args)


def _given_arguments(call: ast.Call) -> list[str]:
    """The `main` of `main(7)`, and of `cc.try_out(main, 7)`."""
    parts: list[ast.AST] = [call.func, *call.args, *call.keywords]
    function, *arguments = parts
    if arguments and getattr(function, "attr", getattr(function, "id", "")) == "try_out":
        function, *arguments = arguments
    return [function.id] if arguments and isinstance(function, ast.Name) else []


def _run_at_once(statement: ast.stmt) -> Iterator[ast.AST]:
    waiting: list[ast.AST] = [statement]
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, _DEFINITIONS):
            waiting += ast.iter_child_nodes(node)
