"""Draws the papers of a quiz."""

import hashlib
import importlib
import importlib.util
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from concentration_columns import labs
from concentration_columns.labs.questions import Exam, Question
from concentration_columns.labs.variant import Variant
from concentration_columns.quiz import QuizError

MOST_COPIES = 1000
_MOST_TRIES = 20_000


@dataclass(frozen=True)
class Paper:
    number: int
    questions: Sequence[Question]

    @property
    def label(self) -> str:
        """Such as "7-3FA9". The characters after the number differ from quiz to quiz."""
        content = json.dumps([each.given for each in self.questions])
        return f"{self.number}-{hashlib.sha256(content.encode()).hexdigest()[:4].upper()}"


@dataclass(frozen=True)
class Quiz:
    variant: Variant
    seed: int
    rules: Sequence[str]
    papers: Sequence[Paper]


def draw_quiz(variant: Variant, copies: int, seed: int) -> Quiz:
    """No question comes twice, and more copies leave the first papers as they are."""
    module = f"{labs.__name__}.{variant.lab.replace('-', '_')}.quiz"
    if not (variant.has_a_built_in_lab and importlib.util.find_spec(module)):
        raise QuizError(f"The {variant.lab} lab has no quiz questions.")
    exam: Exam = importlib.import_module(module).exam(variant.rules)
    rng, used = Random(str(seed)), set[str]()
    papers = [
        Paper(number, [_new_question(make, rng, used, number) for make in exam.makers])
        for number in range(1, copies + 1)
    ]
    return Quiz(variant, seed, exam.rules, papers)


def _new_question(
    make: Callable[[Random], Question | None], rng: Random, used: set[str], paper: int
) -> Question:
    for _ in range(_MOST_TRIES):
        question = make(rng)
        if question and question.mistakes and repr(question.given) not in used:
            used.add(repr(question.given))
            return question
    raise QuizError(
        f"No new position was found for paper {paper} under this lab's rules. Try another seed, "
        "or fewer copies."
    )
