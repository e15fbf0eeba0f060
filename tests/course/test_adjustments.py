"""The instructor's adjustments.csv, as people type it and spreadsheets save it."""

import re
from pathlib import Path

import pytest
from concentration_columns.course.adjustments import read_adjustments
from concentration_columns.submission.errors import CourseError
from course.classroom import as_bytes

STUDENTS = {"student01", "007", "=SUM(A1)"}


def read(data):
    rows = read_adjustments(Path("nowhere/a.csv"), as_bytes(data), STUDENTS)
    return [(row.student, row.points, row.text, row.score, row.file) for row in rows]


@pytest.mark.parametrize(
    "data",
    [
        'student,points,comment\nstudent01,-1.5,"Très long, this"\n',
        "\ufeffStudent;Points;Comment;;\r\n;;;;\r\nStudent01 ;−1,5;Très long, this;;\r\n",
        'Lab 2\n\ncomments, student, points\n"Très long, this", student01, -1.50'.encode("cp1252"),
        "student\tname\tpoints\tcomment\nstudent01\t\t-1.5\tTrès long, this\n".encode("utf-16"),
        'student,points,comment,remarks\nstudent01,－１．５E+00,"Très long, this",seen\n',
    ],
)
def test_every_form_reads_alike(data):
    assert read(data) == [("student01", -1.5, "Très long, this", None, "")]


def test_ids_survive_a_spreadsheet_and_rows_add_up():
    found = read("student,points,comment,score,file\n7,+2\n007,,Neat\n'=SUM(A1),,,0,a.py\n")
    assert found == [
        ("007", 2, "", None, ""),
        ("007", 0, "Neat", None, ""),
        ("=SUM(A1)", 0, "", 0, "a.py"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("student,points\n\nstudent1,2", "line 3: 'student1' is nobody in this class"),
        ("student,points\nstudent01,nan", "line 2: points must be a number"),
        ('student,points\nstudent01,"1,500"', "not '1,500'"),
        ("student,points\nstudent01,1,5", "'5' is under no heading"),
        ("student,pionts\nstudent01,1", "line 1: 'pionts' is not one of the columns"),
        ("student,points,comment,scores\nstudent01,1", "'scores' is not one of the columns"),
        ("student,points\nstudent01,1 5", "not '1 5'"),
        ("student,points,points\nstudent01,1,2", "two columns called points"),
        ("student,score\nstudent01,-1", "cannot be negative"),
        ("student,score\nstudent01,1\nstudent01,2", "line 3: a row above already gives"),
        ("student01,2,Neat", "needs a first row that names its columns"),
    ],
)
def test_a_row_that_cannot_be_applied_is_refused_by_its_line(text, cause):
    with pytest.raises(CourseError, match=re.escape(cause)):
        read(text)
