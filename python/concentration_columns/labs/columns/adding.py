"""Checks of add_piece."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from concentration_columns._words import counted
from concentration_columns.labs.columns import probes
from concentration_columns.labs.columns.method_check import SHOW_GRID, MethodCheck
from concentration_columns.labs.columns.positions import (
    Position,
    busy_positions,
    position,
    random_positions,
    rows_in,
)
from concentration_columns.labs.judging import Mistakes
from concentration_columns.labs.panels import compare_boards
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import wrong

_STAIRS = position("......d .....de ....ded ...dede ..deded .dedede")


def on_the_floor(student: Examinee) -> None:
    """A piece lands at the bottom of an empty column, in the order written."""
    sizes = [(4, 2), (5, 3), (4, 1), (4, 9), (13, 6)]
    LANDING.run(student, _moves(Position(("." * cols,) * rows) for rows, cols in sizes))


def on_a_pile(student: Examinee) -> None:
    """A piece lands on the column's highest block, and nothing else changes."""
    boards = [position(".. .. .. .. .d ad"), _STAIRS, *random_positions(student.rng, 4)]
    moves = [*_moves([*boards, *busy_positions()]), *_moves(boards[:2], "bbb")]
    moves += [*_moves(boards[:2], "ada"), *_moves([position("... ... ... ... *0♥")], "0♥*")]
    LANDING.run(student, (move for move in moves if _free_cells(move) > 3))
    _NO_HARM.run(student, _too_full())
    earlier, later = _moves([position(".. .. .. .. ..")])
    LANDING.expect_a_fresh_start(student, earlier, later)


def just_fits(student: Examinee) -> None:
    """A piece fits in a column with exactly three free cells, and no fewer."""
    boards = map(position, [". . .", ".. .. .. de", ".. .. .. de ed", "..... ..... ....."])
    LANDING.run(student, (move for move in _moves([*boards, _STAIRS]) if _free_cells(move) == 3))
    _NO_HARM.run(student, _too_full())


def full_column(student: Examinee) -> None:
    """A piece that does not fit is refused, and the board is unchanged."""
    _FULL.run(student, [*_too_full(), *_moves(map(position, [". .", "."]))])
    if not _third_piece_is_refused(student):
        raise wrong(
            "Two pieces leave one free cell in a column of seven, so a third should be refused. "
            "Yours takes it, and so a game would never end.",
            reproduce=f"manager = {student.name_of('BlockManager')}(7, 2)\n"
            f"for _ in range(3): manager.add_piece('abc', 1)\n{SHOW_GRID}",
        )


def no_such_column(student: Examinee) -> None:
    """A column that is off the board is refused."""
    _OFF_THE_BOARD.run(student, _off_the_board())
    _third_piece_is_refused(student)


def _moves(boards: Iterable[Position], piece: str = "abc") -> list[Position]:
    return [replace(each, piece=piece, column=c) for each in boards for c in range(each.size[1])]


def _too_full() -> list[Position]:
    boards = [*map(position, [". . d", ". d e", "d e d", "... ... *0♥"]), _STAIRS]
    boards.append(position(".. .. d. ed de ed de"))
    return [move for move in _moves(boards) if not _fits(move)]


def _off_the_board() -> list[Position]:
    boards = map(position, [".. .. .. ..", "..... ..... ....."])
    return [
        replace(board, piece="abc", column=column)
        for board in boards
        for column in (board.size[1], -1, board.size[1] + 1, -2, -board.size[1], 100, -100)
    ]


def _free_cells(move: Position) -> int:
    return move.size[0] - move.engine().height(move.column)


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


def _judge_landing(move: Position, outcome: Any) -> None:
    if outcome["grid"] != (expected := _landed(move) or []):
        raise wrong(
            f"The board is not right after adding {move.piece!r} to column {move.column}. "
            "A piece is written top to bottom.",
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
    """A damaged board spoils the game, so it costs more than the manner of refusing does."""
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
        "index -1 wrapped round the edge": wrapped,
        "accepts a piece it should refuse": not raised and changed,
    }


def _third_piece_is_refused(student: Examinee) -> bool:
    """Raises Failure if the first is refused, since refusing everything earns nothing."""
    first, _, third = student.run(probes.refusals_in_turn, 7, 2, "abc", 1)
    if first:
        raise wrong("add_piece also refuses a piece that fits. This check passes once that lands.")
    return bool(third)


def _landings() -> list[Position]:
    moves = [*_moves([_STAIRS]), *_moves([position(".. .. .. .. .. .. de")], "bbb")]
    return list(filter(_fits, moves))


LANDING = MethodCheck("add_piece", _judge_landing, _landings, _landing_mistakes, applies=_fits)
_FULL = MethodCheck(
    "add_piece",
    _judge_refusal,
    _too_full,
    _refusal_mistakes,
    applies=lambda move: False,
    action=probes.refusal_of,
)
_NO_HARM = replace(_FULL, verdict=_judge_harm)
_OFF_THE_BOARD = replace(_FULL, witnesses=_off_the_board)
