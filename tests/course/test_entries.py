"""How adjustments and markers' files enter a student's sum."""

import json
import shutil
from dataclasses import replace

import pytest
from concentration_columns.course.entries import CHECKS
from concentration_columns.submission.errors import CourseError
from concentration_columns.submission.model import GradeResult
from course.classroom import write
from course.markers import BY_HAND, Folder
from samples import SAMPLES


@pytest.fixture
def plain(tmp_path):
    return Folder(tmp_path)


@pytest.fixture
def by_hand(tmp_path):
    return Folder(tmp_path, BY_HAND)


def test_a_set_score_does_not_outlive_a_resubmission(plain):
    plain.adjust(",Fixed by hand,85")
    assert plain.total(0) == 85
    for _ in range(2):
        result = plain.run(100, "bbbb")
        assert (result.score.status, result.score.total, result.score.given) == (
            "needs_review",
            None,
            None,
        )
        assert "score 85 was entered for other work" in result.note
    assert "write vbbbb in the row's for_version" in result.note
    plain.adjust(",Reworded,85")
    assert plain.total(100, "bbbb") is None
    plain.adjust(",Reworded,85,vbbbb")
    assert plain.total(100, "bbbb") == 85
    assert plain.total(100, "cccc") is None
    plain.adjust()
    assert plain.total(100, "cccc") == 100


def test_a_row_typed_between_two_runs_belongs_to_the_work_that_its_author_saw(plain):
    plain.run(50)
    plain.adjust("5")
    assert plain.total(90, "bbbb") is None
    plain.adjust("4")
    assert plain.total(90, "bbbb") == 94


def test_a_zero_for_the_missing_does_not_land_on_work_that_comes_later(plain):
    plain.adjust(",,0")
    assert plain.total(version="") == 0
    assert plain.run(100).score.status == "needs_review"


def out_of(folder, checks):
    check = replace(folder.assignment.checks[0], points=checks)
    folder.assignment = replace(folder.assignment, checks=(check,))


def test_a_set_score_belongs_to_its_maximum(plain):
    plain.adjust(",,90,vaaaa")
    assert plain.total() == 90
    out_of(plain, 92)
    assert plain.total() is None
    assert "out of 100, not 92. Delete it, or write vaaaa-of-92 in" in plain.run().note
    plain.adjust(",,90,vaaaa-of-92")
    assert plain.total() == 90
    out_of(plain, 95)
    assert plain.total() is None


def test_points_count_under_another_maximum_with_a_flag_and_a_zero_without(plain):
    plain.adjust("2", ",,0")
    plain.run()
    out_of(plain, 92)
    (flag,) = plain.run().score.flags
    assert (plain.total(), "points +2 was entered when the checks were out of 100" in flag) == (
        2,
        True,
    )


def test_a_mark_belongs_to_its_maximum(by_hand):
    by_hand.mark("marker1", {"structure": 4, CHECKS: 90})
    assert by_hand.total() == 94
    out_of(by_hand, 92)
    assert "90 of 100 from marker1" in by_hand.run().note
    assert by_hand.total() is None
    other = Folder(by_hand.path, BY_HAND.replace("5", "10"))
    assert (other.run().score.status, "Look again at structure" in other.run().note) == (
        "unmarked",
        True,
    )


@pytest.mark.parametrize("left", [None, "", "\n", "student,points\n"])
def test_an_emptied_adjustments_file_is_put_back(plain, left):
    plain.adjust("5,Bonus")
    plain.run()
    typed = plain.out.adjustments.read_bytes()
    plain.out.adjustments.unlink()
    write(plain.path, {} if left is None else {"adjustments.csv": left})
    assert (plain.total(), plain.out.adjustments.read_bytes()) == (85, typed)
    assert "had no rows" in plain.notices[0]
    plain.adjust("")
    assert plain.total() == 80
    plain.adjust()
    assert (plain.total(), plain.notices) == (80, [])


def test_a_row_that_comes_back_is_still_for_the_work_that_it_was_for(plain):
    plain.adjust(",,85")
    plain.run()
    plain.adjust("")
    assert plain.total(100, "bbbb") == 100
    plain.adjust(",,85")
    assert plain.total(100, "bbbb") is None


def test_a_copy_without_dot_files_or_markers_files_has_the_same_grades(by_hand, tmp_path):
    by_hand.adjust("5")
    by_hand.mark("marker1", {"structure": 3}, version="bbbb")
    by_hand.run()
    note = by_hand.run(version="bbbb").note
    without = shutil.ignore_patterns(".*", "copy", "marks")
    copy = Folder(shutil.copytree(by_hand.path, tmp_path / "copy", ignore=without), BY_HAND)
    student = copy.run(version="bbbb")
    assert (student.note, student.score.total, student.score.lines[1].points) == (note, None, 3)


def test_an_outdated_comment_is_withheld_but_the_score_is_not(plain):
    plain.adjust(",Tidy up main")
    assert plain.run().score.lines[1].comment == "Tidy up main"
    result = plain.run(version="bbbb")
    assert (result.score.total, len(result.score.lines), len(result.score.flags)) == (80, 1, 1)


@pytest.mark.parametrize(
    ("rows", "score", "warning"),
    [
        (["90,,"], 170, "to 170, above the maximum of 100"),
        ([",,170"], 170, "to 170, above the maximum of 100"),
        (["-5,Late,", "-5,late work,"], 70, "has 2 rows that give -5"),
    ],
)
def test_a_likely_slip_counts_with_a_warning_until_it_is_confirmed(plain, rows, score, warning):
    plain.adjust(*rows)
    assert plain.total() == score
    assert warning in plain.run().note
    plain.adjust(*rows[:-1], f"{rows[-1]},vaaaa")
    assert (plain.total(), plain.run().score.flags) == (score, [])


def test_the_sum_shows_every_step(by_hand):
    by_hand.adjust("-20,Copied main")
    by_hand.mark("marker1", {"structure": 3.5})
    lines = [(line.kind, line.points) for line in by_hand.run(10).score.lines]
    assert lines == [("checks", 10), ("hand", 3.5), ("adjustment", -20), ("floor", 6.5)]


def test_an_unmarked_student_has_no_score_and_a_missing_one_needs_no_marks(by_hand):
    result = by_hand.run()
    assert (by_hand.assignment.max_score, result.score.status, result.score.total) == (
        105,
        "unmarked",
        None,
    )
    by_hand.mark("marker1", {"structure": 0})
    assert by_hand.total() == 80
    by_hand.adjust(",,0,vnone")
    assert by_hand.total(version="") == 0


def test_two_marks_are_shown_and_never_added(by_hand):
    first, _ = by_hand.mark("marker1", {"structure": 3}, "Good")
    equal, _ = by_hand.mark("marker2", {"structure": 3}, "Good")
    assert (by_hand.total(), len(by_hand.run().score.comments)) == (83, 1)
    (second,) = by_hand.mark("marker2", {"structure": 4}, replaces=(equal,))
    assert (by_hand.run().score.status, by_hand.total()) == ("needs_review", None)
    assert "3 from marker1 and 4 from marker2" in by_hand.run().note
    by_hand.mark("marker2", {"structure": 4}, replaces=(first, second))
    assert by_hand.total() == 84
    by_hand.mark("marker1", {"structure": 1}, replaces=(first,))
    assert by_hand.total() is None


def test_marks_and_comments_belong_to_one_version(by_hand):
    by_hand.mark("marker1", {"structure": 3}, "Long")
    result = by_hand.run(version="bbbb")
    assert (result.score.status, result.score.comments) == ("unmarked", [])
    assert "Look again at structure and the comments." in result.note
    assert by_hand.total() == 83


def test_a_settled_review_belongs_to_one_version_and_must_agree_with_the_adjustments(plain):
    doubt = GradeResult(problem="It is unclear.")
    plain.mark("marker1", {CHECKS: 60})
    assert plain.total(result=doubt) == 60
    assert "set for other work" in plain.run(100, "bbbb").note
    assert plain.total(100, "bbbb") is None
    plain.mark("marker2", {CHECKS: None}, version="bbbb")
    assert plain.total(100, "bbbb") == 100
    plain.adjust(",,70,vaaaa")
    assert "70 from adjustments.csv and 60 from marker1" in plain.run(result=doubt).note


def test_marks_that_no_longer_fit_the_rubric_do_not_count_unseen(by_hand):
    first = by_hand.mark("marker1", {"structure": 8, "style": 1})
    assert by_hand.total() is None
    assert "8 from marker1, is above 5" in by_hand.run().note
    assert "style, which the rubric does not have" in by_hand.notices[0]
    by_hand.mark("marker1", {"structure": 1, CHECKS: 120}, replaces=first)
    assert by_hand.total() is None


def test_a_markers_file_under_another_ending_is_not_passed_over_in_silence(by_hand):
    write(by_hand.path, {"marks/marker2.json.txt": "{}", "marks/.DS_Store": ""})
    by_hand.run()
    (notice,) = by_hand.notices
    assert "marker2.json.txt is not read" in notice


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_markers_file_opens_and_a_second_copy_is_the_same_marker(by_hand, version):
    stored = (SAMPLES / f"marks-v{version}.json").read_bytes()
    write(by_hand.out.marks, {"marker1.json": stored, "marker1 (1).json": stored})
    score = by_hand.run().score
    assert (score.total, score.flags) == (60 + 3.5, [])
    assert [(c.author, c.text, c.place, c.code) for c in score.comments] == [
        ("marker1", "Très clair", ("", 0, 0), ""),
        ("marker1", "Name this", ("lab.ipynb", 2, 3), "x = 1"),
    ]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text[:90], "it is damaged"),
        (lambda text: text.replace("3.5", "NaN"), "must be 0 or more"),
        (lambda text: text.replace("3.5", '"3"'), "is not a number"),
        (
            lambda text: text.replace('"version": 1', '"version": 3'),
            "newer release",
        ),
        (lambda text: text.replace("columns", "concentration"), "for the concentration lab"),
        (lambda text: json.dumps({"version": 1, "lab": "columns"}), "it has no 'students'"),
    ],
)
def test_a_markers_file_that_cannot_be_used_is_named(by_hand, change, cause):
    text = (SAMPLES / "marks-v1.json").read_text("utf-8")
    write(by_hand.path, {"marks/marker1.json": change(text)})
    with pytest.raises(CourseError, match=f"marker1.json.*{cause}"):
        by_hand.run()
