"""The built-in bots, as objects that are called on a view. The engine makes each choice."""

from dataclasses import dataclass, field
from typing import SupportsIndex

from concentration_columns import _engine
from concentration_columns.simulation.views import ColumnsView, ConcentrationView, Move
from concentration_columns.support.pickling import Stored
from concentration_columns.support.words import described


@dataclass(frozen=True, repr=False)
class ColumnsBot(Stored):
    """A built-in bot. Call it on a ColumnsView, and it returns a (column, rotation)."""

    name: str

    def __call__(self, view: ColumnsView) -> Move:
        _require(view, ColumnsView)
        if not view.moves:
            raise _engine.IllegalMoveError("the game is over, so a bot has nothing to choose")
        seed = view.rng.getrandbits(64)
        return _engine._choose_move(self.name, view._untouched, view.piece, view.next_piece, seed)

    def __repr__(self) -> str:
        return f"columns_bot({self.name!r})"


@dataclass(repr=False)
class ConcentrationBot(Stored):
    """A built-in bot. Call it on a ConcentrationView, and it returns a position."""

    name: str
    memory: int | None = None
    _remembered: list[tuple[int, str]] = field(default_factory=list)
    _flips_before: int = 0

    def __call__(self, view: ConcentrationView) -> int:
        _require(view, ConcentrationView)
        flips = 2 * view.turns + (view.first_flip is not None)
        # With fewer flips than last time, this may be another deal.
        remembered = self._remembered if flips >= self._flips_before else []
        table = view.face_down, list(view.flipped.items()), view.first_flip
        position, self._remembered = _engine._choose_flip(
            self.name, self.memory, remembered, *table, view.rng.getrandbits(64)
        )
        self._flips_before = flips
        return position

    def __repr__(self) -> str:
        memory = "" if self.memory is None else f", memory={self.memory}"
        return f"concentration_bot({self.name!r}{memory})"


def columns_bot(name: str) -> ColumnsBot:
    """The built-in bot "random", "greedy" or "lookahead", to call on a view like a bot of yours.

    >>> game, bot = ColumnsGame(seed=1), columns_bot("greedy")
    >>> outcome = game.place(bot(ColumnsView.of(game)))
    """
    _engine._check_bot("columns", name)
    return ColumnsBot(name)


def concentration_bot(name: str, memory: SupportsIndex | None = None) -> ConcentrationBot:
    """The built-in bot "random", "perfect" or "memory", to call on a view like a bot of yours.

    For "memory", say how many tiles it remembers. It learns from the other players' flips too, so
    make one bot for each player. It forgets everything when a game starts again or is undone.

    >>> game, bot = ConcentrationGame(Board(4), players=2), concentration_bot("memory", memory=4)
    >>> image = game.flip(bot(ConcentrationView.of(game)))
    """
    _engine._check_bot("concentration", name, memory)
    return ConcentrationBot(name, checked_memory(name, memory))


def checked_memory(bot: object, memory: SupportsIndex | None) -> int | None:
    if memory is None:
        return None
    if bot != "memory":
        raise ValueError("memory= goes only with the built-in bot 'memory'")
    return _engine._whole_number("memory", memory, 0, 2**20)


def _require(view: object, kind: type) -> None:
    if not isinstance(view, kind):
        raise TypeError(
            f"this bot needs a view, as in bot(cc.{kind.__name__}.of(game)), not {described(view)}"
        )
