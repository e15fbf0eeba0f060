"""Lays the papers and the key out for printing."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from concentration_columns.labs.questions import Answer, Figure, Question
from concentration_columns.quiz.papers import Quiz
from concentration_columns.support.files import PAGE_SIGNATURE
from concentration_columns.support.templates import html_templates
from concentration_columns.support.words import counted

# In millimetres. All fit within the margins of both A4 and Letter.
_WIDTH = 178
_GAP = 5
_LARGEST_CELL = 8
_FRONT_HEIGHT_FOR_FIGURES = 160
_BACK_HEIGHT_FOR_FIGURES = 180

_PAGES = html_templates("quiz", "course.pages", lstrip_blocks=True)
_PAGES.filters["counted"] = counted


def page(name: str, quiz: Quiz) -> str:
    """quiz.html or key.html. A paper is two sides, so that it may be printed on one sheet."""

    def worded(text: str) -> Markup:
        parts = enumerate(quiz.variant.reworded(text).split("`"))
        return Markup().join(Markup("<code>%s</code>") % p if at % 2 else p for at, p in parts)

    *front, back = quiz.papers[0].questions
    cells = _cell_sizes(front, _FRONT_HEIGHT_FOR_FIGURES)
    cells += _cell_sizes([back], _BACK_HEIGHT_FOR_FIGURES)
    values = {"quiz": quiz, "cells": cells, "worded": worded, "grouped": _grouped}
    return PAGE_SIGNATURE + _PAGES.get_template(name).render(values)


def _cell_sizes(questions: Sequence[Question], height: float) -> list[float]:
    """For each question on one side, the largest cell at which they all fit."""
    rows = sum(max((len(f.rows) + 1 for f in each.figures), default=0) for each in questions)
    return [min(_LARGEST_CELL, height / max(rows, 1), _widest(each.figures)) for each in questions]


def _widest(figures: Iterable[Figure]) -> float:
    """Boards go side by side. Other figures have a size of their own, and may wrap."""
    widths = [len(each.rows[0]) + 1 for each in figures if each.look in ("board", "piece")]
    return round((_WIDTH - _GAP * len(widths)) / max(sum(widths), 1), 2)


def _grouped(question: Question) -> list[tuple[str, Answer]]:
    """Each wrong answer once, with all the mistakes that give it."""
    names: dict[str, list[str]] = {}
    for name, answer in question.mistakes.items():
        names.setdefault(repr((answer.data, answer.text)), []).append(name)
    return [(", or ".join(each), question.mistakes[each[0]]) for each in names.values()]
