"""A worker counts a call's lines only once it has run for a while, and no limit is lost by that."""

import sys

import pytest
from solutions import edited
from solutions.marking import failing_parts, first_feedback, graded

LOOK = "self.game_board[p].turn_face_up()"


def looking_with(*lines):
    return edited("concentration", LOOK, "\n        ".join([*lines, LOOK]))


@pytest.mark.skipif(
    sys.platform == "win32" or sys.version_info < (3, 11), reason="it counts from the first line"
)
def test_a_quick_call_is_not_counted(tmp_path):
    note = "import sys; print(sys.gettrace() is None, file=open('uncounted', 'a'))"
    assert graded(tmp_path, "concentration", looking_with(note)).passed
    assert "True" in (tmp_path / "uncounted").read_text()


def test_each_call_has_its_own_output_once_counting_has_begun(tmp_path):
    """Each call prints three quarters of the limit, and a probe makes many calls."""
    source = looking_with("print('x' * 150_000)", "open('calls', 'a').write('x')")
    assert graded(tmp_path, "concentration", source).passed
    calls = (tmp_path / "calls").read_text()
    (tmp_path / "calls").unlink()
    graded(tmp_path, "concentration", looking_with("open('calls', 'a').write('x')"))
    assert (tmp_path / "calls").read_text() == calls


@pytest.mark.parametrize(
    "loop",
    [
        ["while p >= 0:", "    a = [abs(p) for _ in range(5)]", "    b = len(a)"],
        ["while p >= 0:", "    for a in range(30):", "        b = a", "    c = b"],
    ],
    ids=["with a comprehension", "with an inner loop"],
)
def test_an_endless_loop_is_shown_at_its_first_line(tmp_path, loop):
    report = graded(tmp_path, "concentration", looking_with(*loop))
    assert failing_parts(report) == {"look_at_tile"}
    assert first_feedback(report, "look_at_tile").details.endswith("while p >= 0:")
