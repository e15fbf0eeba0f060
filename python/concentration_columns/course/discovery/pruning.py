"""Takes the demonstrations out of a notebook's code: its plots, games, widgets and trials."""

import ast
import symtable
import warnings
from collections.abc import Collection, Iterator
from dataclasses import dataclass

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_DEFINITIONS = (*_FUNCTIONS, ast.ClassDef)
_ALWAYS = "*"


@dataclass(frozen=True)
class _Dependence:
    lines: range
    changes: set[str]
    """The global names whose values it may set or alter."""
    reads: set[str]


def pruned(source: str, wanted: Collection[str]) -> str:
    """`source` with blank lines in place of every statement that no wanted name depends on."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        body = ast.parse(source).body
        notebook = _Changes(body)
        waiting = [_Dependence(_lines(n), set(notebook.changed_by(n)), _globals(n)) for n in body]
    needed = {*wanted, _ALWAYS}
    kept: set[int] = set()
    while found := [each for each in waiting if not needed.isdisjoint(each.changes)]:
        waiting = [each for each in waiting if needed.isdisjoint(each.changes)]
        for statement in found:
            needed |= statement.reads
            kept.update(statement.lines)
    lines = enumerate(source.split("\n"), 1)
    return "\n".join(line if number in kept else "" for number, line in lines)


class _Changes:
    def __init__(self, body: list[ast.stmt]) -> None:
        nodes = [node for statement in body for node in _run_at_once(statement)]
        self._functions = {node.name: node for node in nodes if isinstance(node, _FUNCTIONS)}
        self._modules = {_bound_by(node) for node in nodes if isinstance(node, ast.alias)}

    def changed_by(self, statement: ast.stmt) -> Iterator[str]:
        """Errs towards too many, since keeping a statement costs only time."""
        for node in _run_at_once(statement):
            if isinstance(node, _DEFINITIONS):
                yield node.name
                for decorator in node.decorator_list:
                    yield from set(_names(decorator)) - self._modules
            elif isinstance(node, ast.alias):
                yield _bound_by(node)
            elif isinstance(getattr(node, "ctx", None), (ast.Store, ast.Del)):
                yield _root(node)
            elif isinstance(node, ast.Call):
                yield from self._changed_by_call(node)

    def _changed_by_call(self, call: ast.Call) -> Iterator[str]:
        callee = _root(call.func)
        arguments = [_root(each) for each in (*call.args, *(k.value for k in call.keywords))]
        if callee == "sys" and ast.unparse(call.func) != "sys.exit":
            yield _ALWAYS
        elif callee == "setattr":
            yield from arguments[:1]
        elif callee in self._functions:
            if altered := set(_altered_by(self._functions[callee])):
                yield from (*altered, *arguments)
        elif isinstance(call.func, ast.Attribute) and callee not in self._modules:
            yield callee


def _altered_by(function: ast.AST) -> Iterator[str]:
    for node in ast.walk(function):
        if isinstance(node, ast.Global):
            yield from node.names
        elif isinstance(node, (ast.Attribute, ast.Subscript)) and isinstance(node.ctx, ast.Store):
            yield _root(node)
        elif isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
            if isinstance(call.func, ast.Attribute):
                yield _root(call.func)
            elif _root(call.func) == "setattr" and call.args:
                yield _root(call.args[0])


def _run_at_once(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes of a statement, but for the insides of its definitions and comprehensions."""
    yield node
    if not isinstance(node, (*_DEFINITIONS, ast.Lambda, ast.comprehension)):
        for child in ast.iter_child_nodes(node):
            yield from _run_at_once(child)


def _globals(statement: ast.stmt) -> set[str]:
    names = set()
    tables = [symtable.symtable(ast.unparse(statement), "<cell>", "exec")]
    while tables:
        table = tables.pop()
        tables += table.get_children()
        is_function = isinstance(table, symtable.Function)
        names |= {s.get_name() for s in table.get_symbols() if s.is_global() or not is_function}
    return names


def _lines(statement: ast.stmt) -> range:
    first = min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
    return range(first, (statement.end_lineno or first) + 1)


def _bound_by(alias: ast.alias) -> str:
    """A star import gives _ALWAYS."""
    return alias.asname or alias.name.split(".")[0]


def _root(node: ast.AST) -> str:
    """The `a` of `a.b[0].c`."""
    while isinstance(node, (ast.Attribute, ast.Subscript, ast.Starred)):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _names(tree: ast.AST) -> Iterator[str]:
    return (node.id for node in ast.walk(tree) if isinstance(node, ast.Name))
