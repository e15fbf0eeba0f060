"""One of the student's functions or constants, in a regular form that is easy to edit as text."""

import ast
import copy
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

_NAME = re.compile(r"(?<![\w.])(?:self\.)?\w+")
Span = tuple[int, int, int]
"""A line's index, and the start and the end within it."""


class Edit(NamedTuple):
    rank: int
    line: int
    """In the student's own text."""
    question: str
    source: str
    """The whole passage, with the edit made."""


class Passage:
    """Each statement is on one line here, and each node knows its line in the student's text."""

    def __init__(
        self,
        written: ast.stmt,
        attributes: Sequence[str],
        constants: Sequence[str],
        kinds: Mapping[str, str],
    ) -> None:
        """`attributes` are all the `self.x` that the class sets. `kinds` are the known types."""
        self.kinds = kinds
        self.constants = constants
        written = copy.deepcopy(written)
        if isinstance(written, ast.FunctionDef):
            written.decorator_list = []
            written.body = written.body[bool(ast.get_docstring(written)) :] or written.body
        # Offsets count bytes, so the text is kept to ASCII.
        self.source = ast.unparse(written).encode("ascii", "backslashreplace").decode()
        self.lines = self.source.split("\n")
        (self.tree,) = ast.parse(self.source).body
        self._written = dict(zip(ast.walk(self.tree), ast.walk(written), strict=False))
        self._expressions = [node for node in self._written if isinstance(node, ast.expr)]
        own = (
            node.id
            for node in self._expressions
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        )
        parameters = (node.arg for node in self._written if isinstance(node, ast.arg))
        self.variables = [
            name for name in dict.fromkeys([*parameters, *own, *attributes]) if name != "self"
        ]

        names = _NAME.findall(self.source)
        self.unused = [
            name for name in self.variables if "." not in name and names.count(name) == 1
        ]

    def are_alike(self, one: str, other: str) -> bool:
        """Whether they may hold values of one type."""
        kinds = {self.kind_of(one), self.kind_of(other)} - {""}
        return len(kinds) < 2

    def kind_of(self, text: str) -> str:
        """Nothing, if it is not known."""
        return "int" if text.isdigit() else "str" if text[0] in "'\"" else self.kinds.get(text, "")

    def of_kind(self, kind: str) -> list[str]:
        return [name for name in self.variables if self.kind_of(name) in (kind, "")]

    def editable_lines(self) -> Iterator[tuple[int, str]]:
        return ((at, line) for at, line in enumerate(self.lines) if not line.startswith("def "))

    def is_editable(self, node: ast.expr) -> bool:
        """The wording of an error does not matter."""
        return not re.match(r"def |\s*raise ", self.lines[node.lineno - 1])

    def span(self, node: ast.expr) -> Span:
        return node.lineno - 1, node.col_offset, node.end_col_offset or 0

    def line_of(self, node: ast.AST) -> int:
        return int(getattr(self._written[node], "lineno", 0))

    def last_line_of(self, node: ast.stmt) -> int:
        return int(getattr(self._written[node], "end_lineno", 0))

    def replacing(self, span: Span, new: str, rank: int, question: str) -> Edit:
        at, start, end = span
        lines = [*self.lines]
        lines[at] = lines[at][:start] + new + lines[at][end:]
        return Edit(rank, self._line_at(at, end), question, "\n".join(lines))

    def replacing_line(self, at: int, new: str, rank: int, question: str) -> Edit:
        edit = self.replacing((at, 0, len(self.lines[at])), new, rank, question)
        return edit._replace(line=self._line_at(at, 0))

    def names_in(self, text: str) -> list[str]:
        return [name for name in dict.fromkeys(_NAME.findall(text)) if name in self.variables]

    def renamed(self, text: str, names: Mapping[str, str]) -> str:
        return _NAME.sub(lambda found: names.get(found[0], found[0]), text)

    def _line_at(self, at: int, offset: int) -> int:
        """The student's statement may run over several lines."""
        on_the_line = [node for node in self._written if getattr(node, "lineno", 0) == at + 1]
        begun = [node for node in on_the_line if vars(node)["col_offset"] < offset]
        return max(map(self.line_of, begun or on_the_line[:1]), default=self.line_of(self.tree))
