"""Which of a student's pieces of work counts."""

import pytest
from concentration_columns.course.history import counted_submissions
from concentration_columns.submission.model import Submission


def downloaded(copy, source="download", attempt=0, late=None):
    return Submission("1", copy=copy, source=source, attempt=attempt, late=late, site="Canvas")


def emailed(copy):
    return Submission("1", copy=copy, source=copy, added_as="mail.py")


RELEASED = Submission("1")
HISTORIES = {
    "the new download again": (
        [downloaded("a"), *2 * [downloaded("b", "new"), downloaded("a")], downloaded("b", "new")],
        "b",
        "",
    ),
    "a resubmission": ([downloaded("a"), downloaded("b")], "b", ""),
    "a change back": ([downloaded("a"), downloaded("b"), downloaded("a")], "a", ""),
    "an old download": ([downloaded("a"), downloaded("b", "new"), downloaded("a")], "b", "ahead"),
    "an old download not seen before": (
        [downloaded("b", attempt=2), downloaded("a", attempt=1)],
        "b",
        "ahead",
    ),
    "the first work handed in again": (
        [downloaded("a", "1", 1), downloaded("b", "2", 2), downloaded("a", "3", 3)],
        "a",
        "",
    ),
    "an email, then the download": (
        [downloaded("a"), emailed("e"), downloaded("a", "moved")],
        "e",
        "ahead",
    ),
    "an email, then a resubmission": (
        [downloaded("a"), emailed("e"), downloaded("b"), downloaded("b")],
        "b",
        "replaces mail.py",
    ),
    "an email that is taken back": ([emailed("e"), emailed("f"), emailed("e")], "e", ""),
    "an email into a released folder": (
        [RELEASED, emailed("e"), downloaded("a"), downloaded("a")],
        "e",
        "ahead",
    ),
    "and then a resubmission": (
        [RELEASED, emailed("e"), downloaded("a"), downloaded("b")],
        "b",
        "replaces",
    ),
    "the download into a released folder": ([RELEASED, downloaded("a")], "a", ""),
}


@pytest.mark.parametrize("history", HISTORIES)
def test_new_work_counts_and_replaced_work_stays_replaced(history):
    arrivals, counts, note = HISTORIES[history]
    work = counted_submissions(arrivals)[-1]
    is_ahead = arrivals[-1].copy != work.copy
    assert (work.copy, is_ahead) == (counts, note == "ahead")
    assert is_ahead or (note in work.note and bool(note) == bool(work.note))


def test_an_email_does_not_make_late_work_punctual():
    assert counted_submissions([downloaded("a", late=True), emailed("e")])[-1].late
