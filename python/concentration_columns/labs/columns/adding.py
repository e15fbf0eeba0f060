"""Checks of add_piece."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from concentration_columns._words import counted
from concentration_columns.labs.columns import probes
from concentration_columns.labs.columns.method_check import SHOW_GRID, MethodCheck, perform
from concentration_columns.labs.columns.positions import (
    Position,
    position,
    random_positions,
    rows_in,
)
from concentration_columns.labs.panels import compare_boards
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import wrong


def on_the_floor(student: Examinee) -> None:
    """A piece lands at the bottom of an empty column, in the order written."""
    boards = map(position, [".. .. .. ..", "... ... ... ... ..."])
    LANDING.run(student, (move for board in boards for move in _moves(board, "abc")))


def on_a_pile(student: Examinee) -> None:
    """A piece lands on the column's highest block, and nothing else changes."""
    boards = [position(".. .. .. .. .d ad"), *random_positions(student.rng, 10)]
    moves = (move for board in boards for piece in ("abc", "bbb") for move in _moves(board, piece))
    LANDING.run(student, (move for move in moves if _free_cells(move) > 3))


def just_fits(student: Examinee) -> None:
    """A piece fits in a column with exactly three free cells."""
    boards = map(position, [". . .", ".. .. .. de", ".. .. .. de ed"])
    LANDING.run(student, (move for board in boards for move in _moves(board, "abc")))


def full_column(student: Examinee) -> None:
    """A piece that does not fit is refused, and the board is unchanged."""
    boards = map(position, [". . d", ". d e", "d e d", ". .", ".d .e ed de", "."])
    _expect_refusals(student, (replace(board, piece="abc") for board in boards))


def no_such_column(student: Examinee) -> None:
    """A column that is off the board is refused."""
    board = position(".. .. .. ..")
    _expect_refusals(student, (replace(board, piece="abc", column=c) for c in (2, -1, 3, -2, 100)))


def _moves(board: Position, piece: str) -> Iterator[Position]:
    return (replace(board, piece=piece, column=column) for column in range(board.size[1]))


def _free_cells(move: Position) -> int:
    return move.size[0] - move.engine().height(move.column)


def _fits(move: Position) -> bool:
    try:
        _landed(move, move.piece)
    except (ValueError, IndexError):
        return False
    return True


def _landed(move: Position, piece: str) -> list[str]:
    engine = move.engine()
    engine.add_piece(piece, move.column)
    return rows_in(engine)


def _judge_landing(student: Examinee, move: Position) -> None:
    grid = perform(student, move, "add_piece", move.piece, move.column)["grid"]
    expected = _landed(move, move.piece)
    if grid == expected:
        return
    cleared = move.engine()
    cleared.drop(move.piece, move.column)
    blocks, expected_blocks = (len("".join(rows).replace(".", "")) for rows in (grid, expected))
    mistakes = {
        "the piece is upside down": grid == _landed(move, move.piece[::-1]),
        "removes lines, which is cascade's job": grid == rows_in(cleared),
        "the piece is not added": grid == list(move.rows),
        "the piece overwrites a block": blocks < expected_blocks,
    }
    raise wrong(
        f"The board is not right after adding {move.piece!r} to column {move.column}. "
        "A piece is written top to bottom.",
        next((name for name, made in mistakes.items() if made), None),
        [move.panel(), *compare_boards(expected, grid)],
    )


def _judge_refusal(student: Examinee, move: Position) -> None:
    outcome = student.run(probes.add_refused, move.rows, move.symbols, move.piece, move.column)
    changed = tuple(outcome["grid"]) != move.rows
    if outcome["result"] and not changed and not outcome["wrong_error"]:
        return
    if 0 <= move.column < move.size[1]:
        why = f"Column {move.column} has {counted(_free_cells(move), 'free cell')}"
    else:
        why = f"This board has no column {move.column}"
    if outcome["wrong_error"]:
        did, mistake = f"It raised {outcome['wrong_error']}.", "raises the wrong kind of error"
    elif outcome["result"]:
        did, mistake = "It raised, but had already changed the board.", "changes, then refuses"
    elif changed:
        did, mistake = (
            "It raised nothing and changed the board.",
            "accepts a piece it should refuse",
        )
        if move.column < 0 or (move.column < move.size[1] and outcome["grid"][-1] != move.rows[-1]):
            mistake = "index -1 wrapped round the edge"
    else:
        did, mistake = "It raised nothing.", "refuses without raising"
    raise wrong(
        f"{why}, so add_piece should raise ValueError and change nothing. {did}",
        mistake,
        compare_boards(move.rows, outcome["grid"]) if changed else (),
    )


def _expect_refusals(student: Examinee, moves: Iterable[Position]) -> None:
    _REFUSAL.run(student, moves)
    rows = position("... ... ... ... ... ... ddd").rows
    if student.run(probes.add_refused, rows, "abcdef", "abc", 1)["result"]:
        raise wrong("add_piece also refuses a piece that fits. This check passes once that lands.")


def _last_lines(move: Position) -> list[str]:
    return [f"manager.add_piece({move.piece!r}, {move.column})", SHOW_GRID]


LANDING = MethodCheck(
    _judge_landing,
    _last_lines,
    applies=_fits,
)
_REFUSAL = MethodCheck(_judge_refusal, _last_lines, applies=lambda move: False)
