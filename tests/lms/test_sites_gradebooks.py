"""No grade lands in another's row, and none that the site would skip is reported as entered."""

import csv
import io
from datetime import datetime

import pytest
from concentration_columns.submission.errors import CourseError
from concentration_columns.submission.model import Submission
from course.classroom import filled_in

GROUPS = """\
Identifier,Status,Group,Grade,Maximum grade,Grade can be changed
Participant 11,Submitted,Group A,,10.00,Yes
Participant 12,Submitted,Group_B,,10.00,Yes
Participant 13,Submitted,Group A,,10.00,Yes
Participant 14,Submitted,Group_B,,10.00,No
Participant 15,No submission,Group C,,10.00,Yes
Participant 16,No submission,Group C,,10.00,Yes
"""
WORKSHEET = """\
Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,\
Last modified (submission),Feedback comments
Participant 11,Student 11,Submitted for grading,,10.00,Yes,"Monday, 2 March 2026, 9:00 PM",
Participant 12,Student 12,Draft (not submitted) - 2 days late,,10.00,Yes,-,See me
Participant 13,Student 13,Submitted for grading,4.00,10.00,No,-
"""
CANVAS = """\
Student,ID,Section,Lab 2 (8)
Points Possible,,,10.00
"One, Student",1,A,
"Two, Student",2,A,
"Three, Student",3,A,
"Four, Student",4,A,
"""
BLACKBOARD = """\
"Last Name","First Name","Username","Total [Total Pts: up to 10 Score] |1",\
"Lab 2 [Total Pts: 10 Score] |77"
"01","Student","student01","","Needs Grading"
"02","Student","student02","",""
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,\
Lab 2 Points Grade <Numeric MaxPoints:10 Weight:5>,End-of-Line Indicator
#1002,#student01,One,Student,,#
#7,#student02,Two,Student,,#
#8,#student03,Two,Student,,#
#9,#student04,Four,Student,,#
"""


@pytest.fixture
def fill(tmp_path):
    def fill(text, site, names, scores, heading="Grade", **options):
        """The cells under the heading, and the students."""
        members = [
            Submission(id, name, attempt=number, site=site, feedback_names={"": id})
            for number, (id, name) in enumerate(names.items(), 1)
        ]
        filled, students = filled_in(tmp_path, text, members, scores, **options)
        header, *rows = csv.reader(io.StringIO(filled.decode()))
        at = next(index for index, cell in enumerate(header) if cell.startswith(heading))
        return [[*row, ""][at] for row in rows], students

    return fill


@pytest.mark.parametrize("header", [None, "ID,Status,Gruppe,Grade x,Bestwertung,Änderbar"])
def test_moodle_groups_are_matched_by_name_and_never_by_number(fill, header):
    text = header + GROUPS[GROUPS.index("\n") :] if header else GROUPS
    names, scores = {"12": "Group A", "15": "Group B"}, {"12": 10, "15": 7, "Group C": 0}
    cells, students = fill(text, "Moodle", names, scores)
    assert cells == ["10", "7", "10", "7" if header else "", "0", "0"]
    assert list(students) == ["12", "15", "Group C"]
    assert header or students["15"].warning.startswith("Participant 14: Not entered")


def test_no_groups_feedback_goes_to_the_student_who_has_its_number(fill):
    _, students = fill(GROUPS, "Moodle", {"12": "Group A", "77": "Group B"}, {})
    assert [students[id].work.feedback_names for id in ("12", "77")] == [{}, {"": "77"}]


def test_a_zero_and_a_translated_regrade_are_not_taken_as_done(fill):
    assert "skips a grade of 0" in fill(WORKSHEET, "Moodle", {"11": ""}, {"11": 0})[1]["11"].warning
    text = "ID,Name,Status,Note,Bestwertung\nTeilnehmer/in11,A,,4.00,10.00\n"
    warnings = (
        fill(text, "Moodle", {"11": ""}, {"11": n}, "Note")[1]["11"].warning for n in (4, 5)
    )
    assert ["Allow updating records" in each for each in warnings] == [False, True]


@pytest.mark.parametrize(
    ("text", "site"),
    [
        (BLACKBOARD.replace("Pts: 10 ", "Pts: 1,000 "), "Blackboard"),
        (BRIGHTSPACE.replace("MaxPoints:10 ", "MaxPoints:1 000 "), "Brightspace"),
    ],
)
def test_a_headings_maximum_may_have_a_thousands_separator(fill, text, site):
    with pytest.raises(CourseError, match="is out of 1000"):
        fill(text, site, {"student01": "Student One"}, {})


def test_a_group_that_the_worksheet_lacks_takes_nobodys_row(fill):
    cells, students = fill(GROUPS, "Moodle", {"9": "Group A", "11": "Group AB"}, {"9": 1, "11": 2})
    assert cells == ["1", "", "1", "", "", ""]
    assert "no row is in the group Group AB" in students["11"].warning


def test_a_groups_number_is_no_anonymous_students(fill):
    text = GROUPS.replace("Group,", "Marker,")
    assert fill(text, "Moodle", {"12": "Group A"}, {"12": 1})[0] == 6 * [""]


def test_an_older_moodle_copies_a_groups_work_for_each_member(fill):
    names = {"11": "Group A-Participant", "13": "Group A-Participant"}
    assert fill(GROUPS, "Moodle", names, {"11": 1, "13": 1})[0][:3] == ["1", "", "1"]


def test_what_moodle_would_skip_is_said(fill):
    names = {id: f"Student {id}" for id in ("11", "12", "13")}
    cells, students = fill(WORKSHEET, "Moodle", names, {"11": 10.5, "12": 3, "13": 9})
    assert cells == ["10", "3", "4.00"]
    assert "10 is entered in place of 10.5" in students["11"].warning
    assert "locked" in students["13"].warning
    assert students["11"].work.submitted == datetime(2026, 3, 2, 21)


def test_moodles_comments_are_text_and_follow_the_instructors_own(fill):
    def comments(text, comment):
        names, scores = {"11": "Student 11", "12": "Student 12"}, {"11": 1, "12": 2}
        return fill(text, "Moodle", names, scores, "Feedback", comment=comment)[0]

    first, second, _ = comments(WORKSHEET, 'a <b> "c",\nd')
    assert 'a &lt;b&gt; "c",<br>d' in first
    assert second == f"See me{first}"
    again = WORKSHEET.replace("See me", '"' + second.replace('"', '""') + '"')
    assert comments(again, "new") == comments(WORKSHEET, "new")


@pytest.mark.parametrize(
    ("names", "groups", "cells"),
    [
        ({"1": "team1", "3": "team_2"}, None, ["9", "", "8", ""]),
        ({"1": "team1", "3": "threestudent"}, None, ["9", "", "8", ""]),
        ({"1": "studentone", "3": "threestudent"}, True, ["9", "", "8", ""]),
        ({"1": "onestudent", "3": "threestu"}, None, ["9", "0", "8", ""]),
        ({"1": "team1", "3": "team2"}, False, ["9", "0", "8", ""]),
        ({"1": "team1", "3": "team1"}, None, ["", "", "8", ""]),
    ],
)
def test_a_canvas_group_never_gets_two_grades(fill, names, groups, cells):
    filled, students = fill(CANVAS, "Canvas", names, {"1": 9, "2": 0, "3": 8}, "Lab", groups=groups)
    assert filled[1:] == cells
    assert ("whole group" in students["2"].warning) == (not cells[1])


def test_blackboard_is_matched_by_username(fill):
    cells, students = fill(BLACKBOARD, "Blackboard", {"Student01": ""}, {"Student01": 7.5}, "Lab")
    assert cells == ["7.5", ""]
    assert [each.name for each in students.values()] == ["Student 01", "Student 02"]


def test_brightspace_is_matched_by_a_whole_name_that_nobody_shares(fill):
    names = {"1001": "One, Student", "1002": "Student Two", "9": "Student Fou"}
    scores = dict.fromkeys(names, 5)
    cells, students = fill(BRIGHTSPACE, "Brightspace", names, scores, "Lab", column="lab 2")
    assert cells == ["5", "", "", ""]
    assert "lines 3 and 4 have this name" in students["1002"].warning
    assert list(students) == [*names, "student04"]


def test_brightspace_without_names_is_refused(fill):
    text = BRIGHTSPACE.replace("Last Name,First Name", "A,B")
    with pytest.raises(CourseError, match="First Name and Last Name"):
        fill(text, "Brightspace", {"1002": "Student One"}, {})
