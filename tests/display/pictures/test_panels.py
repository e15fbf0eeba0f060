"""A failed check's panels, drawn as pictures."""

import concentration_columns as cc
import pytest
from concentration_columns.display.pictures.reading import picture_of
from concentration_columns.grading.reports.report import CheckResult
from concentration_columns.student_code.feedback import Feedback, Panel
from display.support import Html


def panel(rows, marked=(), is_text=False):
    return Panel("yours", tuple(map(tuple, rows)), tuple(marked), is_text)


def report_with(*panels):
    feedback = Feedback("Wrong.", panels=panels)
    return cc.Report("columns", 0, (CheckResult("str", "one", "One", 1, feedback=feedback),))


def test_a_board_is_drawn_as_cc_show_draws_it():
    rows = ["ab", "cd"]
    assert picture_of(panel(rows))._repr_html_() in report_with(panel(rows))._repr_html_()
    assert picture_of(panel(rows))._repr_html_() == cc.show(rows)._repr_html_()
    assert str(picture_of(panel(rows, [(1, 0)]))) == str(cc.show(rows, (1, 0)))


def test_text_keeps_its_shape_and_is_pointed_at():
    picture = picture_of(panel(["a·b↵", "c"], [(0, 1), (1, 1), (2, 0)], is_text=True))
    assert str(picture) == "a·b↵\n ^\nc"
    assert Html(picture).text == "a·b↵c"


@pytest.mark.parametrize("is_text", [False, True])
def test_no_difference_is_left_out_however_large_the_panel(is_text):
    cells = [(row, col) for row in range(40) for col in range(60)]
    picture = picture_of(panel(["x" * 60] * 40, cells, is_text))
    assert str(picture).count("^" if is_text else "[x]") == len(cells)
    assert sum("solid #" in style for style in Html(picture).cell_styles) == len(cells)


def test_a_cell_shows_just_what_it_holds():
    long = "x" * 40 + "y"
    picture = picture_of(panel([[".", "·", long]], [(0, 1)]))
    assert Html(picture).text.endswith(f".·{long}")
    assert long in str(picture)


@pytest.mark.parametrize("rows", [[], [""]])
def test_a_panel_with_no_cell_says_so(rows):
    report = report_with(panel(rows, [(0, 0)], is_text=True))
    assert "(nothing)" in str(report)
    assert "(nothing)" in Html(report).text


def test_one_point_is_not_plural():
    assert "0 of 1 point in" in repr(report_with())
    assert "points" not in Html(report_with()).text
