"""Writes a quiz's three files."""

import contextlib
import json
from pathlib import Path
from typing import Any

from concentration_columns.quiz import QuizError
from concentration_columns.quiz.pages import page
from concentration_columns.quiz.papers import Quiz
from concentration_columns.support.files import decode_text, drafted, is_ours
from concentration_columns.support.words import listed

PAGES = ("quiz.html", "key.html")
QUESTIONS_FILE = "questions.json"
_FORMAT = "concentration-columns quiz"
_VERSION = 1


def earlier_quiz(folder: Path) -> dict[str, Any] | None:
    """The questions.json that is there. Raises QuizError if a file may not be replaced."""
    paths = [folder / name for name in (*PAGES, QUESTIONS_FILE)]
    if others := [path.name for path in paths if path.exists() and not is_ours(path)]:
        raise QuizError(
            f"{folder} already holds {listed(others)}, which this command did not write. "
            "Give --out another folder."
        )
    stored: dict[str, Any] | None = None
    with contextlib.suppress(OSError, ValueError, RecursionError):
        stored = json.loads(decode_text((folder / QUESTIONS_FILE).read_bytes()))
    if stored and stored.get("version") != _VERSION:
        raise QuizError(
            f"{folder / QUESTIONS_FILE} is from a newer release. Upgrade concentration-columns, "
            "or give --out another folder."
        )
    return stored


def write_quiz(quiz: Quiz, folder: Path) -> None:
    """No file is replaced until all three are written."""
    texts = {name: page(name, quiz) for name in PAGES}
    texts[QUESTIONS_FILE] = json.dumps(_as_data(quiz), indent=1) + "\n"
    folder.mkdir(parents=True, exist_ok=True)
    with contextlib.ExitStack() as drafts:
        for name, text in texts.items():
            draft = drafts.enter_context(drafted(folder / name))
            draft.write(text.encode())
            draft.flush()


def _as_data(quiz: Quiz) -> dict[str, Any]:
    variant = quiz.variant
    questions = [
        {
            "paper": paper.number,
            "label": paper.label,
            "number": number,
            "kind": question.kind,
            "prompt": variant.reworded(question.prompt),
            **question.given,
            "answer": question.answer.data,
            "mistakes": [
                {"mistake": variant.reworded(name), "answer": answer.data}
                for name, answer in question.mistakes.items()
            ],
        }
        for paper in quiz.papers
        for number, question in enumerate(paper.questions, 1)
    ]
    return {
        "format": _FORMAT,
        "version": _VERSION,
        "lab": variant.lab,
        "rules": variant.rule_settings() if variant.definition.fill_in else None,
        "names": dict(variant.names),
        "seed": quiz.seed,
        "copies": len(quiz.papers),
        "questions": questions,
    }
