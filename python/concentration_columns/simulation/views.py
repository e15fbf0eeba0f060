"""What a bot may see. A view holds copies only, so no hidden image or seed is within its reach."""

import random
from dataclasses import dataclass, field, fields
from typing import Any

from concentration_columns._engine import (
    BlockManager,
    ColumnsGame,
    ConcentrationGame,
    IllegalMoveError,
    Piece,
    Rules,
    _BaseColumnsView,
    _BaseConcentrationView,
)
from concentration_columns.support.pickling import Stored

Move = tuple[int, int]


class _View(Stored):
    """A dataclass whose fields the engine holds, so that it can make one for every move.

    Each field needs its `= field()`, or the engine's attribute would be taken for its default.
    """

    __slots__ = ()

    @property
    def __dict__(self: Any) -> dict[str, Any]:  # type: ignore[override]
        return {each.name: getattr(self, each.name) for each in fields(self)}


@dataclass(frozen=True)
class ConcentrationView(_View, _BaseConcentrationView):
    """What a Concentration bot sees before each flip. It returns a position.

    face_down   the positions that it may flip
    flipped     {position: image} for every flip since its previous turn began, the latest last
    first_flip  the position that it flipped first in this turn, or None if the turn is new
    turns       how many turns are complete
    rng         a random.Random that gives the same numbers for the same seed
    """

    __slots__ = ("__weakref__",)

    face_down: list[int] = field()
    flipped: dict[int, str] = field()
    first_flip: int | None = field()
    turns: int = field()
    rng: random.Random = field(repr=False, compare=False)

    @classmethod
    def of(cls, game: ConcentrationGame, rng: random.Random | None = None) -> "ConcentrationView":
        """The view of a game as it is now, to try a bot on."""
        _require(game, ConcentrationGame)
        rng = rng or random.Random()
        return cls(game.face_down, game._flipped_in_view, game.first_flip, game.turns, rng)

    def _position(self) -> tuple[Any, ...]:
        """What differs between the views of one game, as plain data."""
        return self.face_down, self.flipped, self.first_flip, self.turns

    def _at(self, position: tuple[Any, ...]) -> "ConcentrationView":
        """A new view of the same game, at what another's `_position` gave."""
        face_down, flipped, first_flip, turns = position
        return ConcentrationView(face_down, flipped, first_flip, turns, self.rng)


@dataclass(frozen=True)
class ColumnsView(_View, _BaseColumnsView):
    """What a Columns bot sees before each move. It returns a (column, rotation).

    board       a copy of the board, as a BlockManager
    piece       the piece to place
    next_piece  the one after it (None in a view from after())
    moves       every legal (column, rotation)
    score       the points so far
    rules       the Rules of the game
    rng         a random.Random that gives the same numbers for the same seed
    """

    __slots__ = ("__weakref__",)

    board: BlockManager = field()
    piece: Piece = field()
    next_piece: Piece | None = field()
    moves: list[Move] = field()
    score: int = field()
    rng: random.Random = field(repr=False, compare=False)
    # A second copy, so that a bot's experiments on `board` do not spoil its previews.
    _untouched: BlockManager = field(repr=False, compare=False)

    @classmethod
    def of(cls, game: ColumnsGame, rng: random.Random | None = None) -> "ColumnsView":
        """The view of a game as it is now, to try a bot on."""
        _require(game, ColumnsGame)
        piece = game.piece
        if piece is None:
            raise IllegalMoveError("the game is over, so a bot has nothing to choose")
        rng = rng or random.Random()
        return cls(game.board, piece, game.next_piece, game.moves, game.score, rng, game.board)

    @property
    def rules(self) -> Rules:
        """The Rules of the game."""
        return self._untouched.rules


def _require(game: object, kind: type) -> None:
    if not isinstance(game, kind):
        raise TypeError(f"game must be a cc.{kind.__name__}, not a {type(game).__name__}")
