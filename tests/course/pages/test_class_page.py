"""What the instructor is told about the whole class."""

import re
from dataclasses import replace

from concentration_columns.course.pages.class_page import ClassSummary
from concentration_columns.submission.model import GradeResult
from concentration_columns.student_code.feedback import not_started
from course.pages.examples import ASSIGNMENT, CHECKS, MISSED, RESULT, report_of
from markupsafe import Markup


def page_of(*results, notices=()):
    summary = ClassSummary(ASSIGNMENT)
    for n, result in enumerate(results, 1):
        summary.add(replace(result, student=f"student{n:02}"), f"feedback/{n}.html")
    return summary.html(notices=notices)


def section(page, heading):
    return Markup(re.search(rf"(?s)<h2>{heading}.*?</section>", page)[0]).striptags()


def failing(*failures):
    checks = (replace(CHECKS[1], part=part, feedback=feedback) for part, feedback in failures)
    return replace(RESULT, outcome=GradeResult(report_of(checks)))


def test_a_mistake_counts_once_for_a_student_and_leads_to_them():
    follows = replace(MISSED, mistake=None, mend_first=("str",))
    page = page_of(
        failing(("str", replace(MISSED, mistake=None))),
        failing(("str", MISSED), ("add_piece", MISSED), ("cascade", follows)),
        failing(("add_piece", MISSED), ("main", not_started("No main.").feedback)),
    )
    assert section(page, "Mistakes") == (
        "Mistakes, commonest first "
        "2 students: stops at the edge (str, add_piece) student02 · student03 "
        "1 student: a failure that has no name (str) student01"
    )


def test_no_mistake_is_left_out():
    page = page_of(*(failing(("str", replace(MISSED, mistake=f"slip {n}."))) for n in range(40)))
    assert all(f"slip {n}." in page for n in range(40))


def test_every_flag_is_shown_whatever_the_status_and_so_are_the_unmarked():
    unmarked = replace(RESULT, hand_lines=(replace(RESULT.hand_lines[0], points=None),))
    page = page_of(
        replace(RESULT, flags=("Entered twice.",), warning="Locked."),
        replace(RESULT, flags=("Two marks.",), on_hold=True),
        replace(unmarked, flags=("Above the maximum.",)),
        replace(RESULT, outcome=None, flags=("Nothing to add to.",)),
        notices=["Some have no time."],
    )
    assert section(page, "Needs review") == "Needs review (1) student02 Two marks."
    assert section(page, "Notes") == (
        "Notes to read (3) student01 Entered twice. student03 Above the maximum. "
        "student04 Nothing to add to."
    )
    assert section(page, "Check in").endswith("student01 Locked.")
    assert section(page, "Still to mark").endswith("structure: 1 student student03")
    assert section(page, "Graded") == "Graded (1) student01 2 days late 4.5"
    assert "Some have no time." in page
