"""What Trace.save accepts and refuses. The page is played in tests/browser/test_saved_player.py."""

import re
import sys

import concentration_columns as cc
import pytest
from concentration_columns.display.steps import page
from display.support import CHAIN


@pytest.fixture(scope="module")
def trace():
    return cc.step_cascade(cc.BlockManager.from_text(CHAIN), "bbc", 1)


@pytest.mark.parametrize("name", ["x.png", "x", "x.html.txt", ""])
def test_another_ending_is_refused(trace, tmp_path, name):
    with pytest.raises(ValueError, match=r"end the name in \.html for the player, or in \.gif"):
        trace.save(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_bad_arguments_are_named(trace, tmp_path):
    with pytest.raises(TypeError, match=r"the name of a file, .* not 3"):
        trace.save(3)
    with pytest.raises(IndexError, match="no step 16: the steps go from 0 to 15"):
        trace.save(tmp_path / "x.html", last=16)
    with pytest.raises(ValueError, match="first=5 comes after last=4"):
        trace.save(tmp_path / "x.html", first=5, last=4)
    with pytest.raises(FileNotFoundError, match=r"cannot save the trace: .*x\.html"):
        trace.save(tmp_path / "missing" / "x.html")


@pytest.mark.parametrize(("name", "most"), [("x.gif", 300), ("x.HTML", 5000)])
def test_a_trace_past_the_limit_is_refused_with_the_call_to_make(tmp_path, name, most):
    long = cc.step_fill_board(cc.Board(52, seed=1))
    advice = re.escape(f"save({name!r}, first=10, last={most + 9})")
    with pytest.raises(ValueError, match=f"at most {most:,} steps, not {most + 1:,}.*{advice}"):
        long.save(tmp_path / name, first=10, last=most + 10)
    assert not list(tmp_path.iterdir())


def test_an_interrupted_save_leaves_the_earlier_file(trace, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    path = tmp_path / "x.html"
    trace.save(str(path))
    good = path.read_bytes()
    monkeypatch.setattr(page, "page", interrupt)
    with pytest.raises(KeyboardInterrupt):
        trace.save(path)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], good)


def test_without_pillow_a_gif_says_what_to_install_and_a_page_is_saved(
    trace, tmp_path, monkeypatch
):
    monkeypatch.setitem(sys.modules, "PIL", None)
    with pytest.raises(ModuleNotFoundError, match=r"extra `gif`\. Run: .*install.* pillow"):
        trace.save(tmp_path / "x.gif")
    trace.save(tmp_path / "x.html")
    assert [path.name for path in tmp_path.iterdir()] == ["x.html"]


def test_a_page_is_far_smaller_than_its_steps(tmp_path):
    deal = cc.step_fill_board(cc.Board(6, seed=1))
    deal.save(tmp_path / "x.html")
    assert (tmp_path / "x.html").stat().st_size < sum(len(s._repr_html_()) for s in deal) / 5
