"""Remembers which version of a student's work each row of adjustments.csv was entered for."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from concentration_columns.course.adjustments import Adjustment
from concentration_columns.course.by_hand.marks_file import expect
from concentration_columns.course.results import StudentResult, number_text
from concentration_columns.course.saving import replacing
from concentration_columns.grading.reports.report import Report
from concentration_columns.submission.errors import CourseError

FIRST_SEEN_VERSION = 1
FIRST_SEEN_FILE = ".entered.json"
_BY_SCORE = "score "


class FirstSeen:
    """A new row belongs to the work that the last results showed, since its author saw those."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FIRST_SEEN_FILE
        self._shown: dict[str, str] = {}
        self._rows: dict[str, dict[str, str]] = {}
        try:
            data = expect(json.loads(self._path.read_bytes()), dict)
            if data["version"] != FIRST_SEEN_VERSION:
                raise ValueError(f"its version is not {FIRST_SEEN_VERSION}")
            self._shown = {who: expect(v, str) for who, v in expect(data["shown"], dict).items()}
            self._rows = {who: expect(own, dict) for who, own in expect(data["rows"], dict).items()}
        except (FileNotFoundError, NotADirectoryError):
            self._shown = _shown_by_the_first_release(folder / "results.json")
        except (OSError, KeyError, ValueError) as error:
            raise CourseError(
                f"{self._path} cannot be read ({error}). If you delete it, every adjustment will "
                "count for the work as it is now."
            ) from None

    def versions_of(self, result: StudentResult, rows: Iterable[Adjustment]) -> dict[str, str]:
        """By each row's key. It notes that this result is now shown, and forgets any other row."""
        student, version = result.student, result.version
        known, shown = self._rows.get(student, {}), self._shown.get(student, version)
        if shown == _told_by_score(result.report.score if result.report else None):
            shown = version
        # Another score may also come of other checks, so it casts doubt only on a set score.
        for_others = version if shown.startswith(_BY_SCORE) else shown
        self._rows[student] = {
            row_key(row): known.get(row_key(row), for_others if row.score is None else shown)
            for row in rows
        }
        self._shown[student] = version
        return self._rows[student]

    def save(self) -> None:
        rows = {student: own for student, own in self._rows.items() if own}
        data = {"version": FIRST_SEEN_VERSION, "shown": self._shown, "rows": rows}
        with replacing(self._path) as file:
            file.write(json.dumps(data, indent=1).encode())


def _shown_by_the_first_release(results: Path) -> dict[str, str]:
    """It kept no versions, so the checks' score is all that tells of the work."""
    try:
        document = json.loads(results.read_bytes())
        return {
            row["student"]: _told_by_score(row["report"] and Report.from_dict(row["report"]).score)
            for row in (document["students"] if document["version"] == 1 else ())
        }
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def _told_by_score(score: float | None) -> str:
    return _BY_SCORE + ("none" if score is None else number_text(score))


def row_key(row: Adjustment) -> str:
    """A row with a number stays the same row when its comment is reworded."""
    effect = [float(row.points), row.score, row.file, row.days_late]
    identity = effect if row.changes_the_score else row.comment.split()
    return hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:12]
