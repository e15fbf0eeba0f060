"""A loop that removes the same cells for ever is stopped early, and no loop that ends is."""

import concentration_columns as cc
import pytest
from solutions import edited
from solutions.marking import defined, first_feedback, graded

REMOVES_NOTHING = ("self.grid[row][col] = EMPTY", "pass")
REMOVING = "def remove_and_drop(self, cells):"
LOOP = "while matches := self.find_matches():"
STEP = "            self.remove_and_drop(matches)\n"


def test_the_loop_is_shown_in_cascade_and_in_main(tmp_path):
    note = f"{REMOVING}\n        open('calls', 'a').write('x')"
    report = graded(tmp_path, "columns", edited("columns", *REMOVES_NOTHING, REMOVING, note))
    for part, line in ("cascade", "self.remove_and_drop(matches)"), ("main", "drop(cells)"):
        feedback = first_feedback(report, part)
        assert (feedback.cause, feedback.details.endswith(line)) == ("limit", True)
    assert len((tmp_path / "calls").read_text()) < 10_000


def test_it_is_stopped_whatever_it_catches_and_the_class_is_left_as_it_was():
    catching = f"            try:\n    {STEP}            except:\n                pass\n"
    cls = defined(edited("columns", *REMOVES_NOTHING, STEP, catching))["BlockManager"]
    before = dict(vars(cls))
    assert "to run forever" in first_feedback(cc.check(cls), "cascade").message
    assert dict(vars(cls)) == before


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (
            (LOOP, "for _ in range(400):\n            matches = self.find_matches()"),
            "should return",
        ),
        ((STEP, f"{STEP}            return counts + self.cascade()\n"), "RecursionError"),
    ],
    ids=["bounded", "recursive"],
)
def test_a_loop_that_ends_by_itself_is_left_to(tmp_path, edit, said):
    report = graded(tmp_path, "columns", edited("columns", *REMOVES_NOTHING, *edit))
    assert said in first_feedback(report, "cascade").message


def test_removing_no_cells_again_and_again_is_only_slow(tmp_path):
    idle = f"{STEP}            for _ in [None] * 310:\n                self.remove_and_drop([])\n"
    source = edited("columns", STEP, idle, REMOVING, f"{REMOVING}\n        if not cells: return")
    assert graded(tmp_path, "columns", source).passed
