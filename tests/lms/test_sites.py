"""The names that each course site gives to what it downloads."""

from datetime import datetime

import pytest
from concentration_columns.lms.download import open_download
from concentration_columns.lms.plain_folder import Expected
from concentration_columns.lms.times import site_time
from concentration_columns.submission.errors import NeedsReview
from concentration_columns.submission.unpacking import read_files
from course.classroom import write, zipped

UUID = "3f2a1b9c-1d2e-4f50-8a6b-7c8d9e0f1a2b"


@pytest.fixture(params=["", "Lab 2 Download/"])
def opened(request, tmp_path):
    def opened(files, enrolled=()):
        """The site, the students by id, and each one's files or refusal."""
        files = files if isinstance(files, dict) else dict.fromkeys(files, "")
        packed = zipped({request.param + name: data for name, data in files.items()})
        path = write(tmp_path, {"a.zip": packed}) / "a.zip"
        with open_download(path, Expected("block_manager.py", enrolled=enrolled)) as download:
            students = {each.student: each for each in download.submissions}
            return download.site, students, {id: files_of(download.entries[id]) for id in students}

    return opened


def files_of(entries):
    try:
        return read_files(entries)
    except NeedsReview as refusal:
        return str(refusal)


def test_canvas_gives_a_much_used_name_a_uuid(opened):
    _, students, files = opened([f"a_101_9_helpers-{UUID}.py", f"a_101_8_lab-{UUID}.py.txt"])
    assert list(files["101"]) == ["helpers.py", "lab.py.txt"]
    assert students["101"].feedback_names["helpers.py"] == f"a_101_9_helpers-{UUID}.py"


@pytest.mark.parametrize(
    ("names", "enrolled", "ids"),
    [
        (["team1_5001_900_a.py", "team_2_5003_901_a.py"], (), ["5001", "5003"]),
        (["team_1_5001_900_a.py", "team_2_5003_901_a.py"], (), ["5001", "5003"]),
        (["team_2_LATE_5003_901_a.py"], (), ["5003"]),
        (["cs_251_5003_901_a.py"], ("5003",), ["5003"]),
        (["a_1_10_a.py", "b_5_16_4_block_manager.py"], (), ["1", "5"]),
        (["a_101_10_4_block_manager.ipynb", "b_102_11_4_block_manager.ipynb"], (), ["101", "102"]),
        (["a_13_130_4_lab.py", "b_130_1300_a.py", "c_131_1310_a.py"], (), ["13", "130", "131"]),
        (
            ["a_13_130_2026_a.py", *(f"b_{n}_{n}0_a.py" for n in (14, 130, 131))],
            (),
            ["13", "14", "130", "131"],
        ),
        (["team1_100_6_a.py", "team_2_101_7_a.py"], (), ["100", "101"]),
    ],
)
def test_a_number_in_a_groups_or_a_files_name_is_not_the_id(opened, names, enrolled, ids):
    site, students, _ = opened(names, enrolled)
    assert (site, list(students)) == ("Canvas", ids)


def test_moodle_gives_no_number_to_those_in_no_group(opened):
    names = ["Group A_12_assignsubmission_file/a.py", "Default group_assignsubmission_file/a.py"]
    assert list(opened(names)[1]) == ["12", "Default group"]


def test_blackboard_counts_the_latest_attempt_and_reads_its_receipts(opened):
    first, second = (f"Lab_2_s_01_attempt_2026-03-0{day}-09-00-01" for day in (2, 3))
    other = "Lab_2_s_02_attempt_2026-03-02-23-59-59"
    site, students, files = opened(
        {
            f"{second}.txt": "Name: Student (Stu) 01 (s_01)\r\nAssignment: Lab_2",
            f"{second}_lab.py": "new",
            f"{first}.txt": "Name: Student (Stu) 01 (s_01)\r\nAssignment: Lab_2",
            f"{first}_lab.py": "old",
            f"{first}_helpers.py": "",
            f"{other}_notes.txt": "mine",
        }
    )
    assert site == "Blackboard"
    assert files == {"s_01": {"lab.py": b"new"}, "s_02": {"notes.txt": b"mine"}}
    assert students["s_01"].name == "Student (Stu) 01"
    assert students["s_01"].submitted == datetime(2026, 3, 3, 9, 0, 1)
    assert "Only an earlier attempt has helpers.py" in students["s_01"].note


def test_brightspace_counts_the_latest_attempt_by_its_time(opened):
    site, students, files = opened(
        {
            "index.html": "",
            "1001-555 - Student - One - Mar 10, 2026 1205 AM/lab.py": "old",
            "1001-555 - Student - One - Mar 10, 2026 900 AM/lab.py": "new",
            "1001-555 - Student - One - Mar 9, 2026 1000 PM/lab.py": "older",
            "1002-555 - Student Two - Mar 2, 2026 1201 PM - lab - final.py": "flat",
            "1003-555 - Student Three - 2 mars 2026 0900/lab.py": "",
            "1003-555 - Student Three - 3 avril 2026 0900/lab.py": "",
        }
    )
    assert site == "Brightspace"
    assert files == {
        "1001": {"lab.py": b"new"},
        "1002": {"lab - final.py": b"flat"},
        "1003": "It is unclear which attempt is the latest.",
    }
    assert list(students["1002"].feedback_names.values()) == [
        "1002-555 - Student Two - Mar 2, 2026 1201 PM/feedback.html"
    ]
    assert students["1001"].name == "Student - One"
    assert students["1002"].submitted == datetime(2026, 3, 2, 12, 1)


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("Monday, 2 March 2026, 9:05 PM", datetime(2026, 3, 2, 21, 5)),
        ("Monday, March 2, 2026, 12:05\u202fam", datetime(2026, 3, 2, 0, 5)),
        ("Monday, 2 March 2026, 21:05", datetime(2026, 3, 2, 21, 5)),
        ("Sept. 1, 2026 1200 PM", datetime(2026, 9, 1, 12)),
        ("Mar 2, 2026 9_05 AM", datetime(2026, 3, 2, 9, 5)),
        ("2026-03-02 21:05:09", datetime(2026, 3, 2, 21, 5, 9)),
        ("03/02/2026 21:05", None),
        ("lundi 2 mars 2026, 21:05", None),
        ("30 February 2026, 21:05", None),
        ("Monday, 2 March 2026", None),
        ("2 March, 21:05", None),
        ("-", None),
    ],
)
def test_a_time_is_read_only_if_it_is_certain(text, time):
    assert site_time(text) == time
