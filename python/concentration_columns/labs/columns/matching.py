"""Checks of find_matches."""

import functools
from collections import Counter
from collections.abc import Iterable
from itertools import combinations, product
from typing import Any

from concentration_columns._engine import Rules
from concentration_columns.authoring.panels import board_panel, compare_boards
from concentration_columns.labs.columns import unusual
from concentration_columns.labs.columns.layouts import (
    along,
    each_line,
    has_classic_lines,
    holding,
    line_then_none,
    lines_across_the_edge,
    lines_on,
    runs_that_do_not_count,
    tightly_holding,
)
from concentration_columns.labs.columns.matching_mistakes import Diagnosis
from concentration_columns.labs.columns.method_check import MethodCheck
from concentration_columns.labs.columns.positions import (
    Position,
    busy_positions,
    on_board,
    positions,
    random_positions,
)
from concentration_columns.labs.columns.wording import line_of
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Cell, wrong
from concentration_columns.support.words import listed


def horizontal(student: Examinee) -> None:
    """Finds a horizontal line anywhere on the board."""
    n = student.rules.line_length
    _try_everywhere(student, "horizontal", [(1, n), (3, n + 2), (5, n + 1)])


def vertical(student: Examinee) -> None:
    """Finds a vertical line anywhere on the board."""
    n = student.rules.line_length
    _try_everywhere(student, "vertical", [(n, 1), (n + 2, 3), (n + 1, 5)])


def diagonal_down(student: Examinee) -> None:
    """Finds a ↘ diagonal anywhere on the board."""
    n = student.rules.line_length
    _try_everywhere(student, "diagonal ↘", [(n, n), (n + 1, n + 3), (n + 3, n + 1)])


def diagonal_up(student: Examinee) -> None:
    """Finds a ↗ diagonal anywhere on the board."""
    n = student.rules.line_length
    _try_everywhere(student, "diagonal ↗", [(n, n), (n + 1, n + 3), (n + 3, n + 1)])


def _try_everywhere(student: Examinee, direction: str, sizes: list[tuple[int, int]]) -> None:
    """Where the direction does not count, the right answer on each board is no cell at all."""
    rules, n = student.rules, student.rules.line_length
    MATCHING.run(student, (each for size in sizes for each in each_line(rules, size, direction, n)))
    if direction not in rules.steps:
        lines = [along(rules, way, "a" * length) for way in rules.steps for length in (n, n + 1)]
        # Finding nothing, ever, earns nothing.
        if not any(_found(student, [*lines, *busy_positions(rules)])):
            MATCHING.run(student, lines)


def long_lines(student: Examinee) -> None:
    """Finds every block of a line of four or more."""
    rules = student.rules
    lengths = [rules.line_length + more for more in (1, 2, 5)]
    MATCHING.run(
        student, (each_line(rules, (n, n), way, n)[0] for n in lengths for way in rules.steps)
    )


def crossing_lines(student: Examinee) -> None:
    """Finds several lines at once, and a block that is in two of them only once."""
    rules, (one, other) = student.rules, (symbol * student.rules.line_length for symbol in "af")
    if has_classic_lines(rules):
        apart = positions(
            rules, "aaa bbb", "aaabbb", "aaa.aaa", "a a a b b b", "ab ab ab", "aaabaaa"
        )
    else:
        tracks = [[one, other], [one + other], [f"{one}f{one}"], [one, one]]
        apart = [along(rules, way, *each) for each in tracks for way in rules.steps]
    MATCHING.run(student, [*apart, *_touching_lines(rules)])


def only_lines(student: Examinee) -> None:
    """Finds nothing that is not in a line."""
    rules = student.rules
    texts = ["a", "aa", "a a", "...", ". . .", "... ... ...", "aab", "aa.a", "aaba", "abab"]
    texts += ["a. aa", "aa aa", ".a. aba", "aAa", "baa acd", "a... aaa. bcdb", ".a.. aaab"]
    boards = positions(rules, *texts)
    if not has_classic_lines(rules):
        boards = [
            *(each for each in boards if not each.engine().find_matches()),
            *_near_misses(rules),
        ]
    MATCHING.run(student, [*boards, *lines_across_the_edge(rules)])
    MATCHING.expect_a_fresh_start(student, *line_then_none(rules))


def random_boards(student: Examinee) -> None:
    """Agrees with the rules on random boards."""
    rules, n = student.rules, student.rules.line_length
    MATCHING.run(student, [*busy_positions(rules), *random_positions(rules, student.rng, 6)])
    lines = [each_line(rules, (n, n), way, n)[0] for way in rules.steps]
    MATCHING.run(
        student, (line.written_in(symbols) for symbols in ("*01X_", "♥♦♣♠★") for line in lines)
    )
    # Code that searches diagonals in another way may have a marker for them alone.
    ways = list(rules.steps)
    for way in dict.fromkeys([ways[0], ways[-1]]):
        MATCHING.run(student, unusual.symbols_in_lines(rules, way))
    longest = [along(rules, way, "a" * unusual.SIDE) for way in ways]
    MATCHING.run(student, [*unusual.large_boards(rules), *longest])


def _near_misses(rules: Rules) -> list[Position]:
    """Runs that are a block short or have a wrong one, no blocks, and a line with a stray block."""
    n, short = rules.line_length, "a" * (rules.line_length - 1)
    tracks = [[short], [f"{short}A"], [f"{short}fa"], [f"af{short}"], [short, short]]
    tracks += [[f"{short[:at]}f{short[at:]}"] for at in range(n)]
    tracks += [["a", f"{short}af"], [f"f{short}a", "a"]]
    boards = [along(rules, way, *each) for each in tracks for way in rules.steps]
    return [*boards, holding(rules, (n, n), []), *runs_that_do_not_count(rules)]


@functools.cache
def _touching_lines(rules: Rules) -> list[Position]:
    """Two lines that share a block, and groups of lines in a square, at their ends and middles."""
    n, shapes = rules.line_length, []
    places = sorted({0, n // 2, n - 1})
    for ways in combinations(rules.steps.values(), 2):
        for shared in product(places[::-1], repeat=2):
            steps = ((way, k - at) for way, at in zip(ways, shared, strict=True) for k in range(n))
            shapes.append({(down * step, across * step) for (down, across), step in steps})
    lines = [line for way in rules.steps for line in lines_on((n, n), way, n)]
    lines = [line for line in lines if set(line[0]) <= set(places)]
    # Long lines are slow to search, and larger groups of them show little more.
    sizes = (2, 3, 4) if n <= 4 else (2,)
    shapes += [set().union(*group) for size in sizes for group in combinations(lines, size)]
    return list(dict.fromkeys(tightly_holding(rules, dict.fromkeys(each, "a")) for each in shapes))


def _judge(board: Position, outcome: Any) -> None:
    if tuple(outcome["grid"]) != board.rows:
        raise wrong(
            "find_matches should not change the board. Removing blocks is remove_and_drop's job.",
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
            sentences.append(f"Yours includes {listed(extra)}, in no {line_of(board.rules)}.")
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


def _name_mistake(student: Examinee, board: Position) -> str | None:
    return Diagnosis(student, functools.partial(_found, student)).name_mistake(board)


MATCHING: MethodCheck = MethodCheck(
    "find_matches",
    _judge,
    busy_positions,
    name_mistake=_name_mistake,
    bound_by_rules=lambda: [MATCHING],
)
