"""The folder of a class outlasts its download, and no run loses a student."""

import json
import shutil
import subprocess
import sys
import threading
import zipfile

import pytest
from concentration_columns.course.output import FolderBusy, OutputFolder
from concentration_columns.course.publishing import publish
from concentration_columns.submission.errors import CourseError
from course.classroom import (
    HIDDEN_TEST,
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
from samples import SAMPLES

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
    publish(OutputFolder(out))
    assert outputs() == before
    assert OutputFolder(out).open_record().files("11") == {"lab.py": MISSES_A_DIAGONAL.encode()}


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


def test_a_fresh_worksheet_ends_the_warning_about_regrades(out):
    write(out, {"adjustments.csv": "student,points\n12,1"})
    assert "The grades of 12 have changed" in " ".join(publish(OutputFolder(out)).notices)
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
    assert "Give a fresh worksheet" in grade("again")
    grade("12.py", "--submitted", "2026-03-03 09:00")
    assert scores_of(out) == {"11": "10", "12": "9"}


def test_a_changed_rubric_regrades_those_who_are_not_in_this_run(out):
    small_lab(out.parent / "lab", rubric=SMALL_RUBRIC.replace("= 5", "= 6").replace("= 3", "= 2"))
    assert "for the whole class" in grade(write(out.parent, {"13.py": RIGHT}) / "13.py")
    assert scores_of(out) == {"11": "8", "12": "8", "13": "10"}


def test_a_version_is_of_the_work_alone(out):
    def versions():
        return [each.work.version for each in OutputFolder(out).open_record().members.values()]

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
        "import pathlib, sys\nfrom concentration_columns.course.output import OutputFolder\n"
        "with OutputFolder(pathlib.Path('out')).locked(None): print(flush=True); sys.stdin.read()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", holds], **pipes) as holder:
        holder.stdout.readline()
        with pytest.raises(FolderBusy):
            publish(OutputFolder(out), wait=False)
        waited = threading.Event()
        with OutputFolder(out).locked(lambda: (waited.set(), holder.kill(), holder.stdin.close())):
            assert waited.is_set()


@pytest.mark.parametrize(
    ("text", "cause"), [('{"version": 3}', "newer release"), ('{"version": 1', "it is damaged")]
)
def test_a_record_that_cannot_be_read_is_not_overwritten(out, text, cause):
    write(out, {"record/class.json": text})
    with pytest.raises(CourseError, match=cause):
        publish(OutputFolder(out))


def test_a_lost_record_is_made_again_by_grading(out):
    shutil.rmtree(out / "record")
    with pytest.raises(CourseError, match="Grade the download again"):
        publish(OutputFolder(out))
    grade("all.zip")
    assert scores_of(out) == {"11": "7", "12": "7", "13": ""}


def test_the_stored_record_opens_whole(tmp_path):
    out = OutputFolder(shutil.copytree(SAMPLES / "record-v1", tmp_path / "record").parent)
    assert publish(out).has_feedback_zip
    assert scores_of(tmp_path) == {"11": "10", "12": "9", "13": ""}
    assert rows_of(tmp_path)["12"]["submitted"] == "2026-03-03 09:00"
    assert "Participant 12,Student 02,student02@example.org,9," in out.gradebook.read_text("utf-8")
    assert list(out.open_record().files("12")) == ["mended.py"]


def test_a_stored_record_of_version_2_opens_whole(tmp_path):
    out = OutputFolder(shutil.copytree(SAMPLES / "record-v2", tmp_path / "record").parent)
    publish(out)
    assert scores_of(tmp_path) == {"student01": "10", "student02": "", "student03": ""}
    assert "The code tried to connect to 127.0.0.1" in rows_of(tmp_path)["student01"]["note"]
    record = out.open_record()
    assert record.outcome("student02").earlier_score == 10
    assert list(record.ignored_files("student03")) == ["venv/block_manager.py"]


def test_a_folder_of_the_first_release_loses_nobody(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"104.py": RIGHT}))
    stored = (SAMPLES / "results-v1.json").read_bytes()
    adjustments = "student,points,comment,score\n101,-0.5,One long def\n104,,,0"
    out = write(tmp_path / "out", {"results.json": stored, "adjustments.csv": adjustments})
    small_lab(tmp_path / "lab", HIDDEN_TEST)
    assert "with score 0 was entered for other work" in grade("104.py")
    assert json.loads((out / "results.json").read_bytes())["seed"] == 5
    assert scores_of(out) == {"101": "11.5", "102": "7", "103": "", "104": "", "105": "12"}
    assert rows_of(out)["103"]["note"].startswith("Python cannot read line 1")
    now, then = (
        json.loads(each)["students"][1] for each in ((out / "results.json").read_bytes(), stored)
    )
    assert {key: now[key] for key in then if key != "report"} | {"report": then["report"]} == then
    small_lab(tmp_path / "lab", HIDDEN_TEST.replace("points(2", "points(3"))
    assert "102: The rubric has changed since this was graded. | It had 7 of 12." in grade("104.py")
    small_lab(tmp_path / "lab", HIDDEN_TEST)
    grade("104.py")
    assert scores_of(out)["102"] == "7"
