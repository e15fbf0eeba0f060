"""Checks of remove_and_drop and cascade."""

import functools
import random
from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations
from typing import Any

from concentration_columns._engine import Rules
from concentration_columns.authoring.judging import Mistakes
from concentration_columns.authoring.panels import compare_boards
from concentration_columns.labs.columns import unusual
from concentration_columns.labs.columns.layouts import (
    along,
    chain,
    has_classic_lines,
    line_then_none,
    runs_that_do_not_count,
)
from concentration_columns.labs.columns.method_check import MethodCheck
from concentration_columns.labs.columns.positions import (
    Position,
    best_positions,
    busy_positions,
    position,
    positions,
    random_positions,
    rows_in,
)
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Cell, wrong
from concentration_columns.student_code.seeding import Random


def removal(student: Examinee) -> None:
    """The given cells are emptied, and no others."""
    rules = student.rules
    REMOVAL.run(
        student,
        [
            _taking(rules, "a", (0, 0)),
            _taking(rules, "ab"),
            _taking(rules, "aaab", (0, 0), (0, 1), (0, 2)),
            _taking(rules, ".a. bcd", (0, 1), (1, 2)),
            _taking(rules, "a. a. ab", (0, 0), (1, 0), (2, 0)),
            _taking(rules, "aaa. bbbc", (1, 3)),
        ],
    )


def gravity(student: Examinee) -> None:
    """The blocks above a removed one fall, and keep their order."""
    boards = positions(student.rules, "a b c", "..a bcd efa bcd", "abcde fabcd")
    cells = ((board, cell) for board in boards for cell in _blocks(board))
    REMOVAL.run(student, (replace(board, cells=frozenset([cell])) for board, cell in cells))


def several_gaps(student: Examinee) -> None:
    """Blocks fall all the way, past several gaps in one column."""
    rules = student.rules
    column = position(rules, "a b c d e")
    gaps = (cells for size in (2, 3, 4, 5) for cells in combinations(_blocks(column), size))
    boards = [_taking(rules, "a b c d e", *cells) for cells in gaps]
    for depth in (2, 11):
        boards.append(
            _taking(rules, " ".join("abcdef" * 2), *((11 - up, 0) for up in range(depth)))
        )
    boards += [
        *_busy_removals(rules),
        *_thinned(student.rng, random_positions(rules, student.rng, 6, "abcdef")),
        *_unusual_removals(rules),
    ]
    REMOVAL.run(student, boards)
    earlier, later = _taking(rules, "ab cd ef", (2, 0)), _taking(rules, "ab cd ef", (1, 1))
    REMOVAL.expect_a_fresh_start(student, earlier, later)


@functools.cache
def _busy_removals(rules: Rules) -> list[Position]:
    """Any blocks, and then the lines, as in a game."""
    boards = busy_positions(rules)
    return [*_thinned(Random(0), boards), *map(_taking_lines, boards)]


@functools.cache
def _unusual_removals(rules: Rules) -> list[Position]:
    return [
        *(_taking_row(board, 1) for board in unusual.symbols_in_rows(rules)),
        *map(_taking_lines, unusual.large_boards(rules)),
        *_thinned(Random(0), unusual.thin_boards(rules)),
        *(_taking_row(board, board.size[0] - 1) for board in unusual.thin_boards(rules)),
    ]


def _thinned(rng: random.Random, boards: Iterable[Position]) -> list[Position]:
    return [
        replace(board, cells=frozenset(cell for cell in _blocks(board) if rng.random() < 0.3))
        for board in boards
    ]


def _taking(rules: Rules, text: str, *cells: Cell) -> Position:
    return replace(position(rules, text), cells=frozenset(cells))


def _taking_lines(board: Position) -> Position:
    return replace(board, cells=frozenset(board.engine().find_matches()))


def _taking_row(board: Position, row: int) -> Position:
    return replace(board, cells=frozenset(cell for cell in _blocks(board) if cell[0] == row))


def _blocks(board: Position) -> list[Cell]:
    return [(r, c) for r, row in enumerate(board.rows) for c, cell in enumerate(row) if cell != "."]


def _judge_removal(board: Position, outcome: Any) -> None:
    engine = board.engine()
    engine.remove_and_drop(board.cells)
    if outcome["grid"] != rows_in(engine):
        cells = "the cells marked on the first board" if board.cells else "an empty set of cells"
        raise wrong(
            f"The board is not right after removing {cells}.",
            panels=[board.panel(), *compare_boards(rows_in(engine), outcome["grid"])],
        )


def _removal_mistakes(board: Position, outcome: Any) -> Mistakes:
    grid, engine = outcome["grid"], board.engine()
    engine.remove_blocks(board.cells)
    unfallen = rows_in(engine)
    engine.apply_gravity()
    expected = rows_in(engine)
    engine.cascade()
    by_lines = board.engine()
    by_lines.remove_and_drop(by_lines.find_matches())
    piles, right_piles = _piles(grid), _piles(expected)
    cells = list(zip(*map("".join, (grid, expected, unfallen)), strict=False))
    risen = [pile.ljust(len(grid), ".") for pile in right_piles]
    sunk = all(
        "".join(grid[:row]).count(".") >= "".join(unfallen[:row]).count(".")
        for row in range(len(expected))
    )
    in_place = all(right in (".", yours) for yours, right, _ in cells)
    resized = list(map(len, grid)) != list(map(len, expected))
    mistakes = {
        "nothing is removed": grid == list(board.rows),
        'empty cells are not "."': grid == expected
        or not set("".join(grid)) <= {".", *board.symbols},
        "the blocks do not fall": grid == unfallen,
        "the blocks rise instead of falling": risen == _columns(grid),
        "the blocks do not fall all the way": piles == right_piles and sunk,
        "falling changes the blocks' order": [*map(sorted, piles)] == [*map(sorted, right_piles)]
        and "".join(grid).count(".") == sum(yours == right == "." for yours, right, _ in cells),
        "removes the lines instead of the given cells": grid == rows_in(by_lines),
        "removes other lines too": grid == rows_in(engine),
        "the top row is never emptied": in_place and grid[:1] == [board.rows[0]],
        "a falling block leaves a copy behind": in_place
        and all(yours == before for yours, right, before in cells if right == "."),
    }
    sized = {name: fits and not resized for name, fits in mistakes.items()}
    return {"the grid changes size": resized or grid == expected, **sized}


def _columns(rows: list[str]) -> list[str]:
    return list(map("".join, zip(*rows, strict=False)))


def _piles(rows: list[str]) -> list[str]:
    return [column.replace(".", "") for column in _columns(rows)]


def one_round(student: Examinee) -> None:
    """Removes the lines and reports one count, or [] when there is no line."""
    rules, line = student.rules, "a" * student.rules.line_length
    texts = ["aaa", "ab", ".b. aaa", "a a a b", "a.. a.. aaa", "aaabbb", "... ..."]
    boards = positions(rules, *texts)
    if not has_classic_lines(rules):
        tracks = [[line], ["f", line], [f"f{line}"], [line + "f" * len(line)]]
        boards += [along(rules, way, *each) for way in rules.steps for each in tracks]
        boards += runs_that_do_not_count(rules)
    CASCADE.run(student, (board for board in boards if len(board.engine().cascade()) <= 1))
    CASCADE.expect_a_fresh_start(student, *line_then_none(rules))


def chain_reaction(student: Examinee) -> None:
    """Continues while the falling blocks make new lines."""
    rules = student.rules
    if has_classic_lines(rules):
        texts = [".b. .a. .a. bab", "b a a a b b", "c b a a a b b c c", "d c b a a a b b c c d d"]
        boards = [*positions(rules, *texts), _chain_in_two_rows(rules, 11)]
    else:
        boards = [chain(rules, rounds) for rounds in (2, 3, 4, 11)]
    CASCADE.run(student, boards)
    CASCADE.expect_a_fresh_start(student, boards[0], boards[0])
    if has_classic_lines(rules):
        # More rounds than a loop with a guessed bound would allow.
        CASCADE.run(student, [_chain_in_two_rows(rules, 21)])


def _chain_in_two_rows(rules: Rules, rounds: int) -> Position:
    """It has no diagonal line, so that a mistake in find_matches does not cost points again."""
    return position(rules, f"..{'b.c.' * (rounds // 2)}. aaa{'bbcc' * (rounds // 2)}")


def random_cascades(student: Examinee) -> None:
    """Agrees with the rules on random boards."""
    rules = student.rules
    CASCADE.run(student, [*_long_cascades(rules), *random_positions(rules, student.rng, 3)])
    CASCADE.run(student, unusual.symbols_in_lines(rules, next(iter(rules.steps))))
    CASCADE.run(student, unusual.large_boards(rules)[:2])


@functools.cache
def _long_cascades(rules: Rules) -> list[Position]:
    boards = best_positions(rules, lambda engine: len(engine.cascade()))
    return boards if has_classic_lines(rules) else [*boards, chain(rules, 3)]


def _judge_cascade(board: Position, outcome: Any) -> None:
    counts, grid, engine = outcome["result"], outcome["grid"], board.engine()
    expected = engine.cascade()
    settled = grid == rows_in(engine)
    if counts != expected:
        most = len(expected) + 10
        shown = f"{counts[:most]}{' and more' * (len(counts) > most)}"
        message = f"cascade should return {expected}, but yours returned {shown}."
    elif not settled:
        message = f"cascade correctly returned {counts}, but the board is not right afterwards."
    else:
        return
    panels = [board.panel(), *([] if settled else compare_boards(rows_in(engine), grid))]
    raise wrong(message, None, panels)


def _cascade_mistakes(board: Position, outcome: Any) -> Mistakes:
    counts, engine = outcome["result"], board.engine()
    expected = engine.cascade()
    settled = outcome["grid"] == rows_in(engine)
    is_right = settled and counts == expected
    return {
        "stopped after one round": counts == expected[:1] and (is_right or not settled),
        "stopped before the last round": is_right
        or (not settled and 0 < len(counts) < len(expected) and counts == expected[: len(counts)]),
        "counts the last, empty round": counts == [*expected, 0],
        "adds the rounds together": settled and counts == [sum(expected)],
        "the rounds are in reverse order": settled and counts == expected[::-1],
    }


REMOVAL = MethodCheck("remove_and_drop", _judge_removal, _busy_removals, _removal_mistakes)
CASCADE: MethodCheck = MethodCheck(
    "cascade", _judge_cascade, _long_cascades, _cascade_mistakes, bound_by_rules=lambda: [CASCADE]
)
