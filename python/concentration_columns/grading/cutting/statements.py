"""A test file's statements, each with the names that it sets, changes and reads."""

import ast
import copy
import dis
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType

_ONLY_READ_THEIR_ARGUMENTS = ("append", "extend", "insert", "add", "update", "setdefault")


@dataclass(eq=False)
class Statement:
    """One at the top of a file or of a class. Each name in an import has one of its own."""

    file: str
    node: ast.stmt
    owner: "Statement | None"
    """The class that holds it."""
    alias: ast.alias | None = None
    members: list["Statement"] = field(default_factory=list)
    sets: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)
    reads_inside: set[str] = field(default_factory=set)
    """The globals that its functions and comprehensions read."""
    parts: list[ast.AST] = field(default_factory=list)
    """All of its nodes, without those of its members."""

    @property
    def name(self) -> str:
        """As in TestBoard.test_empty, if it is a def or a class."""
        own = getattr(self.node, "name", "")
        return f"{self.owner.name}.{own}" if self.owner and own else own

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.node.lineno}"

    @property
    def is_function(self) -> bool:
        return isinstance(self.node, ast.FunctionDef | ast.AsyncFunctionDef)

    def replaces(self, name: str) -> bool:
        """Whether the name's earlier value is surely gone after this."""
        is_plain = isinstance(self.node, ast.Assign | ast.AnnAssign) or bool(self.name)
        return is_plain and name in self.sets


def statements_of(
    file: str, body: list[ast.stmt], owner: Statement | None = None
) -> list[Statement]:
    found = []
    for node in body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                name = alias.asname or alias.name.partition(".")[0]
                found.append(Statement(file, node, owner, alias, sets={name}))
            continue
        statement, own = Statement(file, node, owner), node
        if isinstance(node, ast.ClassDef) and _can_lose_members(node):
            statement.members = statements_of(file, node.body, statement)
            own = head = copy.copy(node)
            head.body = [ast.copy_location(ast.Pass(), node)]
        statement.parts = list(ast.walk(own))
        _note_names(statement, compile(ast.Module([own], []), file, "exec"))
        # Python sets names of its own too, such as __doc__.
        written = {getattr(each, "id", getattr(each, "name", "")) for each in statement.parts}
        statement.sets = {n for n in statement.sets if n in written or not n.startswith("__")}
        found.append(statement)
    return found


def with_members(statements: list[Statement]) -> Iterator[Statement]:
    for each in statements:
        yield each
        yield from with_members(each.members)


def _can_lose_members(node: ast.ClassDef) -> bool:
    """A dataclass, a NamedTuple or an Enum also uses its members without naming them."""
    head = " ".join(map(ast.unparse, [*node.decorator_list, *node.bases]))
    return not any(word in head for word in ("dataclass", "NamedTuple", "TypedDict", "Enum"))


def _note_names(statement: Statement, code: CodeType, is_inside: bool = False) -> None:
    """From the compiled code, in which Python has already told locals from globals."""
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_NAME", "LOAD_GLOBAL", "DELETE_NAME"):
            if is_inside:
                statement.reads_inside.add(step.argval)
            elif step.argval not in statement.sets:
                statement.reads.add(step.argval)
        elif step.opname == "STORE_NAME" and not is_inside:
            statement.sets.add(step.argval)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            _note_names(statement, constant, is_inside=True)
    if not statement.is_function:
        statement.reads_inside -= statement.sets


def note_changes(statements: list[Statement]) -> None:
    """Fills in `changes` for one file, as for CASES.append(case) or add_case(case)."""
    functions = {each.name: each for each in statements if each.is_function}
    modules = {n for each in statements if isinstance(each.node, ast.Import) for n in each.sets}
    constants = {
        name
        for each in statements
        if isinstance(getattr(each.node, "value", None), ast.Constant)
        for name in each.sets
    }

    def changed_by(statement: Statement, seen: set[str]) -> set[str]:
        names: set[str] = set()
        for node in statement.parts:
            if isinstance(node, ast.Global):
                names.update(node.names)
            elif isinstance(node, ast.Attribute | ast.Subscript):
                names |= set() if isinstance(node.ctx, ast.Load) else _root(node)
            elif isinstance(node, ast.Expr):
                for call in (each for each in ast.walk(node) if isinstance(each, ast.Call)):
                    # Not an argument's own calls, but those of a comprehension.
                    if call is node.value or call is getattr(node.value, "elt", None):
                        names |= changed_by_call(call)
        names &= statement.reads | statement.reads_inside | _declared_global(statement)
        return through_functions(names, seen)

    def changed_by_call(call: ast.Call) -> set[str]:
        called = _root(call.func)
        if getattr(call.func, "attr", "") in _ONLY_READ_THEIR_ARGUMENTS:
            return called
        given = [*call.args, *(each.value for each in call.keywords)]
        values = {name for each in given if not isinstance(each, ast.Call) for name in _root(each)}
        values -= {*constants, *modules, *functions}
        return values if values and called <= modules else values | called

    def through_functions(names: set[str], seen: set[str]) -> set[str]:
        called = (names & functions.keys()) - seen
        inner = (changed_by(functions[name], seen | called) for name in called)
        return (names - functions.keys()).union(*inner)

    for each in with_members(statements):
        decorators = {n for d in getattr(each.node, "decorator_list", ()) for n in _root(d)}
        each.changes = (
            through_functions(decorators & functions.keys(), set())
            if each.name
            else changed_by(each, set())
        )


def _declared_global(statement: Statement) -> set[str]:
    return {name for each in statement.parts if isinstance(each, ast.Global) for name in each.names}


def _root(node: ast.expr) -> set[str]:
    """The name that a.b[c].d() starts with, if any."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return {node.id} if isinstance(node, ast.Name) else set()
