"""Each check plays keys on the student's Game, beside the engine's."""

import itertools
from operator import attrgetter
from typing import Any

from concentration_columns.authoring import exercise
from concentration_columns.labs.columns_game import BlockManager
from concentration_columns.labs.columns_game.plays import Grid, State, plays

Words = list[str]
_ALL_KEYS = ["left", "right"] * 3 + ["cycle"] * 2 + ["tick"] * 6 + ["hard_drop"]
_FALLING = attrgetter("position", "piece", "grid")


def game_after(submission: Any, start: Grid, pieces: Words, keys: Words) -> Any:
    board = BlockManager(len(start), len(start[0]))
    board.grid = start
    board.random_piece = itertools.cycle(pieces).__next__  # type: ignore[method-assign]
    game = submission.Game(board)
    for key in keys:
        getattr(game, key)()
    return game


def _still_falling(seen: list[State]) -> bool:
    return bool(seen[1:] and seen[-1].position and not seen[-1].rounds)


def _just_landed(seen: list[State], least_rounds: int = 0, most_rounds: int = 0) -> bool:
    """The last key landed the first piece, and the game goes on."""
    is_the_first = seen[1:] and not seen[-2].rounds and seen[-1].rounds and seen[-1].position
    return bool(is_the_first) and least_rounds <= seen[-1].rounds[0] <= most_rounds


def _is_open(state: State) -> bool:
    return set(state.grid[2]) == {"."}


def _only_ticks(seen: list[State]) -> bool:
    """Until the game ends, and with no line, so that no other rule is needed to get there."""
    played = [after for before, after in itertools.pairwise(seen) if before.position]
    return all(state.key == "tick" and not any(state.rounds) for state in played)


def _goes_past_the_end(seen: list[State]) -> bool:
    return not all(state.position for state in seen[:-1])


@exercise(
    part="constructor",
    cases=30,
    **plays(["tick"], 0, lambda seen: seen[0].position, lambda s: (*_FALLING(s), 0, False)),
)
def first_piece(submission: Any, start: Grid, pieces: Words, keys: Words) -> Any:
    """Starts with a piece at the top of the middle column."""
    game = game_after(submission, start, pieces, keys)
    return game.position, "".join(game.piece), game.board.grid, game.score, game.game_over


@exercise(
    part="move",
    cases=60,
    **plays(["left", "right"], 7, lambda s: _still_falling(s) and _is_open(s[0]), _FALLING),
)
def walls(submission: Any, start: Grid, pieces: Words, keys: Words) -> Any:
    """Moves left and right, and stops at the walls."""
    game = game_after(submission, start, pieces, keys)
    return game.position, "".join(game.piece), game.board.grid


@exercise(
    part="move",
    cases=60,
    **plays(["left", "right"], 4, lambda s: _still_falling(s) and not _is_open(s[0]), _FALLING),
)
def blocks(submission: Any, start: Grid, pieces: Words, keys: Words) -> Any:
    """Does not move into a block."""
    game = game_after(submission, start, pieces, keys)
    return game.position, "".join(game.piece), game.board.grid


@exercise(cases=30, **plays(["cycle"], 4, _still_falling, _FALLING))
def cycle(submission: Any, start: Grid, pieces: Words, keys: Words) -> Any:
    """Moves the bottom block to the top."""
    game = game_after(submission, start, pieces, keys)
    return game.position, "".join(game.piece), game.board.grid


@exercise(part="tick", cases=60, **plays(["tick"], 6, _still_falling, _FALLING))
def falling(submission: Any, start: Grid, pieces: Words, keys: Words) -> Any:
    """Lowers the piece one row, and does not land it too soon."""
    game = game_after(submission, start, pieces, keys)
    return game.position, "".join(game.piece), game.board.grid


_LANDED = attrgetter("grid", "piece", "position")


@exercise(part="tick", cases=40, **plays(["tick"], 6, _just_landed, _LANDED))
def landing(submission: Any, start: Grid, pieces: Words, keys: Words) -> Any:
    """Lands a piece that cannot fall, and the next piece enters."""
    game = game_after(submission, start, pieces, keys)
    return game.board.grid, "".join(game.piece), game.position


@exercise(cases=40, **plays(["hard_drop"], 1, _just_landed, _LANDED))
def hard_drop(submission: Any, start: Grid, pieces: Words, keys: Words) -> Any:
    """Lands the piece at once, and the next piece enters."""
    game = game_after(submission, start, pieces, keys)
    return game.board.grid, "".join(game.piece), game.position


@exercise(
    cases=60,
    **plays(
        ["tick"], 4, lambda seen: _just_landed(seen, 1, 99), lambda s: (s.grid, False, s.piece)
    ),
)
def cascade(submission: Any, start: Grid, pieces: Words, keys: Words) -> Any:
    """Removes the lines after a landing, before the next piece enters."""
    game = game_after(submission, start, pieces, keys)
    return game.board.grid, game.game_over, "".join(game.piece)


_SCORE = attrgetter("score")


@exercise(part="score", cases=40, **plays(["tick"], 4, lambda s: _just_landed(s, 0, 1), _SCORE))
def one_round(submission: Any, start: Grid, pieces: Words, keys: Words) -> Any:
    """Gives 10 points for each block of the first round."""
    game = game_after(submission, start, pieces, keys)
    return game.score


@exercise(
    part="score",
    cases=40,
    **plays(["tick"], 9, lambda seen: sum(seen[-1].rounds) > 1 and seen[-1].position, _SCORE),
)
def chains(submission: Any, start: Grid, pieces: Words, keys: Words) -> Any:
    """Gives more for later rounds, and adds up the points of all the pieces."""
    game = game_after(submission, start, pieces, keys)
    return game.score


@exercise(
    part="game_over",
    cases=100,
    **plays(
        ["tick"],
        4,
        lambda s: _only_ticks(s) and not _goes_past_the_end(s),
        lambda s: not s.position,
    ),
)
def no_room(submission: Any, start: Grid, pieces: Words, keys: Words) -> Any:
    """Ends the game exactly when a new piece has no room."""
    game = game_after(submission, start, pieces, keys)
    return game.game_over


@exercise(
    part="game_over",
    cases=60,
    **plays(
        ["tick", "tick", "left", "right", "cycle", "hard_drop"],
        5,
        lambda seen: _only_ticks(seen) and _goes_past_the_end(seen),
        lambda state: (True, state.grid, state.score),
    ),
)
def after_the_end(submission: Any, start: Grid, pieces: Words, keys: Words) -> Any:
    """Does nothing once the game is over."""
    game = game_after(submission, start, pieces, keys)
    return game.game_over, game.board.grid, game.score


@exercise(
    cases=120,
    **plays(
        _ALL_KEYS,
        40,
        lambda seen: seen[-1].position,
        lambda state: (False, state.grid, state.score, state.piece, state.position),
    ),
)
def whole_games(submission: Any, start: Grid, pieces: Words, keys: Words) -> Any:
    """Agrees with the rules when all the keys are mixed."""
    game = game_after(submission, start, pieces, keys)
    return game.game_over, game.board.grid, game.score, "".join(game.piece), game.position
