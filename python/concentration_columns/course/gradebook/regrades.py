"""Moodle skips a row that was graded after its worksheet was downloaded, and does not say so."""

import contextlib
import json
from collections.abc import Iterable

from concentration_columns.course.record import Record
from concentration_columns.course.saving import replacing
from concentration_columns.lms.roster import Roster
from concentration_columns.support.words import listed

_CHANGED = "changed"


def regrade_notices(record: Record, roster: Roster, in_review: Iterable[str]) -> list[str]:
    """Compares the grades with those first written into this worksheet, which it remembers.

    Those `in_review` have no grade, but Moodle counts a feedback file as grading too.
    """
    if roster.gradebook.site != "Moodle" or not record.export:
        return []
    path, first = record.folder / "first_entered.json", dict.fromkeys(in_review, "") | roster.grades
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
        first |= json.loads(path.read_bytes())[record.export.copy]
    changed = [student for student, grade in roster.grades.items() if first[student] != grade]
    with replacing(path) as file:
        # A grade that changes back may have been uploaded meanwhile.
        noted = first | dict.fromkeys(changed, _CHANGED)
        file.write(json.dumps({record.export.copy: noted}).encode())
    if not changed:
        return []
    return [
        f"The grades of {listed(changed)} have changed since {record.export.name} was first "
        "filled. If you have uploaded grades or feedback since you downloaded it, Moodle will skip "
        "these rows. Download the worksheet again and give it with --gradebook, or tick 'Allow "
        "updating records that have been modified more recently' when you upload."
    ]
