"""What one student is told, on the page and in plain text."""

from dataclasses import replace

import pytest
from concentration_columns.course.pages.page import student_page
from concentration_columns.course.pages.student_text import student_text
from concentration_columns.student_code.feedback import not_started
from concentration_columns.submission.model import GradeResult
from course.pages.examples import ASSIGNMENT, CHECKS, RESULT, report_of, student_with
from markupsafe import Markup


def page_text(result, assignment):
    return Markup(student_page(result, assignment).partition("</style>")[2]).striptags()


both_forms = pytest.mark.parametrize("form", [page_text, student_text])


def told(form, result):
    return " ".join(form(result, ASSIGNMENT).replace(":", "").split())


def test_the_brief_text_is_the_sum_the_comments_and_the_costs():
    assert student_text(RESULT, ASSIGNMENT, brief=True).split("\n") == [
        "Score: 4.5 out of 20 points",
        "  Checks: 2 of 10",
        "  Hidden checks: 1 of 5",
        "  structure: 4 of 5",
        "  From your instructor: +1.5",
        "    A fine demonstration.",
        "  2 days late: −4",
        "    2 days × 10% of 20",
        "",
        "Comment:",
        "  Well laid out.",
        "",
        "Comment on lab.ipynb, cell 3, line 12:",
        "  > if a<b and c>d:",
        "  Give this a name.",
        "",
        "find_matches: 1 of 13",
        "  Failed: Finds rows (−5 points). Likely mistake: stops at the edge",
        "    Hint: lab.ipynb, line 7. Is this range long enough?",
        "  Failed: Finds diagonals (−3 points)",
        "  Its hidden checks: 1 of 5 points",
    ]


@both_forms
def test_one_total_with_its_sum_and_each_cost(form):
    text = told(form, RESULT)
    assert (text.count("out of"), "Total" in text) == (1, False)
    for words in (
        "4.5 out of 20 points",
        "Checks 2 of 10 Hidden checks 1 of 5 structure 4 of 5",
        "+1.5 A fine demonstration. 2 days late −4 2 days × 10% of 20",
        "if a<b and c>d Give this a name.",
        "Is this range long enough?",
    ):
        assert words in text
    assert text.count("It missed a line.") == 1
    assert text.count("−5 points") == text.count("−3 points") == 1


@both_forms
def test_checks_show_no_points_once_the_score_is_set(form):
    text = told(form, student_with(given=14))
    assert "15.5 out of 20 points" in text
    assert "Set by your instructor 14 of 15 Seen." in text
    assert "It missed a line." in text
    assert not any(words in text for words in ("2 of 10", "1 of 13", "1 of 5", "−5"))


@both_forms
def test_a_review_is_explained_once_it_is_settled(form):
    in_doubt = GradeResult(problem="A doubt.", provisional=RESULT.report)
    assert "It missed a line." not in told(form, student_with(in_doubt))
    accepted, raised = (told(form, student_with(in_doubt, given=n)) for n in (3, 15))
    assert ("It missed a line." in accepted, "−5 points" in accepted) == (True, True)
    assert ("It missed a line." in raised, "−5 points" in raised) == (True, False)
    unreadable = student_with(GradeResult(problem="Python cannot read it."), given=0)
    assert "The checks gave no score. Python cannot read it." in told(form, unreadable)


@both_forms
def test_a_part_that_is_not_started_is_told_once(form):
    unwritten = not_started("There is no such method.").feedback
    report = report_of(replace(check, feedback=unwritten) for check in CHECKS[1:])
    text = told(form, student_with(GradeResult(report)))
    assert (text.count("no such method"), "0 of 13" in text, "Finds" in text) == (1, True, False)


@both_forms
def test_an_unmarked_student_has_no_total(form):
    text = told(form, student_with(structure=None))
    assert ("structure not yet marked" in text, "out of" in text) == (True, False)


@pytest.mark.parametrize("form", [student_page, student_text])
@pytest.mark.parametrize("checks", [CHECKS, CHECKS[::-1], CHECKS[3:]])
def test_nothing_of_a_hidden_check_or_for_the_instructor_is_told(form, checks):
    outcome = GradeResult(report_of(checks), fault="secret")
    result = replace(student_with(outcome, flags=["secret"]), warnings=("secret",))
    assert "secret" not in form(result, ASSIGNMENT)
