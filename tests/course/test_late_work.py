"""Days late, and what they cost."""

from datetime import datetime

import pytest
from concentration_columns.submission.errors import CourseError
from course.markers import Folder

# The clocks there go forward in the night after this deadline.
POLICY = """
[late]
deadline = 2027-03-13T23:59:00
time_zone = "America/New_York"
grace_minutes = 15
unit = "percent of maximum"
penalty_per_day = 10
cap = 30
"""
COLUMNS = "extension,days_late"
at = datetime.fromisoformat


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path, POLICY)


@pytest.mark.parametrize(
    ("submitted", "days", "score"),
    [
        ("2027-03-01 12:00", 0, 80),
        ("2027-03-14 00:14:59", 0, 80),
        ("2027-03-14 00:15", 1, 70),
        ("2027-03-14 05:14+00:00", 0, 80),
        ("2027-03-14 23:59:30", 1, 70),
        ("2027-03-15 00:00", 2, 60),
        ("2027-03-15 04:00+00:00", 2, 60),
        ("2027-03-23 09:00", 10, 50),
    ],
)
def test_a_day_ends_at_the_deadlines_time_on_the_clock(folder, submitted, days, score):
    result = folder.run(submitted=at(submitted))
    assert (result.score.days_late, result.score.total, result.score.flags) == (days, score, [])
    assert result.late is (days > 0)


def test_a_day_of_25_hours_is_one_day(tmp_path):
    folder = Folder(tmp_path, POLICY.replace("03-13", "11-06"))
    assert folder.run(submitted=at("2027-11-08 04:59+00:00")).score.days_late == 1


@pytest.mark.parametrize(
    ("unit", "earned", "penalty", "words"),
    [
        ("points", 50, 30, "4 days × 10 points, capped at 30."),
        ("percent of score", 50, 15, "4 days × 10% of 50, capped at 30%."),
        ("percent of maximum", 20, 20, "4 days × 10% of 100, capped at 30%, but no more than"),
    ],
)
def test_the_line_shows_its_arithmetic(tmp_path, unit, earned, penalty, words):
    folder = Folder(tmp_path, POLICY.replace("percent of maximum", unit))
    result = folder.run(earned, submitted=at("2027-03-17 09:30"))
    assert (-result.score.lines[-1].points, result.score.total) == (penalty, earned - penalty)
    assert result.score.lines[-1].comment.startswith(words)
    assert (
        "Due 2027-03-13 23:59 EST, handed in 2027-03-17 09:30 EDT" in result.score.lines[-1].comment
    )


@pytest.mark.parametrize(
    "extension", ["2", "2027-03-15", "2027-03-15 23:59", "2027-03-15T23:59:00"]
)
def test_an_extension_moves_the_deadline_for_every_version(folder, extension):
    folder.adjust(extension, columns=COLUMNS)
    assert folder.total(submitted=at("2027-03-16 00:10"), late=True) == 80
    assert folder.total(version="bbbb", submitted=at("2027-03-16 00:20")) == 70


def test_a_bare_late_flag_waits_for_the_instructors_days(folder):
    assert folder.total(late=False) == 80
    result = folder.run(late=True)
    assert (result.score.status, result.score.days_late) == ("needs_review", None)
    assert "not by how much" in result.note
    for days, score in ((0, 80), (2, 60)):
        folder.adjust(f",{days}", columns=COLUMNS)
        assert folder.total(late=True) == score
    assert folder.total(late=True, version="bbbb") is None


def test_no_penalty_lands_against_the_sites_word_or_without_a_time(folder):
    assert folder.total(submitted=at("2027-03-16 12:00"), late=False) is None
    assert folder.total() == 80
    assert "no time of handing in (student01)" in folder.notices[0]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("3/4/2027", "days are safer"),
        ("-1", "must be a number of days"),
        ("2026-03-15", "a date from 2027-03-13 on"),
        (",1.5", "whole number"),
    ],
)
def test_a_cell_in_doubt_is_refused(folder, row, cause):
    folder.adjust(row, columns=COLUMNS)
    with pytest.raises(CourseError, match=f"line 2: .*{cause}"):
        folder.run()


def test_without_a_deadline_such_columns_are_still_the_instructors_own(tmp_path):
    folder = Folder(tmp_path)
    folder.adjust("-2,Late,yes,a few,7", columns=f"points,comment,{COLUMNS},version")
    assert folder.total(late=True) == 78
