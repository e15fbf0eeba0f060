"""How adjustments and markers' files enter a student's sum."""

import json
import shutil

import pytest
from concentration_columns.course.by_hand.marks_file import CHECKS, Mark
from concentration_columns.course.entries import ManualEntry
from concentration_columns.submission.model import GradeResult
from concentration_columns.submission.errors import CourseError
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
    plain.adjust(",Mended by hand,85")
    assert plain.run(0).score == 85
    for _ in range(2):
        result = plain.run(100, "bbbb")
        assert (result.status, result.score, result.given_score) == ("needs_review", None, None)
        assert "score 85 was entered for other work" in result.note
    assert "write vbbbb in the row's for_version" in result.note
    plain.adjust(",Reworded,85")
    assert plain.run(100, "bbbb").score is None
    plain.adjust(",Reworded,85,vbbbb")
    assert plain.run(100, "bbbb").score == 85
    assert plain.run(100, "cccc").score is None
    plain.adjust()
    assert plain.run(100, "cccc").score == 100


def test_a_row_typed_between_two_runs_belongs_to_the_work_that_its_author_saw(plain):
    plain.run(50)
    plain.adjust("5")
    assert plain.run(90, "bbbb").score is None
    plain.adjust("4")
    assert plain.run(90, "bbbb").score == 94


def test_a_zero_for_the_missing_does_not_land_on_work_that_comes_later(plain):
    plain.adjust(",,0")
    assert plain.run(version="").score == 0
    assert plain.run(100).status == "needs_review"


@pytest.mark.parametrize(
    ("row", "points", "score"), [(",,9", 7, 9), (",,9", 12, None), ("-1", 12, 11)]
)
def test_a_score_set_in_a_released_folder_holds_while_the_checks_give_the_same(
    plain, row, points, score
):
    stored = json.loads((SAMPLES / "results-v1.json").read_bytes())
    stored["students"][1]["student"] = "student01"
    write(plain.path, {"results.json": json.dumps(stored)})
    plain.adjust(row)
    assert [plain.run(points).score for _ in range(2)] == [score, score]


def test_an_outdated_comment_is_withheld_but_the_score_is_not(plain):
    plain.adjust(",Tidy up main")
    assert plain.run().lines[1].comment == "Tidy up main"
    result = plain.run(version="bbbb")
    assert (result.score, len(result.lines), len(result.flags)) == (80, 1, 1)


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
    assert plain.run().score == score
    assert warning in plain.run().note
    plain.adjust(*rows[:-1], f"{rows[-1]},vaaaa")
    assert (plain.run().score, plain.run().flags) == (score, ())


def test_the_sum_shows_every_step(by_hand):
    by_hand.adjust("-20,Copied main")
    by_hand.mark("marker1", {"structure": Mark(3.5)})
    lines = [(line.kind, line.points) for line in by_hand.run(10).lines]
    assert lines == [("checks", 10), ("hand", 3.5), ("adjustment", -20), ("floor", 6.5)]


def test_an_unmarked_student_has_no_score_and_a_missing_one_needs_no_marks(by_hand):
    result = by_hand.run()
    assert (by_hand.assignment.max_score, result.status, result.score) == (105, "unmarked", None)
    by_hand.mark("marker1", {"structure": Mark(0)})
    assert by_hand.run().score == 80
    by_hand.adjust(",,0,vnone")
    assert by_hand.run(version="").score == 0


def test_two_marks_are_shown_and_never_added(by_hand):
    first = Mark(3)
    by_hand.mark("marker1", {"structure": first}, (Comment("Good"),))
    by_hand.mark("marker2", {"structure": Mark(3)}, (Comment("Good"),))
    assert (by_hand.run().score, by_hand.run().comments) == (83, (Comment("Good"),))
    by_hand.mark("marker2", {"structure": Mark(4)})
    assert (by_hand.run().status, by_hand.run().score) == ("needs_review", None)
    assert "3 from marker1 and 4 from marker2" in by_hand.run().note
    by_hand.mark("marker2", {"structure": Mark(4, overrules=(first.id,))})
    assert by_hand.run().score == 84
    by_hand.mark("marker1", {"structure": Mark(1)})
    assert by_hand.run().score is None


def test_marks_and_comments_belong_to_one_version(by_hand):
    by_hand.mark("marker1", {"structure": Mark(3)}, (Comment("Long", "a.py", None, 3, "pass"),))
    result = by_hand.run(version="bbbb")
    assert (result.status, result.comments) == ("unmarked", ())
    assert "Look again at structure and the comments." in result.note
    assert by_hand.run().score == 83


def test_a_settled_review_belongs_to_one_version_and_must_agree_with_the_adjustments(plain):
    doubt = GradeResult(problem="It is unclear.")
    plain.mark("marker1", {CHECKS: Mark(60)})
    assert plain.run(outcome=doubt).score == 60
    assert "set for other work" in plain.run(100, "bbbb").note
    assert plain.run(100, "bbbb").score is None
    plain.mark("marker2", {CHECKS: Mark(None)}, version="bbbb")
    assert plain.run(100, "bbbb").score == 100
    plain.adjust(",,70,vaaaa")
    assert "60 from marker1 and 70 from adjustments.csv" in plain.run(outcome=doubt).note


def test_marks_that_no_longer_fit_the_rubric_do_not_count_unseen(by_hand):
    by_hand.mark("marker1", {"structure": Mark(8), "style": Mark(1)})
    assert by_hand.run().score is None
    assert "8 from marker1, is above 5" in by_hand.run().note
    assert "style, which the rubric does not have" in by_hand.notices[0]
    by_hand.mark("marker1", {"structure": Mark(1), CHECKS: Mark(120)})
    assert by_hand.run().score is None


def test_a_markers_file_under_another_ending_is_not_passed_over_in_silence(by_hand):
    write(by_hand.path, {"marks/marker2.json.txt": "{}", "marks/.DS_Store": ""})
    by_hand.run()
    (notice,) = by_hand.notices
    assert "marker2.json.txt is not read" in notice


def test_the_stored_files_open(by_hand):
    (by_hand.path / "marks").mkdir()
    shutil.copy(SAMPLES / "marks-v1.json", by_hand.path / "marks" / "marker1.json")
    shutil.copy(SAMPLES / "entered-v1.json", by_hand.path / ".entered.json")
    by_hand.adjust("2", ",Neat")
    result = by_hand.run()
    assert (result.score, len(result.flags)) == (60 + 3.5 + 2, 1)
    assert result.comments[1] == Comment("Name this", "lab.ipynb", 2, 3, "x = 1")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text[:90], "is not a whole file of marks"),
        (lambda text: text.replace("3.5", "NaN"), "must be 0 or more"),
        (lambda text: text.replace("3.5", '"3"'), "must be 0 or more"),
        (
            lambda text: text.replace('"version": 1', '"version": 2'),
            "has version 2, .* version 1.$",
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
