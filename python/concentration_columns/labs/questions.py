"""What a quiz is made of. A lab that has questions says so with `exam(rules)` in its quiz.py."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal

from concentration_columns.student_code.feedback import Cell


@dataclass(frozen=True)
class Figure:
    """A grid of cells. One whose text is "" is empty, and may be written in."""

    rows: Sequence[Sequence[str]]
    title: str = ""
    marked: frozenset[Cell] = frozenset()
    look: Literal["board", "piece", "tiles", "characters"] = "board"
    """Only a board has numbered rows and columns."""

    def blank(self, title: str) -> "Figure":
        return Figure([[""] * len(row) for row in self.rows], title, look=self.look)


@dataclass(frozen=True)
class Answer:
    data: Any
    """As questions.json holds it. Two answers are the same if this is."""
    text: str = field(default="", compare=False)
    figure: Figure | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Question:
    """In its texts, code is between backticks, and methods have their built-in names."""

    kind: str
    prompt: str
    given: Mapping[str, Any]
    """The position, as questions.json holds it."""
    figures: Sequence[Figure]
    blanks: Sequence[str]
    """The label of each line to write on."""
    answer: Answer
    mistakes: Mapping[str, Answer]


@dataclass(frozen=True)
class Exam:
    rules: Sequence[str]
    """What a paper states before its questions."""
    makers: Sequence[Callable[[Random], Question | None]]
    """One for each question. It returns None if this try found no position."""


def distinguishable(right: Answer, mistakes: Iterable[tuple[str, Answer]]) -> dict[str, Answer]:
    """The mistakes that give another answer than the right one."""
    return {name: answer for name, answer in mistakes if answer != right}
