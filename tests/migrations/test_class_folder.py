"""A class's folder opens whole, whichever release wrote it."""

import json
import shutil
import zipfile

import pytest
from concentration_columns import Report
from concentration_columns.course.folder import GradesFolder
from concentration_columns.course.publishing import publish
from course.classroom import (
    HIDDEN_TEST,
    MISSES_A_DIAGONAL,
    RIGHT,
    rows_of,
    run,
    scores_of,
    small_lab,
    snapshot,
    write,
)
from samples import SAMPLES

CLASSES = ["class-v1-moodle", "class-v1-canvas", "class-v1-first-release", "class-v3"]


@pytest.fixture
def copy(tmp_path, monkeypatch):
    def copy(name):
        monkeypatch.chdir(shutil.copytree(SAMPLES / name, tmp_path / name))
        return tmp_path / name / "grades"

    return copy


def facts(out):
    """All that a folder says of its students, but for the advice that ends a flag."""
    students = json.loads((out / "results.json").read_bytes())["students"]
    for each in students:
        each["report"] = each["report"] and Report.from_dict(each["report"])
        each["flags"] = [flag.partition(". ")[0] for flag in each["flags"]]
        each["note"] = [note.partition(". ")[0] for note in each["note"].split(" | ")]
        each.setdefault("edit", "")
    return students


def uploads(out):
    if not (out / "feedback.zip").exists():
        return None
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        return archive.namelist()


@pytest.mark.parametrize("name", CLASSES)
def test_the_grades_are_written_again_as_they_were(copy, name):
    out = copy(name)
    before = facts(out), uploads(out), (out / "adjustments.csv").read_bytes()
    work = snapshot(out / "record" / "work")
    for _ in range(2):
        assert not publish(GradesFolder(out)).changes
        assert facts(out) == before[0]
        assert (uploads(out), (out / "adjustments.csv").read_bytes()) == before[1:]
        assert snapshot(out / "record" / "work") == work
        assert json.loads((out / "record" / "class.json").read_bytes())["version"] == 3
        assert not [*out.glob(".entered.json"), *out.glob("record/outcomes")]
        shutil.rmtree(out / ".cache")


@pytest.mark.parametrize("name", ["class-v1-moodle", "class-v1-canvas", "class-v3"])
def test_grading_the_download_again_changes_no_score(copy, name):
    out = copy(name)
    scores, before = scores_of(out), snapshot(out)
    command = ("grade", "lab", "download.zip", "--out", out)
    assert "No earlier score would change" in run(*command, "--dry-run")
    assert snapshot(out) == before
    run(*command)
    assert scores_of(out) == scores


def test_an_old_copy_without_its_dot_files_revives_no_adjustment(copy):
    out = copy("class-v1-moodle")
    (out / ".entered.json").unlink()
    assert not publish(GradesFolder(out)).changes
    assert "points -1 was entered for other work" in rows_of(out)["14"]["note"]


def test_an_old_markers_file_that_comes_later_is_for_the_old_maximum(copy, tmp_path):
    out, rubric = copy("class-v1-canvas"), tmp_path / "class-v1-canvas/lab/rubric.toml"
    marks = shutil.move(out / "marks", tmp_path / "marks")
    rubric.write_text(rubric.read_text("utf-8").replace("points = 5", "points = 20"), "utf-8")
    run("grade", "lab", "download.zip", "--out", out)
    shutil.copytree(marks, out / "marks", dirs_exist_ok=True)
    assert "The maximum has changed" in publish(GradesFolder(out)).notes["101"]


def test_a_record_alone_opens_whole(tmp_path):
    out = GradesFolder(shutil.copytree(SAMPLES / "record-v1", tmp_path / "record").parent)
    assert publish(out).has_feedback_zip
    assert scores_of(tmp_path) == {"11": "10", "12": "9", "13": ""}
    assert rows_of(tmp_path)["12"]["submitted"] == "2026-03-03 09:00"
    assert "Participant 12,Student 02,student02@example.org,9," in out.gradebook().read_text(
        "utf-8"
    )
    store = out.open()
    assert list(store.files_of(store.submissions()["12"])) == ["mended.py"]


def test_a_record_of_version_2_opens_whole(tmp_path):
    out = GradesFolder(shutil.copytree(SAMPLES / "record-v2", tmp_path / "record").parent)
    publish(out)
    assert scores_of(tmp_path) == {"student01": "10", "student02": "", "student03": ""}
    assert "The code tried to connect to 127.0.0.1" in rows_of(tmp_path)["student01"]["note"]
    store = out.open()
    _, second, third = store.submissions().values()
    assert store.result_of(second).earlier_score == 10
    assert list(store.files(third.ignored)) == ["venv/block_manager.py"]


def test_a_row_stays_with_the_work_that_it_was_entered_for(tmp_path):
    out = shutil.copytree(SAMPLES / "record-v2", tmp_path / "record").parent
    shutil.copy(SAMPLES / "entered-v1.json", out / ".entered.json")
    write(out, {"adjustments.csv": "student,points\nstudent01,2"})
    publish(GradesFolder(out))
    assert "points +2 was entered for other work" in rows_of(out)["student01"]["note"]


@pytest.fixture
def first_release(tmp_path, monkeypatch):
    def grade(adjustments, submissions):
        monkeypatch.chdir(
            write(tmp_path, {f"late/{name}": code for name, code in submissions.items()})
        )
        stored = (SAMPLES / "results-v1.json").read_bytes()
        write(tmp_path / "out", {"results.json": stored, "adjustments.csv": adjustments})
        return run("grade", small_lab(tmp_path / "lab", HIDDEN_TEST), "late", "--out", "out")

    return grade


def test_a_folder_of_the_first_release_loses_nobody(first_release, tmp_path):
    adjustments, out = (
        "student,points,comment,score\n101,-0.5,One long def\n104,,,0",
        tmp_path / "out",
    )
    assert "with score 0 was entered for other work" in first_release(
        adjustments, {"104.py": RIGHT}
    )
    assert json.loads((out / "results.json").read_bytes())["seed"] == 5
    assert scores_of(out) == {"101": "11.5", "102": "7", "103": "", "104": "", "105": "12"}
    assert rows_of(out)["103"]["note"].startswith("Python cannot read line 1")
    now, then = (
        json.loads(each.read_bytes())["students"][1]
        for each in (out / "results.json", SAMPLES / "results-v1.json")
    )
    assert {key: now[key] for key in then if key != "report"} | {"report": then["report"]} == then
    command = ("grade", "lab", "late", "--out", out)
    small_lab(tmp_path / "lab", HIDDEN_TEST.replace("points(2", "points(3"))
    assert "102: The rubric has changed since this was graded. | It had 7 of 12." in run(*command)
    small_lab(tmp_path / "lab", HIDDEN_TEST)
    run(*command)
    assert scores_of(out)["102"] == "7"


@pytest.mark.parametrize(
    ("row", "code", "score"),
    [(",9", MISSES_A_DIAGONAL, "9"), (",9", RIGHT, ""), ("-1,", RIGHT, "11")],
    ids=["the same score", "another score", "points"],
)
def test_a_score_set_there_holds_if_the_checks_give_the_same(
    first_release, tmp_path, row, code, score
):
    first_release(f"student,points,score\n102,{row}", {"102.py": code})
    publish(GradesFolder(tmp_path / "out"))
    assert scores_of(tmp_path / "out")["102"] == score
