"""Checks of remove_and_drop and cascade."""

import functools
import random
from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations
from typing import Any

from concentration_columns.labs.columns.method_check import MethodCheck
from concentration_columns.labs.columns.positions import (
    Position,
    best_positions,
    busy_positions,
    position,
    random_positions,
    rows_in,
)
from concentration_columns.labs.judging import Mistakes
from concentration_columns.labs.panels import compare_boards
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Cell, wrong
from concentration_columns.student_code.seeding import Random


def removal(student: Examinee) -> None:
    """The given cells are emptied, and no others."""
    REMOVAL.run(
        student,
        [
            _taking("a", (0, 0)),
            _taking("ab"),
            _taking("aaab", (0, 0), (0, 1), (0, 2)),
            _taking(".a. bcd", (0, 1), (1, 2)),
            _taking("a. a. ab", (0, 0), (1, 0), (2, 0)),
            _taking("aaa. bbbc", (1, 3)),
        ],
    )


def gravity(student: Examinee) -> None:
    """The blocks above a removed one fall, and keep their order."""
    boards = [position("a b c"), position("..a bcd efa bcd"), position("abcde fabcd")]
    cells = ((board, cell) for board in boards for cell in _blocks(board))
    REMOVAL.run(student, (replace(board, cells=frozenset([cell])) for board, cell in cells))


def several_gaps(student: Examinee) -> None:
    """Blocks fall all the way, past several gaps in one column."""
    column = position("a b c d e")
    gaps = (cells for size in (2, 3, 4, 5) for cells in combinations(_blocks(column), size))
    boards = [_taking("a b c d e", *cells) for cells in gaps]
    for depth in (2, 11):
        boards.append(_taking(" ".join("abcdef" * 2), *((11 - up, 0) for up in range(depth))))
    boards += [
        *_busy_removals(),
        *_thinned(student.rng, random_positions(student.rng, 6, "abcdef")),
    ]
    REMOVAL.run(student, boards)
    earlier, later = _taking("ab cd ef", (2, 0)), _taking("ab cd ef", (1, 1))
    REMOVAL.expect_a_fresh_start(student, earlier, later)


@functools.cache
def _busy_removals() -> list[Position]:
    """Any blocks, and then the lines, as in a game."""
    boards = busy_positions()
    lines = [replace(each, cells=frozenset(each.engine().find_matches())) for each in boards]
    return [*_thinned(Random(0), boards), *lines]


def _thinned(rng: random.Random, boards: Iterable[Position]) -> list[Position]:
    return [
        replace(board, cells=frozenset(cell for cell in _blocks(board) if rng.random() < 0.3))
        for board in boards
    ]


def _taking(text: str, *cells: Cell) -> Position:
    return replace(position(text), cells=frozenset(cells))


def _blocks(board: Position) -> list[Cell]:
    return [(r, c) for r, row in enumerate(board.rows) for c, cell in enumerate(row) if cell != "."]


def _judge_removal(board: Position, outcome: Any) -> None:
    engine = board.engine()
    engine.remove_and_drop(board.cells)
    if outcome["grid"] != rows_in(engine):
        raise wrong(
            "The board is not right after removing the cells marked on the first board.",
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
    boards = ["aaa", "ab", ".b. aaa", "a a a b", "a.. a.. aaa", "aaabbb", "... ..."]
    CASCADE.run(student, map(position, boards))
    CASCADE.expect_a_fresh_start(student, position("aaa"), position("abc"))


def chain_reaction(student: Examinee) -> None:
    """Goes on while the falling blocks make new lines."""
    boards = [".b. .a. .a. bab", "b a a a b b", "c b a a a b b c c", "d c b a a a b b c c d d"]
    # Eleven rounds, like falling dominoes: more than a loop with a guessed bound would allow.
    boards.append(f"..{'b.c.' * 5}. aaa{'bbcc' * 5}")
    CASCADE.run(student, map(position, boards))
    CASCADE.expect_a_fresh_start(student, position(boards[0]), position(boards[0]))


def random_cascades(student: Examinee) -> None:
    """Agrees with the rules on random boards."""
    CASCADE.run(student, [*_long_cascades(), *random_positions(student.rng, 3)])


@functools.cache
def _long_cascades() -> list[Position]:
    return best_positions(lambda engine: len(engine.cascade()))


def _judge_cascade(board: Position, outcome: Any) -> None:
    counts, grid, engine = outcome["result"], outcome["grid"], board.engine()
    expected = engine.cascade()
    settled = grid == rows_in(engine)
    if counts != expected:
        message = f"cascade should return {expected}, but yours returned {counts[:12]}."
    elif not settled:
        message = f"cascade rightly returned {counts}, but the board is not right afterwards."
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
CASCADE = MethodCheck("cascade", _judge_cascade, _long_cascades, _cascade_mistakes)
