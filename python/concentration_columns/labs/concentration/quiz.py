"""The Concentration questions. Every paper has the same size of board, matches and misses."""

import contextlib
import io
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from random import Random

from concentration_columns._engine import Board, Rules
from concentration_columns.labs.questions import Answer, Exam, Figure, Question, distinguishable
from concentration_columns.support.words import listed

_SIDE = 4
_SIDE_2D = 6
_FROM_ONE = "counts positions from 1"
_Turn = tuple[int, int]


def exam(rules: Rules) -> Exam:
    stated = [
        "Positions count from 0 along the rows, starting at the top left. Rows and columns count "
        "from 0 too.",
        "`look_at_tile` turns a tile face-up. `check_match` leaves two tiles face-up if their "
        "images are the same, and otherwise turns both face-down.",
        "`print_board` prints one line per row. A face-up tile shows its image, a face-down tile "
        "its position, right-justified to the image length plus 3.",
    ]
    return Exam(stated, [_turns, _position, _printed])


def _turns(rng: Random) -> Question | None:
    board = Board(_SIDE, seed=rng.getrandbits(64))
    (a, twin_a), (b, twin_b), (c, _), (d, _), (e, _), *_ = _pairs(board, rng)
    turns = [(a, c), (twin_a, a), (b, twin_b), (d, e)]
    rng.shuffle(turns)
    is_missed_then_matched = turns.index((a, c)) < turns.index((twin_a, a))
    # Counting from 1 must give legal moves too: none off the board, and none on a matched tile.
    if not is_missed_then_matched or min(map(min, turns)) == 0 or board[a - 1] == board[c - 1]:
        return None

    def turn_both_down(board: Board, *turn: int) -> None:
        for position in turn:
            board[position].turn_face_down()

    def turn_one_down(board: Board, first: int, second: int) -> None:
        if not board.check_match(first, second):
            board[second].turn_face_up()

    counts, face_up = _played(board, turns, Board.check_match)
    answer = _traced(counts, face_up)
    looks = [len(turn) * number for number, turn in enumerate(turns, 1)]
    counts_from_one, up = _played(board, [(p - 1, q - 1) for p, q in turns], Board.check_match)
    mistakes = [
        ("does not lower the count after a miss", _traced(looks, face_up)),
        (
            "turns only a miss's first tile back",
            _traced(*_played(board, turns, turn_one_down)),
        ),
        ("turns a match face-down too", _traced(*_played(board, turns, turn_both_down))),
        (_FROM_ONE, _traced(counts_from_one, [position + 1 for position in up])),
    ]
    prompt = (
        "These are the images of a board whose tiles are all face-down. The turns below are played "
        "in order. After each, write `number_of_tiles_face_up`."
    )
    calls = "`look_at_tile({0});` `look_at_tile({1});` `check_match({0}, {1})`"
    blanks = [calls.format(*turn) for turn in turns]
    blanks.append("The positions that are face-up at the end")
    given = {"images": _images(board), "turns": list(map(list, turns))}
    wrong_answers = distinguishable(answer, mistakes)
    return Question("turns", prompt, given, [_figure(board)], blanks, answer, wrong_answers)


def _played(
    board: Board, turns: Iterable[_Turn], check_match: Callable[[Board, int, int], object]
) -> tuple[list[int], list[int]]:
    """The count after each turn, and the positions that are face-up at the end."""
    board, counts = copy(board), []
    for turn in turns:
        for position in turn:
            board[position].turn_face_up()
        check_match(board, *turn)
        counts.append(board.number_of_tiles_face_up)
    return counts, _face_up(board)


def _traced(counts: list[int], face_up: list[int]) -> Answer:
    text = f"{', '.join(map(str, counts))}. Face-up: {listed(face_up, _SIDE**2) or 'none'}"
    return Answer({"counts": counts, "face_up": face_up}, text)


def _position(rng: Random) -> Question | None:
    positions = rng.sample(range(_SIDE_2D, _SIDE_2D**2), 3)
    cells = [_cell(position) for position in positions]
    if any(row == col for row, col in cells):
        return None

    def written(cells: Sequence[tuple[int, int]]) -> Answer:
        return Answer(list(map(list, cells)), ", ".join(map(str, cells)))

    answer = written(cells)
    mistakes = [
        ("gives (col, row)", written([(col, row) for row, col in cells])),
        ("counts rows and columns from 1", written([(row + 1, col + 1) for row, col in cells])),
        (_FROM_ONE, written([_cell(position - 1) for position in positions])),
    ]
    prompt = (
        f"A `Board2D` has {_SIDE_2D} rows of {_SIDE_2D} tiles. For each position, write the "
        "`(row, col)` of its tile in `game_board[row][col]`."
    )
    blanks = [f"Position {position}" for position in positions]
    given = {"rows": _SIDE_2D, "cols": _SIDE_2D, "positions": positions}
    return Question(
        "position", prompt, given, [], blanks, answer, distinguishable(answer, mistakes)
    )


def _cell(position: int) -> tuple[int, int]:
    board = Board(_SIDE_2D, seed=0)
    board.look_at_tile(position)
    return min(_figure(board).marked)


def _printed(rng: Random) -> Question | None:
    board = Board(_SIDE, seed=rng.getrandbits(64))
    pair, other_pair, (single, _), *_ = _pairs(board, rng)
    for position in (*pair, *other_pair, single):
        board.look_at_tile(position)
    with contextlib.redirect_stdout(io.StringIO()) as output:
        board.print_board()
    lines = output.getvalue().splitlines()
    width, shown = len(lines[0]) // _SIDE, [line.split() for line in lines]

    def written(rows: Sequence[str]) -> Answer:
        boxes = [list(map(str.strip, row.ljust(len(lines[0]) + 2))) for row in rows]
        return Answer("\n".join(rows), figure=Figure(boxes, look="characters"))

    def with_cells(write: Callable[[str], str]) -> Answer:
        return written(["".join(map(write, row)) for row in shown])

    def with_positions(write: Callable[[int], object]) -> Answer:
        return with_cells(lambda s: Board.format(write(int(s)) if s.isdigit() else s, width))

    answer = written(lines)
    mistakes = [
        ("left-justifies the cells", with_cells(lambda text: text.ljust(width))),
        ("puts 3 spaces before every cell", with_cells(lambda text: f"   {text}")),
        (_FROM_ONE, with_positions(lambda position: position + 1)),
        ("prints a face-down tile, not its position", with_positions(board.pick_tile)),
    ]
    prompt = (
        "The circled tiles are face-up, and the others are face-down. Write what `print_board()` "
        "prints, with one character in each box. Leave a box empty for a space."
    )
    assert answer.figure
    figures = [_figure(board), answer.figure.blank("Your answer")]
    given = {"images": _images(board), "face_up": _face_up(board)}
    return Question(
        "print_board", prompt, given, figures, [], answer, distinguishable(answer, mistakes)
    )


def _pairs(board: Board, rng: Random) -> list[list[int]]:
    """The two positions of each image, all in a random order."""
    pairs: dict[str, list[int]] = {}
    for position in rng.sample(range(board.size), board.size):
        pairs.setdefault(board[position].image, []).append(position)
    return list(pairs.values())


def _face_up(board: Board) -> list[int]:
    return [position for position, tile in enumerate(board) if tile.is_face_up()]


def _images(board: Board) -> list[list[str]]:
    return [[tile.image for tile in row] for row in board.grid]


def _figure(board: Board) -> Figure:
    cells = ((row, col) for row in range(board.rows) for col in range(board.cols))
    face_up = frozenset(cell for cell in cells if board[cell].is_face_up())
    return Figure(_images(board), marked=face_up, look="tiles")
