"""A numbered series of games: the settings that fix each deal, and the engine's run of them."""

import random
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

    @classmethod
    def checked(
        cls, pairs: SupportsIndex, memory: int | None, seed: SupportsIndex | None
    ) -> "ConcentrationSeries":
        run = _engine._ConcentrationRun(pairs, seed)
        return cls(int(pairs), memory, run.seed)

    def _run(self) -> _engine._ConcentrationRun:
        return _engine._ConcentrationRun(self.pairs, self.seed)

    def dealer(self) -> Callable[[int], ConcentrationGame]:
        return self._run().game

    def play(self, bot: str, games: range, threads: int, progress: Progress) -> Sequence[bytes]:
        return self._run().play(bot, self.memory, games.start, len(games), threads, progress)

    def replay(self, bot: str, number: int) -> ConcentrationGame:
        return self._run().replay(bot, self.memory, number)

    def view(self, game: ConcentrationGame, rng: random.Random) -> ConcentrationView:
        return ConcentrationView.of(game, rng)

    def move(self, game: ConcentrationGame, position: Any) -> None:
        game.flip(position)

    def is_finished(self, game: ConcentrationGame) -> bool:
        return game.game_over

    def is_stuck(self, game: ConcentrationGame) -> bool:
        # Flipping at random takes pairs² turns, so only a bot that repeats itself gets this far.
        return game.turns >= 100 * self.pairs**2 + 1000

    def figures(self, game: ConcentrationGame) -> tuple[int, ...]:
        return (game.turns,)

    def encode(self, game: ConcentrationGame) -> list[int]:
        return game.history

    def decode(self, moves: Sequence[int]) -> Sequence[object]:
        return moves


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

    def _run(self) -> _engine._ColumnsRun:
        return _engine._ColumnsRun(
            self.rows, self.cols, self.symbols, self.max_pieces, self.seed, self.rules
        )

    def dealer(self) -> Callable[[int], ColumnsGame]:
        return self._run().game

    def play(self, bot: str, games: range, threads: int, progress: Progress) -> Sequence[bytes]:
        return self._run().play(bot, games.start, len(games), threads, progress)

    def replay(self, bot: str, number: int) -> ColumnsGame:
        return self._run().replay(bot, number)

    def view(self, game: ColumnsGame, rng: random.Random) -> ColumnsView:
        return ColumnsView.of(game, rng)

    def move(self, game: ColumnsGame, move: Any) -> None:
        if move is None or (isinstance(move, Sequence) and len(move) != 2):
            raise TypeError("a move is a (column, rotation) pair, such as one of view.moves")
        game.place(move)

    def is_finished(self, game: ColumnsGame) -> bool:
        return game.game_over or game.pieces == self.max_pieces

    def is_stuck(self, game: ColumnsGame) -> bool:
        return False

    def figures(self, game: ColumnsGame) -> tuple[int, ...]:
        return game.score, game.pieces, not game.game_over

    def encode(self, game: ColumnsGame) -> list[int]:
        return [number for move in game.history for number in move]

    def decode(self, moves: Sequence[int]) -> Sequence[object]:
        return list(zip(moves[::2], moves[1::2], strict=True))


Series = ConcentrationSeries | ColumnsSeries


def settings_of(series: Series) -> dict[str, Any]:
    """The arguments that make a series again. Classic rules go without saying."""
    values = {field.name: getattr(series, field.name) for field in fields(series)}
    return {name: value for name, value in values.items() if value != _CLASSIC}
