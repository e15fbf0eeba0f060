"""The names under which students appear, kept in a file that is not published."""

import random
from collections.abc import Sequence
from pathlib import Path

from concentration_columns.course.gradebook.adjustments import as_retyped
from concentration_columns.course.gradebook.table import read_table
from concentration_columns.course.grades_table import as_text, csv_line
from concentration_columns.course.intake.download import Student
from concentration_columns.course.saving import replacing

_COLUMNS = ("student", "alias", "name")
_QUALITIES = "Amber Bold Calm Coral Eager Indigo Jolly Keen Lucky Nimble Quiet Silver Swift Witty"
_ANIMALS = "Badger Crane Falcon Fox Gecko Heron Koala Lynx Marten Otter Panda Puffin Tapir Wren"


def aliases_file(out: Path) -> Path:
    """Beside the folder, so that publishing the whole of that gives nobody away."""
    return out.resolve().parent / f"{out.resolve().name}-aliases.csv"


def aliases_for(students: Sequence[Student], path: Path) -> dict[str, str]:
    """By id. Whoever is not yet in the file is added to it, with an alias drawn by lot."""
    rows = _read(path) if path.exists() else []
    exact = {student.removeprefix("'"): alias for student, alias, _ in rows}
    ids = {student.id for student in students}
    retyped = {as_retyped(student): alias for student, alias in exact.items() if student not in ids}
    taken, aliases, known = set(exact.values()), {}, len(rows)
    for student in students:
        alias = exact.get(student.id) or retyped.pop(as_retyped(student.id), "")
        if not alias:
            taken.add(alias := _drawn(taken))
            rows.append((student.id, alias, student.name))
        aliases[student.id] = alias
    if len(rows) > known:
        lines = (csv_line([as_text(cell) for cell in row]) for row in [_COLUMNS, *rows])
        with replacing(path) as file:
            file.write("".join(lines).encode("utf-8-sig", "replace"))
    return aliases


def _read(path: Path) -> list[tuple[str, str, str]]:
    table = read_table(
        path,
        lambda rows: (rows[0][0].lower(), rows[0][1].lower()) == _COLUMNS[:2],
        "must begin with the columns student and alias.",
    )
    rows = [row for row in table.rows if row[1]]
    for column, what in enumerate(_COLUMNS[:2]):
        seen = set()
        for row in rows:
            if row[column] in seen:
                raise table.error(row, f"the {what} {row[column]} is there twice.")
            seen.add(row[column])
    return [(row[0], row[1].removeprefix("'"), row[2]) for row in rows]


def _drawn(taken: set[str]) -> str:
    """Not from the seed, which is published."""
    plain = alias = f"{random.choice(_QUALITIES.split())} {random.choice(_ANIMALS.split())}"
    number = 1
    while alias in taken:
        alias = f"{plain} {(number := number + 1)}"
    return alias
