"""The turns on which a student's Board class is stepped. Their own fill_board deals them."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations
from typing import Any

from concentration_columns._engine import FooList
from concentration_columns.labs.concentration import probes
from concentration_columns.labs.concentration.positions import words
from concentration_columns.labs.stepping_a_class import Case
from concentration_columns.student_code.feedback import Feedback, wrong
from concentration_columns.student_code.objects import Definitions, construct, method_name, write


def _turn(n: int, pairs_up: int, first: int, second: int, student: Definitions) -> tuple[Any, ...]:
    """`first` and `second` count the face-down tiles pair by pair, so 0 and 1 are twins."""
    cls, images = student.definition("Board"), words(n * n // 2)
    method_name(cls, "fill_board")
    board = construct(cls, n, FooList(images))
    tiles = probes.tiles_of(board, n, n, False)
    is_dealt = sorted(tile.image for tile in tiles) == sorted(images * 2)
    if not is_dealt or len(set(map(id, tiles))) < n * n or any(t.is_face_up() for t in tiles):
        raise wrong(f'Fix fill_board first: cc.check({cls.__name__}, "fill_board") says how.')
    places = sorted(range(n * n), key=lambda place: tiles[place].image)
    for place in places[: 2 * pairs_up]:
        tiles[place].turn_face_up()
    if probes.count_of(board) != 2 * pairs_up:
        write(board, probes.COUNTER, 2 * pairs_up)
    return board, places[2 * pairs_up + first], places[2 * pairs_up + second]


EXAMPLE: Case = partial(_turn, 2, 0, 0, 2)


def candidate_cases(method: str, feedback: Feedback) -> Iterator[Case]:
    for n, pairs_up in ((2, 0), (2, 1), (4, 1), (4, 5)):
        for first, second in permutations(range(n * n - 2 * pairs_up), 2):
            yield partial(_turn, n, pairs_up, first, second)
