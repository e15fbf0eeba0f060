"""What a Trace sends to a notebook, and what is said when a library is missing."""

import sys
from types import SimpleNamespace

import concentration_columns as cc
import pytest
from concentration_columns.display.live import WIDGET_VIEW
from concentration_columns.display.steps.player import Player
from concentration_columns.support.extras import install_command, require


@pytest.fixture
def trace():
    return cc.step_fill_board(cc.Board(6, seed=1))


def displayed(trace, monkeypatch, shell):
    bundles = []
    monkeypatch.setattr("IPython.get_ipython", lambda: shell)
    monkeypatch.setattr("IPython.display.display", lambda bundle, **_: bundles.append(bundle))
    trace._ipython_display_()
    return bundles


def test_a_notebook_gets_a_player_and_a_strip(trace, monkeypatch):
    player, still = displayed(trace, monkeypatch, SimpleNamespace(kernel=object()))
    assert f"cc-still-{player[WIDGET_VIEW]['model_id']}" in still["text/html"]
    assert trace._repr_html_() in still["text/html"]


def test_without_anywidget_it_gets_the_strip_and_the_command(trace, monkeypatch):
    monkeypatch.delitem(sys.modules, "concentration_columns.display.steps.player")
    monkeypatch.setitem(sys.modules, "anywidget", None)
    (still,) = displayed(trace, monkeypatch, SimpleNamespace(kernel=object()))
    assert "%pip install anywidget" in still["text/html"]
    assert trace._repr_html_() in still["text/html"]


def test_a_terminal_gets_text(trace, monkeypatch):
    (bundle,) = displayed(trace, monkeypatch, SimpleNamespace())
    assert bundle["text/plain"] == str(trace)


def test_the_player_sends_a_long_trace_a_page_at_a_time(trace):
    player = Player(trace)
    last = len(trace) - 1
    assert str(last) not in player.page
    player.wanted = last
    assert player.page[str(last)] == trace[last]._repr_html_()
    assert "0" not in player.page


@pytest.mark.parametrize(
    ("python", "has_pip", "command"),
    [
        ("/env/python", True, "/env/python -m pip install one two"),
        ("/my env/python", True, '"/my env/python" -m pip install one two'),
        ("/env/python", False, "uv pip install --python /env/python one two"),
    ],
)
def test_the_command_installs_into_the_running_python(python, has_pip, command, monkeypatch):
    monkeypatch.setattr(sys, "executable", python)
    monkeypatch.setattr("shutil.which", lambda name: name)
    monkeypatch.setattr("importlib.util.find_spec", lambda name: name if has_pip else None)
    assert install_command("one", "two") == command


def test_a_missing_library_is_named(monkeypatch):
    assert require("os.path", "A test") is sys.modules["os.path"]
    monkeypatch.setitem(sys.modules, "matplotlib.pyplot", None)
    with pytest.raises(
        ModuleNotFoundError, match=r"^A plot needs matplotlib.* install .*matplotlib$"
    ):
        require("matplotlib.pyplot", "A plot")
