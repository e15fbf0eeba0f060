"""The mistakes that beginners make within a line, each as the edit that would undo it."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from concentration_columns.grading.hints.edits import questions as ask
from concentration_columns.grading.hints.edits.passage import Edit, Passage

# The rank, which puts likely mistakes first; a pattern; what may replace it; and the question.
_REWRITES: list[tuple[int, str, str, str]] = [
    (0, r" is not ", " != ", ask.SAMENESS),
    (0, r" is (?!not|None)", " == ", ask.SAMENESS),
    (0, r" < ", " <= ", ask.BOUND),
    (0, r" <= ", " < ", ask.BOUND),
    (0, r" > ", " >= ", ask.BOUND),
    (0, r" >= ", " > ", ask.BOUND),
    (0, r" == ", " != | >= | <= ", ask.TEST),
    (0, r" != ", " == ", ask.TEST),
    (0, r" and ", " or ", ask.TEST),
    (0, r" or ", " and ", ask.TEST),
    (0, r"\bnot ", "", ask.TEST),
    (0, r" [-+] \d+\b", "", ask.NUMBER),
    (0, r" / ", " // ", ask.NUMBER),
    (0, r" == ", " = ", ask.EFFECT),
    (0, r" = \+?", " += | -= ", ask.EFFECT),
    (0, r" [-+]= ", " = | += | -= ", ask.EFFECT),
    (0, r"(?<=  )if\b", "while", ask.REPEAT),
    (0, r"(?<=  )(elif|while)\b", "if", ask.REPEAT),
    (0, r"\b(break|continue|return$)", "break|continue", ask.REPEAT),
    (0, r"(?<=  )(?=[\w.'(\[])(?!return|if|for|while|else|elif)", "return ", ask.RESULT),
    (0, r"(?<=  )(print|return )(.*)", r"return \2|print(\2)", ask.RESULT),
    (0, r"(?<=  )(print\(|return\b|raise\b|pass|\w+Error).*", "raise ValueError", ask.REFUSAL),
    (0, r"(?<=  )(return )?[\w.]+ = (?=.*\)$)", "", ask.METHOD),
    (0, r"\[(\[.*\] \* .*)\] \* (.*)", r"[\1 for _ in range(\2)]", ask.SHARING),
    (0, r"\[([^][]*\))\] \* (\w.*)", r"[\1 for _ in range(\2)]", ask.SHARING),
    (0, r"\b(if \w+)(?=:| else)", r"\1 is not None", ask.TEST),
    (1, r" [<>]=? ", " < | <= | > | >= | == | != ", ask.TEST),
    (1, r"(?<= )([^ ]+) and ([^ ]+) == ([^ :]+)", r"\1 == \3 and \2 == \3", ask.TEST),
    (1, r"(?<= )([^ ]+) ([=!]=) ([^ ]+) (and|or) ([^ :]+):", r"\1 \2 \3 \4 \1 \2 \5:", ask.TEST),
    (1, r" in (?!range)", " not in ", ask.TEST),
    (1, r" (\+|-|\*|//|%|\*\*|\^) ", " + | - | * | // | % ", ask.NUMBER),
    (1, r"\b(True|False|None)\b", "True|False|'.'", ask.VALUE),
    (1, r"'[^']{0,3}'", r"''|' '|'.'|'\\n'", ask.TEXT),
    (1, r", (end|sep)='[^']*'", "", ask.TEXT),
    (1, r"(?<=  )(print\(.+)\)$", r"\1, end='')", ask.TEXT),
    (1, r"(?<=[:=] )\[\]|\{\}|set\(\)", "set()|[]", ask.METHOD),
    (1, r"\[[^][]*:[^][]*\]", "", ask.ITEMS),
    (1, r"\[:([^][:]+)\]", r"[-\1:]|[\1:]", ask.ITEMS),
    (1, r"\[([^][:]+):([^][:]+)\]", r"[\1:\1 + \2]", ask.ITEMS),
    (2, r"(?<== )([\w.]+)\[([^][]+)\]$", r"\1.pop(\2)", ask.EFFECT),
    (1, r" = \d+$", " += 1| -= 1", ask.EFFECT),
    (1, r"\brange\((?=[^,]*$)", "range(1, ", ask.RANGE),
    (1, r"(?<=  )(\w+)\.(\w+)\((.*)\)$", r"\1 = \1.\2(\3)", ask.METHOD),
    (2, r"(?<=  )(if|elif|while) (.*):$", r"\1 not (\2):", ask.TEST),
]
_LOOKALIKES = [
    {"append", "extend", "add", "update"},
    {"turn_face_up", "turn_face_down", "show_face", "is_face_up"},
    {"turnFaceUp", "turnFaceDown", "showFace", "isFaceUp"},
    {"rjust", "ljust", "center"},
    {"randint", "randrange"},
    {"sample", "choices"},
    {"pop", "remove", "discard"},
    {"min", "max"},
    {"any", "all"},
    {"len", "sum"},
    {"list", "set", "tuple"},
]


def expression_edits(passage: Passage) -> Iterator[Edit]:
    for number, line in passage.editable_lines():
        for rank, pattern, replacements, question in _REWRITES:
            for found in re.finditer(pattern, line):
                for new in map(found.expand, replacements.split("|")):
                    yield passage.replacing((number, *found.span()), new, rank, question)
            # The same mistake is often made twice in a line.
            for new in replacements.split("|") if len(re.findall(pattern, line)) > 1 else ():
                yield passage.replacing_line(number, re.sub(pattern, new, line), rank + 1, question)
        for rank, new, question in _changes_throughout(line, passage):
            yield passage.replacing_line(number, new, rank, question)
    if passage.source.startswith("def "):
        with_self = passage.lines[0].replace("(", "(self, ", 1)
        yield passage.replacing_line(0, with_self, 0, ask.PARAMETERS)
    edits = (
        passage.replacing(passage.span(node), new, rank, question)
        for parent in ast.walk(passage.tree)
        for node in ast.iter_child_nodes(parent)
        if isinstance(node, ast.expr) and passage.is_editable(node)
        for rank, new, question in _other_forms(node, parent, passage)
    )
    # A forgotten case belongs in the first test that can take it. Of two lines that are too alike,
    # the later is more likely the careless copy.
    yield from sorted(edits, key=lambda e: e.line if e.question == ask.CASES else -e.line)


def _changes_throughout(text: str, passage: Passage) -> Iterator[tuple[int, str, str]]:
    for one, other in combinations(passage.names_in(text), 2):
        if passage.are_alike(one, other):
            yield 1, passage.renamed(text, {one: other, other: one}), ask.VARIABLE
    for digits, times in Counter(re.findall(r"\b\d+\b", text)).items():
        for change in (-1, 1) if times > 1 else ():
            yield 1, re.sub(rf"\b{digits}\b", str(int(digits) + change), text), ask.NUMBER


def _other_forms(
    node: ast.expr, parent: ast.AST, passage: Passage
) -> Iterator[tuple[int, str, str]]:
    text, is_called = ast.unparse(node), getattr(parent, "func", None) is node
    is_read = not isinstance(getattr(node, "ctx", None), ast.Store)
    name = getattr(node, "id", "") or getattr(node, "attr", "")
    stem = text.removesuffix(name)
    for family in _LOOKALIKES if is_called else ():
        yield from ((1, stem + other, ask.METHOD) for other in sorted(family) if name in family)
    is_local = text in passage.variables and f"self.{name}" not in passage.variables
    if isinstance(node, ast.Name) and name != "self" and not (is_local and is_read):
        yield 0, f"self.{name}", ask.WHOSE
    if isinstance(node, ast.Attribute) and "." not in stem[:-1]:
        yield from ((1, new, ask.WHOSE) for new in (name, f"self.{name}"))
    if is_called or text == "self":
        return
    if isinstance(node, ast.Attribute | ast.Name) and is_read and not passage.kind_of(text):
        yield (0 if stem else 2), f"{text}()", ask.CALL
    if name or isinstance(node, ast.Constant | ast.Call):
        for other in (*passage.variables, *passage.constants):
            rank = 1 if _are_kin(text, other) else 2 if passage.kind_of(text) else 3
            if other in passage.unused:
                rank = 1
            yield rank if passage.are_alike(text, other) else rank + 2, other, ask.VARIABLE
    if passage.are_alike(text, "0") and is_read:
        yield from _other_numbers(node, parent, text)
        yield from _positions(node, passage)
    if isinstance(node, ast.BinOp | ast.BoolOp) and not isinstance(parent, ast.BinOp):
        yield from _changes_throughout(f"({text})", passage)
    yield from _other_orders(node)
    if is_read and not isinstance(node, ast.Constant):
        yield from _other_wrappings(node, parent, text, passage)


def _are_kin(one: str, other: str) -> bool:
    """Like self.rows and self.cols, r and c, or pos1 and pos2."""
    return ("." in one) == ("." in other) and abs(len(one) - len(other)) <= 3 and one[0].isalpha()


def _positions(node: ast.expr, passage: Passage) -> Iterator[tuple[int, str, str]]:
    """A row and a column, made into one number in the wrong way."""
    match node:
        case ast.BinOp(ast.Name(row), _, ast.Name(col)):
            yield from ((2, f"({row} * {n} + {col})", ask.NUMBER) for n in passage.of_kind("int"))


def _other_numbers(node: ast.expr, parent: ast.AST, text: str) -> Iterator[tuple[int, str, str]]:
    in_a_range = isinstance(parent, ast.Call) and ast.unparse(parent.func) == "range"
    question = (
        ask.RANGE if in_a_range else ask.BOUND if isinstance(parent, ast.Compare) else ask.NUMBER
    )
    if re.fullmatch(r"-?\d+", text) and not isinstance(parent, ast.UnaryOp):
        for new in (int(text) - 1, int(text) + 1, -int(text), 0, 2):
            yield 0 if abs(new - int(text)) == 1 else 1, f"({new})", question
    elif not isinstance(node, ast.Constant | ast.Tuple | ast.List | ast.Compare | ast.BoolOp):
        for change in ("- 1", "+ 1"):
            yield 1 if in_a_range else 2, f"({text} {change})", question
        for change in (
            ("- 2", "+ 2", "+ 3", "// 2", "* 2") if not isinstance(node, ast.Name) else ()
        ):
            yield 3, f"(({text}) {change})", question


def _other_orders(node: ast.expr) -> Iterator[tuple[int, str, str]]:
    text = ast.unparse
    match node:
        case ast.Subscript(ast.Subscript(grid, row), col):
            yield 0, f"{text(grid)}[{text(col)}][{text(row)}]", ask.VARIABLE
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            yield 1, f"({text(ast.BinOp(right, sign, left))})", ask.VARIABLE
        case ast.IfExp(test, body, otherwise):
            yield 1, f"({text(ast.IfExp(test, otherwise, body))})", ask.TEST
    items = (
        list(map(text, getattr(node, "elts", None) or getattr(node, "args", None) or ()))
        if not isinstance(node, ast.Lambda)
        else []
    )
    start, end = (f"{text(node.func)}(", ")") if isinstance(node, ast.Call) else ("(", ",)")
    for one, other in combinations(range(len(items)), 2) if len(items) <= 3 else ():
        swapped = [items[{one: other, other: one}.get(at, at)] for at in range(len(items))]
        yield 0, start + ", ".join(swapped) + end, ask.VARIABLE


def _other_wrappings(
    node: ast.expr, parent: ast.AST, text: str, passage: Passage
) -> Iterator[tuple[int, str, str]]:
    """With something taken away from it, or something added."""
    match node:
        case ast.BoolOp(sign, parts):
            for part in parts:
                rest = [other for other in parts if other is not part]
                yield 1, f"({ast.unparse(ast.BoolOp(sign, rest))})", ask.TEST
        case ast.BinOp(left, _, right):
            yield from ((2, f"({ast.unparse(side)})", ask.NUMBER) for side in (left, right))
        case ast.Call(function, arguments):
            yield from ((1, f"({ast.unparse(each)})", ask.METHOD) for each in arguments[:1])
            yield 2, ast.unparse(function), ask.CALL
            if arguments:
                yield 2, ast.unparse(ast.Call(function, arguments[:-1], [])), ask.METHOD
            for extra in passage.variables if len(arguments) < 2 else ():
                yield 3, f"{text[:-1]}{', ' * bool(arguments)}{extra})", ask.METHOD
        case ast.List(items) | ast.Tuple(items) if items and isinstance(
            items[0], ast.Tuple | ast.List
        ):
            steps = [(down, across) for down in (0, 1, -1) for across in (0, 1, -1)]
            yield from ((2, f"[*{text}, {step}]", ask.CASES) for step in steps)
    if getattr(parent, "iter", None) is node:
        yield 1, f"list({text})[::-1]", ask.RANGE
        yield 2, f"sorted({text})", ask.RANGE
        yield 2, f"range({text})", ask.RANGE
    if getattr(parent, "test", None) is node:
        for used in passage.names_in(text):
            for more in (f"{used} >= 0 and", f"{used} < 0 or", f"{used} != '.' and"):
                if ("0" in more) == (passage.kind_of(used) == "int") or not passage.kind_of(used):
                    yield 2, f"({more} ({text}))", ask.CASES
        for cell in dict.fromkeys(re.findall(r"[\w.]+\[[^][]+\]\[[^][]+\]", text)):
            yield 2, f"(({text}) and {cell} != '.')", ask.CASES
    elif passage.kind_of(text) == "int":
        yield 3, f"str({text})", ask.CALL
    elif passage.kind_of(text) == "Tile":
        yield 2, f"{text}.show_face()", ask.CALL
    elif isinstance(parent, ast.Subscript):
        yield 2, f"({text})[::-1]", ask.ITEMS
    elif isinstance(parent, ast.Return | ast.Assign | ast.AugAssign | ast.Call | ast.BinOp):
        for wrapper in ("str", "len", "list", "set", "''.join"):
            yield 3, f"{wrapper}({text})", ask.CALL
        yield 3, f"({text}).show_face()", ask.CALL
        yield 3, f"({text})[::-1]", ask.ITEMS
        yield 3, f"({text} + '\\n')", ask.TEXT
