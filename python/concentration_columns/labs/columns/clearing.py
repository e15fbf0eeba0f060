"""Checks of remove_and_drop and cascade."""

import random
from collections.abc import Iterator
from dataclasses import replace

from concentration_columns.labs.columns.method_check import (
    SHOW_GRID,
    MethodCheck,
    expect_a_fresh_start,
    perform,
)
from concentration_columns.labs.columns.positions import (
    Position,
    position,
    random_position,
    random_positions,
    rows_in,
)
from concentration_columns.labs.panels import compare_boards
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import Cell, wrong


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
    boards = [
        _taking("a b c", (1, 0), (2, 0)),
        _taking("a b c d e", (1, 0), (3, 0)),
        _taking("a b c c c", (2, 0), (3, 0), (4, 0)),
        _taking("a b c d e f a b c d e f", *((row, 0) for row in range(1, 12))),
    ]
    for board in random_positions(student.rng, 12, "abcdef"):
        cells = frozenset(cell for cell in _blocks(board) if student.rng.random() < 0.4)
        boards.append(replace(board, cells=cells))
    REMOVAL.run(student, boards)


def _taking(text: str, *cells: Cell) -> Position:
    return replace(position(text), cells=frozenset(cells))


def _blocks(board: Position) -> list[Cell]:
    return [(r, c) for r, row in enumerate(board.rows) for c, cell in enumerate(row) if cell != "."]


def _judge_removal(student: Examinee, board: Position) -> None:
    grid = perform(student, board, "remove_and_drop", board.cells)["grid"]
    engine = board.engine()
    engine.remove_blocks(board.cells)
    unfallen = rows_in(engine)
    engine.apply_gravity()
    expected = rows_in(engine)
    if grid == expected:
        return
    engine.cascade()
    piles, expected_piles = _piles(grid), _piles(expected)
    mistakes = {
        "nothing is removed": grid == list(board.rows),
        'empty cells are not "."': not set("".join(grid)) <= {".", *"".join(board.rows)},
        "the blocks do not fall": grid == unfallen,
        "the blocks do not fall all the way": piles == expected_piles,
        "falling changes the blocks' order": [*map(sorted, piles)]
        == [*map(sorted, expected_piles)],
        "removes other lines too": grid == rows_in(engine),
        "a falling block leaves a copy behind": len("".join(piles)) > len("".join(expected_piles)),
    }
    same_shape = list(map(len, grid)) == list(map(len, expected))
    raise wrong(
        "The board is not right after removing the cells marked on the first board.",
        next((name for name, made in mistakes.items() if made), None)
        if same_shape
        else "the grid changes size",
        [board.panel(), *compare_boards(expected, grid)],
    )


def _piles(rows: list[str]) -> list[str]:
    return ["".join(column).replace(".", "") for column in zip(*rows, strict=False)]


def one_round(student: Examinee) -> None:
    """Removes the lines and reports one count, or [] when there is no line."""
    boards = ["aaa", "ab", ".b. aaa", "a a a b", "a.. a.. aaa", "aaabbb", "... ..."]
    CASCADE.run(student, map(position, boards))
    expect_a_fresh_start(student, "cascade")


def chain_reaction(student: Examinee) -> None:
    """Goes on while the falling blocks make new lines."""
    boards = [".b. .a. .a. bab", "b a a a b b", "c b a a a b b c c", "d c b a a a b b c c d d"]
    CASCADE.run(student, map(position, boards))


def random_cascades(student: Examinee) -> None:
    """Agrees with the rules on random boards."""
    CASCADE.run(student, _eventful_positions(student.rng, 5))


def _eventful_positions(rng: random.Random, count: int) -> Iterator[Position]:
    for _ in range(count):
        boards = [random_position(rng, rng.randint(5, 8), rng.randint(3, 6), "abc") for _ in "1234"]
        yield max(boards, key=lambda board: len(board.engine().cascade()))


def _judge_cascade(student: Examinee, board: Position) -> None:
    outcome = perform(student, board, "cascade")
    counts, grid = outcome["result"], outcome["grid"]
    engine = board.engine()
    expected = engine.cascade()
    settled = grid == rows_in(engine)
    if settled and counts == expected:
        return
    cut_short = (
        not settled and 0 < len(counts) < len(expected) and counts == expected[: len(counts)]
    )
    mistakes = {
        "stopped after one round": cut_short and len(counts) == 1,
        "stopped before the last round": cut_short,
        "counts the last, empty round": counts == [*expected, 0],
        "adds the rounds together": settled and len(expected) > 1 and counts == [sum(expected)],
        "the rounds are in reverse order": settled and counts == expected[::-1],
        "keeps the counts of an earlier call": settled
        and len(counts) > len(expected)
        and counts[len(counts) - len(expected) :] == expected,
    }
    if counts == expected:
        message = f"cascade rightly returned {counts}, but the board is not right afterwards."
    else:
        message = f"cascade should return {expected}, but yours returned {counts[:12]}."
    raise wrong(
        message,
        next((name for name, made in mistakes.items() if made), None),
        [board.panel(), *([] if settled else compare_boards(rows_in(engine), grid))],
    )


def _removal_lines(board: Position) -> list[str]:
    cells = "{" + ", ".join(map(str, sorted(board.cells))) + "}" if board.cells else "set()"
    return [f"manager.remove_and_drop({cells})", SHOW_GRID]


REMOVAL = MethodCheck(_judge_removal, _removal_lines)
CASCADE = MethodCheck(_judge_cascade, lambda board: ["print(manager.cascade())", SHOW_GRID])
