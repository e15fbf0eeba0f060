"""Checks of look_at_tile and check_match."""

import random
from collections.abc import Iterable, Iterator
from itertools import permutations

from concentration_columns.authoring.definition import Check
from concentration_columns.authoring.judging import Mistakes, confirmed
from concentration_columns.labs.concentration.positions import (
    LARGE,
    SMALLEST,
    UNUSUAL,
    Call,
    Layout,
    Played,
    play_all,
)
from concentration_columns.labs.concentration.probes import COUNTER, NO_COUNT
from concentration_columns.student_code.examinee import Examinee
from concentration_columns.student_code.feedback import wrong
from concentration_columns.student_code.seeding import Random

TWIN_MISTAKE = "`.index(tile)` found the matching tile"


def turns_the_tile(student: Examinee) -> None:
    """Turns that tile face-up, and no other, so that the game can be won."""
    plays = _plays(student, "look_at_tile")
    judge_tiles("look_at_tile", plays)
    # The count is what ends the game.
    judge_count("look_at_tile", plays)


def counts_the_tile(student: Examinee) -> None:
    """Keeps number_of_tiles_face_up right."""
    judge_count("look_at_tile", _plays(student, "look_at_tile"))


def match_stays_up(student: Examinee) -> None:
    """Two tiles with the same image stay face-up."""
    judge_tiles("check_match", _plays(student, "check_match", "matches"))


def mismatch_turns_down(student: Examinee) -> None:
    """Two tiles with different images are turned face-down, and no others."""
    judge_tiles("check_match", _plays(student, "check_match", "mismatches"))


def keeps_the_count(student: Examinee) -> None:
    """Keeps number_of_tiles_face_up right."""
    kinds = (_plays(student, "check_match", kind) for kind in ("mismatches", "matches"))
    judge_count("check_match", [played for plays in kinds for played in plays])


def _plays(student: Examinee, method: str, kind: str = "looks") -> list[Played]:
    def play() -> list[Played]:
        student.restart(kind)
        # Fixed games, so that no seed is lucky, and one that the seed chooses.
        games = [*_games(Random(0), 4, 6), *_games(Random(student.seed + 1), 4), _large_game()]
        calls = _looks(games) if kind == "looks" else _turns(games, kind == "matches")
        return list(play_all(student, "Board", method, calls))

    return student.once(kind, play)


def _looks(games: Iterable[tuple[Layout, int]]) -> Iterator[Call]:
    small = SMALLEST[1]
    yield from ((small, (place,)) for place in range(4))
    yield from ((small.turning(first), (second,)) for first, second in permutations(range(4), 2))
    yield small.turning(0, 2), (1,)
    yield small.turning(0, 1, 2), (3,)
    yield from ((layout, (3,)) for layout in UNUSUAL)
    for layout, place in games:
        yield layout, (place,)
        yield layout.turning(place), (layout.twin(place),)


def _turns(games: Iterable[tuple[Layout, int]], matching: bool) -> Iterator[Call]:
    calls = [(small, pair) for small in SMALLEST[1:] for pair in permutations(range(4), 2)]
    calls += [(SMALLEST[0], (1, 0)), (SMALLEST[0].turning(0, 1), (2, 3))]
    calls += [(Layout(2, ("cat", alike) * 2), (0, 1)) for alike in ("car", "bat", "act", "Cat")]
    calls += [(layout, pair) for layout in UNUSUAL for pair in [(0, 1), (0, 2), (1, 3)]]
    for layout, place in games:
        down = [at for at in range(layout.n**2) if at not in {*layout.up, place}]
        stranger = max(at for at in down if at != layout.twin(place))
        calls += [(layout, (place, layout.twin(place))), (layout, (stranger, place))]
    for layout, (one, other) in calls:
        if (layout.twin(one) == other) == matching:
            yield layout.turning(one, other), (one, other)


def _games(rng: random.Random, *sizes: int) -> Iterator[tuple[Layout, int]]:
    """Boards early and late in a game, each with a face-down position."""
    for n in sizes:
        layout = Layout.dealt(rng, n)
        for left in (n * n - 2, 4):
            while len(down := sorted(set(range(n * n)) - layout.up)) > left:
                layout = layout.turning(found := rng.choice(down), layout.twin(found))
            yield layout, rng.choice(down)


def _large_game() -> tuple[Layout, int]:
    """Two pairs are left, on the last position and the one before it."""
    layout, last = Layout.dealt(Random(0), LARGE), LARGE**2 - 1
    down = {last, last - 1, layout.twin(last), layout.twin(last - 1)}
    return layout.turning(*set(range(last)) - down), last


def _expected_up(method: str, played: Played) -> set[int]:
    engine = played.before.engine()
    getattr(engine, method)(*played.args)
    return {place for place, tile in enumerate(engine.game_board) if tile.is_face_up()}


def judge_tiles(method: str, plays: list[Played]) -> None:
    for played in plays:
        before, call = played.before, _call_text(method, played)
        expected, up = _expected_up(method, played), set(played.outcome["up"])
        if tuple(played.outcome["images"]) != before.images:
            message = f"{call} should leave every tile in its place."
            raise wrong(message, "moves the tiles", (), played.code()).seen_by(
                _again(method, played)
            )
        if up != expected:
            raise wrong(
                f"The wrong tiles are face-up after {call}. A number means a face-down tile.",
                confirmed(_mistakes(method, played), (_mistakes(method, each) for each in plays)),
                [
                    before.panel("before", before.up),
                    before.panel("expected", expected, expected ^ up),
                    before.panel("yours", up, expected ^ up),
                ],
                played.code(),
            ).seen_by(_again(method, played))


def _again(method: str, played: Played) -> Check:
    def case(student: Examinee) -> None:
        plays = [played.before.play(student, "Board", method, *played.args)]
        judge_tiles(method, plays)
        judge_count(method, plays)

    return case


def _mistakes(method: str, played: Played) -> Mistakes:
    before, args, up = played.before, played.args, set(played.outcome["up"])
    expected = _expected_up(method, played)
    earlier_twins = {min(place, before.twin(place)) for place in args}
    if len(args) == 1:
        return {
            TWIN_MISTAKE: up == before.up | earlier_twins,
            "the tile is not turned": up == before.up,
            "positions counted from 1 instead of 0": up
            == before.up | {(args[0] - 1) % before.n**2},
        }
    if expected == before.up:
        return {"a matching pair is turned down": up == before.up - set(args)}
    return {
        "different tiles stay face-up": up == before.up,
        "some different tiles stay face-up": up in (expected, before.up),
        TWIN_MISTAKE: up == before.up - earlier_twins,
        "only one tile is turned back": len(up - expected) == 1 and up > expected,
        "earlier pairs are turned down too": not up,
    }


def judge_count(method: str, plays: list[Played]) -> None:
    """A count that agrees with the student's own tiles passes, so wrong tiles cost points once."""
    for played in plays:
        expected, count = len(_expected_up(method, played)), played.outcome["count"]
        if count not in (expected, len(played.outcome["up"])):
            before = played.before
            failure = wrong(
                f"{COUNTER} was {len(before.up)} before {_call_text(method, played)}. It should "
                f"then be {expected}, the number of face-up tiles, but yours is "
                f"{NO_COUNT if count is None else count}.",
                _name_miscount(plays),
                [before.panel("before", before.up, played.args)],
                played.code(),
            )
            raise failure.about(COUNTER).seen_by(_again(method, played))


def _name_miscount(plays: list[Played]) -> str:
    if all(played.outcome["count"] == len(played.before.up) for played in plays):
        return "the face-up count is not updated"
    counts = {played.outcome["count"] for played in plays}
    if len(counts) == 1 and None not in counts:
        return "the face-up count is set instead of added to"
    return "the face-up count is wrong"


def _call_text(method: str, played: Played) -> str:
    return f"{method}({', '.join(map(str, played.args))})"
