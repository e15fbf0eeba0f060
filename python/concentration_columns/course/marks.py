"""Which of the entries about one student apply to their work as it is now."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from concentration_columns.course.entries import CHECKS, DAYS_LATE, EXTENSION, ManualEntry, standing
from concentration_columns.submission.assignment import Assignment
from concentration_columns.support.words import number_text

# What a row of adjustments.csv can say as well as a marker.
_COLUMNS = {CHECKS: "score", DAYS_LATE: "days_late", EXTENSION: "extension"}


def maxima_of(assignment: Assignment) -> dict[str, float]:
    return {CHECKS: assignment.checks_max, **assignment.hand_parts}


class Marks:
    def __init__(
        self, assignment: Assignment, version: str, entries: Iterable[ManualEntry]
    ) -> None:
        """`entries` are the student's, with the shared deductions and the rows as they are now."""
        entries = list(entries)
        self.maxima = maxima_of(assignment)
        self.version = version
        self._entries = standing(each for each in entries if each.kind != "adjustment")
        self._items = [each.items[0] for each in entries if each.kind == "deduction"]
        self._all_rows = [each for each in entries if each.kind == "adjustment"]
        dismissed = {each.part for each in self.of("dismissal")}
        self.rows = [row for row in self._all_rows if not self._is_outdated(row)]
        """The adjustments that count."""
        self.outdated_rows = [
            row for row in self._all_rows if row not in self.rows and row.id not in dismissed
        ]

    def of(self, kind: str) -> list[ManualEntry]:
        """For the present work."""
        return [each for each in self._entries if (each.kind, each.version) == (kind, self.version)]

    def current(self, part: str) -> list[ManualEntry]:
        """The marks for a part that nobody has overruled, and any row that gives one."""
        # An extension belongs to the student, and not to one piece of work.
        is_timeless = part == EXTENSION
        marks = [
            each
            for each in self._marks(part)
            if is_timeless or (each.version == self.version and each.fits(self.maxima.get(part)))
        ]
        overruled = {id for each in marks for id in each.replaces}
        for row in (self._all_rows if is_timeless else self.rows) if part in _COLUMNS else ():
            value = getattr(row, _COLUMNS[part])
            if value is not None and (id := f"{part}={value}") not in overruled:
                given = (each for each in marks if each.score is not None)
                return [*given, replace(row, part=part, id=id)]
        return marks

    def outdated(self, part: str) -> list[ManualEntry]:
        """Each marker's latest for other work or another maximum, until there is a current one."""
        latest = {each.author: each for each in self._marks(part)}.values()
        given = [each for each in latest if each.score is not None or each.items]
        return [] if self.current(part) else given

    def _marks(self, part: str) -> list[ManualEntry]:
        return [each for each in self._entries if (each.kind, each.part) == ("mark", part)]

    def value(self, mark: ManualEntry) -> float | datetime | None:
        """None lets the checks' score stand, or says that a ticked deduction is in doubt."""
        if mark.kind == "adjustment":
            value: float | datetime = getattr(mark, _COLUMNS[mark.part])
            return value
        if not mark.items:
            return mark.score
        points = [
            {each.points for each in self.deductions(mark.part).get(i, ())} for i in mark.items
        ]
        if any(len(each) != 1 for each in points):
            return None
        return max(0, round((mark.out_of or 0) + sum(map(sum, points)), 6))

    def deductions(self, part: str) -> dict[str, list[ManualEntry]]:
        """By item, the oldest first. One that two markers have changed has two entries."""
        found: dict[str, list[ManualEntry]] = {}
        for each in self._entries:
            if (each.kind, each.part) == ("deduction", part):
                found.setdefault(each.items[0], []).append(each)
        return {item: found[item] for item in self._items if item in found}

    @property
    def comments(self) -> list[ManualEntry]:
        """The general ones first, and the rest in the order of the code."""
        return sorted(self.of("comment"), key=lambda each: each.place)

    @property
    def waiting_comments(self) -> list[ManualEntry]:
        """Those on other work, until somebody keeps or discards them."""
        comments = (each for each in self._entries if each.kind == "comment")
        return sorted((c for c in comments if c.version != self.version), key=lambda c: c.place)

    def confirm(self, row: ManualEntry) -> bool:
        """Whether a marker or the row itself says that it is meant, as things are now."""
        said = (each for each in self.of("confirmation") if each.part == row.id)
        most = self.maxima[CHECKS]
        is_kept = any(each.out_of == most or not (row.score or row.points) for each in said)
        return is_kept or row.for_version.casefold() == self.label(row)

    def label(self, row: ManualEntry | None = None) -> str:
        """What confirms a row. It starts with a letter, so no spreadsheet takes it for a number."""
        most = self.maxima[CHECKS]
        out_of = f"-of-{number_text(most)}" if row and not row.fits(most) else ""
        return f"v{self.version[:6].casefold() or 'none'}{out_of}"

    def is_for_other_work(self, row: ManualEntry) -> bool:
        if row.for_version:
            return row.for_version.casefold().partition("-")[0] != self.label()
        return row.version != self.version

    def _is_outdated(self, row: ManualEntry) -> bool:
        # A comment beside an extension belongs to the student, as that does.
        is_about_the_work = row.changes_the_score or (row.text and row.extension is None)
        is_of_another = row.score and not row.fits(self.maxima[CHECKS])
        has_moved = self.is_for_other_work(row) or is_of_another
        return bool(is_about_the_work and has_moved and not self.confirm(row))
