"""Checks of find_matches."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from concentration_columns.labs.columns.method_check import (
    MethodCheck,
    expect_a_fresh_start,
    perform,
)
from concentration_columns.labs.columns.positions import (
    STEPS,
    Position,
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
    for length in (4, 5, 8):
        for direction in STEPS:
            size = (length, length)
            run = next(run for run in runs(size, direction, length) if on_board(size, run))
            MATCHING.run(student, [holding(size, run)])


def crossing_lines(student: Examinee) -> None:
    """Finds several lines at once, and a block that is in two of them only once."""
    through_centre = [_through(1, direction) for direction in STEPS]
    crosses = [holding((3, 3), one + other) for one, other in combinations(through_centre, 2)]
    others = ["aaa bbb", "aaabbb", "aaa.aaa", "a.. a.. aaa", "..a ..a aaa", "aaa aaa aaa"]
    MATCHING.run(student, [*map(position, others), *crosses])


def only_lines(student: Examinee) -> None:
    """Finds nothing that is not in a line."""
    near_misses = ["a", "aa", "a a", "...", ". . .", "... ... ...", "aab", "aa.a", "aaba", "abab"]
    near_misses += ["a. aa", "aa aa", ".a. aba", "aAa", "baa acd", "a... aaa. bcdb", ".a.. aaab"]
    MATCHING.run(student, [*map(position, near_misses), *_lines_round_the_edge()])
    expect_a_fresh_start(student, "find_matches")


def random_boards(student: Examinee) -> None:
    """Agrees with the rules on random boards."""
    MATCHING.run(student, random_positions(student.rng, 16))
    MATCHING.run(student, [position("1#X 1X# X## 111"), *random_positions(student.rng, 3, "0*Z")])


def _through(centre: int, direction: str) -> list[Cell]:
    down, across = STEPS[direction]
    return [(centre + down * step, centre + across * step) for step in (-1, 0, 1)]


def _single_lines(direction: str, sizes: list[tuple[int, int]]) -> Iterator[Position]:
    for size in sizes:
        yield from (holding(size, run) for run in runs(size, direction) if on_board(size, run))


def _lines_round_the_edge() -> Iterator[Position]:
    size = (4, 4)
    wrapped = (
        frozenset((row % 4, col % 4) for row, col in run)
        for direction in STEPS
        for run in runs(size, direction)
        if not on_board(size, run) and (direction.startswith("diagonal") or 3 in run[1])
    )
    return (holding(size, cells) for cells in wrapped)


def _found(student: Examinee, board: Position) -> list[Cell]:
    outcome = perform(student, board, "find_matches")
    if tuple(outcome["grid"]) != board.rows:
        raise wrong(
            "find_matches should only look. Removing blocks is remove_and_drop's job.",
            "changes the board",
            compare_boards(board.rows, outcome["grid"]),
        )
    return [(row, col) for row, col in outcome["result"]]


def _judge(student: Examinee, board: Position) -> None:
    cells = _found(student, board)
    expected, found = board.engine().find_matches(), set(cells)
    if found != expected:
        sentences = ["The marked cells are the ones found."]
        if expected - found:
            sentences.append(f"Yours leaves out {_listed(expected - found)}.")
        if found - expected:
            sentences.append(f"Yours includes {_listed(found - expected)}, in no line of three.")
        panels = [
            board_panel("expected", board.rows, expected),
            board_panel("yours", board.rows, (c for c in found if on_board(board.size, [c]))),
        ]
        raise wrong(" ".join(sentences), None, panels)
    if twice := {cell for cell, times in Counter(cells).items() if times > 1}:
        raise wrong(
            f"Each cell should be returned once, but yours repeats {_listed(twice)}.",
            "a block is counted twice",
            [board_panel("repeated", board.rows, twice)],
        )


def _listed(cells: set[Cell]) -> str:
    shown = ", ".join(map(str, sorted(cells)[:6]))
    return shown if len(cells) <= 6 else f"{shown} and {len(cells) - 6} more"


def _name_mistake(student: Examinee, board: Position) -> str | None:
    expected, found = board.engine().find_matches(), set(_found(student, board))
    if found and {(col, row) for row, col in found} == expected:
        return "cells are (col, row) instead of (row, col)"
    if extra := found - expected:
        return _name_extra(student, board, extra)
    lines = board.engine().find_lines()
    line = next(line for line in lines if not found.issuperset(line.cells))
    in_the_open = _through(3, line.direction)
    found_in_the_open = set(_found(student, holding((7, 7), in_the_open)))
    if found_in_the_open.isdisjoint(in_the_open):
        return _MISSES[line.direction]
    if not found_in_the_open.issuperset(in_the_open):
        return "returns only part of a line"
    if len(line.cells) > 3 and len(found.intersection(line.cells)) >= 3:
        return (
            "a line of four counted as three"
            if len(line.cells) == 4
            else "a long line is cut short"
        )
    if not set(_found(student, holding(board.size, line.cells))).issuperset(line.cells):
        return "misses a line at the edge of the board"
    return "misses a line when there are several" if len(lines) > 1 else None


def _name_extra(student: Examinee, board: Position, extra: set[Cell]) -> str | None:
    height, width = board.size
    if not on_board(board.size, extra):
        return "index -1 wrapped round the edge" if min(map(min, extra)) < 0 else None
    if all(board.rows[row][col] == "." for row, col in extra):
        return "empty cells counted as a line"
    framed = ["." * (width + 4)] * 2 + [f"..{row}.." for row in board.rows]
    framed += ["".join("ef"[col % 2] for col in range(width + 4))]
    away_from_edges = _found(student, Position(tuple(framed)))
    if not any((row + 2, col + 2) in away_from_edges for row, col in extra):
        tiled = engine_board([row * 3 for row in board.rows] * 3).find_matches()
        wraps = all((row + height, col + width) in tiled for row, col in extra)
        return "index -1 wrapped round the edge" if wraps else None
    if _found(student, holding((4, 4), [(2, 1), (2, 2)])):
        return "two blocks counted as a line"
    return "counts blocks that are not in one straight, unbroken line"


MATCHING = MethodCheck(
    _judge, lambda board: ["print(sorted(manager.find_matches()))"], _name_mistake
)
