"""What a bot may see. A view holds copies only, so no hidden image or seed is within its reach."""

import random
from dataclasses import dataclass, field
from typing import SupportsIndex

from concentration_columns import _engine
from concentration_columns._engine import (
    BlockManager,
    ColumnsGame,
    ConcentrationGame,
    IllegalMoveError,
    Outcome,
    Piece,
    Rules,
)
from concentration_columns._pickling import Stored

Move = tuple[int, int]


@dataclass(frozen=True)
class ConcentrationView(Stored):
    """What a Concentration bot sees before each flip. It answers with a position.

    face_down   the positions that it may flip
    flipped     {position: image} for this turn and the last, the latest at the end
    first_flip  the position that it flipped first in this turn, or None if the turn is new
    turns       how many turns are complete
    rng         a random.Random that makes the bot's luck repeat with the seed
    """

    face_down: list[int]
    flipped: dict[int, str]
    first_flip: int | None
    turns: int
    rng: random.Random = field(repr=False, compare=False)

    @classmethod
    def of(cls, game: ConcentrationGame, rng: random.Random | None = None) -> "ConcentrationView":
        """The view of a game as it stands, to try a bot on."""
        _require(game, ConcentrationGame)
        return cls(
            game.face_down, game.flipped, game.first_flip, game.turns, rng or random.Random()
        )


@dataclass(frozen=True)
class ColumnsView(Stored):
    """What a Columns bot sees before each move. It answers with a (column, rotation).

    board       a copy of the board, as a BlockManager
    piece       the piece to place
    next_piece  the one after it (None in a view from after())
    moves       every legal (column, rotation)
    score       the points so far
    rules       the Rules of the game
    rng         a random.Random that makes the bot's luck repeat with the seed
    """

    board: BlockManager
    piece: Piece
    next_piece: Piece | None
    moves: list[Move]
    score: int
    rng: random.Random = field(repr=False, compare=False)
    # A second copy, so that a bot's experiments on `board` do not spoil its previews.
    _untouched: BlockManager = field(repr=False, compare=False)

    @classmethod
    def of(cls, game: ColumnsGame, rng: random.Random | None = None) -> "ColumnsView":
        """The view of a game as it stands, to try a bot on."""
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

    def preview(self, move: Move | SupportsIndex, rotation: SupportsIndex | None = None) -> Outcome:
        """What a move would do: see its .points, .rounds, .board and .game_over."""
        return _engine._preview(self._untouched, self.piece, move, rotation)

    def after(
        self, move: Move | SupportsIndex, rotation: SupportsIndex | None = None
    ) -> "ColumnsView":
        """The view for the next piece if this move is made. It has no moves if the game ends."""
        if self.next_piece is None:
            raise ValueError("a player sees only one piece ahead, so after() works only once")
        outcome = self.preview(move, rotation)
        board, score = outcome.board, self.score + outcome.points
        moves = [] if outcome.game_over else _engine._legal_moves(board)
        return ColumnsView(outcome.board, self.next_piece, None, moves, score, self.rng, board)


def _require(game: object, kind: type) -> None:
    if not isinstance(game, kind):
        raise TypeError(f"game must be a cc.{kind.__name__}, not a {type(game).__name__}")
