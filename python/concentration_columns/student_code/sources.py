"""The text that a student's code came from: its files and cells, and what each defines."""

import ast
import contextlib
import functools
import linecache
import os
import sys
import warnings
from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import Any, NamedTuple

Node = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


class Source(NamedTuple):
    """A file or a cell."""

    name: str
    text: str


class Written(NamedTuple):
    """A def or a class statement."""

    source: str
    """Its file or cell, as the student knows it."""
    node: Node
    around: tuple[Node, ...]
    """Those that it is inside, outermost first."""

    @property
    def place(self) -> str:
        return f"{self.source}, line {self.node.lineno}"


def source_name(filename: str) -> str:
    """A file or a cell, as the student knows it."""
    if not ("ipykernel_" in filename or "ipython-input" in filename or filename.startswith("<")):
        return os.path.basename(filename)
    with contextlib.suppress(KeyError, AttributeError, TypeError):
        # Not IPython.get_ipython, from which the console hides the shell while the code runs.
        label = sys.modules["__main__"].get_ipython().compile.format_code_name(filename)[1]
        return f"cell {label.removeprefix('In')}"
    return "your cell"


def text_of(filename: str) -> str:
    return "\n".join(line.removesuffix("\n") for line in linecache.getlines(filename))


def cells_run(namespace: Mapping[str, Any]) -> list[str]:
    """Every cell that this IPython session was given, whether or not it worked. Elsewhere, none."""
    cells = namespace.get("_ih")
    return cells if isinstance(cells, list) else []


def sources_of(namespace: Mapping[str, Any]) -> list[Source]:
    """The cells that made these names, in the order in which they were run, or else the file."""
    if cells := cells_run(namespace):
        return [Source(f"cell [{at}]", cell) for at, cell in enumerate(cells)]
    file = namespace.get("__file__", "")
    linecache.checkcache(file)
    return [Source(source_name(file), text_of(file))]


def written_in(filename: str) -> tuple[Written, ...]:
    return definitions(source_name(filename), text_of(filename))


def written_before(filename: str, namespace: Mapping[str, Any]) -> list[Written]:
    """In the other cells that were run before this one, whether in a session or in a worker."""
    if cells := cells_run(namespace):
        own = text_of(filename).strip()
        end = max((at for at, cell in enumerate(cells) if cell.strip() == own), default=0)
        others = ((at, cell) for at, cell in enumerate(cells[:end]) if cell.strip() != own)
        return [each for at, cell in others for each in definitions(f"cell [{at}]", cell)]
    notebook, cell, _ = filename.rpartition(", cell ")
    before = takewhile(filename.__ne__, list(linecache.cache) if cell else ())
    return [w for name in before if name.startswith(notebook + cell) for w in written_in(name)]


@functools.lru_cache(maxsize=1024)
def definitions(source: str, text: str) -> tuple[Written, ...]:
    """From the top down. Text that Python cannot read has none."""

    def inside(parent: ast.AST, around: tuple[Node, ...]) -> Iterator[Written]:
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, Node):
                yield Written(source, node, around)
                yield from inside(node, (*around, node))
            elif not isinstance(node, ast.expr):
                yield from inside(node, around)

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return tuple(inside(ast.parse(text), ()))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ()


def is_blank(node: Node) -> bool:
    """Whether it is a function that does nothing, apart from defining what it never uses."""

    def is_idle(statement: ast.stmt) -> bool:
        if isinstance(statement, ast.Raise):
            return ast.unparse(statement).startswith("raise NotImplementedError")
        if isinstance(statement, ast.Expr):
            return isinstance(statement.value, ast.Constant)
        if isinstance(statement, ast.Return):
            return ast.unparse(statement) in ("return", "return None")
        return isinstance(statement, ast.Pass | Node)

    return not isinstance(node, ast.ClassDef) and all(map(is_idle, node.body))


def methods_of(node: Node) -> dict[str, Node]:
    """By name, the last of each."""
    return {each.name: each for each in node.body if isinstance(each, Node)}
