"""The marking page's server, without a browser."""

import json
import re
import shutil

import pytest
from concentration_columns.course.entries import CHECKS
from concentration_columns.course.folder import OUT_OF_DATE
from concentration_columns.marking import server
from concentration_columns.marking.hiding import Hidden
from concentration_columns.marking.sources import MOST_LINES, sources_of
from course.classroom import (
    MISSES_A_DIAGONAL,
    RIGHT,
    notebook,
    rows_of,
    run,
    scores_of,
    snapshot,
    write,
)
from course.markers import DOWNLOAD, grade
from marking.marker import Marker
from markupsafe import Markup


def test_nothing_is_given_or_changed_without_the_token(out):
    marker, before = Marker(out), snapshot(out)
    change = {"key": marker.keys[0], "version": marker.see(1)["version"], "do": "keep-earlier"}
    for token in ("", "secre", "sécret"):
        marker.client.environ_base["HTTP_X_TOKEN"] = token
        answers = [marker.client.get(path) for path in ("/class", f"/student/{marker.keys[0]}")]
        answers += [marker.client.post(path, json=change) for path in ("/change", "/update")]
        assert {answer.status_code for answer in answers} == {403}
    assert snapshot(out) == before
    with server.listen(0) as listening:
        assert listening.getsockname()[0] == "127.0.0.1"


def test_marks_reach_every_output_and_a_notice_stands_until_they_do(out):
    marker = Marker(out)
    assert [student["status"] for student in marker.students()] == [
        "unmarked",
        "unmarked",
        "needs_review",
    ]
    marker.do(2, "mark", part="structure", to=3.5)
    answer = marker.do(2, "comment", place="0/2/1", to="What is <x>?")
    assert (answer["students"][1]["score"], answer["grades"]["are_current"]) == (10.5, False)
    assert (out / OUT_OF_DATE).exists()
    assert marker.client.post("/update").json["grades"] == {"are_current": True, "problem": ""}
    assert not (out / OUT_OF_DATE).exists()
    assert scores_of(out) == {"4101": "", "4102": "10.5", "4103": "", "4104": ""}
    assert (rows_of(out)["4102"]["structure"], rows_of(out)["4102"]["max_score"]) == ("3.5", "15")
    assert "student02,4102,B,10.5\n" in (out / "gradebook.csv").read_text("utf-8")
    page = (out / "feedback" / "4102.html").read_text("utf-8")
    assert re.search(r"cell 2, line 1.*x = 1.*What is &lt;x&gt;\?", page, re.DOTALL)


def test_markers_merge_by_copying_a_file_and_settle_a_difference(out, tmp_path):
    elsewhere = shutil.copytree(out, tmp_path / "elsewhere")
    first, second = Marker(out), Marker(elsewhere, "marker2")
    first.do(1, "mark", part="structure", to=5)
    for number in (1, 2):
        second.do(number, "mark", part="structure", to=2)
    shutil.copy(elsewhere / "marks" / "marker2.json", out / "marks")
    assert [student["score"] for student in first.students()] == [None, 9, None]
    assert "5 from marker1 and 2 from marker2" in run("mark", out, "--update")
    first.press(1, "Count this one")
    assert first.do(1, "mark", part="structure", to=4)["students"][0]["score"] == 14


@pytest.mark.parametrize("name", ["marker1.json", "marker1 (1).json", "old.json"])
def test_an_older_copy_of_a_markers_file_changes_nothing(out, name):
    marker, path = Marker(out), out / "marks" / "marker1.json"
    marker.do(1, "mark", part="structure", to=1)
    marker.do(2, "mark", part="structure", to=1)
    marker.do(1, "comment", place="", to="Go")
    older = path.read_bytes()
    marker.do(1, "mark", part="structure", to=4)
    marker.do(2, "mark", part="structure", to=None)
    for text in ("Goo", "Good"):
        marker.do(1, "comment", place="", to=text, step="one sentence")
    write(out / "marks", {name: older})
    run("mark", out, "--update")
    first, second, *_ = json.loads((out / "results.json").read_bytes())["students"]
    assert (first["score"], first["flags"], second["status"]) == (14, [], "unmarked")
    assert [each["text"] for each in first["comments"]] == ["Good"]
    assert b'"Goo"' not in b"".join(snapshot(out / "record" / "entries").values())


def test_copying_a_whole_older_folder_over_it_loses_no_mark(out, tmp_path):
    marker = Marker(out)
    marker.do(1, "mark", part="structure", to=2)
    older = shutil.copytree(out, tmp_path / "older")
    marker.do(1, "mark", part="structure", to=5)
    shutil.copytree(older, out, dirs_exist_ok=True)
    run("mark", out, "--update")
    assert scores_of(out)["4101"] == "15"


def test_one_name_on_two_computers_gives_a_choice_and_no_winner(out, tmp_path):
    elsewhere = shutil.copytree(out, tmp_path / "elsewhere")
    here = Marker(out)
    here.do(1, "mark", part="structure", to=5)
    for number in (1, 2):
        Marker(elsewhere).do(number, "mark", part="structure", to=2)
    shutil.copytree(elsewhere / "marks", out / "marks", dirs_exist_ok=True)
    assert [student["score"] for student in here.students()] == [None, 9, None]
    assert here.press(1, "Count this one")["score"] == 15


def test_what_was_entered_for_earlier_work_can_be_kept(out):
    marker = Marker(out)
    marker.do(1, "mark", part="structure", to=4)
    marker.do(1, "comment", place="0//1", to="No need")
    marker.do(1, "comment", place="0//2", to="Odd")
    write(out, {"adjustments.csv": "student,points\n4101,-1\n"})
    old_version = marker.see(1)["version"]
    (name, code), *rest = DOWNLOAD.items()
    grade(
        out.parent,
        {name.replace("9001", "9009"): f"\n\n{code}".replace("# 4101", "#"), **dict(rest)},
    )
    assert (marker.students()[0]["score"], marker.students()[0]["is_flagged"]) == (None, True)
    marker.do(1, "mark", part="structure", to=3, seen=4, version=old_version)
    assert marker.press(1, "Keep it")["score"] is None
    assert marker.press(1, "Keep it")["is_flagged"]
    (keep_all,) = marker.buttons(1, "Keep all")
    for _ in range(2):
        student = marker.do(1, **keep_all)["students"][0]
    assert (student["score"], student["is_flagged"]) == (12, False)
    run("mark", out, "--update")
    general, moved = json.loads((out / "results.json").read_bytes())["students"][0]["comments"]
    assert (moved["line"], moved["text"]) == (3, "No need")
    assert re.fullmatch("On “# 4101.*”: Odd", general["text"])


@pytest.mark.parametrize(
    "change",
    [
        {"do": "mark", "part": "structure", "to": 6},
        {"do": "mark", "part": "structure", "to": "3"},
        {"do": "mark", "part": "structure", "to": ["no such deduction"]},
        {"do": "mark", "part": "structure", "to": 1, "version": "no such work"},
        {"do": "mark", "part": "structure", "to": 1, "seen": 2},
        {"do": "mark", "part": "(days late)", "to": 1.5},
        {"do": "deduction", "part": "structure", "item": "", "over": [], "text": " ", "points": 1},
        {"do": "deduction", "part": "structure", "item": "", "over": [], "text": "a", "points": 6},
        {"do": "regrade", "run": "none", "over": [], "text": "", "points": 0},
        {"do": "mark", "part": CHECKS, "to": 11},
        {"do": "mark", "part": "style", "to": 1},
        {"do": "comment", "place": "0//9999", "to": "Where?"},
        {"do": "comment", "place": "", "to": "x" * 10_001},
        {"do": "keep", "ids": [], "key": "nobody"},
        {"do": "dance"},
    ],
)
def test_a_change_that_cannot_be_right_saves_nothing(out, change):
    assert Marker(out).do(1, status=409, **change)["problem"]
    assert not list((out / "marks").iterdir())


def test_a_change_that_cannot_be_written_is_not_called_saved(out):
    marker = Marker(out)
    (out / "marks").rmdir()
    write(out, {"marks": "in the way"})
    assert "cannot be written" in marker.do(1, "mark", 503, part="structure", to=1)["problem"]
    (out / "marks").unlink()
    marker.do(1, "mark", part="structure", to=1)
    assert '"score": 1' in (out / "marks" / "marker1.json").read_text("utf-8")


def test_hidden_names_hide_ids_and_file_names_too(out):
    marker = Marker(out, hides_names=True)
    everything = json.dumps([marker.students(), *map(marker.see, (1, 2, 3))])
    assert not re.search(r"student0|\b410\d\b|Nickname", everything)
    assert "Python cannot read line 1 of file " in everything
    assert [student["label"] for student in marker.students()] == [
        "Student 1",
        "Student 2",
        "Student 3",
    ]


def test_a_hidden_name_is_blanked_in_words_and_not_in_code():
    hide = Hidden("7", "Max Student", ["max/lab.py"])
    said = hide.piece(("comment", "# 7: MaxStudent, max, maximum, a@example.org in max/lab.py"))
    assert said[1] == "# 7: ▒▒▒, ▒▒▒, maximum, ▒▒▒ in file 1.py"
    assert hide.piece(("builtin", "max")) == ("builtin", "max")
    assert hide.markup(Markup("<p id='max'>Max &lt;b&gt;</p>")) == "<p id='max'>▒▒▒ &lt;b&gt;</p>"


def test_any_file_is_shown_line_for_line_up_to_a_limit():
    code = '\n\ns = """one\n\ntwo"""\x0c\nif é:\n\t%magic ?'
    files = {
        "b.py": code.replace("\n", "\r\n").encode("utf-16"),
        "a.ipynb": notebook(code)[:50].encode(),
        "z.py": b"x\n" * (MOST_LINES + 1),
    }
    damaged, script, long = sources_of(files, ["b.py"])
    lines = script.blocks[0].highlighted()
    assert ["".join(text for _, text in line) for line in lines] == code.split("\n")
    assert ("string", "two") in lines[4]
    assert damaged.blocks[0].lines[0] == "{"
    assert sum(len(list(each.lines())) for each in (script, damaged, long)) == MOST_LINES
    assert long.lines_left_out > 1


@pytest.mark.parametrize("name", ["../marker1", "NUL", ".marker1", ""])
def test_a_markers_name_must_be_able_to_name_a_file(out, name):
    assert "names a file" in run("mark", out, "--marker", name, status=2)


def test_a_folder_without_grades_is_refused_and_left_empty(tmp_path):
    for flag in ("--update", "--no-browser"):
        assert "holds no grades" in run("mark", tmp_path, flag, status=1)
    assert not list(tmp_path.iterdir())


def test_one_click_counts_the_last_definition_or_the_earlier_one(tmp_path):
    work = {"student01_4101_9001_a.ipynb": notebook(RIGHT, MISSES_A_DIAGONAL)}
    marker = Marker(grade(tmp_path, work))
    (last,), (earlier,) = (marker.buttons(1, words) for words in ("Accept it", "Count this one"))
    assert (last["to"], earlier["to"]) == (7, 10)
    marker.do(1, "mark", part="structure", to=5)
    marker.do(1, **earlier)
    assert marker.students()[0]["score"] == 15
