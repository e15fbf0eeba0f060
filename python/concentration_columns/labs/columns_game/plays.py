"""Boards, pieces and keys to try, and what the engine's game makes of them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from random import Random
from typing import Any, NamedTuple

from concentration_columns._engine import BlockManager, ColumnsGame
from concentration_columns.authoring import random_board, shorter

Grid = list[list[str]]
Play = tuple[Grid, list[str], list[str]]
"""The board at the start, the pieces in their order, and the names of the methods to call."""

_SYMBOLS = "abcd"
_LENGTH = 3
_NARROWER = (slice(1, None), slice(None, -1), slice(1, -1))


class State(NamedTuple):
    key: str | None
    """The one that led to it."""
    grid: Grid
    piece: str
    position: tuple[int, int] | None
    """None once the game is over."""
    score: int
    rounds: list[int]
    """For each piece that has landed, the number of rounds in its cascade."""


def states(start: Grid, pieces: Sequence[str], keys: Sequence[str]) -> Iterator[State]:
    """Before the first key, and after each."""
    board, coming = _manager(start), cycle(pieces)
    game, score = _entered(board, next(coming)), 0
    rounds: list[int] = []
    for key in (None, *keys):
        outcome = getattr(game, key)() if game and key else None
        if outcome and key in ("tick", "hard_drop"):
            board, score = outcome.board, score + outcome.points
            game, rounds = _entered(board, next(coming)), [*rounds, len(outcome.rounds)]
        grid = [list(row) for row in board.grid]
        yield State(key, grid, str(game and game.piece), game and game.position, score, rounds)


def final_state(start: Grid, pieces: Sequence[str], keys: Sequence[str]) -> State:
    *_, last = states(start, pieces, keys)
    return last


def _entered(board: BlockManager, piece: str) -> ColumnsGame | None:
    """In this lab a piece enters with all its blocks on the board, or the game is over."""
    if board.rows - board.height((board.cols - 1) // 2) < _LENGTH:
        return None
    game = ColumnsGame(board=board, seed=0)
    game.piece = piece
    for _ in range(_LENGTH - 1):
        game.tick()
    return game


def _manager(grid: Grid) -> BlockManager:
    return BlockManager.from_text("\n".join(map("".join, grid)), _SYMBOLS)


def _random_play(rng: Random, keys: Sequence[str], most_keys: int) -> Play:
    symbols = _SYMBOLS[: rng.randint(2, 4)]
    rows, cols = rng.choice([(rng.randint(3, 8), rng.randint(1, 6))] * 9 + [(13, 6)])
    board = _manager(random_board(rng, symbols, rows=rows, cols=cols))
    board.cascade()
    pieces = ["".join(rng.choices(symbols, k=_LENGTH)) for _ in range(rng.randint(2, 4))]
    return list(map(list, board.grid)), pieces, rng.choices(keys, k=rng.randint(0, most_keys))


def _smaller_plays(start: Grid, pieces: list[str], keys: list[str]) -> Iterator[Play]:
    """With fewer keys first, since those are the hardest to follow."""
    for fewer in shorter(keys):
        yield start, pieces, fewer
    for at, state in enumerate(states(start, pieces, keys)):
        if state.rounds:
            yield state.grid, [*pieces[1:], pieces[0]], keys[at:]
            break
    landings = len(final_state(start, pieces, keys).rounds)
    if pieces[landings + 1 :]:
        yield start, pieces[: landings + 1], keys
    if len(start) > _LENGTH:
        # On a lower board, the piece lands a tick sooner.
        for fewer in (keys[1:], keys):
            yield from ((rows, pieces, fewer) for rows in (start[1:], start[:-1]))
    if len(start[0]) > 1:
        yield from (([row[cut] for row in start], pieces, keys) for cut in _NARROWER)
    for col in range(len(start[0])):
        for top in [row for row in range(len(start)) if start[row][col] != "."][:1]:
            emptier = [list(row) for row in start]
            emptier[top][col] = "."
            yield emptier, pieces, keys


def plays(
    keys: Sequence[str],
    most_keys: int,
    shows: Callable[[list[State]], object],
    answer: Callable[[State], Any],
) -> dict[str, Any]:
    """The arguments of an exercise whose plays are all ones of which `shows` is true.

    A failing play is made smaller only within that kind, so a check never judges another's rule.
    """

    def is_of_the_kind(play: Play) -> bool:
        return bool(play[0][0] and shows(list(states(*play))))

    def draw(rng: Random) -> Play:
        while not is_of_the_kind(play := _random_play(rng, keys, most_keys)):
            pass
        return play

    return {
        "positions": draw,
        "model": lambda *play: answer(final_state(*play)),
        "smaller": lambda *play: filter(is_of_the_kind, _smaller_plays(*play)),
    }
