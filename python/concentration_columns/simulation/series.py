"""A numbered series of games: the settings that fix each deal, and the engine's run of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, SupportsIndex

from concentration_columns import _engine
from concentration_columns._engine import ColumnsGame, ConcentrationGame, Rules
from concentration_columns.simulation.views import ColumnsView, ConcentrationView

Progress = Callable[[int], None]

_CLASSIC = Rules()


@dataclass(frozen=True)
class ConcentrationSeries:
    pairs: int
    memory: int | None
    seed: int

    function: ClassVar[str] = "simulate_concentration"
    typecodes: ClassVar[str] = "q"
    view: ClassVar[type] = ConcentrationView

    @classmethod
    def checked(
        cls, pairs: SupportsIndex, memory: int | None, seed: SupportsIndex | None
    ) -> "ConcentrationSeries":
        run = _engine._ConcentrationRun(pairs, seed)
        return cls(int(pairs), memory, run.seed)

    def run(self) -> _engine._ConcentrationRun:
        return _engine._ConcentrationRun(self.pairs, self.seed)

    def play(self, bot: str, games: range, threads: int, progress: Progress) -> Sequence[bytes]:
        return self.run().play(bot, self.memory, games.start, len(games), threads, progress)

    def replay(self, bot: str, number: int) -> ConcentrationGame:
        return self.run().replay(bot, self.memory, number)

    def replay_moves(self, moves: Sequence[int], number: int) -> ConcentrationGame:
        game = self.run().game(number)
        for position in moves:
            game.flip(position)
        return game


@dataclass(frozen=True)
class ColumnsSeries:
    rows: int
    cols: int
    symbols: str
    max_pieces: int
    seed: int
    rules: Rules = _CLASSIC

    function: ClassVar[str] = "simulate_columns"
    typecodes: ClassVar[str] = "qib"
    view: ClassVar[type] = ColumnsView

    @classmethod
    def checked(
        cls,
        rows: SupportsIndex,
        cols: SupportsIndex,
        symbols: SupportsIndex | str,
        max_pieces: SupportsIndex,
        seed: SupportsIndex | None,
        rules: Rules | None,
    ) -> "ColumnsSeries":
        run = _engine._ColumnsRun(rows, cols, symbols, max_pieces, seed, rules)
        game = run.game(0)
        return cls(game.rows, game.cols, game.symbols, int(max_pieces), run.seed, game.rules)

    def run(self) -> _engine._ColumnsRun:
        return _engine._ColumnsRun(
            self.rows, self.cols, self.symbols, self.max_pieces, self.seed, self.rules
        )

    def play(self, bot: str, games: range, threads: int, progress: Progress) -> Sequence[bytes]:
        return self.run().play(bot, games.start, len(games), threads, progress)

    def replay(self, bot: str, number: int) -> ColumnsGame:
        return self.run().replay(bot, number)

    def replay_moves(self, moves: Sequence[int], number: int) -> ColumnsGame:
        game = self.run().game(number)
        for move in zip(moves[::2], moves[1::2], strict=True):
            game.place(move)
        return game


Series = ConcentrationSeries | ColumnsSeries


def settings_of(series: Series) -> dict[str, Any]:
    """The arguments that make a series again. Classic rules go without saying."""
    values = {field.name: getattr(series, field.name) for field in fields(series)}
    return {name: value for name, value in values.items() if value != _CLASSIC}
