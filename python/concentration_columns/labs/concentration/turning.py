"""Checks of look_at_tile and check_match."""

import random
from collections.abc import Iterator
from itertools import permutations
from typing import Any

from concentration_columns.labs.concentration.positions import SMALLEST, Layout
from concentration_columns.labs.concentration.probes import COUNTER, NO_COUNT
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import wrong

Call = tuple[Layout, tuple[int, ...]]
TWIN_MISTAKE = "`.index(tile)` found its twin"


def turns_the_tile(student: Examinee) -> None:
    """Turns that tile face-up, and no other."""
    for position, args in _looks(student.rng):
        judge_tiles(student, position, "look_at_tile", args)


def counts_the_tile(student: Examinee) -> None:
    """Keeps number_of_tiles_face_up right."""
    for position, args in _looks(student.rng):
        judge_count(student, position, "look_at_tile", args)


def match_stays_up(student: Examinee) -> None:
    """Two tiles with the same image stay face-up."""
    for position, (one, other) in _turns(student.rng):
        if position.twin(one) == other:
            judge_tiles(student, position, "check_match", (one, other))


def mismatch_turns_down(student: Examinee) -> None:
    """Two tiles with different images are turned face-down, and no others."""
    for position, (one, other) in _turns(student.rng):
        if position.twin(one) != other:
            judge_tiles(student, position, "check_match", (one, other))


def keeps_the_count(student: Examinee) -> None:
    """Keeps number_of_tiles_face_up right."""
    for position, args in _turns(student.rng):
        judge_count(student, position, "check_match", args)


def _looks(rng: random.Random) -> Iterator[Call]:
    small = SMALLEST[1]
    yield from ((small, (place,)) for place in range(4))
    yield from ((small.turning(first), (second,)) for first, second in permutations(range(4), 2))
    for position, down in _games_in_progress(rng):
        yield position, (down[0],)
        yield position.turning(down[0]), (down[1],)


def _turns(rng: random.Random) -> Iterator[Call]:
    for small in SMALLEST[1:]:
        yield from ((small.turning(*pair), pair) for pair in permutations(range(4), 2))
    yield SMALLEST[0].turning(0, 1, 2, 3), (2, 3)
    yield Layout(2, ("cat", "cow", "cow", "cat")).turning(0, 1), (0, 1)
    for position, down in _games_in_progress(rng):
        twin = position.twin(down[0])
        stranger = next(place for place in down[1:] if place != twin)
        yield from ((position.turning(down[0], b), (down[0], b)) for b in (twin, stranger))


def _games_in_progress(rng: random.Random) -> Iterator[tuple[Layout, list[int]]]:
    """Boards with some pairs found, and their face-down positions in a random order."""
    for n in (4, 4, 4, 6):
        position = Layout.dealt(rng, n)
        for place in rng.sample(range(n * n), 3):
            position = position.turning(place, position.twin(place))
        down = [place for place in range(n * n) if place not in position.up]
        yield position, rng.sample(down, len(down))


def _expected_up(position: Layout, method: str, args: tuple[int, ...]) -> set[int]:
    engine = position.engine()
    getattr(engine, method)(*args)
    return {place for place, tile in enumerate(engine.game_board) if tile.is_face_up()}


def judge_tiles(student: Examinee, position: Layout, method: str, args: tuple[int, ...]) -> None:
    outcome = position.play(student, "Board", method, *args)
    expected, up = _expected_up(position, method, args), set(outcome["up"])
    call = _call_text(method, args)
    code = position.code(student, "Board", method, *args)
    if tuple(outcome["images"]) != position.images:
        raise wrong(f"{call} should leave every tile in its place.", "moves the tiles", (), code)
    if up != expected:
        raise wrong(
            f"The wrong tiles are face-up after {call}. A number stands for a face-down tile.",
            _name_mistake(position, args, expected, up),
            [
                position.panel("before", position.up),
                position.panel("expected", expected, expected ^ up),
                position.panel("yours", up, expected ^ up),
            ],
            code,
        )


def _name_mistake(
    position: Layout, args: tuple[int, ...], expected: set[int], up: set[int]
) -> str | None:
    earlier_twins = {min(place, position.twin(place)) for place in args}
    if len(args) == 1:
        mistakes = {
            TWIN_MISTAKE: up == position.up | earlier_twins,
            "the tile is not turned": up == position.up,
            "positions counted from 1 instead of 0": up
            == position.up | {(args[0] - 1) % position.n**2},
        }
    elif expected == position.up:
        mistakes = {"a matching pair is turned down": up == position.up - set(args)}
    else:
        mistakes = {
            "different tiles stay face-up": up == position.up,
            TWIN_MISTAKE: up == position.up - earlier_twins,
            "only one tile is turned back": len(up - expected) == 1 and up > expected,
            "earlier pairs are turned down too": up < expected,
        }
    return next((name for name, made in mistakes.items() if made), None)


def judge_count(student: Examinee, position: Layout, method: str, args: tuple[int, ...]) -> None:
    outcome: Any = position.play(student, "Board", method, *args)
    expected, count = len(_expected_up(position, method, args)), outcome["count"]
    if count != expected:
        yours = NO_COUNT if count is None else count
        raise wrong(
            f"{COUNTER} was {len(position.up)} before {_call_text(method, args)}. It should then "
            f"be {expected}, the number of face-up tiles, but yours is {yours}.",
            "the face-up count is " + ("not updated" if count == len(position.up) else "wrong"),
            [position.panel("before", position.up, args)],
            position.code(student, "Board", method, *args),
        )


def _call_text(method: str, args: tuple[int, ...]) -> str:
    return f"{method}({', '.join(map(str, args))})"
