"""The mistakes that beginners make with whole lines, each as the edit that would undo it."""

import ast
import re
from collections.abc import Iterator

from concentration_columns.grading.hints.edits import questions as ask
from concentration_columns.grading.hints.edits.passage import Edit, Passage

_INDENT = "    "


def statement_edits(passage: Passage) -> Iterator[Edit]:
    simple = [
        line.strip()
        for _, line in passage.editable_lines()
        if not re.match(r"\s*(return|raise)\b|.*:$", line)
    ]
    for at, line in passage.editable_lines():
        if "random." in line:
            imported = re.sub(r"(?<![\w.])random\.", "__import__('random').", passage.source)
            yield passage.replacing_line(at, line, 1, ask.WHOSE)._replace(source=imported)
    for owner in ast.walk(passage.tree):
        for block in (getattr(owner, name, None) for name in ("body", "orelse")):
            if isinstance(owner, ast.stmt) and block:
                for at in range(len(block)):
                    yield from _moves(passage, owner, block, at)
                # Where a line would do in several places, it most likely belongs in the last.
                reached = [node for node in block if not isinstance(node, ast.Return | ast.Raise)]
                for node in reversed(reached):
                    yield from _additions(passage, node, simple, node is reached[-1])


def _moves(passage: Passage, owner: ast.stmt, block: list[ast.stmt], at: int) -> Iterator[Edit]:
    lines, node = passage.lines, block[at]
    start, end, block_end = node.lineno - 1, _end(node), _end(block[-1])
    own, filler = lines[start:end], [_INDENT * (node.col_offset // 4) + "pass"]

    def edit(rank: int, question: str, first: int, last: int, *new: list[str]) -> Edit:
        changed = [*lines[:first], *(line for part in new for line in part), *lines[last:]]
        return Edit(rank, passage.line_of(node), question, "\n".join(changed))

    yield edit(-1 if own[0].lstrip().startswith("print(") else 1, ask.PURPOSE, start, end, filler)
    if owner is not passage.tree:
        # Out of its block: below it, alone or with all that follows it, or above it.
        top, bottom = owner.lineno - 1, _end(owner)
        yield edit(
            0,
            ask.MOMENT,
            start,
            bottom,
            filler,
            lines[block_end:bottom],
            _out(lines[start:block_end]),
        )
        yield edit(1, ask.MOMENT, start, bottom, filler, lines[end:bottom], _out(own))
        yield edit(1, ask.MOMENT, top, end, _out(own), lines[top:start], filler)
        for outer in (
            each for each in ast.walk(passage.tree) if isinstance(each, ast.For | ast.While)
        ):
            if outer.lineno < owner.lineno and _end(outer) >= end:
                moved = _out(own, (node.col_offset - outer.col_offset) // 4)
                yield edit(
                    2, ask.MOMENT, start, _end(outer), filler, lines[end : _end(outer)], moved
                )
                yield edit(
                    2,
                    ask.MOMENT,
                    outer.lineno - 1,
                    end,
                    moved,
                    lines[outer.lineno - 1 : start],
                    filler,
                )
    if at and hasattr(block[at - 1], "body"):
        for depth in (1, 2):
            yield edit(depth - 1, ask.MOMENT, start, end, _in(own, depth))
        yield edit(1, ask.MOMENT, start, block_end, _in(lines[start:block_end]))
        if isinstance(block[at - 1], ast.If):
            yield edit(2, ask.MOMENT, start, end, [filler[0].replace("pass", "else:")], _in(own))
    if isinstance(node, ast.If | ast.While | ast.For):
        yield edit(2, ask.PURPOSE, start, end, _out(lines[start + 1 : _end(node.body[-1])]))
    for later in block[at + 1 :]:
        rank = 1 if later is block[at + 1] else 3
        yield edit(rank, ask.MOMENT, start, _end(later), lines[end : _end(later)], own)
        if isinstance(later, ast.For | ast.While):
            yield edit(1, ask.MOMENT, start, later.lineno, lines[end : later.lineno], _in(own))
    for earlier in block[: max(0, at - 1)]:
        yield edit(3, ask.MOMENT, earlier.lineno - 1, end, own, lines[earlier.lineno - 1 : start])


def _additions(
    passage: Passage, node: ast.stmt, simple: list[str], is_last: bool
) -> Iterator[Edit]:
    """A line that was left out after this one."""
    names, own = passage.variables, ast.unparse(node)
    is_outermost = node.col_offset == len(_INDENT)
    new = [
        (1 if is_outermost else 2, f"__import__('random').shuffle({name})")
        for name in passage.of_kind("list")
    ]
    if is_last:
        new += [(2, f"return {name}") for name in names]
        new += [
            (2, f"{name} {by}")
            for name in passage.of_kind("int")
            for by in ("+= 1", "-= 1", "-= 2")
        ]
        new += [(2, f"{name} += '\\n'") for name in passage.of_kind("str")]
        new += [(2, f"self.{name} = {name}") for name in names if is_outermost]
        new += [(2, line) for line in ("print()", "break", *simple)]
    cells = dict.fromkeys(re.findall(r"[\w.]+\[[^][]+\]\[[^][]+\]", own))
    new += [(2, f"{cell} = '.'") for cell in cells]
    # The same again for another variable, as for a pair's second tile.
    for name in passage.names_in(own) if "\n" not in own else ():
        alike = (other for other in names if passage.are_alike(name, other))
        new += [(2, passage.renamed(own, {name: other})) for other in alike]
    lines, end = passage.lines, _end(node)
    for rank, line in new:
        changed = "\n".join([*lines[:end], " " * node.col_offset + line, *lines[end:]])
        question = ask.RESULT if line.startswith("return") else ask.GAP
        yield Edit(rank, passage.last_line_of(node), question, changed)


def _end(node: ast.stmt) -> int:
    return node.end_lineno or node.lineno


def _out(lines: list[str], depth: int = 1) -> list[str]:
    return [line.removeprefix(_INDENT * depth) for line in lines]


def _in(lines: list[str], depth: int = 1) -> list[str]:
    return [_INDENT * depth + line for line in lines]
