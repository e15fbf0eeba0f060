"""Names the mistake in a find_matches, by trying it on further boards."""

from collections.abc import Callable, Iterable

from concentration_columns._engine import Rules
from concentration_columns.labs.columns.layouts import holding, lines_across_the_edge, lines_on
from concentration_columns.labs.columns.positions import (
    CLASSIC,
    Position,
    busy_positions,
    engine_board,
    on_board,
    run_from,
)
from concentration_columns.labs.columns.wording import ADJECTIVES, in_words
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Cell

_MISSES = {
    "horizontal": "misses horizontal lines",
    "vertical": "misses vertical lines",
    "diagonal ↘": "misses the ↘ diagonal",
    "diagonal ↗": "misses the ↗ diagonal",
}
Survey = list[tuple[set[Cell], set[Cell]]]


class Diagnosis:
    """Each name is tested on boards other than the failing one, and speaks of what that shows."""

    def __init__(
        self, student: Examinee, found: Callable[[Iterable[Position]], list[set[Cell]]]
    ) -> None:
        """`found` gives the student's answer for each board."""
        self._student, self._rules, self._found = student, student.rules, found
        self._length = student.rules.line_length
        self._open = (self._length + 2, self._length + 2)
        """The smallest board on which a line of any direction can keep clear of the edges."""

    def name_mistake(self, board: Position) -> str | None:
        expected, (found,) = board.engine().find_matches(), self._found([board])
        everywhere = [each for way in self._rules.steps for each in self._survey(way)]
        if all({(col, row) for row, col in cells} == line for line, cells in everywhere):
            return "cells are (col, row) instead of (row, col)"
        if extra := found - expected:
            return self._name_direction(board, extra) or self._name_extra(board, extra)
        line = next((s for s in board.engine().find_lines() if not found >= set(s.cells)), None)
        if line is None:
            return None
        edges = [_edges(self._open, whole) for whole, cells in everywhere if cells]
        if edges and set.intersection(*edges):
            return "the search stops early, as when `return` is inside a loop"
        return self._name_missed(board, line.direction, set(line.cells))

    def _survey(self, direction: str, length: int = 0) -> Survey:
        """Every such run alone on an open board, and the cells that were found there."""
        length = length or self._length

        def survey() -> Survey:
            lines = lines_on(self._open, direction, length)
            found = self._found(holding(self._rules, self._open, line) for line in lines)
            return list(zip(map(set, lines), found, strict=True))

        return self._student.once(f"survey {direction} {length}", survey)

    def _name_missed(self, board: Position, direction: str, line: set[Cell]) -> str | None:
        rules, length, survey = self._rules, self._length, self._survey(direction)
        if not any(cells & whole for whole, cells in survey):
            return _MISSES[direction]
        if all(set() < cells < whole for whole, cells in survey):
            return "returns only part of a line"
        if missed := [whole for whole, cells in survey if not cells >= whole]:
            at_edges = all(_edges(self._open, each) for each in missed) and _edges(board.size, line)
            return "misses a line at the edge of the board" if at_edges else None
        if len(line) > length:
            longer = self._survey(direction, min(len(line), self._open[0]))
            if all(cells < whole and len(cells) >= length for whole, cells in longer):
                if len(line) == length + 1:
                    return f"a line of {in_words(length + 1)} counted as {in_words(length)}"
                return "misses the end of a long line"
        alone, *busy = self._found([holding(rules, board.size, line), *busy_positions(rules)])
        lines = (each.engine().find_matches() for each in busy_positions(rules))
        if alone >= line and any(map(set.difference, lines, busy)):
            is_one_of_several = board.engine().find_matches() > line
            return "misses a line when there are several" if is_one_of_several else None
        return None

    def _name_direction(self, board: Position, extra: set[Cell]) -> str | None:
        """For a run that is taken for a line though its direction does not count."""
        for way in (way for way in CLASSIC.steps if way not in self._rules.steps):
            if_it_counted = Rules(line_length=self._length, directions=[way])
            if (
                extra & engine_board(if_it_counted, board.rows).find_matches()
                and all(cells == whole for whole, cells in self._survey(way))
                and not any(cells for _, cells in self._survey(way, self._length - 1))
            ):
                return f"a {ADJECTIVES[way]} run counted as a line"
        return None

    def _name_extra(self, board: Position, extra: set[Cell]) -> str | None:
        rules, (height, width), reach = self._rules, board.size, self._length - 1
        margin, whole_width = "." * reach, width + 2 * reach
        framed = ["." * whole_width] * reach + [f"{margin}{row}{margin}" for row in board.rows]
        framed += ["".join("ef"[col % 2] for col in range(whole_width))]
        way = next(iter(rules.steps))
        short = set(run_from((reach if way.endswith("↗") else 2, 1), way, reach))
        boards = [holding(rules, self._open, cells) for cells in (set[Cell](), short)]
        in_frame, in_empty, in_short = self._found([Position(tuple(framed), rules=rules), *boards])
        if not any((row + reach, col + reach) in in_frame for row, col in extra):
            tiled = engine_board(rules, [row * 3 for row in board.rows] * 3).find_matches()
            wraps = all((row + height, col + width) in tiled for row, col in extra)
            if wraps and any(self._found(lines_across_the_edge(rules))) and not in_empty | in_short:
                return "index -1 wrapped around the edge"
        if not on_board(board.size, extra):
            return None
        if all(board.rows[row][col] == "." for row, col in extra):
            return "empty cells counted as a line" if in_empty else None
        # If one block will do, so will each that holds it up.
        is_enough = in_short == short or (reach == 1 and in_short > short)
        return f"{in_words(reach, 'block')} counted as a line" if is_enough else None


def _edges(size: tuple[int, int], cells: Iterable[Cell]) -> set[tuple[int, bool]]:
    """The edges of the board that these cells touch."""
    places = ((axis, cell[axis]) for cell in cells for axis in (0, 1))
    return {(axis, at == 0) for axis, at in places if at in (0, size[axis] - 1)}
