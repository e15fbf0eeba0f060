"""The boards on which a student's BlockManager class is stepped."""

from collections.abc import Iterator
from dataclasses import replace

from concentration_columns._engine import Rules
from concentration_columns.labs.columns import probes
from concentration_columns.labs.columns.adding import fitting_moves
from concentration_columns.labs.columns.layouts import line_then_none, with_headroom
from concentration_columns.labs.columns.positions import (
    CLASSIC,
    Position,
    position,
    random_positions,
)
from concentration_columns.labs.stepping_a_class import Case
from concentration_columns.student_code.feedback import Feedback
from concentration_columns.student_code.seeding import Random

_BOARDS_FOR_LANDINGS, _BOARDS_FOR_CASCADES = 30, 100


def _case(board: Position) -> Case:
    move = board.arguments("add_piece") if board.piece else ()
    return lambda student: (probes.manager_with(student, board.rows, board.symbols), *move)


def example(rules: Rules) -> Case:
    """A piece whose lowest block completes a line."""
    if rules == CLASSIC:
        return _case(replace(position(rules, "... ... ... a.. bb."), piece="cab", column=2))
    line = line_then_none(rules)[0]
    rows = " ".join(line.rows).replace("a", ".", 1)
    board = with_headroom(position(rules, rows), rules.piece_length - 1)
    piece = "bcdefa"[-rules.piece_length :]
    return _case(replace(board, piece=piece, column=line.rows[0].index("a")))


def candidate_cases(rules: Rules, method: str, feedback: Feedback) -> Iterator[Case]:
    """The check's own board comes first. It may not do, since a cascade removes only lines."""
    shown = [Position(tuple(map("".join, each.rows)), rules=rules) for each in feedback.panels[:1]]
    count = _BOARDS_FOR_LANDINGS if method == "add_piece" else _BOARDS_FOR_CASCADES
    others = random_positions(rules, Random(0), count)
    boards = [*shown, *sorted(others, key=lambda board: len("".join(board.rows)))]
    return map(_case, fitting_moves(boards) if method == "add_piece" else boards)
