"""Tells the syntax of a newer Python from a typo, by trying the older way to write it."""

import re
import sys
from collections.abc import Callable
from functools import partial

from concentration_columns.student_code.loading.ipython_syntax import syntax_error
from concentration_columns.student_code.machine_causes import needs_python

_STRING_OR_COMMENT = re.compile(r"""#.*|(?:\b([A-Za-z]{1,2}))?('''|\"\"\"|'|")""")
_TYPE_PARAMETERS = r"\[(?:[^][]|\[[^][]*\])+\]"


def newer_syntax(source: str) -> str:
    """Which Python the first syntax error calls for, in a sentence. "" if it is just a mistake."""
    if not (error := syntax_error(source)):
        return ""
    for version, what, in_the_older_way in _FEATURES:
        if version > sys.version_info[:2]:
            try:
                source = in_the_older_way(source)
            except (IndexError, ValueError, RecursionError):
                continue
            left = syntax_error(source)
            if not left or (left.lineno or 0) > (error.end_lineno or error.lineno or 0):
                return needs_python(what, version)
    return ""


def _without_strings(letter: str, source: str) -> str:
    """Each string with this letter before it becomes a tuple of the expressions in its braces."""
    pieces, at = [], 0
    while found := _STRING_OR_COMMENT.search(source, at):
        pieces.append(source[at : found.start()])
        code, at = _string(source, found, letter) if found[2] else (found[0], found.end())
        pieces.append(code)
    return "".join([*pieces, source[at:]])


def _string(source: str, start: re.Match[str], letter: str) -> tuple[str, int]:
    """The string that starts here as older code, and where it ends. Raises if it does not end."""
    prefix, quote, at, fields = (start[1] or "").lower(), start[2], start.end(), []
    has_fields = "f" in prefix or "t" in prefix
    while not source.startswith(quote, at):
        if source[at] == "\n" and len(quote) == 1:
            raise ValueError
        if source[at : at + 2] in ("{{", "}}") or re.match(r"\\[^{}]", source[at : at + 2], re.S):
            at += 2
        elif has_fields and source[at] == "{":
            field, at = _field(source, at + 1, letter)
            fields.append(f"({field},),")
        elif has_fields and source[at] == "}":
            raise ValueError
        else:
            at += 1
    whole = source[start.start() : (end := at + len(quote))]
    if letter not in prefix:
        return whole, end
    # A string that follows this one must still be allowed there, and no line may move.
    code = "".join(fields)
    return f'""({code}{chr(10) * (whole.count(chr(10)) - code.count(chr(10)))})+""', end


def _field(source: str, at: int, letter: str) -> tuple[str, int]:
    """The expression between a string's braces, and where the braces end."""
    code, depth = "", 0
    while depth or source[at] not in "}:!" or source.startswith("!=", at):
        if (found := _STRING_OR_COMMENT.match(source, at)) and found[2]:
            piece, at = _string(source, found, letter)
        else:
            piece, at = source[at], at + 1
            depth += (piece in "([{") - (piece in ")]}")
        code += piece
    while source[at] != "}":
        at = _field(source, at + 1, letter)[1] if source[at] == "{" else at + 1
    return code.rstrip().removesuffix("="), at + 1


def _replacing(pattern: str, replacement: str) -> Callable[[str], str]:
    return partial(re.compile(pattern, re.MULTILINE).sub, replacement)


_FEATURES: list[tuple[tuple[int, int], str, Callable[[str], str]]] = [
    ((3, 11), "except*", _replacing(r"^([ \t]*except) *\*", r"\1 ")),
    ((3, 11), "A * inside an index", _replacing(r"(?<=[\w\]])\[\*", "[")),
    ((3, 12), "This form of f-string", partial(_without_strings, "f")),
    (
        (3, 12),
        "The type statement",
        _replacing(rf"^([ \t]*)type +(\w+)(?:{_TYPE_PARAMETERS})? *=", r"\1\2 ="),
    ),
    (
        (3, 12),
        "A list of type parameters",
        _replacing(rf"\b((?:def|class) +\w+){_TYPE_PARAMETERS}(?=[(:])", r"\1"),
    ),
    ((3, 14), "A t-string", partial(_without_strings, "t")),
    (
        (3, 14),
        "except with no brackets around its errors",
        _replacing(r"^([ \t]*except) +([\w.]+(?:, *[\w.]+)+) *:", r"\1 (\2):"),
    ),
]
