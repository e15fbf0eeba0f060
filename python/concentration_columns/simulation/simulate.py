"""simulate_concentration and simulate_columns."""

from array import array
from collections.abc import Callable
from typing import Any, SupportsIndex, TypeVar

from concentration_columns._engine import Rules, _whole_number
from concentration_columns.simulation.bots import OwnBot, name_of
from concentration_columns.simulation.figures import Numbers
from concentration_columns.simulation.opponents import ColumnsBot, ConcentrationBot, checked_memory
from concentration_columns.simulation.progress import progress_bar
from concentration_columns.simulation.results import ColumnsResults, ConcentrationResults
from concentration_columns.simulation.series import ColumnsSeries, ConcentrationSeries, Series
from concentration_columns.support.processors import usable_processors

MAX_GAMES = 100_000_000
MAX_GAME_NUMBER = 2**32 - 1
MAX_THREADS = 1024
# Results come back in batches, so that their copies never cost more than a few megabytes.
GAMES_A_BATCH = 2**17

Bot = str | Callable[..., Any]
SomeResults = TypeVar("SomeResults", ConcentrationResults, ColumnsResults)


def simulate_concentration(
    bot: Bot,
    pairs: SupportsIndex = 8,
    games: SupportsIndex | range = 1000,
    seed: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    *,
    memory: SupportsIndex | None = None,
    progress: bool = True,
) -> ConcentrationResults:
    """Play many one-player games of Concentration, and count the turns that each takes.

    `bot` is "random", "perfect", or "memory" with `memory=` the number of unmatched tiles that it
    remembers. Or it is your own function, which gets a ConcentrationView before each flip and
    returns a position; or a class with such a __call__, which is created again for each game.

    `games` is a count, or a range of game numbers. Game i depends only on `seed` and i, so every
    bot gets the same deals. Built-in bots use `threads` threads, or every core.

    >>> results = simulate_concentration("perfect", pairs=8, games=10_000, seed=1)
    >>> round(results.mean, 1)
    12.4
    """
    tiles = checked_memory(bot, memory)
    if isinstance(bot, ConcentrationBot):
        tiles, bot = bot.memory, bot.name
    series = ConcentrationSeries.checked(pairs, tiles, seed)
    return _simulate(ConcentrationResults, series, bot, games, threads, progress)


def simulate_columns(
    bot: Bot,
    games: SupportsIndex | range = 1000,
    seed: SupportsIndex | None = None,
    max_pieces: SupportsIndex = 1000,
    threads: SupportsIndex | None = None,
    *,
    rows: SupportsIndex = 13,
    cols: SupportsIndex = 6,
    symbols: SupportsIndex | str = 6,
    rules: Rules | None = None,
    progress: bool = True,
) -> ColumnsResults:
    """Play many games of Columns, each until it is over or `max_pieces` pieces have landed.

    `bot` is "random", "greedy" or "lookahead". Or it is your own function, which gets a
    ColumnsView before each move and returns a (column, rotation); or a class with such a __call__,
    which is created again for each game.

    `games` is a count, or a range of game numbers. Game i depends only on `seed` and i, so every
    bot gets the same pieces. Built-in bots use `threads` threads, or every core. For another
    version of the game, pass a Rules as `rules`.

    >>> results = simulate_columns("greedy", games=100, seed=1, max_pieces=50)
    >>> results.replay(7).score == results.scores[7]
    True
    """
    if isinstance(bot, ColumnsBot):
        bot = bot.name
    series = ColumnsSeries.checked(rows, cols, symbols, max_pieces, seed, rules)
    return _simulate(ColumnsResults, series, bot, games, threads, progress)


def _simulate(
    results: type[SomeResults],
    series: Series,
    bot: Bot,
    games: SupportsIndex | range,
    threads: SupportsIndex | None,
    progress: bool,
) -> SomeResults:
    if not isinstance(bot, str) and not callable(bot):
        raise TypeError(
            f"bot must be a built-in bot's name, like 'random', or a function or class of your own "
            f"(written without parentheses), not {bot!r:.60}"
        )
    numbers = _game_numbers(games)
    wanted = min(usable_processors(), MAX_THREADS) if threads is None else threads
    workers = _whole_number("threads", wanted, 1, MAX_THREADS)
    figures = [Numbers(typecode) for typecode in series.typecodes]
    moves: list[array[int]] = []
    with progress_bar(len(numbers), progress) as update:

        def update_within_batch(done: int) -> None:
            update(len(figures[0]) + done)

        for start in range(0, len(numbers), GAMES_A_BATCH):
            update(start)
            batch = numbers[start:][:GAMES_A_BATCH]
            if isinstance(bot, str):
                packed = series.play(bot, batch, workers, update_within_batch)
            else:
                own = OwnBot(series, bot)
                packed, made = series.run().play_own(own, batch[0], len(batch), update_within_batch)
                moves += made
            for figure, values in zip(figures, packed, strict=True):
                figure.frombytes(values)
    if isinstance(bot, str):
        return results(bot, numbers, series, figures, None)
    return results(name_of(bot), numbers, series, figures, moves)


def _game_numbers(games: SupportsIndex | range) -> range:
    if not isinstance(games, range):
        return range(_whole_number("games", games, 1, MAX_GAMES))
    if games.step != 1:
        raise ValueError(f"games must be a range with no step, like range(500, 1000), not {games}")
    _whole_number("the number of games", games.stop - games.start, 1, MAX_GAMES)
    for number in (games[0], games[-1]):
        _whole_number("a game's number", number, 0, MAX_GAME_NUMBER)
    return games
