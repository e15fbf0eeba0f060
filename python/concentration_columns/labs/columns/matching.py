"""Checks of find_matches."""

import functools
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import combinations, product
from typing import Any

from concentration_columns._words import listed
from concentration_columns.labs.columns.method_check import MethodCheck
from concentration_columns.labs.columns.positions import (
    STEPS,
    Position,
    busy_positions,
    engine_board,
    holding,
    on_board,
    position,
    random_positions,
    runs,
)
from concentration_columns.labs.panels import board_panel, compare_boards
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Cell, wrong

_MISSES = {
    "horizontal": "misses horizontal lines",
    "vertical": "misses vertical lines",
    "diagonal ↘": "misses the ↘ diagonal",
    "diagonal ↗": "misses the ↗ diagonal",
}
_OPEN = (5, 5)
"""The smallest board on which a line of any direction can keep clear of the edges."""


def horizontal(student: Examinee) -> None:
    """Finds a horizontal line anywhere on the board."""
    MATCHING.run(student, _single_lines("horizontal", [(1, 3), (3, 5), (5, 4)]))


def vertical(student: Examinee) -> None:
    """Finds a vertical line anywhere on the board."""
    MATCHING.run(student, _single_lines("vertical", [(3, 1), (5, 3), (4, 5)]))


def diagonal_down(student: Examinee) -> None:
    """Finds a ↘ diagonal anywhere on the board."""
    MATCHING.run(student, _single_lines("diagonal ↘", [(3, 3), (4, 6), (6, 4)]))


def diagonal_up(student: Examinee) -> None:
    """Finds a ↗ diagonal anywhere on the board."""
    MATCHING.run(student, _single_lines("diagonal ↗", [(3, 3), (4, 6), (6, 4)]))


def long_lines(student: Examinee) -> None:
    """Finds the whole of a line of four or more."""
    sizes = [(length, length) for length in (4, 5, 8)]
    MATCHING.run(student, (holding(n, _lines(n, way, n[0])[0]) for n in sizes for way in STEPS))


def crossing_lines(student: Examinee) -> None:
    """Finds several lines at once, and a block that is in two of them only once."""
    apart = ["aaa bbb", "aaabbb", "aaa.aaa", "a a a b b b", "ab ab ab", "aaabaaa"]
    MATCHING.run(student, [*map(position, apart), *_touching_lines()])


def only_lines(student: Examinee) -> None:
    """Finds nothing that is not in a line."""
    near_misses = ["a", "aa", "a a", "...", ". . .", "... ... ...", "aab", "aa.a", "aaba", "abab"]
    near_misses += ["a. aa", "aa aa", ".a. aba", "aAa", "baa acd", "a... aaa. bcdb", ".a.. aaab"]
    MATCHING.run(student, [*map(position, near_misses), *_lines_round_the_edge()])
    MATCHING.expect_a_fresh_start(student, position("aaa"), position("abc"))


def random_boards(student: Examinee) -> None:
    """Agrees with the rules on random boards."""
    MATCHING.run(student, [*busy_positions(), *random_positions(student.rng, 6)])
    lines = [holding((3, 3), _lines((3, 3), direction)[0]) for direction in STEPS]
    MATCHING.run(
        student, (line.written_in(symbols) for symbols in ("*01X_", "♥♦♣♠★") for line in lines)
    )


def _lines(size: tuple[int, int], direction: str, length: int = 3) -> list[list[Cell]]:
    return [run for run in runs(size, direction, length) if on_board(size, run)]


def _single_lines(direction: str, sizes: list[tuple[int, int]]) -> Iterator[Position]:
    return (holding(size, line) for size in sizes for line in _lines(size, direction))


@functools.cache
def _touching_lines() -> list[Position]:
    """Every two lines that share a block, and every group of lines that fits in 3 by 3."""
    shapes = []
    for ways in combinations(STEPS.values(), 2):
        for starts in product((-2, -1, 0), repeat=2):
            steps = (
                (way, start + k) for way, start in zip(ways, starts, strict=True) for k in (0, 1, 2)
            )
            shapes.append({(down * step, across * step) for (down, across), step in steps})
    lines = [line for direction in STEPS for line in _lines((3, 3), direction)]
    shapes += [set().union(*group) for size in (2, 3, 4) for group in combinations(lines, size)]
    return list(dict.fromkeys(map(_tightly_holding, shapes)))


def _tightly_holding(cells: Collection[Cell]) -> Position:
    rows, cols = zip(*cells, strict=True)
    top, left = min(rows), min(cols)
    size = (max(rows) - top + 1, max(cols) - left + 1)
    return holding(size, ((row - top, col - left) for row, col in cells))


def _lines_round_the_edge() -> Iterator[Position]:
    size = (4, 4)
    wrapped = (
        frozenset((row % 4, col % 4) for row, col in run)
        for direction in STEPS
        for run in runs(size, direction)
        if not on_board(size, run) and (direction.startswith("diagonal") or 3 in run[1])
    )
    return (holding(size, cells) for cells in wrapped)


def _judge(board: Position, outcome: Any) -> None:
    if tuple(outcome["grid"]) != board.rows:
        raise wrong(
            "find_matches should only look. Removing blocks is remove_and_drop's job.",
            "changes the board",
            compare_boards(board.rows, outcome["grid"]),
        )
    times = Counter((row, col) for row, col in outcome["result"])
    expected, found = board.engine().find_matches(), set(times)
    if found != expected:
        sentences = ["The marked cells are the ones found."]
        if missed := sorted(expected - found):
            sentences.append(f"Yours leaves out {listed(missed)}.")
        if extra := sorted(found - expected):
            sentences.append(f"Yours includes {listed(extra)}, in no line of three.")
        panels = [
            board_panel("expected", board.rows, expected),
            board_panel("yours", board.rows, (c for c in found if on_board(board.size, [c]))),
        ]
        raise wrong("\n".join(sentences), None, panels)
    if twice := sorted(cell for cell in found if times[cell] > 1):
        raise wrong(
            f"Each cell should be returned once, but yours repeats {listed(twice)}.",
            "a block is counted twice",
            [board_panel("repeated", board.rows, twice)],
        )


def _found(student: Examinee, boards: Iterable[Position]) -> list[set[Cell]]:
    outcomes = MATCHING.outcomes(student, boards)
    return [{(row, col) for row, col in outcome["result"]} for outcome in outcomes]


def _survey(
    student: Examinee, direction: str, length: int = 3
) -> list[tuple[set[Cell], set[Cell]]]:
    """Every such line alone on an open board, and the cells that were found there."""

    def survey() -> list[tuple[set[Cell], set[Cell]]]:
        lines = _lines(_OPEN, direction, length)
        found = _found(student, (holding(_OPEN, line) for line in lines))
        return list(zip(map(set, lines), found, strict=True))

    return student.once(f"survey {direction} {length}", survey)


def _edges(size: tuple[int, int], cells: Iterable[Cell]) -> set[tuple[int, bool]]:
    """The edges of the board that these cells touch."""
    places = ((axis, cell[axis]) for cell in cells for axis in (0, 1))
    return {(axis, at == 0) for axis, at in places if at in (0, size[axis] - 1)}


def _name_mistake(student: Examinee, board: Position) -> str | None:
    """Each name is tested on boards other than this one, and speaks of what this one shows."""
    expected, (found,) = board.engine().find_matches(), _found(student, [board])
    everywhere = [each for direction in STEPS for each in _survey(student, direction)]
    if all({(col, row) for row, col in cells} == line for line, cells in everywhere):
        return "cells are (col, row) instead of (row, col)"
    if extra := found - expected:
        return _name_extra(student, board, extra)
    line = next((s for s in board.engine().find_lines() if not found >= set(s.cells)), None)
    if line is None:
        return None
    edges = [_edges(_OPEN, whole) for whole, cells in everywhere if cells]
    if edges and set.intersection(*edges):
        return "the search stops early, as when `return` is inside a loop"
    survey = _survey(student, line.direction)
    if not any(cells & whole for whole, cells in survey):
        return _MISSES[line.direction]
    if all(set() < cells < whole for whole, cells in survey):
        return "returns only part of a line"
    if missed := [whole for whole, cells in survey if not cells >= whole]:
        at_edges = all(_edges(_OPEN, whole) for whole in missed) and _edges(board.size, line.cells)
        return "misses a line at the edge of the board" if at_edges else None
    if len(line.cells) > 3:
        longer = _survey(student, line.direction, min(len(line.cells), _OPEN[0]))
        if all(cells < whole and len(cells) >= 3 for whole, cells in longer):
            is_four = len(line.cells) == 4
            return "a line of four counted as three" if is_four else "a long line is cut short"
    alone, *busy = _found(student, [holding(board.size, line.cells), *busy_positions()])
    lines = (each.engine().find_matches() for each in busy_positions())
    if alone >= set(line.cells) and any(map(set.difference, lines, busy)):
        return "misses a line when there are several" if expected > set(line.cells) else None
    return None


def _name_extra(student: Examinee, board: Position, extra: set[Cell]) -> str | None:
    height, width = board.size
    framed = ["." * (width + 4)] * 2 + [f"..{row}.." for row in board.rows]
    framed += ["".join("ef"[col % 2] for col in range(width + 4))]
    empty, pair = holding(_OPEN, []), holding(_OPEN, [(2, 1), (2, 2)])
    in_frame, in_empty, in_pair = _found(student, [Position(tuple(framed)), empty, pair])
    if not any((row + 2, col + 2) in in_frame for row, col in extra):
        tiled = engine_board([row * 3 for row in board.rows] * 3).find_matches()
        wraps = all((row + height, col + width) in tiled for row, col in extra)
        if wraps and any(_found(student, _lines_round_the_edge())) and not in_empty | in_pair:
            return "index -1 wrapped round the edge"
    if not on_board(board.size, extra):
        return None
    if all(board.rows[row][col] == "." for row, col in extra):
        return "empty cells counted as a line" if in_empty else None
    return "two blocks counted as a line" if in_pair == {(2, 1), (2, 2)} else None


MATCHING = MethodCheck("find_matches", _judge, busy_positions, name_mistake=_name_mistake)
