"""A quiz as Chromium prints it."""

import re

import pytest
from concentration_columns import Rules
from concentration_columns.labs.variant import Variant
from concentration_columns.quiz.pages import page
from concentration_columns.quiz.papers import draw_quiz

LONG_NAMES = {"look_at_tile": "turn_one_tile_over_to_see", "check_match": "compare_the_two_tiles"}
TOO_WIDE = "document.documentElement.scrollWidth > document.documentElement.clientWidth"


@pytest.mark.parametrize(
    "variant",
    [
        Variant("columns", Rules(8, 6, ["vertical", "diagonal_up"])),
        Variant("concentration", names=LONG_NAMES),
    ],
    ids=["the largest boards", "long names"],
)
def test_a_paper_is_two_pages_on_a4_and_letter(chromium, variant):
    # A4 less its margins, which is the narrower of the two.
    with chromium.new_page(viewport={"width": 688, "height": 900}) as tab:
        tab.set_content(page("quiz.html", draw_quiz(variant, 2, 0)))
        tab.emulate_media(media="print")
        assert not tab.evaluate(TOO_WIDE)
        for size in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", tab.pdf(format=size))) == 4
