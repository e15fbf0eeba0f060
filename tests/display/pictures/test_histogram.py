import re

import concentration_columns as cc
import pytest
from concentration_columns.display.pictures.histogram import count_into_bars, draw
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st


def bars_of(html):
    return re.findall(r'title="([^"]*)"', html)


@settings(deadline=None, suppress_health_check=[HealthCheck.too_slow])
@given(st.lists(st.integers(0, 10**12) | st.integers(0, 99), min_size=1), st.sampled_from([1, 10]))
def test_each_bar_counts_the_values_that_it_names(values, unit):
    values = [value * unit for value in values]
    bars = count_into_bars(values)
    assert sum(bars.counts) == len(values)
    assert len(bars.counts) <= 40
    for bar, count in enumerate(bars.counts):
        ends = [int(end.replace(",", "")) for end in re.findall(r"[\d,]+", bars.name(bar, "turn"))]
        assert count == sum(ends[0] <= value <= ends[-1] for value in values)


def test_scores_in_tens_leave_no_gaps():
    assert count_into_bars([30, 40, 40, 50]).counts == [1, 2, 1]


def test_each_bar_says_what_it_counts_in_good_english():
    html = draw([1, 2, 2, 3], 2, (1, 3), "", "turn", "")
    assert bars_of(html) == ["1 turn: 1 game", "2 turns: 2 games", "3 turns: 1 game"]
    assert bars_of(draw([0, 1, 79], 27, (0, 79), "", "point", ""))[0] == "0 to 1 points: 2 games"


def test_results_draw_their_own_games_under_their_summary():
    results = cc.simulate_concentration("perfect", games=500, seed=1)
    html = results._repr_html_()
    assert str(results) in html
    assert f"12 turns: {results.turns.count(12)} games" in bars_of(html)


def test_one_game_has_no_interval():
    html = cc.simulate_concentration("perfect", games=1, seed=1)._repr_html_()
    assert len(bars_of(html)) == 1
    assert "interval" not in html


@pytest.mark.parametrize(("limit", "is_said"), [(3, True), (1000, False)])
def test_games_that_were_cut_short_are_owned_up_to(limit, is_said):
    html = cc.simulate_columns("random", games=5, seed=1, max_pieces=limit)._repr_html_()
    assert ("still going" in html) == is_said
    assert ("5 games were still going when stopped at max_pieces=3." in html) == is_said


def test_a_bots_name_stays_text():
    html = cc.simulate_columns(lambda view: view.moves[0], games=2, seed=1)._repr_html_()
    assert "&lt;lambda&gt;" in html
