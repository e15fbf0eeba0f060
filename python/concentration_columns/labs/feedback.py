"""What a failed check tells the student, as plain data."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import zip_longest
from typing import Any, Literal

Cell = tuple[int, int]
Cause = Literal["wrong", "not_started", "crash", "limit", "backstop", "unreadable", "grader"]

ENDLESS_PRINTING = "endless printing"

_VISIBLE = {" ": "·", "\t": "→", "\n": "↵", "\r": "␍"}
_MOST_LINES = 20
_MOST_CHARACTERS = 60


@dataclass(frozen=True)
class Panel:
    """A titled picture: a board of cells, or text with one character a cell."""

    title: str
    rows: tuple[tuple[str, ...], ...]
    marked: tuple[Cell, ...] = ()
    is_text: bool = False


@dataclass(frozen=True)
class Feedback:
    """Why a check failed."""

    message: str
    mistake: str | None = None
    """The mistake's name, the same for every student who makes it."""
    panels: tuple[Panel, ...] = ()
    details: str = ""
    """Preformatted text, such as the student's lines of a traceback."""
    reproduce: str = ""
    """A few lines of Python that show the failure."""
    cause: Cause = "wrong"
    mend_first: tuple[str, ...] = ()
    """The failing parts that this check depends on."""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Feedback":
        panels = tuple(
            Panel(
                panel["title"],
                tuple(map(tuple, panel["rows"])),
                tuple((row, col) for row, col in panel["marked"]),
                panel["is_text"],
            )
            for panel in data["panels"]
        )
        return cls(**{**data, "panels": panels, "mend_first": tuple(data["mend_first"])})


class Failure(BaseException):
    """Ends a check. Not an Exception, so that ``pytest.raises(Exception)`` cannot excuse it."""

    def __init__(self, feedback: Feedback) -> None:
        BaseException.__init__(self, feedback.message)
        self.feedback = feedback

    def __str__(self) -> str:
        return self.feedback.message

    def on(self, panels: Sequence[Panel], reproduce: str) -> "Failure":
        """This failure, with the position in which it happened."""
        if self.feedback.cause in ("not_started", "unreadable", "grader"):
            return self
        if self.feedback.cause in ("limit", "backstop"):
            reproduce = f"# Save your work first, and be ready to interrupt this.\n{reproduce}"
        return Failure(replace(self.feedback, panels=tuple(panels), reproduce=reproduce))


def wrong(
    message: str,
    mistake: str | None = None,
    panels: Sequence[Panel] = (),
    reproduce: str = "",
    details: str = "",
) -> Failure:
    """The failure for a wrong answer."""
    return Failure(Feedback(message, mistake, tuple(panels), details, reproduce))


def not_started(message: str) -> Failure:
    return Failure(Feedback(message, cause="not_started"))


def board_panel(title: str, rows: Iterable[Iterable[str]], marked: Iterable[Cell] = ()) -> Panel:
    cells = tuple(tuple(map(_visible, row)) for row in rows)
    return Panel(title, cells, tuple(sorted(marked)))


def compare_boards(
    expected: Sequence[Sequence[str]], actual: Sequence[Sequence[str]]
) -> list[Panel]:
    """Two boards, with the cells that differ marked."""
    differing = _differing(expected, actual)
    return [board_panel("expected", expected, differing), board_panel("yours", actual, differing)]


def compare_text(expected: str, actual: str) -> list[Panel]:
    """Two texts, with white space made visible and the characters that differ marked."""
    expected_lines, actual_lines = _abridged_lines(expected), _abridged_lines(actual)
    differing = tuple(_differing(expected_lines, actual_lines))
    return [
        Panel(title, board_panel(title, lines).rows, differing, is_text=True)
        for title, lines in (("expected", expected_lines), ("yours", actual_lines))
    ]


def counted(number: int, noun: str) -> str:
    """Such as "1 row" or "2 rows"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def shortened(text: str, most: int = 200) -> str:
    return text if len(text) <= most else text[:most] + "…"


def _abridged_lines(text: str) -> list[str]:
    lines = text.splitlines(keepends=True)
    kept = [shortened(line, _MOST_CHARACTERS) for line in lines[:_MOST_LINES]]
    return [*kept, "…"] if len(lines) > _MOST_LINES else kept


def _differing(expected: Sequence[Sequence[str]], actual: Sequence[Sequence[str]]) -> list[Cell]:
    return [
        (row, col)
        for row, (left, right) in enumerate(zip_longest(expected, actual, fillvalue=""))
        for col, (one, other) in enumerate(zip_longest(left, right))
        if one != other
    ]


def _visible(cell: str) -> str:
    return _VISIBLE.get(cell, cell if cell.isprintable() else "?")
