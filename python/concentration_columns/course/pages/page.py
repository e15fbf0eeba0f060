"""Fills in a page's template, escaping whatever is not Markup."""

from concentration_columns.course.pages import feedback
from concentration_columns.course.students import Student
from concentration_columns.grading.reports.as_html import feedback_html
from concentration_columns.grading.reports.as_text import NOTES_HEADING
from concentration_columns.submission.assignment import Assignment
from concentration_columns.support.files import PAGE_SIGNATURE
from concentration_columns.support.templates import html_templates
from concentration_columns.support.words import counted, number_text

_TEMPLATES = html_templates("course.pages", keep_trailing_newline=True)
_TEMPLATES.filters |= {"number": number_text, "points": feedback.points_text, "counted": counted}


def render(template: str, **values: object) -> str:
    return PAGE_SIGNATURE + _TEMPLATES.get_template(template).render(values)


def student_page(student: Student, assignment: Assignment) -> str:
    return render(
        "student.html",
        lab=assignment.lab.rubric.lab,
        max_score=assignment.max_score,
        descriptions={part.name: part.description for part in assignment.lab.rubric.by_hand},
        student=student,
        feedback=feedback,
        feedback_html=feedback_html,
        notes_heading=NOTES_HEADING,
    )
