"""Keeps a student's name, id and file names off the page, as far as text can be recognised."""

import html
import re
from collections.abc import Sequence
from itertools import permutations
from pathlib import PurePosixPath

from markupsafe import Markup, escape

from concentration_columns.course.students import Student
from concentration_columns.marking.sources import Block, Piece, Source

BLANK = "▒▒▒"
_SIGNATURE = re.compile(
    r"(?i)(\b(?:authors?|names?|students?|partners?|id)[ *_]*:|\b(?:written|made|created) by\b).+"
)
_ADDRESS_OR_HOME = re.compile(
    r"[\w.+-]{1,64}@[\w-]+\.[\w.-]+|(?i:[/\\](?:home|users)[/\\]+[^/\\]+)"
)


class Shown:
    """Changes nothing."""

    def text(self, text: str) -> str:
        return text

    def file(self, name: str) -> str:
        return name

    def piece(self, piece: Piece) -> Piece:
        return piece

    def markup(self, markup: Markup) -> Markup:
        return markup


class Hidden(Shown):
    def __init__(self, student: str, full_name: str, files: Sequence[str]) -> None:
        paths = [PurePosixPath(name) for name in files]
        self._files = {
            name: f"file {number}{path.suffix if path.suffix in ('.py', '.ipynb') else ''}"
            for number, (name, path) in enumerate(zip(files, paths, strict=True), 1)
        }
        by_name = {path.name: self._files[name] for name, path in zip(files, paths, strict=True)}
        self._aliases = {name.casefold(): alias for name, alias in (by_name | self._files).items()}
        whole = (full_name, student)
        words = {*whole, *re.findall(r"[^\W\d_]+|\d+", " ".join(whole))}
        words |= {"".join(pair) for pair in permutations(re.findall(r"\w+", full_name), 2)}
        # Short numbers and initials are everywhere, and give nobody away.
        telling = [word for word in words if len(word) > (3 if word.isdigit() else 1)]
        choices = sorted({*self._files, *by_name, *telling}, key=len, reverse=True)
        either = "|".join(map(re.escape, choices)) or "(?!)"
        self._pattern = re.compile(rf"(?i)(?<![^\W_])(?:{either})(?![^\W_])")

    def text(self, text: str) -> str:
        text = _ADDRESS_OR_HOME.sub(BLANK, text)
        return self._pattern.sub(lambda found: self._aliases.get(found[0].casefold(), BLANK), text)

    def file(self, name: str) -> str:
        return self._files.get(name, "a file")

    def piece(self, piece: Piece) -> Piece:
        """Code itself is left alone, since a student may be called Max."""
        style, text = piece
        if style not in ("comment", "string", "prose"):
            return piece
        return style, self.text(_SIGNATURE.sub(rf"\1 {BLANK}", text))

    def markup(self, markup: Markup) -> Markup:
        """For our own HTML, in which every < opens a tag."""
        pieces = re.split(r"(<[^>]*>)", str(markup))
        pieces[::2] = [escape(self.text(html.unescape(text))) for text in pieces[::2]]
        return Markup("".join(pieces))


def shown_lines(block: Block, hide: Shown) -> list[str]:
    return ["".join(hide.piece(piece)[1] for piece in line) for line in block.highlighted()]


def shown_as(student: Student, sources: Sequence[Source], hides_names: bool) -> Shown:
    names = [each.name for each in sources] or (student.result.files if student.result else ())
    return Hidden(student.id, student.name, names) if hides_names else Shown()
