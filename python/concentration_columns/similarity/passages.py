"""Cuts code into the passages that are compared, so that their order makes no difference."""

import json
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from concentration_columns.student_code.loading.notebook_file import code_cells
from concentration_columns.submission.discovery.scripts import imports
from concentration_columns.submission.unpacking import Files, is_code
from concentration_columns.support.files import decode_text
from concentration_columns.support.words import shortened

_WIDEST_LINE = 200
_MOST_CHARACTERS = 500_000
# By pattern and not by syntax tree, so that code with a syntax error is compared too.
_COMMENT_OR_STRING = re.compile(
    r"#.*"
    r"""|[bfru]{0,2}(?P<long>"{3}|'{3})[\s\S]*?(?P=long)"""
    r"""|[bfru]{0,2}(?P<short>["'])(?:\\.?|[^\\\n])*?(?:(?P=short)|$)""",
    re.MULTILINE,
)
_STARTS_A_PASSAGE = re.compile(r"\S|\s*(?:def |class |@)")
_SAYS_NOTHING = re.compile(r"\s*(?:def |class |@|import |from |$)")


class PassageLine(NamedTuple):
    number: int
    text: str
    bare: str
    """Without comments or the words of strings. Empty for a heading, which the handout dictates."""


class CodePassage(NamedTuple):
    """A function, or a statement outside any."""

    place: str
    lines: tuple[PassageLine, ...]


def passages_of_work(files: Files, graded: Collection[str]) -> Iterator[CodePassage]:
    """Of the graded files and the scripts that they import. If none was graded, of all."""
    paths = sorted(filter(is_code, files))
    if chosen := [path for path in paths if path in graded]:
        code = "\n".join(text for path in chosen for _, text in _sources(path, files[path]))
        code = code[:_MOST_CHARACTERS]
        paths = chosen + [path for path in paths if path not in chosen and imports(code, path)]
    for path in paths:
        yield from passages_of_file(path, files[path])


def passages_of_file(path: str, data: bytes) -> Iterator[CodePassage]:
    for place, text in _sources(path, data):
        lines: list[PassageLine] = []
        bare_lines = _COMMENT_OR_STRING.sub(_emptied, text).split("\n")
        for number, (shown, bare) in enumerate(zip(text.split("\n"), bare_lines, strict=True), 1):
            if lines and _STARTS_A_PASSAGE.match(bare):
                yield CodePassage(place, tuple(lines))
                lines = []
            if shown.strip():
                bare = "" if _SAYS_NOTHING.match(bare) else bare.strip()[:_WIDEST_LINE]
                lines.append(PassageLine(number, shortened(shown.rstrip(), _WIDEST_LINE), bare))
        if lines:
            yield CodePassage(place, tuple(lines))


def _sources(path: str, data: bytes) -> list[tuple[str, str]]:
    """A script's text, or each code cell's, after the name of its place."""
    text = decode_text(data)
    try:
        cells = code_cells(json.loads(text, strict=False))
        return [(f"{path}, cell {number}", source) for number, source, *_ in cells]
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
        is_a_damaged_notebook = text.lstrip().startswith("{")
        return [] if is_a_damaged_notebook else [(path, text[:_MOST_CHARACTERS])]


def _emptied(match: re.Match[str]) -> str:
    if match["long"]:
        return "\n " * match[0].count("\n")
    return "" if match[0].startswith("#") else '""'
