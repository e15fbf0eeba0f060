"""What the instructor is told about the whole class."""

import re
from dataclasses import replace

from concentration_columns.course.pages.class_page import ClassPage
from concentration_columns.course.score import Score, SumLine
from concentration_columns.student_code.feedback import not_started
from concentration_columns.submission.model import GradeResult
from course.pages.examples import ASSIGNMENT, CHECKS, MISSED, RESULT, report_of, student_with
from markupsafe import Markup


def page_of(*results, notices=()):
    summary = ClassPage(ASSIGNMENT)
    for n, result in enumerate(results, 1):
        summary.add(replace(result, id=f"student{n:02}"), f"feedback/{n}.html")
    return summary.html(notices=notices)


def section(page, heading):
    return Markup(re.search(rf"(?s)<h2>{heading}.*?</section>", page)[0]).striptags()


def failing(*failures):
    checks = (replace(CHECKS[1], part=part, feedback=feedback) for part, feedback in failures)
    return student_with(GradeResult(report_of(checks)))


def test_a_mistake_counts_once_for_a_student_and_leads_to_them():
    follows = replace(MISSED, mistake=None, mend_first=("str",))
    page = page_of(
        failing(("str", replace(MISSED, mistake=None))),
        failing(("str", MISSED), ("add_piece", MISSED), ("cascade", follows)),
        failing(("add_piece", MISSED), ("main", not_started("No main.").feedback)),
    )
    assert section(page, "Mistakes") == (
        "Mistakes, most common first "
        "2 students: stops at the edge (str, add_piece) student02 · student03 "
        "1 student: a failure that has no name (str) student01"
    )


def test_the_parts_of_a_score_that_was_overruled_are_not_counted():
    page = page_of(RESULT, student_with(given=15), student_with(given=RESULT.report.score))
    assert re.search("constructor ?2 of 2", section(page, "Parts"))


def test_no_mistake_is_left_out():
    page = page_of(*(failing(("str", replace(MISSED, mistake=f"slip {n}."))) for n in range(40)))
    assert all(f"slip {n}." in page for n in range(40))


def test_every_flag_is_shown_whatever_the_status_and_so_are_the_unmarked():
    missing = Score(False, [SumLine("checks", "Checks", None)], ["Nothing to add to."])
    page = page_of(
        replace(student_with(flags=["Entered twice."]), warnings=("Locked.",)),
        student_with(flags=["Two marks."], on_hold=True),
        student_with(structure=None, flags=["Above the maximum."]),
        replace(RESULT, result=None, score=missing),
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
