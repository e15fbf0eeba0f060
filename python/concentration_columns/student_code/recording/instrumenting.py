"""Compiles the student's functions again, with calls that report to a Recorder.

Each operation stays in their function and on its line, so errors and limits are as they were.
"""

import __future__

import ast
import contextlib
import linecache
import re
import textwrap
import warnings
from collections.abc import Iterable, Iterator
from types import CodeType, FunctionType
from typing import Any, NamedTuple, cast

from concentration_columns.student_code.objects import is_stub
from concentration_columns.student_code.recording.run import Function, Kind, Statement
from concentration_columns.student_code.sources import source_name, text_of

# The recorder takes the place of this constant, so it needs no name among the student's.
_RECORDER = "<the recorder>"
_KINDS: dict[type, Kind] = {
    ast.FunctionDef: "other",
    ast.If: "if",
    ast.While: "while",
    ast.For: "for",
    ast.Return: "return",
    ast.Break: "jump",
    ast.Continue: "jump",
    ast.Raise: "raise",
    ast.ExceptHandler: "except",
}
_READ_THEIR_ARGUMENT = re.compile("join|list|tuple|set|sorted|any|all|sum|print|str|(as)?array")
_BLOCKS = ("body", "orelse", "finalbody")
_OPERATIONS = (ast.Attribute, ast.Subscript, ast.Call, ast.BinOp, ast.Compare)


class Expression(NamedTuple):
    statement: int | None
    """None inside a lambda or a generator expression, which may run during any other."""
    text: str
    names: list[str]
    """The variables, attributes and items in it."""
    container: int | None = None
    """For an index, the expression that it looks into."""
    whole: int = 0
    """For an index, the look-up itself."""
    is_stored: bool = False
    is_literal: bool = False


class Instrumented:
    """The tables to which the numbers in the new code refer."""

    def __init__(self) -> None:
        self.functions: list[Function] = []
        self.statements: list[Statement] = []
        self.expressions: list[Expression] = []

    @contextlib.contextmanager
    def in_place(self, functions: Iterable[FunctionType], recorder: object) -> Iterator[None]:
        """A function is left as it is if its text is lost, or has changed since Python read it."""
        by_file: dict[str, list[FunctionType]] = {}
        for function in (each for each in functions if not is_stub(each)):
            by_file.setdefault(function.__code__.co_filename, []).append(function)
        with contextlib.ExitStack() as undo:
            for filename, written in by_file.items():
                for function, code in self._compiled(filename, written):
                    undo.callback(setattr, function, "__code__", function.__code__)
                    function.__code__ = _reporting_to(recorder, code)
            yield

    def _compiled(
        self, filename: str, functions: list[FunctionType]
    ) -> list[tuple[FunctionType, CodeType]]:
        flags = functions[0].__code__.co_flags & __future__.annotations.compiler_flag

        def codes(*body: ast.stmt) -> Iterator[CodeType]:
            module = ast.fix_missing_locations(ast.Module(list(body), []))
            return _within(
                compile(module, filename, "exec", flags | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, True)
            )

        def current(tree: ast.Module) -> list[FunctionType]:
            # A notebook compiles each statement alone, which gives slightly different code.
            ways = [tree.body, *([each] for each in tree.body)]
            known = {_fingerprint(code) for body in ways for code in codes(*body)}
            return [each for each in functions if _fingerprint(each.__code__) in known]

        with (
            contextlib.suppress(SyntaxError, ValueError, RecursionError),
            warnings.catch_warnings(),
        ):
            warnings.simplefilter("ignore")
            tree = ast.parse(text := text_of(filename))
            if len(found := current(tree)) < len(functions):
                linecache.checkcache(filename)
                found = current(tree := ast.parse(text := text_of(filename)))
            _Rewriter(self, source_name(filename), text).definitions(tree)
            new = {(code.co_name, code.co_firstlineno): code for code in codes(*tree.body)}
            places = (
                (each, (each.__code__.co_name, each.__code__.co_firstlineno)) for each in found
            )
            return [(each, new[place]) for each, place in places if place[0] != "<lambda>"]
        return []


def _within(code: CodeType) -> Iterator[CodeType]:
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield from (each, *_within(each))


def _fingerprint(code: CodeType) -> tuple[object, ...]:
    constants = (_fingerprint(c) if isinstance(c, CodeType) else c for c in code.co_consts)
    names = code.co_name, code.co_names, code.co_varnames, code.co_freevars
    return *names, code.co_firstlineno, code.co_code, *constants


def _reporting_to(recorder: object, code: CodeType) -> CodeType:
    def constant(value: object) -> object:
        if isinstance(value, CodeType):
            return _reporting_to(recorder, value)
        return recorder if type(value) is str and value == _RECORDER else value

    return code.replace(co_consts=tuple(map(constant, code.co_consts)))


def _hook(name: str, at: ast.AST, *args: ast.expr | int) -> ast.expr:
    values = [ast.Constant(each) if isinstance(each, int) else each for each in args]
    call = ast.Call(ast.Attribute(ast.Constant(_RECORDER), name, ast.Load()), values, [])
    # Only the start, or Python would put the call on the last line of a long statement.
    call.lineno = call.end_lineno = vars(at)["lineno"]
    call.col_offset = call.end_col_offset = vars(at)["col_offset"]
    return call


def _names(nodes: Iterable[ast.AST], context: type, with_items: bool = False) -> list[str]:
    """Variables and their attributes, from the left, but not the functions that are called."""
    found: list[str] = []

    def visit(node: ast.AST, is_called: bool) -> None:
        is_name = isinstance(node, ast.Name) or (with_items and isinstance(node, ast.Subscript))
        is_name |= isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name)
        for child in ast.iter_child_nodes(node):
            visit(child, child is getattr(node, "func", None))
        if is_name and not is_called and isinstance(vars(node)["ctx"], context):
            found.append(ast.unparse(node))

    for node in nodes:
        visit(node, False)
    return list(dict.fromkeys(found))


class _Rewriter(ast.NodeTransformer):
    def __init__(self, tables: Instrumented, file: str, text: str) -> None:
        self._tables = tables
        self._file = file
        self._lines = text.split("\n")
        self._statement: int | None = None

    def definitions(self, parent: ast.AST) -> None:
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, ast.FunctionDef):
                self._function(node)
            elif not isinstance(node, ast.expr):
                self.definitions(node)

    def _function(self, node: ast.FunctionDef) -> None:
        text = textwrap.dedent("\n".join(self._lines[node.lineno - 1 : node.end_lineno]))
        function = len(self._tables.functions)
        lines = text.expandtabs(4).split("\n")
        self._tables.functions.append(Function(node.name, self._file, node.lineno, lines))
        number = len(self._tables.statements)
        self._tables.statements.append(Statement(function, node.lineno, "def", None, [], []))
        start = ast.get_docstring(node) is not None
        if body := self._block(node.body[start:], function, None):
            watched = ast.With([ast.withitem(_hook("call", node, number))], body)
            node.body[start:] = [ast.copy_location(watched, node)]

    def _block(self, body: list[Any], function: int, inside: int | None) -> list[ast.stmt]:
        return [new for node in body for new in self._rewritten(node, function, inside)]

    def _rewritten(self, node: Any, function: int, inside: int | None) -> list[ast.stmt]:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            self.definitions(ast.Module([node], []))
            return [node]
        if isinstance(node, ast.Global | ast.Nonlocal):
            return [node]
        if hasattr(node, "handlers"):
            for handler in node.handlers:
                number = self._numbered(handler, function, inside)
                caught = ast.copy_location(ast.Expr(_hook("caught", handler, number)), handler)
                handler.body = [caught, *self._block(handler.body, function, number)]
            self._blocks_of(node, function, inside)
            return [node]
        self._statement = number = self._numbered(node, function, inside)
        start, before = _hook("line", node, number), []
        if isinstance(node, ast.If | ast.While):
            node.test = _hook("test", node, start, self._test(node.test))
        else:
            before.append(ast.copy_location(ast.Expr(start), node))
            self._heading(node, number)
        self._blocks_of(node, function, number)
        return [*before, node]

    def _blocks_of(self, node: ast.AST, function: int, inside: int | None) -> None:
        for owner in (node, *getattr(node, "cases", ())):
            for name in (name for name in _BLOCKS if hasattr(owner, name)):
                setattr(owner, name, self._block(getattr(owner, name), function, inside))

    def _numbered(self, node: Any, function: int, inside: int | None) -> int:
        heading = [n for n in ast.iter_child_nodes(node) if isinstance(n, ast.expr | ast.withitem)]
        kind = _KINDS.get(type(node), "other")
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            kind = "call"
        sets = _names(heading, ast.Store)
        uses = _names(heading, ast.Load) + (sets if isinstance(node, ast.AugAssign) else [])
        self._tables.statements.append(Statement(function, node.lineno, kind, inside, uses, sets))
        return len(self._tables.statements) - 1

    def _heading(self, node: ast.stmt, number: int) -> None:
        if isinstance(node, ast.For):
            node.iter = _hook("each", node, number, self._looped_over(node.iter))
        elif isinstance(node, ast.Return):
            value = self.visit(node.value) if node.value else ast.Constant(None)
            node.value = _hook("gives", node, number, value)
        else:
            for name, value in ast.iter_fields(node):
                if isinstance(value, ast.expr) and name != "annotation":
                    setattr(node, name, self.visit(value))
                elif name in ("targets", "items"):
                    setattr(node, name, [*map(self.visit, value)])

    def _test(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.BoolOp):
            node.values = [*map(self._test, node.values)]
            return node
        return _hook("part_of_a_test", node, self._added(node), self.visit(node))

    def _looped_over(self, node: ast.expr) -> ast.expr:
        match node:
            case ast.Call(ast.Name("enumerate" | "zip"), [first, *rest]) if (
                type(first) is not ast.Starred
            ):
                node.args = [self._looped_over(first), *map(self.visit, rest)]
                return node
        return _hook("items", node, self.visit(node))

    def _added(self, node: ast.expr, **facts: Any) -> int:
        names = _names([node], ast.Load, with_items=True)
        expression = Expression(self._statement, ast.unparse(node), names, **facts)
        self._tables.expressions.append(expression)
        return len(self._tables.expressions) - 1

    def visit(self, node: ast.AST) -> Any:
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if isinstance(node, ast.Tuple) and is_read and len(node.elts) == 2:
            number = self._added(node)
            return _hook("saw", node, number, cast(ast.expr, self.generic_visit(node)))
        if isinstance(node, ast.Name) and is_read:
            return _hook("saw", node, self._added(node), node)
        if not isinstance(node, _OPERATIONS):
            return super().visit(node)
        number = self._added(node)
        if isinstance(node, ast.Subscript):
            self._look_up(node, number, is_stored=not is_read)
        elif isinstance(node, ast.Call):
            # A function's own name says nothing, and super() must stay as it is.
            if not isinstance(node.func, ast.Name):
                is_a_method = isinstance(node.func, ast.Attribute)
                node.func = (self.generic_visit if is_a_method else self.visit)(node.func)  # type: ignore[assignment]
            node.args = [*map(self.visit, node.args)]
            node.keywords = [*map(self.visit, node.keywords)]
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
            if _READ_THEIR_ARGUMENT.fullmatch(name) and [*map(type, node.args[:1])] == [ast.Call]:
                node.args[0] = _hook("whole", node, node.args[0])
            elif name == "count" and isinstance(node.func, ast.Attribute):
                node.func.value = _hook("whole", node, node.func.value)
        else:
            self.generic_visit(node)
            if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn):
                node.comparators[0] = _hook("whole", node, node.comparators[0])
        return _hook("saw", node, _hook("begin", node, number), node) if is_read else node

    def _look_up(self, node: ast.Subscript, whole: int, is_stored: bool) -> None:
        container, is_literal = self._added(node.value), not _names([node.slice], ast.Load)
        index = self._added(
            node.slice, container=container, whole=whole, is_stored=is_stored, is_literal=is_literal
        )
        node.value = _hook("container", node, container, self.visit(node.value))
        node.slice = _hook("index", node, index, self.visit(node.slice))

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        node.iter, node.ifs = self._looped_over(node.iter), [*map(self.visit, node.ifs)]
        return node

    def visit_Starred(self, node: ast.Starred) -> ast.AST:
        if isinstance(node.ctx, ast.Load):
            node.value = _hook("whole", node, self.visit(node.value))
        return node

    def visit_Yield(self, node: ast.Yield) -> ast.AST:
        if node.value and self._statement is not None:
            node.value = _hook("gives", node, self._statement, self.visit(node.value))
        return node

    def _lazily(self, node: ast.AST) -> ast.AST:
        outer, self._statement = self._statement, None
        self.generic_visit(node)
        self._statement = outer
        return node

    visit_Lambda = visit_GeneratorExp = _lazily
