"""The boards on which a student's BlockManager class is stepped."""

from collections.abc import Iterator

from concentration_columns.labs.columns import probes
from concentration_columns.labs.columns.positions import Position, position, random_positions
from concentration_columns.labs.stepping_a_class import Case
from concentration_columns.student_code.feedback import Feedback
from concentration_columns.student_code.seeding import Random

_BOARDS_FOR_LANDINGS, _BOARDS_FOR_CASCADES = 30, 100
_PIECE = "abc"


def _case(board: Position, *move: object) -> Case:
    return lambda student: (probes.manager_with(student, board.rows, board.symbols), *move)


EXAMPLE = _case(position("... ... ... a.. bb."), "cab", 2)


def suspects(method: str, feedback: Feedback) -> Iterator[Case]:
    """The check's own board comes first. It may not do, since a cascade removes only lines."""
    shown = [Position(tuple(map("".join, panel.rows))) for panel in feedback.panels[:1]]
    count = _BOARDS_FOR_LANDINGS if method == "add_piece" else _BOARDS_FOR_CASCADES
    others = sorted(random_positions(Random(0), count), key=lambda board: len("".join(board.rows)))
    for board in (*shown, *others):
        if method != "add_piece":
            yield _case(board)
            continue
        for column in range(board.size[1]):
            if board.size[0] - board.engine().height(column) >= len(_PIECE):
                yield _case(board, _PIECE, column)
