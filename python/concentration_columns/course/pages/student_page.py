"""The feedback page for one student."""

from concentration_columns.course.pages import feedback
from concentration_columns.course.pages.page import render
from concentration_columns.course.results import StudentResult
from concentration_columns.grading.reports.as_html import feedback_html
from concentration_columns.grading.reports.as_text import NOTES_HEADING
from concentration_columns.submission.assignment import Assignment


def student_page(result: StudentResult, assignment: Assignment) -> str:
    return render(
        "student.html",
        lab=assignment.lab.rubric.lab,
        max_score=assignment.max_score,
        descriptions={part.name: part.description for part in assignment.lab.rubric.by_hand},
        result=result,
        feedback=feedback,
        feedback_html=feedback_html,
        notes_heading=NOTES_HEADING,
    )
