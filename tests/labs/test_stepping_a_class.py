"""Given a class, the steppers find a board on which it goes wrong."""

import concentration_columns as cc
import pytest
from notebooks.solving import path_of, solved, tagged
from solutions import RIGHT, wrong_columns, wrong_concentration
from solutions.marking import defined

STEPPED = ("add_piece", "find_matches", "remove_and_drop", "cascade", "look_at_tile", "check_match")
WRONG = [
    each for each in (*wrong_columns.WRONG, *wrong_concentration.WRONG) if each.part in STEPPED
]


def stepped(source):
    names = defined(source)
    if "BlockManager" in names:
        return cc.step_cascade(names["BlockManager"])
    return cc.step_check_match(names["Board"])


def lesson_4():
    (cell,) = tagged(solved(path_of(4)), "exercise")
    return "import random\n" + cell.source.partition("\ncc.check(")[0]


@pytest.mark.parametrize("wrong", WRONG, ids=lambda wrong: wrong.name)
def test_wrong_code_is_never_said_to_agree(wrong):
    assert stepped(wrong.source)[-1].differs


@pytest.mark.parametrize("path", RIGHT, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_right_code_is_stepped_through_an_example(path):
    trace = stepped(path.read_text("utf-8"))
    assert not trace[-1].differs
    assert trace[-1].caption.endswith("agrees.")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (", (-1, 1)]", "]", "misses this diagonal ↗ line"),
        ("0 <= three[2][0]", "three[2][0]", "raised IndexError"),
        ("0 <= three[2][0]", "-1 <= three[2][0]", "goes off the board, to (-1,"),
        ("free - 3 + offset", "free - 1 - offset", "After your add_piece"),
    ],
)
def test_half_a_class_is_stepped_on_a_small_board_where_it_fails(old, new, words):
    last = stepped(lesson_4().replace(old, new))[-1]
    assert last.differs
    assert words in last.caption
    assert last.board.rows * last.board.cols <= 12


def test_half_a_class_that_is_right_is_stepped_as_far_as_it_goes():
    last = stepped(lesson_4())[-1]
    assert not last.differs
    assert "remove_and_drop is not written yet" in last.caption


def test_a_mistake_that_no_drop_can_show_is_left_to_the_check():
    (last,) = stepped(lesson_4().replace("not 0 <= column < self.cols", "column >= self.cols"))
    assert 'cc.check(BlockManager, "add_piece")' in last.caption
