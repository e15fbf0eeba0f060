import math
import statistics
from collections import Counter
from fractions import Fraction
from types import SimpleNamespace

import concentration_columns as cc
import numpy as np
import pandas as pd
import pytest
from concentration_columns.simulation import progress, simulate

EXACT = {2: 8 / 3, 3: 13 / 3, 4: 622 / 105, 8: 558242 / 45045, 18: 28.533182}
BUILT_IN = [
    (cc.simulate_concentration, "random", {}),
    (cc.simulate_concentration, "memory", {"memory": 3}),
    (cc.simulate_concentration, "perfect", {"pairs": 7}),
    (cc.simulate_columns, "random", {}),
    (cc.simulate_columns, "random", {"rows": 14, "cols": 9, "symbols": 8}),
    (cc.simulate_columns, "greedy", {"max_pieces": 80}),
    (cc.simulate_columns, "lookahead", {"max_pieces": 20, "rows": 5}),
]


def assert_mean_near(results, exact):
    low, high = results.confidence_interval
    assert abs(results.mean - exact) < high - low < exact / 50


@pytest.mark.parametrize(("pairs", "exact"), EXACT.items())
def test_means_agree_with_theory(pairs, exact):
    assert cc.expected_turns(pairs) == pytest.approx(exact, abs=5e-7)
    perfect = cc.simulate_concentration("perfect", pairs, 100_000, seed=1)
    assert_mean_near(perfect, exact)
    assert max(perfect.turns) <= 2 * pairs - 1
    assert cc.expected_turns(pairs, "random") == pairs**2
    assert_mean_near(cc.simulate_concentration("random", pairs, 100_000, seed=1), pairs**2)


def test_theory_in_fractions_and_in_the_limit():
    assert cc.expected_turns(8, exact=True) == Fraction(558242, 45045)
    limit = (3 - 2 * math.log(2)) * 500 + 7 / 8 - 2 * math.log(2)
    assert cc.expected_turns(500) == pytest.approx(limit, abs=1e-3)


def test_memory_runs_from_random_to_perfect():
    runs = [cc.simulate_concentration("memory", 8, 20_000, 1, memory=k) for k in (0, 1, 2, 4, 16)]
    assert_mean_near(runs[0], 64)
    assert [run.mean for run in runs] == sorted((run.mean for run in runs), reverse=True)
    assert runs[-1].turns == cc.simulate_concentration("perfect", 8, 20_000, 1).turns


@pytest.mark.parametrize("capacity", [1, 2, 3, 5])
def test_the_memory_bot_knows_just_its_last_tiles(capacity):
    results = cc.simulate_concentration("memory", 6, 100, 1, memory=capacity)
    for number in results.games:
        game, memory = results.replay(number), []
        images = [tile.image for tile in game.board]
        for first, second in zip(game.history[::2], game.history[1::2], strict=True):
            knows_a_pair = len({images[p] for p in memory}) < len(memory)
            twins = [p for p in memory if p != first and images[p] == images[first]]
            assert (first in memory) == knows_a_pair
            assert [second] == twins if twins else second not in memory
            if images[first] == images[second]:
                memory = [p for p in memory if p not in (first, second)]
            else:
                memory = [*memory, first, second][-capacity:]


@pytest.mark.parametrize(("run", "bot", "options"), BUILT_IN)
def test_a_game_depends_only_on_the_seed_and_its_number(run, bot, options, monkeypatch):
    whole = run(bot, games=100, seed=5, threads=1, **options)
    assert run(bot, games=100, seed=5, threads=3, **options) == whole
    assert run(bot, games=100, seed=6, **options).to_dict() != whole.to_dict()
    monkeypatch.setattr(simulate, "GAMES_A_BATCH", 25)
    parts = [run(bot, games=games, seed=5, **options) for games in (range(37), range(37, 100))]
    assert parts[0] + parts[1] == whole
    with pytest.raises(ValueError, match="does not continue"):
        parts[1] + parts[0]

    game = parts[1].replay(99)
    figures = {name: column[99] for name, column in whole.to_dict().items() if name != "game"}
    if run is cc.simulate_columns:
        assert figures == {"score": game.score, "pieces": game.pieces, "capped": not game.game_over}
    else:
        assert (figures, game.game_over) == ({"turns": game.turns}, True)


def test_the_random_columns_bot_is_uniform_over_the_legal_moves():
    results = cc.simulate_columns("random", 6000, 1, max_pieces=2, rows=3, cols=3, symbols=26)
    games = [results.replay(number) for number in results.games]
    counts = Counter(
        game.history[1] for game in games if game.history[0][0] == 1 and not game.score
    )
    assert set(counts) == {(column, rotation) for column in (0, 2) for rotation in range(3)}
    assert max(counts.values()) < 1.3 * min(counts.values())


def worth(view, move):
    outcome = view.preview(move)
    return -2 * outcome.game_over, outcome.points, -view.board.height(move[0])


def greedy(view):
    return max(view.moves, key=lambda move: worth(view, move))


def lookahead(view):
    def worth_of_both(move):
        now, after = worth(view, move), view.after(move)
        if not after.moves:
            return now
        ending, points, height = max(worth(after, second) for second in after.moves)
        return ending // 2, now[1] + points, now[2] + height

    return max(view.moves, key=worth_of_both)


@pytest.mark.parametrize("bot", [greedy, lookahead])
def test_the_searching_bots_play_as_documented(bot):
    settings = {"games": 12, "seed": 2, "max_pieces": 30, "rows": 5, "cols": 4, "symbols": 5}
    own, built_in = (cc.simulate_columns(each, **settings) for each in (bot, bot.__name__))
    assert own.to_dict() == built_in.to_dict()
    assert own.replay(11) == built_in.replay(11)
    assert 0 in own.capped


@pytest.mark.parametrize(
    ("games", "quantile"), [(2, 12.706), (6, 2.571), (31, 2.042), (999, 1.962)]
)
def test_the_interval_is_students(games, quantile):
    results = cc.simulate_concentration("random", games=games, seed=1)
    margin = quantile * statistics.stdev(results.turns) / math.sqrt(games)
    low, high = results.confidence_interval
    assert (results.mean - low, high - results.mean) == pytest.approx((margin, margin), rel=1e-3)


def test_results_pass_to_numpy_and_pandas():
    results = cc.simulate_columns("random", range(10, 60), seed=1)
    assert np.mean(results.scores) == np.asarray(results).mean() == pytest.approx(results.mean)
    table = pd.DataFrame(results.to_dict())
    assert list(table) == ["game", "score", "pieces", "capped"]
    assert table.set_index("game").pieces[12] == results.replay(12).pieces
    assert repr(results.scores).endswith("... and 40 more]")


@pytest.mark.parametrize("wanted", [True, False])
def test_a_long_run_shows_progress_in_a_terminal(wanted, monkeypatch, capsys):
    monkeypatch.setattr(progress, "SECONDS_BEFORE_SHOWING", 0)
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    cc.simulate_concentration("perfect", games=123, progress=wanted)
    printed = capsys.readouterr()
    assert (printed.out, "/123" in printed.err) == ("", wanted)


def test_a_long_run_shows_progress_in_a_notebook_and_clears_it(monkeypatch):
    shown = []
    handle = SimpleNamespace(update=lambda output, raw: shown.append(output["text/html"]))
    monkeypatch.setattr("IPython.display.display", lambda *output, **options: handle)
    monkeypatch.setattr("IPython.get_ipython", lambda: SimpleNamespace(kernel=object()))
    monkeypatch.setattr(progress, "SECONDS_BEFORE_SHOWING", 0)
    cc.simulate_concentration("perfect", games=123)
    assert shown[0].startswith('<progress value="0" max="123"')
    assert shown[-1] == ""
