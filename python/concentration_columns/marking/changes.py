"""What the page may ask to have saved. Making a change twice is the same as making it once."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from concentration_columns.course.by_hand.first_seen import row_key
from concentration_columns.course.by_hand.marks_file import CHECKS, Mark, Sheet
from concentration_columns.course.by_hand.student_marks import StudentMarks
from concentration_columns.course.results import Comment, StudentResult, number_text
from concentration_columns.marking.desk import Desk
from concentration_columns.marking.sources import Source

MOST_CHARACTERS = 10_000


def make_change(desk: Desk, result: StudentResult, change: Mapping[str, Any]) -> None:
    """Raises ValueError, with words for the marker, for a change that can never be saved."""
    if change.get("version") != result.version:
        raise ValueError("The student's work changed while this page was open. Look at it again.")
    if not result.version:
        raise ValueError("This folder does not hold the work. Run grade on the download again.")
    marks = desk.entered.marks_of(result)
    sheet = marks.current.get(desk.marker, Sheet())
    assignment = desk.record.assignment
    maxima = {CHECKS: assignment.checks_max, **assignment.hand_parts}
    match change:
        case {"do": "unmark", "part": str(part)}:
            sheet = replace(sheet, marks={p: m for p, m in sheet.marks.items() if p != part})
        case {"do": "mark" | "settle" as action, "part": str(part), "points": points}:
            _require_in_range(part, points, maxima)
            old = sheet.marks.get(part)
            mark = Mark(points, overrules=old.overrules if old else ())
            if action == "settle":
                others = (each for who, each in marks.current.items() if who != desk.marker)
                ids = (each.marks[part].id for each in others if part in each.marks)
                mark = replace(mark, overrules=tuple(ids))
            elif old and old.points == points:
                mark = old
            sheet = replace(sheet, marks={**sheet.marks, part: mark})
        case {"do": "comment", "place": str(place), "text": str(text)}:
            if len(text) > MOST_CHARACTERS:
                raise ValueError(f"A comment can have at most {MOST_CHARACTERS:,} characters.")
            comment = _comment_at(place, text.strip(), desk.sources(result) if place else [])
            sheet = _with_comment(sheet, comment)
        case {"do": "keep-row", "row": str(key)}:
            if key in map(row_key, desk.entered.outdated_rows(result)):
                sheet = replace(sheet, kept=(*sheet.kept, key))
        case {"do": "keep-earlier"}:
            sheet = _carried_over(sheet, marks, assignment.hand_parts, desk.sources(result))
        case _:
            raise ValueError("This is no change that the server knows. Load the page again.")
    desk.save(result, sheet)


def place_name(source: int, cell: int | None, line: int | None) -> str:
    """A file goes by its number, since its name may give the student away."""
    return f"{source}/{cell or ''}/{line}"


def _require_in_range(part: str, points: Any, maxima: Mapping[str, float]) -> None:
    if part not in maxima:
        raise ValueError(f"The rubric no longer has the part {part}.")
    is_in_range = type(points) in (int, float) and 0 <= points <= maxima[part]
    if not (is_in_range or (points is None and part == CHECKS)):
        raise ValueError(f"The mark for {part} must be from 0 to {number_text(maxima[part])}.")


def _blank_comments(sources: list[Source]) -> Iterator[tuple[str, Comment]]:
    for index, source in enumerate(sources):
        for cell, line, code in source.lines():
            yield place_name(index, cell, line), Comment("", source.name, cell, line, code)


def _comment_at(place: str, text: str, sources: list[Source]) -> Comment:
    blank = dict(_blank_comments(sources)).get(place) if place else Comment("")
    if blank is None:
        raise ValueError("The work has no such line.")
    return replace(blank, text=text)


def _with_comment(sheet: Sheet, comment: Comment) -> Sheet:
    """A marker has one comment in each place, and an empty one removes it."""
    others = [each for each in sheet.comments if _place(each) != _place(comment)]
    return replace(sheet, comments=(*others, *([comment] if comment.text else [])))


def _place(comment: Comment) -> tuple[object, ...]:
    return comment.file, comment.cell, comment.line


def _carried_over(
    sheet: Sheet, marks: StudentMarks, parts: Mapping[str, float], sources: list[Source]
) -> Sheet:
    for part, most in parts.items():
        given = [mark.points or 0 for mark in marks.outdated(part).values()]
        if len(set(given)) == 1 and given[0] <= most:
            sheet = replace(sheet, marks={**sheet.marks, part: Mark(given[0])})
    lines = [blank for _, blank in _blank_comments(sources)]
    for old in (comment for each in marks.earlier.values() for comment in each.comments):
        new = _followed(old, lines)
        there = next((each.text for each in sheet.comments if _place(each) == _place(new)), "")
        if new.text not in there:
            sheet = _with_comment(sheet, replace(new, text=f"{there}\n{new.text}".strip()))
    return sheet


def _followed(comment: Comment, lines: list[Comment]) -> Comment:
    """On the same code in the new work. If that is gone or in doubt, it quotes the old line."""
    if not comment.file:
        return comment
    alike = [line for line in lines if line.code == comment.code]
    found = [line for line in alike if _place(line) == _place(comment)] or alike
    if len(found) == 1:
        return replace(found[0], text=comment.text)
    return Comment(f"On “{comment.code.strip()}”: {comment.text}")
