"""Reads a student's game into a scene, and names any attribute that is missing or ill-formed."""

import math
from collections.abc import Callable
from numbers import Real
from typing import Any, TypeVar

from concentration_columns.display.pictures.faces import EMPTY
from concentration_columns.display.pictures.picture import Picture
from concentration_columns.display.play.scene import GamePresenter, Scene, Statistic
from concentration_columns.student_code import objects
from concentration_columns.student_code.feedback import Failure, wrong
from concentration_columns.support.words import brief

T = TypeVar("T")

_USUAL_TICK_SECONDS = 0.8
_WANTED = {
    "board": "a BlockManager whose .grid is a list of rows",
    "piece": 'the falling blocks from top to bottom, like "abc"',
    "next_piece": 'the next blocks from top to bottom, like "abc"',
    "position": "the (row, col) of the piece's bottom block",
    "score": "a number",
    "level": "a number",
    "blocks_cleared": "a number",
    "tick_seconds": "a number above 0",
    "game_over": "True or False",
    "scores": "a list with a number for each player",
}


class Attributes:
    """Theirs, or else those of the engine's game that they hold."""

    def __init__(self, own: object, engine: GamePresenter[Any] | None) -> None:
        self._own = own
        self.engine = engine

    def required(self, name: str, convert: Callable[[Any], T | None]) -> T:
        """`convert` gives None for a value that is ill-formed."""
        value = self.value(name)
        if (converted := convert(value)) is None:
            raise self.refusal(name, "a method" if callable(value) else brief(value))
        return converted

    def optional(self, name: str, convert: Callable[[Any], T | None]) -> T | None:
        value = None if self._holder(name) is None else self.value(name)
        # A method of theirs may have such a name by chance, as next_piece() often does.
        return None if value is None or callable(value) else self.required(name, convert)

    def value(self, name: str) -> Any:
        if (holder := self._holder(name)) is None:
            raise wrong(
                f"Your {type(self._own).__name__} has no self.{name}. Set it in __init__: it must "
                f"be {_WANTED[name]}. Or, to change one of our games, keep that game in self.game."
            )
        return objects.attribute(holder, name)

    def refusal(self, name: str, found: str) -> Failure:
        return wrong(f"Your self.{name} must be {_WANTED[name]}, but it is {found}.")

    def _holder(self, name: str) -> object | None:
        if objects.attribute_name(self._own, name):
            return self._own
        if isinstance(getattr(type(self._own), name, None), property):
            # Its own AttributeError made it look absent. This shows the line that raised it.
            getattr(self._own, name)
        return self.engine.game if self.engine and hasattr(self.engine.game, name) else None


def columns(game: Attributes, last: Scene | None) -> Scene:
    grid, is_over = _grid(game), game.required("game_over", _truth)
    piece = "" if is_over or game.value("piece") is None else game.required("piece", _symbols)
    bottom, col = _position(game, grid) if piece else (0, 0)
    next_piece = None if is_over else game.optional("next_piece", _symbols)
    score = game.required("score", _number)
    figures = {"Level": "level", "Cleared": "blocks_cleared"}
    others = {label: game.optional(name, _number) for label, name in figures.items()}

    # The picture keeps its height when there is no piece.
    above = max(len(piece) - 1, last.picture._rows_above if last else 0)
    rows = enumerate(piece, bottom + 1 - len(piece))
    blocks = {(row, col): face for row, face in rows if row >= -above}
    faces = EMPTY * above * len(grid[0]) + "".join(grid)
    pile = Picture(len(grid[0]), faces, rows_above=above, in_game=True)
    ending = f"Game over. Your score is {score:,}."
    scene = Scene(
        pile._changed(blocks, dict.fromkeys(blocks, "")),
        ending if is_over else "Your code makes every move.",
        (Statistic("Score", score), *(Statistic(k, v) for k, v in others.items() if v is not None)),
        Picture(1, next_piece, numbered=False) if next_piece else None,
        is_over=is_over,
        is_under_way=not is_over,
        tick_seconds=game.optional("tick_seconds", _seconds) or _USUAL_TICK_SECONDS,
    )
    if game.engine is None:
        return scene
    ours = game.engine.scene()
    if is_over and not ours.is_over:
        return scene
    if ours.is_over and tuple(map("".join, ours.picture.grid)) == grid:
        # Only the engine knows of blocks that are left above the top.
        scene = scene._replace(picture=ours.picture)
    message = ours.message if score == game.engine.game.score or not is_over else scene.message
    return scene._replace(message=message, is_under_way=ours.is_under_way, pieces=ours.pieces)


def concentration(game: Attributes, last: Scene | None) -> Scene:
    assert game.engine is not None
    scene, ours = game.engine.scene(), game.engine.game

    def one_for_each_player(value: Any) -> list[Any] | None:
        scores = [_number(score) for score in objects.items_of(value) or ()]
        return scores if len(scores) == len(ours.players) and None not in scores else None

    scores = game.required("scores", one_for_each_player)
    is_over = game.required("game_over", _truth)
    if (scores, is_over) == (ours.scores, ours.game_over):
        return scene
    turns, *players = scene.statistics
    players = [each._replace(value=score) for each, score in zip(players, scores, strict=True)]
    message = "Game over." if is_over else scene.message
    return scene._replace(message=message, statistics=(turns, *players), is_over=is_over)


def _grid(game: Attributes) -> tuple[str, ...]:
    board = game.value("board")
    rows = objects.items_of(objects.attribute(board, "grid"))
    if not rows:
        found = f"its grid is {brief(board.grid)}" if hasattr(board, "grid") else "has no grid"
        raise game.refusal("board", f"{brief(board)}, and {found}")
    grid = tuple(_symbols(row) or "" for row in rows)
    for number, row in enumerate(grid):
        if not row or len(row) != len(grid[0]):
            raise wrong(
                f"Row {number} of your self.board.grid is {brief(rows[number])}. The rows must all "
                'have the same length, with one character in each cell and "." for an empty one.'
            )
    return grid


def _position(game: Attributes, grid: tuple[str, ...]) -> tuple[int, int]:
    row, col = game.required("position", _cell)
    if row >= len(grid) or not 0 <= col < len(grid[0]):
        size = f"{len(grid)} rows and {len(grid[0])} columns, which count from 0"
        raise game.refusal("position", f"({row}, {col}), and the board has only {size}")
    return row, col


def _symbols(value: Any) -> str | None:
    cells = objects.items_of(value) if hasattr(value, "__getitem__") else None
    is_text = cells and all(isinstance(cell, str) and len(cell) == 1 for cell in cells)
    return "".join(cells or ()) if is_text else None


def _cell(value: Any) -> tuple[int, int] | None:
    match [objects.as_int(number) for number in objects.items_of(value) or ()]:
        case [int(row), int(col)]:
            return row, col
    return None


def _number(value: Any) -> float | None:
    if (whole := objects.as_int(value)) is not None:
        return whole
    is_number = isinstance(value, Real) and not isinstance(value, int) and math.isfinite(value)
    return float(value) if is_number else None


def _seconds(value: Any) -> float | None:
    seconds = _number(value)
    return seconds if seconds is not None and seconds > 0 else None


def _truth(value: Any) -> bool | None:
    """NumPy has a bool of its own, and 0 and 1 will do."""
    return bool(value) if not hasattr(value, "__len__") and value in (True, False) else None
