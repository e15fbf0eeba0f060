"""The Python half of notebook play. tests/browser plays the games in JupyterLab."""

import json
import sys

import concentration_columns as cc
import pytest
from concentration_columns.display.play import widget as widget_module
from concentration_columns.display.play.notebook import presenter_of
from display.positions import about_to_chain, small_game


class Browser:
    """Stands where the browser does, and keeps all that it is sent."""

    def __init__(self, game):
        self.widget = widget_module.GameWidget(presenter_of(game))
        self.messages = []
        self.widget.send = self.messages.append

    def act(self, action, position=None):
        self.send(action=action, position=position, piece=self.widget.scene.get("piece"))

    def send(self, **content):
        self.widget._handle_custom_msg(content, [])

    def state(self):
        state = self.widget.get_state()
        return json.dumps([value for name, value in state.items() if not name.startswith("_")])


def test_an_image_is_sent_only_once_it_is_flipped_and_is_kept_only_while_it_is_up():
    game = small_game(images=["yak", "emu", "gnu", "gnu", "emu", "yak"])
    browser = Browser(game)

    def images_in(text):
        return {image for image in ("yak", "emu", "gnu") if image in text}

    assert images_in(browser.state() + game._repr_html_()) == set()
    browser.act("flip", 0)
    assert images_in(browser.state()) == images_in(game._repr_html_()) == {"yak"}
    browser.act("flip", 1)
    assert images_in(json.dumps(browser.messages)) == {"yak", "emu"}
    assert images_in(browser.state() + game._repr_html_()) == set()
    assert game.history == [0, 1]


def test_the_widget_moves_the_very_game_that_it_was_given():
    game, twin = about_to_chain(), about_to_chain()
    browser = Browser(game)
    for action in ("hard_drop", "cycle", "tick", "left", "soft_drop", "right", "undo"):
        browser.act(action)
        getattr(twin, action)()
        assert game == twin
        assert browser.widget.scene["board"] == cc.show(twin)._repr_html_()


def test_a_key_that_arrives_after_its_piece_has_landed_leaves_the_next_alone():
    game = cc.ColumnsGame(seed=1)
    browser = Browser(game)
    for action in ("hard_drop", "hard_drop", "soft_drop"):
        browser.send(action=action, piece=0)
    assert (game.pieces, game.position) == (1, (0, 2))
    assert len(browser.messages) == 3


def test_a_new_game_of_columns_keeps_the_rules_and_the_start():
    settings = {
        "symbols": "xya",
        "board": "... ... ... a..",
        "level": 3,
        "rules": cc.Rules(line_length=4),
    }
    game = cc.ColumnsGame(seed=1, **settings)
    browser = Browser(game)
    browser.act("hard_drop")
    browser.send(action="new_game", piece=0)
    assert game.seed != 1
    assert game == cc.ColumnsGame(seed=game.seed, **settings)


def test_a_new_game_of_concentration_is_another_deal_for_the_same_players():
    game = cc.ConcentrationGame(cc.Board(4, cols=6, seed=1), ["Red", "Blue"])
    browser, deals = Browser(game), set()
    for _ in range(3):
        browser.act("flip", 0)
        deals.add(tuple(tile.image for tile in game.board))
        browser.act("new_game")
        assert (game.players, game.history, len(game.face_down)) == (["Red", "Blue"], [], 24)
    assert len(deals) == 3
    assert cc.ConcentrationGame.from_json(game.to_json()) == game


def test_two_widgets_of_one_game_agree():
    game = small_game()
    first, second = Browser(game), Browser(game)
    first.act("flip", 0)
    assert second.widget.scene == first.widget.scene
    assert [message["answer_to"] for message in second.messages] == [None]


@pytest.mark.parametrize(
    "game",
    [
        small_game(["<b>&", "[red]"], ["<b>&", "</b>", "</b>", "<b>&"]),
        cc.ColumnsGame(symbols="<", seed=1),
    ],
)
def test_users_text_stays_text(game):
    if isinstance(game, cc.ConcentrationGame):
        game.flip(0)
    scene = Browser(game).widget.scene
    for html in (game._repr_html_(), scene["board"], scene["statistics"]):
        assert "&lt;" in html
        assert "<b>" not in html
        assert "><<" not in html


@pytest.mark.parametrize("game", [small_game(), cc.ColumnsGame(seed=1)])
def test_without_anywidget_a_game_is_a_picture_with_advice(game, monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.get_ipython", lambda: type("Shell", (), {"kernel": object()}))
    monkeypatch.setattr("IPython.display.display", lambda bundle, **_: shown.append(bundle))
    monkeypatch.delitem(sys.modules, widget_module.__name__)
    monkeypatch.setitem(sys.modules, "anywidget", None)
    game._ipython_display_()
    (bundle,) = shown
    assert "pip install anywidget" in bundle["text/html"]
    assert game._repr_html_() in bundle["text/html"]
