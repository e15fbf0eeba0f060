"""Makes a few kinds of one-line mistake in a right function, to see which the checks catch."""

import ast
import contextlib
import copy
import warnings
from collections.abc import Collection, Iterator
from types import CodeType
from typing import Any, NamedTuple

_OPERATORS: dict[type, tuple[Any, ...]] = {
    ast.Lt: (ast.LtE, ast.Gt, ast.NotEq),
    ast.LtE: (ast.Lt, ast.GtE, ast.Eq),
    ast.Gt: (ast.GtE, ast.Lt, ast.NotEq),
    ast.GtE: (ast.Gt, ast.LtE, ast.Eq),
    ast.Eq: (ast.NotEq, ast.Is, ast.LtE, ast.GtE),
    ast.NotEq: (ast.Eq, ast.IsNot, ast.Lt, ast.Gt),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add,),
    ast.FloorDiv: (ast.Mod,),
    ast.Mod: (ast.FloorDiv,),
}
_CONFUSED = "rows cols, row col, r c, dr dc, down across, i j, pos1 pos2, first second"
_CONFUSED += ", size row_length, size rowLength, numRows numCols, turn_face_up turn_face_down"
_TWINS = [pair.split() for pair in _CONFUSED.split(", ")]
_SIZES = {"rows", "cols", "size", "row_length", "rowLength"}


class Slip(NamedTuple):
    line: int
    change: str
    text: str
    """The whole function with this change."""


def slips_in(method: ast.stmt) -> Iterator[Slip]:
    """In a function, or in a constant's assignment. The tree is changed and put back."""
    seen = {ast.unparse(method)}
    names = {getattr(node, "id", None) or getattr(node, "arg", None) for node in ast.walk(method)}
    for node in list(ast.walk(method)):
        for field, old in list(ast.iter_fields(node)):
            for where, change, new in list(_replacements(node, old, names)):
                setattr(node, field, new)
                text = ast.unparse(ast.fix_missing_locations(method))
                setattr(node, field, old)
                if text not in seen and compiled(text):
                    seen.add(text)
                    yield Slip(where.lineno, change, text)


def compiled(text: str) -> CodeType | None:
    with warnings.catch_warnings(), contextlib.suppress(SyntaxError):
        warnings.simplefilter("ignore", SyntaxWarning)
        return compile(text, "<mutant>", "exec")
    return None


def _replacements(
    parent: ast.AST, old: Any, names: Collection[object]
) -> Iterator[tuple[Any, str, Any]]:
    is_list = isinstance(old, list)
    for at, item in enumerate(old if is_list else [old]):
        if isinstance(item, ast.stmt):
            for change, block in _blocks(old[:at], item, old[at + 1 :]):
                yield item, f"{change} `{ast.unparse(item).splitlines()[0]}`", block
        elif isinstance(item, ast.expr):
            is_bound = isinstance(parent, ast.Call) and ast.unparse(parent.func).endswith(
                ("range", "randint")
            )
            for new in _expressions(item, names, is_list and is_bound):
                change = f"write `{ast.unparse(new)}` for `{ast.unparse(item)}`"
                yield item, change, [*old[:at], new, *old[at + 1 :]] if is_list else new


def _blocks(before: list[Any], statement: Any, after: list[Any]) -> Iterator[tuple[str, list[Any]]]:
    yield "delete", [*before, *after] or [ast.Pass()]
    results = [s for s in after if isinstance(s, ast.Return)]
    for jump in (ast.Break(), ast.Continue(), ast.Return()):
        yield f"add `{ast.unparse(jump)}` after", [*before, statement, jump, *after]
    if after:
        yield "move the next line above", [*before, after[0], statement, *after[1:]]
    for change, changed in _statements(statement):
        yield change, [*before, changed, *after]
    if body := getattr(statement, "body", None):
        shorter = _with(statement, body=body[:-1] or [ast.Pass()])
        yield "take the last line out of", [*before, shorter, body[-1], *after]
        for depth, longer in enumerate(_endings(statement, after[:1]), 1):
            yield f"indent the next line by {depth}, into", [*before, longer, *after[1:]]
        for depth, longer in enumerate(_endings(statement, results), 1):
            yield f"return too early, {depth} deep in", [*before, longer, *after]
    if isinstance(statement, ast.If) and after and isinstance(after[0], ast.If):
        yield (
            "write `elif` for the `if` after",
            [*before, _with(statement, orelse=after[:1]), *after[1:]],
        )


def _endings(statement: Any, ending: list[Any]) -> Iterator[Any]:
    """The statement with this ending on its body, then on the body that ends it, and so on."""
    if ending and (body := getattr(statement, "body", None)):
        yield _with(statement, body=[*body, *ending])
        for inner in _endings(body[-1], ending):
            yield _with(statement, body=[*body[:-1], inner])


def _statements(node: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(node, ast.While):
        yield "write `if` for", ast.If(node.test, node.body, node.orelse)
    elif isinstance(node, ast.If):
        yield "write `while` for", ast.While(node.test, node.body, node.orelse)
    elif isinstance(node, ast.Continue):
        yield "write `break` for", ast.Break()
    elif isinstance(node, ast.Break):
        yield "write `continue` for", ast.Continue()
    elif isinstance(node, ast.AugAssign):
        yield "write `=` in", ast.Assign([node.target], node.value)
        for operator in _OPERATORS.get(type(node.op), ()):
            yield "write another operator in", _with(node, op=operator())


def _expressions(node: Any, names: Collection[object], is_bound: bool) -> Iterator[Any]:
    name = getattr(node, "id", "") or getattr(node, "attr", "")
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    for twin in (pair[1 - pair.index(name)] for pair in _TWINS if name in pair and is_read):
        if isinstance(node, ast.Attribute):
            yield _with(node, attr=twin)
        elif twin in names:
            yield _with(node, id=twin)
    if isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield ast.Constant(not node.value)
    elif isinstance(node, ast.Constant) and isinstance(node.value, int):
        yield from (ast.Constant(node.value + step) for step in (1, -1))
    elif is_read and (is_bound or name in _SIZES or ast.unparse(node).startswith("len(")):
        yield from (ast.BinOp(node, sign(), ast.Constant(1)) for sign in (ast.Add, ast.Sub))
    if isinstance(node, ast.BinOp | ast.BoolOp):
        yield from (_with(node, op=other()) for other in _OPERATORS.get(type(node.op), ()))
    if isinstance(node, ast.BoolOp):
        for at in range(len(node.values)):
            yield _with(node, values=node.values[:at] + node.values[at + 1 :])
    elif isinstance(node, ast.UnaryOp):
        yield node.operand
    elif isinstance(node, ast.Compare):
        for at, operator in enumerate(node.ops):
            for other in _OPERATORS[type(operator)]:
                yield _with(node, ops=[*node.ops[:at], other(), *node.ops[at + 1 :]])
    elif isinstance(node, ast.Call) and ast.unparse(node.func) in ("sorted", "reversed", "abs"):
        yield node.args[0]
    elif isinstance(node, ast.Call) and ast.unparse(node.func) == "range" and len(node.args) == 1:
        yield _with(node, args=[ast.Constant(1), *node.args])


def _with(node: Any, **fields: object) -> Any:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed
