"""The folder of a class outlasts its download, and no run loses a student."""

import shutil
import subprocess
import sys
import threading
import zipfile

import pytest
from concentration_columns.course.folder import FolderBusy, GradesFolder
from concentration_columns.course.publishing import publish
from concentration_columns.submission.errors import CourseError
from course.classroom import (
    LATE_RUBRIC,
    MISSES_A_DIAGONAL,
    RIGHT,
    SMALL_RUBRIC,
    rows_of,
    run,
    scores_of,
    small_lab,
    snapshot,
    write,
    zipped,
)

DOWNLOAD = {
    "Student 01_11_assignsubmission_file/lab.py": MISSES_A_DIAGONAL,
    "Student 02_12_assignsubmission_file/lab.py": MISSES_A_DIAGONAL,
}
WORKSHEET = """\
Identifier,Full name,Email address,Grade,Maximum grade,Feedback comments
Participant 11,Student 01,student01@example.org,,10.00,
Participant 12,Student 02,student02@example.org,,10.00,
Participant 13,Student 03,student03@example.org,,10.00,
"""


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    write(folder, {"all.zip": zipped(DOWNLOAD), "export.csv": WORKSHEET})
    options = ("--out", folder / "out", "--gradebook", folder / "export.csv", "--jobs", 1)
    run("grade", small_lab(folder / "lab"), folder / "all.zip", *options)
    return folder


@pytest.fixture
def out(first_run, tmp_path, monkeypatch):
    """A graded class in the current folder, which is not where it was graded."""
    monkeypatch.chdir(shutil.copytree(first_run, tmp_path / "moved"))
    return tmp_path / "moved" / "out"


def grade(submissions, *options, status=0):
    return run("grade", "lab", submissions, "--out", "out", "--jobs", 1, *options, status=status)


def test_everything_is_written_again_from_the_folder_alone(out):
    def outputs():
        return {path: data for path, data in snapshot(out).items() if ".cache" not in path.parts}

    before = outputs()
    for name in ("../all.zip", "../export.csv", "grades.csv", "gradebook.csv", "feedback.zip"):
        (out / name).unlink()
    for name in ("../lab", ".cache", "feedback"):
        shutil.rmtree(out / name)
    publish(GradesFolder(out))
    assert outputs() == before
    store = GradesFolder(out).open()
    assert store.files_of(store.submissions()["11"]) == {"lab.py": MISSES_A_DIAGONAL.encode()}


def test_emailed_work_joins_the_class_and_outlasts_the_old_download(out):
    write(out.parent, {"block_manager.py": RIGHT, "Student03@example.org.py": RIGHT})
    assert "Add --student ID" in grade("block_manager.py", status=1)
    assert "Add --student ID" in grade(
        write(out.parent, {"Lab (1).py": ""}) / "Lab (1).py", status=1
    )
    assert "now counts for 11" in grade("block_manager.py", "--student", "student01@example.org")
    assert "added to the class as 13's" in grade("Student03@example.org.py")
    said = grade("all.zip")
    assert (
        "11: The download has earlier work, so the block_manager.py that you added counts." in said
    )
    assert "The grades of 11 have changed" in said
    assert scores_of(out) == {"11": "10", "12": "7", "13": "10"}
    assert "student03@example.org,10," in (out / "gradebook.csv").read_text("utf-8")
    with zipfile.ZipFile(out / "feedback.zip") as replies:
        assert [name.split("_")[1] for name in replies.namelist()] == ["11", "12", "13"]
    grade("all.zip", "--remove", "11", "--remove", "13")
    assert scores_of(out) == {"11": "7", "12": "7", "13": ""}


@pytest.mark.parametrize(
    ("old", "new"),
    [("version = 1", "version = 2\nrules.line_length = 4"), ("diagonal_up", "diagonal_down")],
    ids=["rules", "checks"],
)
def test_grading_with_another_lab_is_never_silent(out, old, new):
    assert "wrong lab" not in grade("all.zip")
    write(out.parent, {"lab/rubric.toml": SMALL_RUBRIC.replace(old, new)})
    assert "If you named the wrong lab" in grade("all.zip")


def test_a_regrade_lists_each_change_and_a_dry_run_shows_that_first(out):
    small_lab(out.parent / "lab", rubric=SMALL_RUBRIC.replace("= 5", "= 6").replace("= 3", "= 2"))
    write(out.parent, {"13.py": RIGHT})
    before = snapshot(out.parent)
    changes = ":\n  11: from 7 to 8\n  12: from 7 to 8\n  13: from no score to 10\n"
    assert f"3 scores would change{changes}" in grade("13.py", "--dry-run")
    assert snapshot(out.parent) == before
    assert f"3 scores changed{changes}" in grade("13.py")
    assert "No earlier score would change" in grade("13.py", "--dry-run")
    run("grade", "lab", "all.zip", "--out", "new", "--dry-run")
    assert not (out.parent / "new").exists()


def test_a_scaled_grade_is_on_the_students_page(out):
    write(out.parent, {"export.csv": WORKSHEET.replace("10.00", "25.00")})
    grade("all.zip", "--gradebook", "export.csv", "--scale")
    assert "<b>17.5 out of 25</b>" in (out / "feedback" / "11.html").read_text("utf-8")
    assert "In the gradebook: 17.5 out of 25" in (out / "gradebook.csv").read_text("utf-8")


def test_a_fresh_worksheet_ends_the_warning_about_regrades(out):
    write(out, {"adjustments.csv": "student,points\n12,1"})
    assert "The grades of 12 have changed" in " ".join(publish(GradesFolder(out)).notices)
    write(out.parent, {"export.csv": WORKSHEET.replace(",,10.00", ",7.00,10.00", 2)})
    assert "have changed" not in grade("all.zip", "--gradebook", "export.csv")


def test_the_worksheet_gives_times_drafts_and_extensions(out):
    worksheet = """\
Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission)
Participant 11,Student 01,Draft (not submitted),,10.00,"Monday, 2 March 2026, 11:59 PM"
Participant 12,Student 02,Submitted - 1 day late - Extension granted until: Tuesday,,10.00,\
"Wednesday, 4 March 2026, 9:00 AM"
"""
    small_lab(write(out.parent, {"export.csv": worksheet}) / "lab", rubric=LATE_RUBRIC)
    said = grade("all.zip", "--gradebook", "export.csv")
    assert "11: Moodle has this as a draft" in said
    assert "12: Moodle shows an extension until Tuesday" in said
    columns = ("score", "submitted", "days_late", "late_penalty")
    assert [rows_of(out)["12"][name] for name in columns] == ["5", "2026-03-04 09:00", "2", "2"]
    write(out.parent, {"again/Student 01_11_assignsubmission_file/lab.py": RIGHT, "12.py": RIGHT})
    assert "Give a new worksheet" in grade("again")
    grade("12.py", "--submitted", "2026-03-03 09:00")
    assert scores_of(out) == {"11": "10", "12": "9"}


def test_a_changed_rubric_regrades_those_who_are_not_in_this_run(out):
    small_lab(out.parent / "lab", rubric=SMALL_RUBRIC.replace("= 5", "= 6").replace("= 3", "= 2"))
    assert "for the whole class" in grade(write(out.parent, {"13.py": RIGHT}) / "13.py")
    assert scores_of(out) == {"11": "8", "12": "8", "13": "10"}


def test_a_version_is_of_the_work_alone(out):
    def versions():
        return [each.version for each in GradesFolder(out).open().submissions().values()]

    first = versions()
    renumbered = {name.replace("lab.py", "lab (1).py"): code for name, code in DOWNLOAD.items()}
    renumbered["Student 02_12_assignsubmission_file/report.pdf"] = "PDF"
    grade(write(out.parent / "again", renumbered), "--seed", 1)
    assert [old == new for old, new in zip(first, versions(), strict=True)] == [True, False]


def test_another_sites_download_is_refused(out):
    before = snapshot(out)
    canvas = write(out.parent / "canvas", {"student01_11_900_lab.py": RIGHT})
    assert "this class is from Moodle" in grade(canvas, status=1)
    assert snapshot(out) == before


def test_a_second_writer_waits_and_a_killed_one_frees_the_folder(out):
    holds = (
        "import pathlib, sys\nfrom concentration_columns.course.folder import GradesFolder\n"
        "with GradesFolder(pathlib.Path('out')).locked(None): print(flush=True); sys.stdin.read()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", holds], **pipes) as holder:
        holder.stdout.readline()
        with pytest.raises(FolderBusy):
            publish(GradesFolder(out), wait=False)
        waited = threading.Event()
        with GradesFolder(out).locked(lambda: (waited.set(), holder.kill(), holder.stdin.close())):
            assert waited.is_set()


@pytest.mark.parametrize(
    ("text", "cause"), [('{"version": 4}', "newer release"), ('{"version": 1', "it is damaged")]
)
def test_a_record_that_cannot_be_read_is_not_overwritten(out, text, cause):
    write(out, {"record/class.json": text})
    with pytest.raises(CourseError, match=cause):
        publish(GradesFolder(out))


def test_a_lost_record_is_made_again_by_grading(out):
    shutil.rmtree(out / "record")
    with pytest.raises(CourseError, match="Grade the download again"):
        publish(GradesFolder(out))
    grade("all.zip")
    assert scores_of(out) == {"11": "7", "12": "7", "13": ""}
