"""Shared deductions, undo, late days and regrades, as the server keeps them."""

import json
import re
import shutil

from concentration_columns.course.entries import DAYS_LATE, EXTENSION
from course.classroom import HIDDEN_TEST, MISSES_A_DIAGONAL, RIGHT, notebook, rows_of, run, write
from course.markers import LATE, grade
from marking.marker import Marker

NO_COLON = RIGHT.replace("class BlockManager:", "class BlockManager")


def deduct(marker, number, text, points, item=""):
    """Adds a deduction, or changes the one that the page shows."""
    forms = re.findall(r"<form[^>]*data-change='(.*?)'", marker.see(number)["html"]["marks"])
    form = next(each for each in map(json.loads, forms) if each["item"] == item)
    marker.do(number, **form, text=text, points=points)
    return item or text.lower()


def test_a_deductions_points_change_everyone_who_has_it(out):
    marker = Marker(out)
    repeats, names = deduct(marker, 1, "Repeats <code>", 2), deduct(marker, 1, "Names", 4)
    marker.do(2, "mark", part="structure", to=[repeats])
    assert marker.scores()[:2] == [10, 10]
    deduct(marker, 2, "Repeats <code>", 0.5, repeats)
    assert marker.scores()[:2] == [10.5, 11.5]
    marker.undo()
    marker.do(1, "mark", part="structure", to=[names])
    assert marker.scores()[:2] == [11, 10]
    run("mark", out, "--update")
    assert "Repeats &lt;code&gt;: −2" in (out / "feedback" / "4102.html").read_text("utf-8")


def test_two_values_for_one_deduction_hold_its_students_until_one_is_chosen(out, tmp_path):
    first = Marker(out)
    item = deduct(first, 1, "Repeats code", 2)
    elsewhere = shutil.copytree(out, tmp_path / "elsewhere")
    deduct(first, 1, "Repeats code", 1, item)
    deduct(Marker(elsewhere, "marker2"), 1, "Repeats code", 3, item)
    shutil.copy(elsewhere / "marks" / "marker2.json", out / "marks")
    assert (first.scores()[0], "−1 or −3" in first.see(1)["html"]["marks"]) == (None, True)
    deduct(first, 1, "Repeats code", 3, item)
    assert first.scores()[0] == 12


def test_a_deduction_that_two_markers_add_is_one_and_is_not_undone_for_others(out, tmp_path):
    elsewhere = shutil.copytree(out, tmp_path / "elsewhere")
    first = Marker(out)
    deduct(first, 1, "Repeats code", 2)
    deduct(Marker(elsewhere, "marker2"), 2, "repeats code ", 2)
    shutil.copy(elsewhere / "marks" / "marker2.json", out / "marks")
    assert first.see(1)["html"]["marks"].count("data-item=") == 1
    first.undo(409)
    assert first.scores()[:2] == [13, 10]


def test_undo_goes_back_step_by_step_and_never_over_a_later_change(out):
    first, second = Marker(out), Marker(out, "marker2")
    for points, step in ((1, "a"), (2, "b"), (2.5, "b"), (None, "c")):
        first.do(1, "mark", part="structure", to=points, step=step)
    for score in (12.5, 11, None):
        first.undo()
        assert first.scores()[0] == score
    first.do(1, "mark", part="structure", to=1)
    second.do(1, "mark", part="structure", to=4)
    second.press(1, "Count this one", 1)
    first.undo(409)
    assert first.scores()[0] == 14
    second.undo()
    assert len(second.buttons(1, "Count this one")) == 2


def test_a_row_of_the_adjustments_can_be_overruled_or_discarded(out):
    write(out, {"adjustments.csv": "student,score,points,for_version\n4101,2,,\n4102,,-1,vother"})
    marker = Marker(out)
    for number in (1, 2):
        marker.do(number, "mark", part="structure", to=0)
    marker.do(1, "mark", part="(checks)", to=6)
    assert marker.scores()[:2] == [None, None]
    assert marker.press(1, "Count this one", 1)["score"] == 2
    assert marker.press(1, "Keep that score")["score"] == 10
    assert marker.press(2, "Discard it")["score"] == 7


def test_days_late_belong_to_the_work_and_an_extension_to_the_student(tmp_path):
    out = grade(tmp_path, {"student01_LATE_4101_9001_a.py": RIGHT}, LATE)
    marker = Marker(out)
    marker.do(1, "mark", part="structure", to=5)
    assert marker.do(1, "mark", part=DAYS_LATE, to=2)["students"][0]["score"] == 13
    write(tmp_path, {"4101.py": RIGHT + "# Again"})
    command = ("grade", tmp_path / "lab", tmp_path / "4101.py", "--out", out, "--submitted")
    run(*command, "2026-03-06 09:00")
    assert marker.press(1, "Keep it")["score"] is None
    assert marker.press(1, "Discard it")["score"] == 11
    assert marker.do(1, "mark", part=EXTENSION, to=3, seen=None)["students"][0]["score"] == 14
    write(tmp_path, {"4101.py": RIGHT + "# And again"})
    run(*command, "2026-03-07 09:00")
    assert rows_of(out)["4101"]["days_late"] == "2"


def regrade(marker, number, status=200, points=0, **asked):
    asked = {"key": marker.keys[number - 1], "version": marker.see(number)["version"], **asked}
    answer = marker.client.post("/run", json={"edits": {}, "files": []} | asked)
    assert answer.status_code == status, answer.json
    if status != 200:
        return answer.json["problem"]
    form = json.loads(re.search(r"data-change='(.*?)'", answer.json["html"])[1])
    marker.do(number, **form, over=[], text="A colon", points=points)
    marker.do(number, "mark", part="structure", to=0)
    return marker.scores()[number - 1]


def test_a_fix_travels_in_the_markers_file_and_follows_the_rubric(tmp_path):
    signed = f"# Author: student01\n{NO_COLON}"
    download = {
        "student01_4101_9001_a.ipynb": notebook("x = 1", signed),
        "student02_4102_9002_a.py": MISSES_A_DIAGONAL,
        "student02_4102_9003_b.py": RIGHT,
    }
    out = grade(tmp_path, download, tests=HIDDEN_TEST)
    elsewhere = shutil.copytree(out, tmp_path / "far" / "grades")
    assert "--lab" in regrade(Marker(elsewhere), 2, 409, files=[0])
    marker = Marker(elsewhere, "marker2", hides_names=True, lab=tmp_path / "lab")
    first, second = (marker.keys.index(key) + 1 for key in Marker(out).keys)
    assert "Edit the code first" in regrade(marker, first, 409)
    assert regrade(marker, first, points=1, edits={"0/3": f"# Author: ▒▒▒\n{RIGHT}"}) == 11
    assert marker.see(first)["edits"] == {"0/3": f"# Author: ▒▒▒\n{RIGHT}".rstrip()}
    assert "hidden name" in regrade(marker, first, 409, edits={"0/3": "x = 1 # Author: ▒▒▒"})
    assert regrade(marker, second, files=[0]) == 7
    shutil.copy(elsewhere / "marks" / "marker2.json", out / "marks")
    run("mark", out, "--update")
    assert [rows_of(out)[id]["score"] for id in ("4101", "4102")] == ["11", "7"]
    page = (out / "feedback" / "4101.html").read_text("utf-8")
    assert re.search(
        r"<pre>a.ipynb, cell 3, line \d+:\n- class BlockManager\n\+ class BlockManager:</pre>", page
    )
    assert "secret" not in page
    assert "class BlockManager</code>" in re.sub(
        "</?span.*?>", "", Marker(out).see(1)["html"]["work"]
    )
    grade(tmp_path, download, tests=HIDDEN_TEST.replace("== 3", "== 0"))
    assert [rows_of(out)[id]["score"] for id in ("4101", "4102")] == ["9", "9"]
    assert Marker(out).press(1, "Undo it")["status"] == "needs_review"


def test_a_fixed_copy_runs_in_the_sandbox(tmp_path):
    out = grade(tmp_path, {"student01_4101_9001_a.py": NO_COLON})
    writes = f"try: open({str(tmp_path / 'outside.txt')!r}, 'w')\nexcept OSError: pass\n{RIGHT}"
    assert regrade(Marker(out), 1, edits={"0/": writes}) == 10
    assert not (tmp_path / "outside.txt").exists()
