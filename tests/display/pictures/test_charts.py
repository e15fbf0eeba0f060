import copy
import pickle
import re

import concentration_columns as cc
import numpy as np
import pytest


def test_bars_are_as_long_as_their_numbers_and_labels_stay_text():
    html = cc.chart({"<b>": 4, "one": 1, "none": 0}, "<i>")._repr_html_()
    assert re.findall(r"width:(\d+)px", html) == ["360", "90", "0"]
    assert not re.search("<b>|<i>|<style|<svg", html)


def test_a_heat_map_colours_only_what_is_far_from_the_average():
    html = cc.chart(np.array([[20, 20], [10, 30]]))._repr_html_()
    strengths = re.findall(r"background-color:rgba\((\d+),\d+,\d+,([\d.]+)\)", html)
    assert strengths == [("74", "0.00"), ("74", "0.00"), ("74", "0.75"), ("232", "0.75")]


def test_a_chart_survives_copying_and_pickling():
    chart = cc.chart([[0, 0]])
    assert chart == copy.deepcopy(chart) == pickle.loads(pickle.dumps(chart))
    assert "<table" in chart._repr_html_()


@pytest.mark.parametrize("values", [[1, 2], "ab", {"a": "1"}, {}, [[]], {"a": -1}, [[np.nan]], 3])
def test_what_cannot_be_drawn_is_refused(values):
    with pytest.raises((TypeError, ValueError), match="a chart needs"):
        cc.chart(values)


def test_a_long_value_does_not_run_into_its_label_or_its_neighbour():
    assert str(cc.chart({4: 10134.4})).split() == ["4", "10,134.4"]
    assert str(cc.chart([[1e9, 2e9]])).split() == ["0", "1,000,000,000", "2,000,000,000"]
