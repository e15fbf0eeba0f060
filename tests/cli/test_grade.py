"""The grade command from end to end: what it writes, and what a second run does."""

import json
import os
import sys
import zipfile
from pathlib import Path

import pytest
from concentration_columns.grading.reports.report import Report
from course.classroom import (
    HIDDEN_TEST,
    MISSES_A_DIAGONAL,
    RIGHT,
    SMALL_RUBRIC,
    notebook,
    rows_of,
    run,
    scores_of,
    small_lab,
    snapshot,
    write,
    zipped,
)
from samples import SAMPLES

STORED_RESULTS = SAMPLES / "results-v1.json"
DOWNLOAD = {
    "student01_101_9001_lab.ipynb": notebook("!pip install x", RIGHT),
    "student02_LATE_102_9002_work.zip": zipped({"lab/mine.py": MISSES_A_DIAGONAL}),
    "student03_103_9003_lab.py": "class BlockManager\n",
    "student05_105_9005_lab.py": RIGHT,
}
GRADEBOOK = """\
Student,ID,Section,Lab 2 (8)
Points Possible,,,12.00
Student 01,101,A,{}
=SUM(A1),102,A,{}
Student 03,103,A,
Student 04,104,A,
"""


@pytest.fixture(scope="module")
def canvas_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("canvas")
    files = {"submissions.zip": zipped(DOWNLOAD), "export.csv": GRADEBOOK.format("", "")}
    write(folder, {**files, "out/adjustments.csv": "student,points,comment\n101,-0.5,One long def"})
    lab, out = small_lab(folder / "lab", HIDDEN_TEST), folder / "out"
    options = ("--out", out, "--gradebook", folder / "export.csv", "--seed", 5)
    return out, run("grade", lab, folder / "submissions.zip", *options)


def test_grades_csv(canvas_run):
    lines = (canvas_run[0] / "grades.csv").read_bytes().decode().split("\r\n")
    unreadable = lines.pop(3)
    assert lines == [
        "\ufeffstudent,status,score,max_score,constructor,find_matches,adjustment,name,late,note",
        "101,graded,11.5,12,2,10,-0.5,Student 01,no,",
        "102,graded,7,12,2,5,,'=SUM(A1),yes,",
        "104,missing,,12,,,,Student 04,,",
        "105,graded,12,12,2,10,,student05,no,Not entered in the gradebook: no row has this id.",
        "",
    ]
    assert unreadable.startswith("103,needs_review,,12,,,,Student 03,no,Python cannot read line 1")


def test_the_gradebook_and_the_closing_words(canvas_run):
    out, printed = canvas_run
    assert (out / "gradebook.csv").read_text("utf-8") == GRADEBOOK.format("11.5", "7")
    assert "3 graded, 1 to review, 1 missing." in printed
    assert "No score yet for 1: resolve them before you upload" in printed
    assert "105: Not entered in the gradebook" in printed


def shape(data):
    """The keys at every level."""
    if isinstance(data, dict):
        return {(key, *below) for key, value in data.items() for below in {(), *shape(value)}}
    return set().union(*map(shape, data)) if isinstance(data, list) else set()


def test_results_json_keeps_its_stored_form(canvas_run):
    stored = json.loads(STORED_RESULTS.read_bytes())
    results = json.loads((canvas_run[0] / "results.json").read_bytes())
    newer = json.loads((SAMPLES / "results-v2.json").read_bytes())
    assert shape(stored) <= shape(newer) <= shape(results)
    for version, document in ((1, stored), (2, newer), (2, results)):
        assert (document["version"], document["seed"], document["max_score"]) == (version, 5, 12)
        assert document["rubric"]["parts"][1]["checks"][-1]["hidden"] is True
        assert [each["score"] for each in document["students"]] == [11.5, 7, None, None, 12]
        assert Report.from_dict(document["students"][1]["report"]).score == 7


def test_a_feedback_page_reveals_no_hidden_test(canvas_run):
    pages = {path.stem: path.read_text("utf-8") for path in canvas_run[0].glob("feedback/*")}
    assert sorted(pages) == ["101", "102", "103", "105"]
    assert "hidden checks: 0 of 2 points" in pages["102"]
    assert "misses the ↗ diagonal" in pages["102"]
    assert "One long def" in pages["101"]
    assert "not the same as a zero" in pages["103"]
    assert "secret" in (canvas_run[0] / "results.json").read_text("utf-8")
    assert not any("secret" in page or "test_extra" in page for page in pages.values())


def test_canvas_gets_each_students_own_file_back(canvas_run):
    with zipfile.ZipFile(canvas_run[0] / "feedback.zip") as archive:
        replies = {name: archive.read(name) for name in archive.namelist()}
    assert list(replies) == [name.replace("_LATE", "") for name in DOWNLOAD]
    cells = json.loads(replies["student01_101_9001_lab.ipynb"])["cells"]
    assert "".join(cells[2]["source"]) == RIGHT
    assert "One long def" in "".join(cells[3]["source"])
    assert replies["student05_105_9005_lab.py"].decode().startswith(RIGHT)
    assert not any(b"secret" in reply or b"test_extra" in reply for reply in replies.values())


@pytest.fixture
def grade(tmp_path):
    small_lab(tmp_path / "lab")
    write(tmp_path / "class", {"student01.py": RIGHT, "student02.py": MISSES_A_DIAGONAL})

    def grade(*options, out=tmp_path / "out", status=0):
        folders = (tmp_path / "lab", tmp_path / "class")
        return run("grade", *folders, "--out", out, "--jobs", 1, *options, status=status)

    return grade


def test_a_rerun_grades_only_what_changed(grade, tmp_path):
    out = tmp_path / "out"
    assert "had not changed" not in grade()
    first = snapshot(out)
    write(tmp_path / "lab", {"handout.md": "New words", "rubric.toml": SMALL_RUBRIC + "# A note"})
    assert "2 had not changed" in grade()
    assert snapshot(out) == first
    write(tmp_path / "class", {"student02.py": RIGHT})
    assert "1 had not changed" in grade()
    assert scores_of(out) == {"student01": "10", "student02": "10"}
    small_lab(tmp_path / "lab", rubric=SMALL_RUBRIC.replace("= 5", "= 6"))
    assert "had not changed" not in grade()
    assert scores_of(out) == {"student01": "11", "student02": "11"}


def test_a_changed_test_or_seed_or_a_damaged_result_regrades(grade, tmp_path):
    small_lab(tmp_path / "lab", HIDDEN_TEST)
    grade()
    small_lab(tmp_path / "lab", HIDDEN_TEST.replace("== 3", "== 0"))
    grade()
    assert scores_of(tmp_path / "out") == {"student01": "10", "student02": "9"}
    assert "had not changed" not in grade("--seed", 1)
    next((tmp_path / "out").glob("record/results/*.json")).write_bytes(b'{"fin')
    assert "1 had not changed" in grade("--seed", 1)


def test_installing_a_missing_module_settles_its_review(grade, tmp_path, monkeypatch):
    write(tmp_path / "class", {"student02.py": RIGHT.replace('EMPTY = "."', "from dots import *")})
    assert "needs the module dots" in grade()
    installed = write(tmp_path / "installed", {"dots.py": 'EMPTY = "."'})
    monkeypatch.setenv("PYTHONPATH", str(installed), prepend=os.pathsep)
    assert "2 graded, 0 to review, 0 missing. 1 had not changed." in grade()


def test_a_change_to_what_a_test_imports_or_reads_regrades(grade, tmp_path):
    reads = "def count():\n    return int(open('count.txt').read())"
    write(tmp_path / "lab", {"counting.py": reads, "count.txt": "3"})
    small_lab(
        tmp_path / "lab", "from counting import count\n" + HIDDEN_TEST.replace("== 3", "== count()")
    )
    grade()
    write(tmp_path / "lab", {"count.txt": "0"})
    grade()
    assert scores_of(tmp_path / "out") == {"student01": "10", "student02": "9"}


def test_adjustments_settle_reviews_and_survive_a_regrade(grade, tmp_path):
    out = tmp_path / "out"
    two = {"student03/a.py": RIGHT, "student03/b.py": MISSES_A_DIAGONAL}
    write(tmp_path / "class", {**two, "student04.pdf": "", "student05.pdf": ""})
    assert "2 graded, 3 to review" in grade()
    with (out / "adjustments.csv").open("a", encoding="utf-8") as file:
        file.write("student01,3\nstudent02,-20\nstudent03,,,,b.py\nstudent04,1,,6\nstudent05,-1\n")
    typed = (out / "adjustments.csv").read_bytes()
    grade("--seed", 1)
    assert list(scores_of(out).values()) == ["13", "0", "7", "7", ""]
    assert "points count once there is a score" in rows_of(out)["student05"]["note"]
    assert (out / "adjustments.csv").read_bytes() == typed


def test_a_student_who_left_goes_only_on_request_and_the_instructors_page_stays(grade, tmp_path):
    grade()
    write(tmp_path / "out", {"feedback/mine.html": "<p>Mine"})
    (tmp_path / "class" / "student02.py").unlink()
    assert "not among these submissions: student02" in grade()
    assert scores_of(tmp_path / "out") == {"student01": "10", "student02": "7"}
    assert "Removed from the class: student02" in grade("--remove-absent")
    assert sorted(os.listdir(tmp_path / "out" / "feedback")) == ["mine.html", "student01.html"]


def test_the_output_may_lie_among_the_submissions(grade, tmp_path):
    grade(out=tmp_path / "class" / "grades")
    assert "2 graded, 0 to review, 0 missing. 2 had" in grade(out=tmp_path / "class" / "grades")


def test_the_output_may_be_the_folder_that_holds_everything(grade, tmp_path):
    small_lab(tmp_path / "lab", HIDDEN_TEST)
    grade(out=tmp_path)
    small_lab(tmp_path / "lab", HIDDEN_TEST.replace("== 3", "== 0"))
    grade(out=tmp_path)
    assert scores_of(tmp_path) == {"student01": "10", "student02": "9"}


def test_a_file_that_excel_holds_is_named_and_nothing_is_half_written(grade, tmp_path, monkeypatch):
    out = tmp_path / "out"
    grade()
    write(out, {"adjustments.csv": "student,points\nstudent01,-1"})
    tables = {name: (out / name).read_bytes() for name in ("grades.csv", "results.json")}
    replace = os.replace

    def held(draft, path):
        if path.name == "grades.csv":
            raise PermissionError(13, "Permission denied")
        replace(draft, path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", held)
        assert "grades.csv cannot be written: Permission denied. If it is open" in grade(status=1)
    assert {name: (out / name).read_bytes() for name in tables} == tables
    assert not list(out.rglob("*.draft"))
    assert "2 had not changed" in grade()


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"out/grades.csv": "mine"}, "is not from an earlier run"),
        ({"out/adjustments.csv": "student,points\nstudent09,1"}, "nobody in this class"),
        ({"lab/test_a.py": "def broken(:"}, "pytest cannot run the tests"),
        ({"lab/test_a.py": HIDDEN_TEST.replace("(submission)", "(submission, x)")}, "cannot run"),
        ({"lab/rubric.toml": "version = 9"}, "its version is 9"),
    ],
)
def test_a_bad_input_stops_the_run_before_anything_is_written(grade, tmp_path, files, cause):
    write(tmp_path, files)
    before = snapshot(tmp_path)
    assert cause in grade(status=1)
    assert {k: v for k, v in snapshot(tmp_path).items() if k.suffix != ".pyc"} == before


def test_an_input_is_never_overwritten(grade, tmp_path):
    book = write(tmp_path / "out", {"gradebook.csv": GRADEBOOK}) / "gradebook.csv"
    assert "among the files that this run writes" in grade("--gradebook", book, status=1)
    assert "a folder of their own" in grade(out=tmp_path / "class", status=1)


@pytest.mark.parametrize("typed", ["../lab", "../CS 1 [autumn]/lab", "../link"])
def test_the_path_to_the_lab_makes_no_difference(tmp_path, monkeypatch, typed):
    visible = "@pytest.mark.points(1)\ndef test_shown(submission): assert submission.EMPTY\n"
    monkeypatch.chdir(write(tmp_path / "here", {"student01.py": RIGHT}))
    if typed == "../link":
        if sys.platform == "win32":
            pytest.skip("links need a privilege there")
        Path(typed).symlink_to(small_lab(tmp_path / "lab"))
    lab = small_lab(Path(typed), HIDDEN_TEST + visible)
    write(lab, {"block_manager.py": "x = 1", "handout.md": ""})
    run("grade", typed, "student01.py", "--out", "out")
    assert scores_of(Path("out")) == {"student01": "13"}
    run("new", typed, "students")
    assert Path("students/test_extra.py").read_text("utf-8") == "import pytest\n" + visible


def test_a_folder_named_like_a_built_in_lab_is_not_passed_over(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"student01.py": RIGHT}))
    assert "new ./columns DIR" in run("new", "columns", "columns", "--instructor")
    small_lab(tmp_path / "columns")
    options = ("student01.py", "--out", "out")
    for command in (("grade", "columns", *options), ("new", "columns"), ("gradescope", "columns")):
        assert "Write ./columns for the folder" in run(*command, status=1)
    run("grade", "./columns", *options)
    assert scores_of(tmp_path / "out") == {"student01": "10"}


@pytest.mark.parametrize(
    ("file", "text", "code"),
    [
        ("data/count.txt", "{}", "COUNT = int(open('data/count.txt').read())"),
        ("answers/matches.py", "COUNT = {}", "from answers.matches import COUNT"),
    ],
)
def test_a_change_in_a_folder_that_a_test_uses_regrades(grade, tmp_path, file, text, code):
    lab = small_lab(tmp_path / "lab", f"{code}\n" + HIDDEN_TEST.replace("== 3", "== COUNT"))
    write(lab, {file: text.format(3)})
    grade()
    write(lab, {file: text.format(30)})
    grade()
    assert scores_of(tmp_path / "out") == {"student01": "10", "student02": "7"}
    write(lab, {".git/index": "Not for the tests", ".pytest_cache/last": ""})
    assert "2 had not changed" in grade()


def test_another_labs_adjustments_and_grades_are_left_alone(grade, tmp_path):
    grade()
    out = write(tmp_path / "out", {"adjustments.csv": "student,score\nstudent01,4"})
    before = snapshot(out)
    said = run("grade", "concentration", tmp_path / "class", "--out", out, status=1)
    assert "adjustments of the columns lab" in said
    assert snapshot(out) == before


def test_adjustments_that_were_saved_as_a_workbook_are_not_passed_over(grade, tmp_path):
    grade()
    out = write(tmp_path / "out", {"adjustments.xlsx": b"PK"})
    assert "adjustments.xlsx is not read" in grade(status=1)
    write(out, {"adjustments.csv": "student,points\nstudent01,-1"})
    grade()
    assert scores_of(out)["student01"] == "9"


def test_a_file_that_a_virus_scanner_holds_for_a_moment_is_written(grade, tmp_path, monkeypatch):
    replace, scanned = os.replace, set()

    def held_once(draft, path):
        if path not in scanned:
            scanned.add(path)
            raise PermissionError(13, "Access is denied")
        replace(draft, path)

    monkeypatch.setattr(os, "replace", held_once)
    grade()
    assert scores_of(tmp_path / "out") == {"student01": "10", "student02": "7"}
