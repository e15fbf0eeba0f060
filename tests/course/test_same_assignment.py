"""A folder belongs to one assignment and one class."""

import shutil
import zipfile

import pytest
from course.classroom import RIGHT, SMALL_RUBRIC, run, scores_of, small_lab, snapshot, write, zipped

REFUSED = "another assignment or another class"


def download(students, attempt=0):
    files = {f"student{n:02}_{100 + n}_{900 + n + attempt}_lab.py": RIGHT for n in students}
    return zipped(files)


def export(students, lab2="Lab 2 (8)"):
    rows = "".join(f"student{n:02},{100 + n},A,,\n" for n in students)
    return f"Student,ID,Section,{lab2},Lab 3 (9)\nPoints Possible,,,10,10\n{rows}"


def grade(*arguments, status=0):
    return run("grade", *arguments, "--out", "out", status=status)


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    """Four of six students have handed in Lab 2."""
    home = tmp_path_factory.mktemp("first")
    write(home, {"lab2.zip": download([1, 2, 3, 4]), "now.csv": export(range(1, 7))})
    write(home, {"lab3.zip": download([1, 2], 50), "last.zip": download([11, 12, 13])})
    write(home, {"last.csv": export([11, 12, 13]), "rest.zip": download([5, 6])})
    write(home, {"all.zip": download([1, 2, 3, 4], 50), "one.zip": download([1], 50)})
    write(home, {"renamed.csv": export(range(1, 7), "Columns (8)"), "105.py": RIGHT})
    small_lab(home / "lab3")
    small_lab(home / "fours", rubric=SMALL_RUBRIC.replace("= 1", "= 2\nrules.line_length = 4", 1))
    options = ("--gradebook", home / "now.csv", "--column", 8, "--out", home / "out")
    run("grade", small_lab(home / "lab2"), home / "lab2.zip", *options)
    return home


@pytest.fixture
def out(first_run, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(first_run, tmp_path / "moved"))
    return tmp_path / "moved" / "out"


@pytest.mark.parametrize(
    ("command", "sign"),
    [
        ("lab2 all.zip --gradebook now.csv --column 9", "and these under 'Lab 3 (9)'"),
        ("lab2 lab3.zip", "none of its work, and lack 103 and 104"),
        ("lab3 all.zip", "the lab lab2, not lab3"),
        ("lab3 105.py", "the lab lab2, not lab3"),
        ("fours lab2.zip", "other rules"),
        ("lab2 last.zip", "none of its work"),
        ("lab2 last.zip --gradebook last.csv --column 8", "does not list its students 101,"),
    ],
)
def test_another_is_refused_and_nothing_changes(out, command, sign):
    before = snapshot(out)
    said = grade(*command.split(), status=1)
    assert (REFUSED in said, sign in said, "--same-assignment" in said) == (True, True, True)
    assert snapshot(out) == before


@pytest.mark.parametrize(
    "command",
    [
        "lab3 lab2.zip",
        "lab2 all.zip",
        "lab2 one.zip",
        "lab2 rest.zip",
        "lab2 105.py",
        "lab2 lab2.zip --gradebook renamed.csv --column 8",
        "lab2 lab3.zip --same-assignment",
    ],
)
def test_the_same_goes_on(out, command):
    grade(*command.split())
    assert [scores_of(out)[f"10{n}"] for n in range(1, 5)] == 4 * ["10"]


def worksheet(first):
    rows = "".join(f"Participant {first + n},S,student0{n},,10.00\n" for n in range(1, 7))
    return f"Identifier,Full name,ID number,Grade,Maximum grade\n{rows}"


@pytest.mark.parametrize(
    ("first", "second", "sign"),
    [
        ("", "lab four --gradebook 3.csv", "lack student05"),
        ("", "other/lab four", "lack student05"),
        ("--gradebook 2.csv", "lab four --gradebook 3.csv", "other numbers"),
        ("", "lab five", "All 5 of its students"),
        ("--gradebook 2.csv", "lab four --gradebook 2.csv", None),
    ],
)
def test_a_plain_folder_of_new_work_needs_one_more_sign(tmp_path, monkeypatch, first, second, sign):
    monkeypatch.chdir(write(tmp_path, {"2.csv": worksheet(10), "3.csv": worksheet(20)}))
    for folder, size in (("first", 5), ("four", 4), ("five", 5)):
        write(tmp_path / folder, {f"student0{n + 1}.pdf": folder * size for n in range(size)})
    small_lab(tmp_path / "other/lab", rubric=SMALL_RUBRIC.replace("diagonal_up", "vertical"))
    grade(small_lab(tmp_path / "lab"), "first", *first.split())
    assert (sign or "Kept from earlier runs") in grade(*second.split(), status=int(bool(sign)))


def test_nobody_who_has_left_the_gradebook_is_in_the_feedback(out):
    options = ("--gradebook", "last.csv", "--column", 8, "--same-assignment")
    assert "feedback.zip has nothing for 101, 102" in grade("lab2", "last.zip", *options)
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        assert [name.split("_")[1] for name in archive.namelist()] == ["111", "112", "113"]


def test_blackboard_names_its_assignment_and_takes_tabs_as_xls(tmp_path, monkeypatch):
    def files(title):
        start = f"{title}_student01_attempt_2026-03-02-09-00-01"
        return zipped({f"{start}.txt": "Name: Student 01 (student01)", f"{start}_a.py": RIGHT})

    book = '"Username"\t"Lab 2 [Total Pts: 10 Score] |77"\r\n"student01"\t"{}"\r\n'
    inputs = {
        "2.zip": files("Lab 2"),
        "3.zip": files("Lab 3"),
        "a.xls": book.format("").encode("utf-16"),
    }
    monkeypatch.chdir(write(tmp_path, inputs))
    assert "gradebook.xls" in grade(small_lab(tmp_path / "lab"), "2.zip", "--gradebook", "a.xls")
    assert (tmp_path / "out" / "gradebook.xls").read_bytes() == book.format("10").encode("utf-16")
    assert "assignment Lab 2, and this one is of Lab 3" in grade("lab", "3.zip", status=1)
