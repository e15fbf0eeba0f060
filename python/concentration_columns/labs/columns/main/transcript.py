"""Finds boards and counts in what main() printed, whose wording is the student's own."""

import re
from bisect import bisect_right
from itertools import accumulate

from concentration_columns.labs.columns.main.replay import ExpectedBoard, Manager

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_COLUMN_NUMBER = re.compile(r"\bcol(?:umn)?\b[ =#]*\d+\b(?! +(?:block|cell|match))", re.IGNORECASE)


class Transcript:
    def __init__(self, output: str) -> None:
        self.lines = _COLOUR_CODE.sub("", output).split("\n")
        self._board_lines: set[int] = set()

    def locate(self, manager: Manager) -> None:
        """Notes in each of the manager's moments the line where its board is printed."""
        moments = [manager.start, *(moment for drop in manager.drops for moment in drop.moments)]
        # Indentation, borders and spaces between the cells are all allowed.
        alphabet = {symbol for moment in moments for row in moment.rows for symbol in row}
        other = re.compile(f"[^{re.escape(''.join(alphabet))}.\n]")
        text = other.sub("", "\n".join(self.lines))
        starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]

        def find(moment: ExpectedBoard, from_line: int) -> int | None:
            first = min(max(from_line, moment.earliest_line), len(starts) - 1)
            at = text.find("\n".join(moment.rows), starts[first])
            return None if at < 0 else bisect_right(starts, at) - 1

        cursor = 0
        for moment, following in zip(moments, [*moments[1:], None], strict=True):
            line = find(moment, cursor)
            if line is None:
                continue
            end = line + len(moment.rows)
            # A board may come again much later. That print is not this moment's.
            if following and find(following, end) is None and find(following, cursor) is not None:
                continue
            moment.line, cursor = line, end
            self._board_lines.update(range(line + 1, end - 1))
            bare = (at for at in (line, end - 1) if self.lines[at].strip() in moment.rows)
            self._board_lines.update(bare)

    def numbers(self, start: int, end: int) -> list[int]:
        """The numbers on these lines that could be counts."""
        lines = range(start, min(end, len(self.lines)))
        text = "\n".join(self.lines[line] for line in lines if line not in self._board_lines)
        return [int(digits) for digits in re.findall(r"\d{1,9}", _COLUMN_NUMBER.sub("", text))]

    def board_near(self, moment: ExpectedBoard, end: int) -> list[str] | None:
        """The first thing of the board's shape that is printed from this moment to line `end`."""
        height, width = len(moment.rows), len(moment.rows[0])
        lines = [line.strip() for line in self.lines[moment.earliest_line : end]]
        for first in range(len(lines) - height + 1):
            rows = lines[first : first + height]
            if all(len(row) == width and " " not in row for row in rows):
                return rows
        return None
