"""Where a reader sees the parts of a histogram."""

import pytest
from concentration_columns.display.pictures.histogram import draw


def middle(box):
    return box["x"] + box["width"] / 2


@pytest.fixture
def page(chromium):
    page = chromium.new_page()
    page.set_content(draw([11, 12, 12, 12, 12, 13, 13], 12, (11, 13), "", "turn", ""))
    return page


def bar(page, turns):
    return page.locator(f"[title^='{turns} turns'] > *").bounding_box()


def test_bars_stand_on_one_line_over_their_numbers_as_tall_as_their_counts(page):
    tallest = bar(page, 12)
    for turns, games in ((11, 1), (12, 4), (13, 2)):
        box, number = bar(page, turns), page.get_by_text(str(turns), exact=True).bounding_box()
        assert box["height"] == pytest.approx(tallest["height"] * games / 4, abs=1)
        assert box["y"] + box["height"] == tallest["y"] + tallest["height"] < number["y"]
        assert middle(number) == pytest.approx(middle(box), abs=1)


def test_the_mean_and_its_interval_stand_under_the_right_bars(page):
    arrow = page.get_by_text("▲", exact=True)
    line = arrow.locator("xpath=preceding-sibling::*[1]").bounding_box()
    seen = line["x"], middle(arrow.bounding_box()), line["x"] + line["width"]
    assert seen == pytest.approx([middle(bar(page, turns)) for turns in (11, 12, 13)], abs=1)
