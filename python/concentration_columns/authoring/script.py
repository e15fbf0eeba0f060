"""An exercise's function as lines of text. They are what is run, and what a student is shown."""

import ast
import copy
import functools
import linecache
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from concentration_columns.authoring.definition import ExerciseError

SUBMISSION = "submission"


@dataclass(frozen=True)
class Script:
    parameters: tuple[str, ...]
    """The variables that a position sets."""
    helpers: str
    """The imports, constants and functions that the lines use."""
    lines: str
    observed: tuple[str, ...]
    """The expressions that the function returns."""

    @property
    def tree(self) -> ast.Module:
        return ast.parse("\n".join([self.lines, *self.observed, self.helpers]))

    @property
    def names(self) -> tuple[str, ...]:
        """The student's classes and functions that it uses."""
        found = (n for n in ast.walk(self.tree) if isinstance(n, ast.Attribute) and _is_theirs(n))
        in_order = sorted(found, key=lambda node: (node.lineno, node.col_offset))
        return tuple(dict.fromkeys(node.attr for node in in_order))

    @property
    def methods(self) -> tuple[str, ...]:
        called = (node.func for node in ast.walk(self.tree) if isinstance(node, ast.Call))
        found = (f.attr for f in called if isinstance(f, ast.Attribute) and not _is_theirs(f))
        return tuple(dict.fromkeys(found))

    @property
    def modules(self) -> set[str]:
        """The first part of each name that it imports from."""
        found: set[str] = set()
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Import):
                found.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                found.add(node.module or "")
        return {name.partition(".")[0] for name in found}


def as_students_write(code: str, name_of: Callable[[str], str]) -> str:
    """With no `submission`: `submission.Board` is their `Board`."""

    class Plainly(ast.NodeTransformer):
        def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
            return ast.Name(name_of(node.attr)) if _is_theirs(node) else self.generic_visit(node)

        def visit_Name(self, node: ast.Name) -> ast.AST | None:
            return None if node.id == SUBMISSION else node

        def visit_arg(self, node: ast.arg) -> ast.AST | None:
            return None if node.arg == SUBMISSION else node

    return ast.unparse(Plainly().visit(ast.parse(code)))


def _is_theirs(node: ast.Attribute) -> bool:
    return isinstance(node.value, ast.Name) and node.value.id == SUBMISSION


def script_of(function: Callable[..., Any]) -> Script:
    """Raises ExerciseError for a function that cannot be written as plain lines."""
    code = function.__code__
    where = f"{Path(code.co_filename).name}, line {code.co_firstlineno}: {function.__name__}"
    module = _parsed("".join(linecache.getlines(code.co_filename)))
    found = (each for each in module.body if isinstance(each, ast.FunctionDef))
    node = next((each for each in found if _first_line(each) == code.co_firstlineno), None)
    if not node:
        raise ExerciseError(f"{where} must be a plain def at the top level of a .py file.")
    first, *parameters = [each.arg for each in node.args.args] or [""]
    has_more = node.args.defaults or node.args.vararg or node.args.kwarg or node.args.kwonlyargs
    if first != SUBMISSION or has_more:
        raise ExerciseError(
            f"{where} must take {SUBMISSION}, and then a plain name for each value of a position."
        )
    body = _bare(node).body
    result = body.pop().value if body and isinstance(body[-1], ast.Return) else None  # type: ignore[attr-defined]
    if any(map(_returns, body)):
        raise ExerciseError(f"{where} can have only one return, as its last line, not indented.")
    if not result and not any(isinstance(each, ast.Assert) for each in ast.walk(node)):
        raise ExerciseError(f"{where} must return what is to be compared with the model's.")
    observed = result.elts if isinstance(result, ast.Tuple) else [result] if result else []
    if any(isinstance(each, ast.Starred) for each in observed):
        observed = [result] if result else []
    script = Script(
        tuple(parameters),
        "\n".join(map(ast.unparse, _helpers(module, _globals_in(_bare(node))))),
        "\n".join(map(ast.unparse, body)),
        tuple(map(ast.unparse, observed)),
    )
    if not script.names:
        raise ExerciseError(f"{where} must use the student's code, as in {SUBMISSION}.Board(4).")
    return script


_parsed = functools.lru_cache(maxsize=8)(ast.parse)


def _first_line(node: ast.FunctionDef) -> int:
    return min([node.lineno, *(each.lineno for each in node.decorator_list)])


def _returns(node: ast.AST) -> bool:
    inside = () if isinstance(node, ast.FunctionDef) else ast.iter_child_nodes(node)
    return isinstance(node, ast.Return) or any(map(_returns, inside))


def _bare(node: ast.FunctionDef) -> ast.FunctionDef:
    """With no decorator, annotation or docstring."""
    bare = copy.deepcopy(node)
    bare.decorator_list, bare.returns = [], None
    for each in bare.args.args:
        each.annotation = None
    if ast.get_docstring(bare) and bare.body[1:]:
        del bare.body[0]
    return bare


def _globals_in(node: ast.stmt) -> set[str]:
    """The names that it may read from its file."""
    codes = [compile(ast.Module([node], []), "<exercise>", "exec", dont_inherit=True)]
    names: set[str] = set()
    for code in codes:
        names.update(code.co_names)
        codes += (each for each in code.co_consts if isinstance(each, type(code)))
    return names & {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _helpers(module: ast.Module, wanted: set[str]) -> list[ast.stmt]:
    """The statements that make these names, and all that those use, in the file's order."""
    while True:
        found = [each for node in module.body for each in _making(node, wanted)]
        more = {name for each in found for name in _globals_in(each)} - wanted
        if not more:
            return found
        wanted = wanted | more


def _making(node: ast.stmt, names: Collection[str]) -> Iterator[ast.stmt]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        own = copy.copy(node)
        own.names = [a for a in node.names if (a.asname or a.name.partition(".")[0]) in names]
        if own.names:
            yield own
    elif isinstance(node, ast.FunctionDef | ast.ClassDef):
        if node.name in names:
            is_plain = isinstance(node, ast.FunctionDef) and not node.decorator_list
            yield _bare(node) if is_plain and isinstance(node, ast.FunctionDef) else node
    elif isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign):
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        if any(getattr(each, "id", "") in names for top in targets for each in ast.walk(top)):
            yield node
