"""Checks of add_piece."""

import functools
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from concentration_columns._engine import Rules
from concentration_columns.authoring.judging import Mistakes
from concentration_columns.authoring.panels import compare_boards
from concentration_columns.labs.columns import probes, unusual
from concentration_columns.labs.columns.layouts import with_headroom
from concentration_columns.labs.columns.method_check import SHOW_GRID, MethodCheck
from concentration_columns.labs.columns.positions import (
    CLASSIC,
    Position,
    busy_positions,
    positions,
    random_positions,
    rows_in,
)
from concentration_columns.labs.columns.wording import in_words
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import wrong
from concentration_columns.support.words import counted

_SYMBOLS = "abcdef"
_STAIRS = "......d .....de ....ded ...dede ..deded .dedede"


def on_the_floor(student: Examinee) -> None:
    """A piece lands at the bottom of an empty column, in the order written."""
    sizes = [(4, 2), (5, 3), (4, 1), (4, 9), (13, 6)]
    texts = (" ".join(["." * cols] * rows) for rows, cols in sizes)
    LANDING.run(student, _moves(_boards(student.rules, *texts)))


def on_a_pile(student: Examinee) -> None:
    """A piece lands on the column's highest block, and nothing else changes."""
    rules = student.rules
    boards = _boards(rules, ".. .. .. .. .d ad", _STAIRS)
    others = [*random_positions(rules, student.rng, 4), *busy_positions(rules)]
    moves = [*_moves([*boards, *map(_to_scale, others)]), *_moves(boards, "b")]
    moves += [*_moves(boards, "ada"), *_moves(_boards(rules, "... ... ... ... *0♥"), "0♥*")]
    LANDING.run(student, filter(_fits_with_room, moves))
    LANDING.run(student, _unusual_landings(rules))
    _NO_HARM.run(student, _too_full(rules))
    earlier, later = _moves(_boards(rules, ".. .. .. .. .."))
    LANDING.expect_a_fresh_start(student, earlier, later)


def just_fits(student: Examinee) -> None:
    """A piece fits in a column with exactly three free cells, and no fewer."""
    texts = [". . .", ".. .. .. de", ".. .. .. de ed", "..... ..... .....", _STAIRS]
    moves = _moves(_boards(student.rules, *texts))
    LANDING.run(student, (move for move in moves if _fits(move) and not _fits_with_room(move)))
    _NO_HARM.run(student, _too_full(student.rules))


def full_column(student: Examinee) -> None:
    """A piece that does not fit is refused, and the board is unchanged."""
    rules = student.rules
    too_low = (" ".join("." * rows) for rows in range(rules.piece_length - 1, 0, -1))
    _FULL.run(student, [*_too_full(rules), *_moves(positions(rules, *too_low))])
    if not _third_piece_is_refused(student):
        rows, piece = _room_for_two(rules), probes.piece_from(_SYMBOLS, rules)
        leave = in_words(rows - 2 * len(piece), "free cell")
        raise wrong(
            f"Two pieces leave {leave} in a column of {in_words(rows)}, so a third should be "
            "refused. Yours accepts it, so a game would never end.",
            reproduce=f"manager = {student.name_of('BlockManager')}({rows}, 2)\n"
            f"for _ in range(3): manager.add_piece({piece!r}, 1)\n{SHOW_GRID}",
        )


def no_such_column(student: Examinee) -> None:
    """A column that is off the board is refused."""
    _OFF_THE_BOARD.run(student, _off_the_board(student.rules))
    _third_piece_is_refused(student)


def _boards(rules: Rules, *texts: str) -> list[Position]:
    return list(map(_to_scale, positions(rules, *texts)))


def _to_scale(board: Position) -> Position:
    """Leaves this lab's piece the room that the board, as written, leaves a classic one."""
    return with_headroom(board, board.rules.piece_length - CLASSIC.piece_length)


def _moves(boards: Iterable[Position], symbols: str = _SYMBOLS) -> list[Position]:
    return [
        replace(board, piece=probes.piece_from(symbols, board.rules), column=column)
        for board in boards
        for column in range(board.size[1])
    ]


def fitting_moves(boards: Iterable[Position], symbols: str = _SYMBOLS) -> list[Position]:
    return list(filter(_fits, _moves(boards, symbols)))


@functools.cache
def _unusual_landings(rules: Rules) -> list[Position]:
    """Each symbol lands on itself. Then pieces land on tall piles, and far to the right."""
    moves = []
    for symbol in unusual.SYMBOLS:
        moves += _moves(_boards(rules, f". . . . {symbol}"), symbol)
    tall, wide = (with_headroom(board, 1) for board in unusual.thin_boards(rules))
    return [*moves, *_moves([tall]), *_moves([wide])[10::19]]


@functools.cache
def _too_full(rules: Rules) -> list[Position]:
    texts = [". . d", ". d e", "d e d", "... ... *0♥", _STAIRS, ".. .. d. ed de ed de"]
    boards = dict.fromkeys([*_boards(rules, *texts), *positions(rules, *texts)])
    return [move for move in _moves(boards) if not _fits(move)]


def _off_the_board(rules: Rules) -> list[Position]:
    return [
        replace(board, piece=probes.piece_from(_SYMBOLS, rules), column=column)
        for board in _boards(rules, ".. .. .. ..", "..... ..... .....")
        for column in (board.size[1], -1, board.size[1] + 1, -2, -board.size[1], 100, -100)
    ]


def _free_cells(move: Position) -> int:
    return move.size[0] - move.engine().height(move.column)


@functools.lru_cache(1024)
def _landed(move: Position) -> list[str] | None:
    """None when the engine refuses the move."""
    engine = move.engine()
    try:
        engine.add_piece(move.piece, move.column)
    except (ValueError, IndexError):
        return None
    return rows_in(engine)


def _fits(move: Position) -> bool:
    return _landed(move) is not None


@functools.lru_cache(1024)
def _fits_with_room(move: Position) -> bool:
    """Whether it would still fit if the board were a row lower."""
    return len(move.rows) > 1 and _fits(with_headroom(move, -1))


def _judge_landing(move: Position, outcome: Any) -> None:
    if outcome["grid"] != (expected := _landed(move) or []):
        order = " A piece is written top to bottom." if len(move.piece) > 1 else ""
        raise wrong(
            f"The board is not right after adding {move.piece!r} to column {move.column}.{order}",
            panels=[move.panel(), *compare_boards(expected, outcome["grid"])],
        )


def _landing_mistakes(move: Position, outcome: Any) -> Mistakes:
    grid, expected, cleared = outcome["grid"], _landed(move) or [], move.engine()
    cleared.drop(move.piece, move.column)
    overwritten = (
        _written_above(move, row) for row in range(_free_cells(move) + 1, move.size[0] + 1)
    )
    return {
        "the piece is upside down": grid == _landed(replace(move, piece=move.piece[::-1])),
        "removes lines, which is cascade's job": grid == rows_in(cleared),
        "the piece is not added": grid == list(move.rows),
        "the piece overwrites a block": grid in [expected, *overwritten],
    }


def _written_above(move: Position, row: int) -> list[str]:
    """The board with the piece just above this row, where a negative index counts from the end."""
    grid = [list(cells) for cells in move.rows]
    for at, symbol in enumerate(move.piece, row - len(move.piece)):
        grid[at % len(grid)][move.column] = symbol
    return list(map("".join, grid))


def _judge_refusal(move: Position, outcome: Any) -> None:
    changed = tuple(outcome["grid"]) != move.rows
    if outcome["wrong_error"]:
        did = f"It raised {outcome['wrong_error']}."
    elif not outcome["result"]:
        did = "It raised nothing and changed the board." if changed else "It raised nothing."
    elif changed:
        did = "It raised, but had already changed the board."
    else:
        return
    if 0 <= move.column < move.size[1]:
        why = f"Column {move.column} has {counted(_free_cells(move), 'free cell')}"
    else:
        why = f"This board has no column {move.column}"
    raise wrong(
        f"{why}, so add_piece should raise ValueError and change nothing. {did}",
        panels=compare_boards(move.rows, outcome["grid"]) if changed else (),
    )


def _judge_harm(move: Position, outcome: Any) -> None:
    """A damaged board breaks the game, so it costs more than refusing in the wrong way."""
    if tuple(outcome["grid"]) != move.rows:
        _judge_refusal(move, outcome)


def _refusal_mistakes(move: Position, outcome: Any) -> Mistakes:
    grid, raised, wrong_error = outcome["grid"], outcome["result"], outcome["wrong_error"]
    changed, width = tuple(grid) != move.rows, move.size[1]
    if raised and not changed and not wrong_error:
        return {}
    wrapped = -width <= move.column < width and grid == _written_above(
        move, _free_cells(replace(move, column=move.column % width))
    )
    return {
        "raises the wrong kind of error": bool(wrong_error),
        "changes, then refuses": raised and changed,
        "refuses without raising": not raised and not changed,
        "index -1 wrapped around the edge": wrapped,
        "accepts a piece it should refuse": not raised and changed,
    }


def _room_for_two(rules: Rules) -> int:
    """The rows that two pieces take, and one more unless a third would then fit."""
    return 2 * rules.piece_length + (rules.piece_length > 1)


def _third_piece_is_refused(student: Examinee) -> bool:
    """Raises Failure if the first is refused, since refusing everything earns nothing."""
    rows, piece = _room_for_two(student.rules), probes.piece_from(_SYMBOLS, student.rules)
    first, _, third = student.run(probes.refusals_in_turn, rows, 2, piece, 1)
    if first:
        raise wrong("add_piece also refuses a piece that fits. Fix that first.")
    return bool(third)


def _landings(rules: Rules) -> list[Position]:
    stairs, low = _boards(rules, _STAIRS, ".. .. .. .. .. .. de")
    return [*fitting_moves([stairs]), *fitting_moves([low], "b")]


def _bound_by_rules() -> list[MethodCheck]:
    return [LANDING, _FULL]


LANDING = MethodCheck(
    "add_piece",
    _judge_landing,
    _landings,
    _landing_mistakes,
    applies=_fits,
    bound_by_rules=_bound_by_rules,
)
_FULL = MethodCheck(
    "add_piece",
    _judge_refusal,
    _too_full,
    _refusal_mistakes,
    applies=lambda move: False,
    action=probes.refusal_of,
    bound_by_rules=_bound_by_rules,
)
_NO_HARM = replace(_FULL, verdict=_judge_harm)
_OFF_THE_BOARD = replace(_FULL, control_positions=_off_the_board, bound_by_rules=tuple)
