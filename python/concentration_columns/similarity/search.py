"""Chooses the pairs to show, and keeps them in a file for the class page."""

import contextlib
import hashlib
import heapq
import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import concentration_columns
from concentration_columns.course.pages.copies import (
    MOST_LINES,
    MOST_LINES_SHOWN,
    MOST_PARTNERS,
    WORTH_A_LOOK,
    read_copies,
)
from concentration_columns.course.saving import replacing
from concentration_columns.course.store import Store
from concentration_columns.grading.assignment_notebook import starter_cells
from concentration_columns.grading.rubric import LabError
from concentration_columns.similarity.passages import (
    CodePassage,
    passages_of_file,
    passages_of_work,
)
from concentration_columns.submission.assignment import Assignment
from concentration_columns.submission.errors import CourseError
from concentration_columns.submission.lab_files import read_lab_file
from concentration_columns.submission.unpacking import Files, is_code

MOST_SIDE_BY_SIDE = 20
_LESSONS = Path(concentration_columns.__file__).parent / "notebooks"


def is_installed() -> bool:
    return find_spec("copydetect") is not None


def look_in_the_class(store: Store, assignment: Assignment, path: Path) -> None:
    def works() -> Iterator[tuple[str, Files, Collection[str]]]:
        for student, submission in store.submissions().items():
            # Files that cannot be read stop a run only when they have to be graded again.
            with contextlib.suppress(CourseError):
                if files := store.files_of(submission):
                    yield student, files, store.result_of(submission).files

    look_for_copies(assignment, works(), path)


def look_for_copies(
    assignment: Assignment, works: Iterable[tuple[str, Files, Collection[str]]], path: Path
) -> None:
    """`works` gives each student, their files and those that were graded. It never raises."""
    try:
        found = _found(assignment, works, path) if is_installed() else {"is_not_installed": True}
    except Exception as error:
        found = {"problem": f"{type(error).__name__}: {error}"}
    with contextlib.suppress(CourseError), replacing(path) as file:
        file.write(json.dumps({concentration_columns.__version__: found}).encode())


def _found(
    assignment: Assignment, works: Iterable[tuple[str, Files, Collection[str]]], path: Path
) -> dict[str, Any]:
    code = {who: _first_lines(passages_of_work(files, graded)) for who, files, graded in works}
    given, digest = list(given_code(assignment)), hashlib.sha256()
    for each in (concentration_columns.__version__, given, *code.items()):
        digest.update(json.dumps(each).encode())
    if (earlier := read_copies(path)).get("digest") == digest.hexdigest():
        return earlier
    return alike_pairs(code, given) | {"digest": digest.hexdigest()}


def given_code(assignment: Assignment) -> Iterator[CodePassage]:
    """All that students may have had from the course: starter, handout, tests and lessons."""
    lab = assignment.lab
    texts = lab.rubric.variant.starters
    # A folder that is only for grading need have neither.
    with contextlib.suppress(LabError):
        texts += [lab.starter(), *starter_cells(lab)]
    with contextlib.suppress(LabError):
        texts += re.findall(r"(?s)```.*?\n(.*?)```", lab.handout())
    shared = (lab.folder / name for name in lab.rubric.share)
    given = (*lab.own_tests(), *shared, *_LESSONS.glob("*"))
    paths = [path for path in given if is_code(path.name) and path.is_file()]
    for data in [*map(str.encode, texts), *map(read_lab_file, sorted(paths))]:
        yield from passages_of_file("", data)


def alike_pairs(
    code: Mapping[str, Sequence[CodePassage]], given: Iterable[CodePassage]
) -> dict[str, Any]:
    """Plain data for the class page, with the likest pair first."""
    from concentration_columns.similarity.likeness import Comparison

    students, comparison = list(code), Comparison(list(code.values()), given)
    listed: dict[tuple[int, int], float] = {}
    count = 0
    for one, shares in comparison.shares():
        alike = {
            other: share
            for other, share in zip(comparison.compared, shares, strict=True)
            if other != one and share >= WORTH_A_LOOK
        }
        count += sum(other > one for other in alike)
        for other in heapq.nlargest(MOST_PARTNERS, alike, key=alike.__getitem__):
            listed[min(one, other), max(one, other)] = alike[other]
    order = sorted(listed, key=lambda pair: (-listed[pair], pair))
    shown = _to_show(order)
    pairs = [
        {
            "students": [students[n] for n in pair],
            "share": listed[pair],
            **(_side_by_side(comparison.counterparts(*pair)) if pair in shown else {}),
        }
        for pair in order
    ]
    return {
        "pairs": pairs,
        "count": count,
        "compared": len(comparison.compared),
        "too_short": [who for n, who in enumerate(students) if n not in comparison.compared],
        "too_long": [who for who in code if sum(len(p.lines) for p in code[who]) == MOST_LINES],
    }


def _to_show(pairs: Sequence[tuple[int, int]]) -> set[tuple[int, int]]:
    """First those that bring in a new student, so that one ring does not take every place."""
    seen: set[int] = set()
    repeats = {}
    for pair in pairs:
        repeats[pair] = seen.issuperset(pair)
        seen.update(pair)
    return set(sorted(pairs, key=repeats.__getitem__)[:MOST_SIDE_BY_SIDE])


def _side_by_side(counterparts: Iterable[list[tuple[CodePassage, list[bool]]]]) -> dict[str, Any]:
    rows, room, is_cut = [], MOST_LINES_SHOWN, False
    for sides in counterparts:
        if room > 0:
            rows.append([_excerpt(passage, shared, room) for passage, shared in sides])
        room -= max(len(passage.lines) for passage, _ in sides)
        is_cut = room < 0
    return {"passages": rows, "is_cut": is_cut}


def _excerpt(passage: CodePassage, shared: list[bool], most: int) -> dict[str, Any]:
    lines = [(n, text, mark) for (n, text, _), mark in zip(passage.lines, shared, strict=True)]
    return {"place": passage.place, "lines": lines[:most]}


def _first_lines(passages: Iterable[CodePassage]) -> list[CodePassage]:
    kept, room = [], MOST_LINES
    for passage in passages:
        kept.append(passage._replace(lines=passage.lines[:room]))
        if (room := room - len(passage.lines)) <= 0:
            break
    return kept
