"""A student's files as numbered lines of highlighted text, a notebook's cell by cell."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from pygments.lexers.python import PythonLexer
from pygments.token import Token

from concentration_columns.student_code.loading.notebook_file import code_cells
from concentration_columns.submission.unpacking import Files, is_code
from concentration_columns.support.files import decode_text
from concentration_columns.support.words import shortened

MOST_LINES = 5000
_MOST_CHARACTERS_A_LINE = 1000
_LARGE_BYTES = 100_000
_SHOWN_ENDINGS = (".py", ".ipynb", ".md", ".txt")
_STYLES = {
    Token.Comment: "comment",
    Token.String: "string",
    Token.Number: "number",
    Token.Keyword: "keyword",
    Token.Operator.Word: "keyword",
    Token.Name.Function: "definition",
    Token.Name.Class: "definition",
    Token.Name.Builtin: "builtin",
}

Piece = tuple[str, str]
"""A style, and some text."""


@dataclass(frozen=True)
class Block:
    cell: int | None
    lines: list[str]
    is_code: bool
    text: str
    """Whole, where `lines` may be cut short."""

    def highlighted(self) -> list[list[Piece]]:
        if not self.is_code:
            return [[("prose", line)] for line in self.lines]
        lines: list[list[Piece]] = [[]]
        for token, text in PythonLexer(stripnl=False).get_tokens("\n".join(self.lines) + "\n"):
            style = next((name for kind, name in _STYLES.items() if token[: len(kind)] == kind), "")
            first, *rest = text.split("\n")
            lines[-1].append((style, first))
            lines += [[(style, each)] for each in rest]
        return lines[: len(self.lines)]


@dataclass(frozen=True)
class Source:
    name: str
    was_graded: bool
    blocks: list[Block]
    """Empty for a file that is not text of a kind that people write."""
    lines_left_out: int

    def lines(self) -> Iterator[tuple[int | None, int, str]]:
        """The cell, number and text of each."""
        for block in self.blocks:
            yield from ((block.cell, number, text) for number, text in enumerate(block.lines, 1))


def sources_of(files: Files, graded: Collection[str]) -> list[Source]:
    """Code first, in an order that no regrade changes. They hold at most MOST_LINES together."""
    sources, room = [], MOST_LINES
    for name in sorted(files, key=lambda n: (not is_code(n), len(files[n]) > _LARGE_BYTES, n)):
        blocks, left_out = [], 0
        for cell, text, is_python in _texts(name, files[name]):
            lines = text.rstrip("\n").split("\n")
            kept = [shortened(line, _MOST_CHARACTERS_A_LINE) for line in lines[:room]]
            room, left_out = room - len(kept), left_out + len(lines) - len(kept)
            blocks += [Block(cell, kept, is_python, text)] if kept else []
        sources.append(Source(name, name in graded, blocks, left_out))
    return sources


def _ending(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _texts(name: str, data: bytes) -> list[tuple[int | None, str, bool]]:
    if _ending(name) not in _SHOWN_ENDINGS:
        return []
    text = decode_text(data)
    if _ending(name) == ".ipynb":
        try:
            return _cells(text)
        except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
            pass  # A damaged notebook is shown as the text that it is.
    return [(None, text, ".py" in name.lower())]


def _cells(text: str) -> list[tuple[int | None, str, bool]]:
    document = json.loads(text, strict=False)
    cells = {number: (source, True) for number, source, _, _ in code_cells(document)}
    for number, cell in enumerate(document.get("cells", ()), 1):
        prose = "".join(cell.get("source", "")).encode("utf-8", "replace")
        cells.setdefault(number, (decode_text(prose), False))
    return [
        (n, source, is_code) for n, (source, is_code) in sorted(cells.items()) if source.strip()
    ]
