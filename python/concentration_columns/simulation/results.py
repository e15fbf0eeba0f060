"""What a simulation gives back."""

import math
from array import array
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, SupportsIndex, TypeVar

from concentration_columns import _engine
from concentration_columns._engine import ColumnsGame, ConcentrationGame, Rules
from concentration_columns.simulation.figures import Numbers, confidence_interval
from concentration_columns.simulation.series import (
    ColumnsSeries,
    ConcentrationSeries,
    Series,
    settings_of,
)
from concentration_columns.support.pickling import Stored
from concentration_columns.support.words import counted

Game = TypeVar("Game", ConcentrationGame, ColumnsGame)
SameResults = TypeVar("SameResults", bound="Results[Any]")


@dataclass(repr=False)
class Results(Stored, Generic[Game]):
    """How a bot did in each of a range of games. `a + b` joins two ranges that meet."""

    bot: str
    games: range
    _series: Series
    _figures: list[Numbers]
    # A Python bot might not play the same way twice, so its moves are kept for the replay.
    _moves: "list[array[int]] | None"

    _names: ClassVar[tuple[str, ...]]
    _measure: ClassVar[str]
    _series_class: ClassVar[type[Series]]

    @property
    def seed(self) -> int:
        """The seed of the run: the one you gave, or a random one."""
        return self._series.seed

    @cached_property
    def mean(self) -> float:
        """The average over the games: of the turns in Concentration, of the score in Columns."""
        return sum(self._figures[0]) / len(self)

    @cached_property
    def confidence_interval(self) -> tuple[float, float]:
        """(low, high): where the true average lies, with 95% confidence."""
        return confidence_interval(self._figures[0])

    def replay(self, game: SupportsIndex) -> Game:
        """Game number `game`, played to its end just as the bot played it."""
        number = _engine._whole_number("game", game, self.games[0], self.games[-1])
        replayed: Any
        if self._moves is None:
            replayed = self._series.replay(self.bot, number)
        else:
            replayed = self._series.replay_moves(self._moves[number - self.games.start], number)
        finished: Game = replayed
        return finished

    def to_dict(self) -> dict[str, range | Numbers]:
        """A column for each figure, ready for pandas.DataFrame(results.to_dict())."""
        return {"game": self.games, **dict(zip(self._names, self._figures, strict=True))}

    def __array__(self, dtype: object = None, copy: bool | None = None) -> Any:
        import importlib

        return importlib.import_module("numpy").array(self._figures[0], dtype=dtype)

    def __len__(self) -> int:
        return len(self.games)

    def __add__(self: SameResults, other: SameResults) -> SameResults:
        if type(other) is not type(self):
            return NotImplemented
        same_kind = (self._moves is None) == (other._moves is None)
        if (self.bot, self._series) != (other.bot, other._series) or not same_kind:
            raise ValueError("only results of the same bot, seed and settings can be joined")
        if self.games.stop != other.games.start:
            raise ValueError(
                f"{other.games} does not continue from {self.games}: join them in order, no gaps"
            )
        pairs = zip(self._figures, other._figures, strict=True)
        figures = [Numbers(mine.typecode, mine + theirs) for mine, theirs in pairs]
        moves = None if self._moves is None else self._moves + (other._moves or [])
        games = range(self.games.start, other.games.stop)
        return type(self)(self.bot, games, self._series, figures, moves)

    def __str__(self) -> str:
        memory = getattr(self._series, "memory", None)
        bot = self.bot if memory is None else f"{self.bot} of {memory}"
        games = counted(len(self), "game")
        low, high = self.confidence_interval
        if not 0 < high - low < math.inf:
            return f"{bot}, {games}: mean {self.mean:,.1f} {self._measure}s"
        # Two significant digits of the interval's width.
        digits = max(0, 1 - math.floor(math.log10(high - low)))
        mean, start, end = (f"{value:,.{digits}f}" for value in (self.mean, low, high))
        return f"{bot}, {games}: mean {mean} {self._measure}s (95% interval {start} to {end})"

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self}>"

    def _repr_html_(self) -> str:
        from concentration_columns.display.pictures import histogram

        numbers = self._figures[0], self.mean, self.confidence_interval
        return str(histogram.draw(*numbers, str(self), self._measure, self._caveat()))

    def _caveat(self) -> str:
        return ""

    def _as_data(self) -> tuple[Any, ...]:
        figures = [array(figure.typecode, figure) for figure in self._figures]
        games = self.games.start, self.games.stop
        return self.bot, games, settings_of(self._series), figures, self._moves

    @classmethod
    def _from_data(cls, *data: Any) -> Any:
        bot, games, settings, figures, moves = data
        numbers = [Numbers(figure.typecode, figure) for figure in figures]
        return cls(bot, range(*games), cls._series_class(**settings), numbers, moves)


class ConcentrationResults(Results[ConcentrationGame]):
    """What simulate_concentration gives: .turns, .mean, .confidence_interval and .replay(game)."""

    _names = ("turns",)
    _measure = "turn"
    _series_class = ConcentrationSeries

    @property
    def turns(self) -> Numbers:
        """How many turns each game took."""
        return self._figures[0]


class ColumnsResults(Results[ColumnsGame]):
    """What simulate_columns gives: .scores, .mean, .confidence_interval and .replay(game)."""

    _names = ("score", "pieces", "capped")
    _measure = "point"
    _series_class = ColumnsSeries
    _series: ColumnsSeries

    @property
    def rules(self) -> Rules:
        """The Rules that the games followed."""
        return self._series.rules

    @property
    def scores(self) -> Numbers:
        """The score of each game."""
        return self._figures[0]

    @property
    def pieces(self) -> Numbers:
        """How many pieces landed in each game."""
        return self._figures[1]

    @property
    def capped(self) -> Numbers:
        """For each game, 1 if it was stopped at max_pieces while still going, or else 0."""
        return self._figures[2]

    def _caveat(self) -> str:
        if not (capped := sum(self.capped)):
            return ""
        limit = self._series.max_pieces
        were = "1 game was" if capped == 1 else f"{capped:,} games were"
        return f"{were} still going when stopped at max_pieces={limit}."
