"""The names under which students appear, kept in a file that is not published."""

import random
from collections.abc import Sequence
from pathlib import Path

from concentration_columns.course.grades_table import as_text, csv_line
from concentration_columns.course.saving import replacing
from concentration_columns.lms.table import as_retyped, read_table
from concentration_columns.submission.model import Submission

_COLUMNS: tuple[str, ...] = ("student", "alias", "name")
_QUALITIES = "Amber Bold Calm Coral Eager Indigo Jolly Keen Lucky Nimble Quiet Silver Swift Witty"
_ANIMALS = "Badger Crane Falcon Fox Gecko Heron Koala Lynx Marten Otter Panda Puffin Tapir Wren"


def aliases_file(out: Path) -> Path:
    """Beside the folder, so that publishing the whole of that gives nobody away."""
    return out.resolve().parent / f"{out.resolve().name}-aliases.csv"


def aliases_for(students: Sequence[Submission], path: Path) -> dict[str, str]:
    """By id. Whoever is not yet in the file is added to it, with an alias chosen at random."""
    header, *rows = before = _read(path) if path.exists() else [_COLUMNS]
    ids = {each.student for each in students}
    exact = {row[0].removeprefix("'"): at for at, row in enumerate(rows)}
    retyped = {as_retyped(student): at for student, at in exact.items() if student not in ids}
    taken, aliases = {row[1] for row in rows}, {}
    for each in students:
        at = exact.get(each.student, retyped.pop(as_retyped(each.student), len(rows)))
        if at == len(rows):
            rows.append((each.student, "", each.name))
        if not rows[at][1]:
            rows[at] = (rows[at][0], _drawn(taken), *rows[at][2:])
            taken.add(rows[at][1])
        aliases[each.student] = rows[at][1].removeprefix("'")
    if [header, *rows] != before:
        lines = (csv_line([as_text(cell) for cell in row]) for row in [header, *rows])
        with replacing(path) as file:
            file.write("".join(lines).encode("utf-8-sig", "replace"))
    return aliases


def _read(path: Path) -> list[tuple[str, ...]]:
    """The header and the rows, with any columns that the instructor has added."""
    table = read_table(
        path,
        lambda rows: (rows[0][0].lower(), rows[0][1].lower()) == _COLUMNS[:2],
        "must begin with the columns student and alias.",
    )
    for column, what in enumerate(_COLUMNS[:2]):
        seen = set()
        for row in table.rows:
            if row[column] and row[column] in seen:
                raise table.error(row, f"the {what} {row[column]} is there twice.")
            seen.add(row[column])
    return [(row[0], row[1], *row.cells[2:]) for row in (table.header, *table.rows)]


def _drawn(taken: set[str]) -> str:
    """Not from the seed, which is published."""
    names = [f"{quality} {animal}" for quality in _QUALITIES.split() for animal in _ANIMALS.split()]
    plain = alias = random.choice([name for name in names if name not in taken] or names)
    number = 1
    while alias in taken:
        alias = f"{plain} {(number := number + 1)}"
    return alias
