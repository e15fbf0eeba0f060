"""What a player is shown of a student's own game, and of their twist on the engine's."""

import copy
from types import SimpleNamespace

import concentration_columns as cc
import numpy as np
import pytest
from concentration_columns.display.play.columns import ColumnsPresenter
from concentration_columns.display.play.own_game import OwnGamePresenter
from display.own_games import Crashing, MyGame
from display.positions import about_to_chain, about_to_end, small_game


def twist(game, **members):
    own = type("Twist", (), members)()
    own.game = game
    return own


def test_their_code_makes_every_move():
    game = MyGame()
    game.next_piece = game.board.random_piece
    presenter = OwnGamePresenter(game)
    assert presenter.scene().picture.highlight == ((-2, 1), (-1, 1), (0, 1))
    for action in ("cycle", "left", "tick", "soft_drop"):
        (scene,) = presenter.act(action)
    assert [row[0] for row in scene.picture.grid] == list("bab...")
    assert (presenter.lacks, scene.next_piece) == (("undo", "new_game"), None)
    for _ in range(4):
        (scene,) = presenter.act("hard_drop")
    assert (scene.picture.grid, scene.message) == (game.board.grid, "Game over. Your score is 0.")


def test_camel_case_numpy_and_the_optional_names_work():
    class Camel:
        board = SimpleNamespace(grid=np.array([list(".."), list("a.")]))
        piece, position, nextPiece = ("x", "y"), [np.int64(-1), 1], "zz"
        score, level, gameOver, tickSeconds = 0, 4, np.False_, 0.25

        def hard_drop(self):
            raise NotImplementedError

        def hardDrop(self):
            self.score += 5

        def newGame(self):
            self.score = 0

    presenter = OwnGamePresenter(Camel())
    (scene,) = presenter.act("hard_drop")
    assert [each[:2] for each in scene.statistics] == [("Score", 5), ("Level", 4)]
    assert (scene.tick_seconds, scene.next_piece.grid) == (0.25, (("z",), ("z",)))
    assert scene.picture.highlight == ((-1, 1),)
    assert presenter.act("new_game")[-1].statistics[0].value == 0


def test_a_crash_shows_their_line_and_what_they_printed_and_play_can_go_on():
    presenter = OwnGamePresenter(Crashing())
    (scene,) = presenter.act("cycle")
    assert scene.has_crashed
    assert scene.picture == presenter.scene().picture
    for words in ("IndexError", "in cycle\n    self.piece[0] = self.piece[3]", "cycling <b> ['a'"):
        assert words in scene.notes
    assert "own_game.py" not in scene.notes
    assert not presenter.act("left")[-1].has_crashed


def test_an_endless_loop_is_stopped():
    (scene,) = OwnGamePresenter(Crashing()).act("right")
    assert "seems to run forever" in scene.notes
    assert "in right" in scene.notes


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("board", [list("...")], "self.board must be a BlockManager .* has no grid"),
        ("board", SimpleNamespace(grid=["...", ".."]), "Row 1 of your self.board.grid is '..'"),
        ("board", SimpleNamespace(grid=[[None]]), r"Row 0 of your self.board.grid is \[None\]"),
        ("piece", ["ab", "c"], r"self.piece must be the falling blocks .* it is \['ab', 'c'\]"),
        ("piece", {"a"}, "self.piece must be"),
        ("position", 3, r"self.position must be the \(row, col\) .* it is 3"),
        ("position", (6, 0), r"it is \(6, 0\), and the board has only 6 rows"),
        ("score", "10", "self.score must be a number, but it is '10'"),
        ("game_over", lambda: False, "self.game_over must be True or False, but it is a method"),
        ("game_over", None, "self.game_over must be True or False, but it is None"),
        ("tick_seconds", 0, "self.tick_seconds must be a number above 0"),
    ],
)
def test_an_ill_formed_attribute_is_named(name, value, words):
    game = MyGame()
    setattr(game, name, value)
    with pytest.raises(TypeError, match=words):
        cc.play(game)


@pytest.mark.parametrize("name", ["board", "piece", "position", "score", "game_over"])
def test_a_missing_attribute_is_named(name):
    game = MyGame()
    delattr(game, name)
    with pytest.raises(TypeError, match=f"Your MyGame has no self.{name}. Set it in __init__"):
        cc.play(game)


def test_a_mistake_in_a_property_shows_its_line():
    own = twist(cc.ColumnsGame(), score=property(lambda self: self.bonus))
    with pytest.raises(TypeError, match=r"(?s)no attribute 'bonus'.*test_own_games.py, line"):
        cc.play(own)


def test_an_attribute_that_goes_wrong_during_play_is_named_beside_the_last_good_board():
    presenter = OwnGamePresenter(MyGame())
    (good,), (bad,) = presenter.act("left"), presenter.act("left")
    assert (bad.picture, bad.has_crashed) == (good.picture, True)
    assert "(0, -1)" in bad.notes


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({}, "has no method hard_drop"),
        ({"harddrop": MyGame.tick}, "has harddrop, but no hard_drop"),
    ],
)
def test_a_missing_method_is_named_when_its_key_is_pressed(members, words):
    game = type("Half", (), {"__init__": MyGame.__init__, **members})()
    assert words in OwnGamePresenter(game).act("hard_drop")[-1].notes


@pytest.mark.parametrize("make", [about_to_chain, about_to_end])
@pytest.mark.parametrize(
    "members",
    [
        {},
        {"hard_drop": lambda self: self.game.hard_drop(), "tick": lambda self: self.game.tick()},
        {"__getattr__": lambda self, name: getattr(self.game, name)},
    ],
)
def test_a_twist_that_changes_nothing_looks_like_the_engines_game(make, members):
    theirs, ours = OwnGamePresenter(twist(make(), **members)), ColumnsPresenter(make())
    for action in ("cycle", "cycle", "cycle", "hard_drop", "left", "soft_drop", "undo", "tick"):
        assert theirs.act(action) == ours.act(action)


def test_a_twists_changes_are_shown_one_after_another():
    def hard_drop(self):
        self.game.hard_drop()
        self.game.push_rows("xxyxyx")
        self.game.remove_blocks([(12, 2)])
        self.game.add_points(5)

    own = twist(cc.ColumnsGame(seed=1), hard_drop=hard_drop)
    own.game.cycle()
    *passing, resting = OwnGamePresenter(own).act("hard_drop")
    assert ["".join(scene.picture.grid[12]).count(".") for scene in passing] == [5, 0, 1, 0]
    assert passing[-1].picture.grid == own.game.board.grid
    assert resting.message == "That earns 5 points."


def test_a_twists_own_attributes_replace_the_games():
    hidden = property(lambda self: cc.BlockManager(13, 6))
    is_over = property(lambda self: self.game.pieces > about_to_chain().pieces)
    own = twist(about_to_chain(), score=7, tick_seconds=0.1, board=hidden, game_over=is_over)
    presenter = OwnGamePresenter(own)
    (scene,) = presenter.act("hard_drop")
    assert (scene.message, scene.tick_seconds) == ("Game over. Your score is 7.", 0.1)
    before = copy.copy(own.game)
    assert presenter.act("hard_drop") == [scene]
    assert own.game == before


def test_a_twist_may_undo_or_start_again_in_any_method():
    def start_again(self):
        self.game = cc.ColumnsGame(4, 2, seed=1)

    own = twist(about_to_chain(), left=lambda self: self.game.undo(), right=start_again)
    presenter = OwnGamePresenter(own)
    for action in ("left", "right", "hard_drop"):
        assert presenter.act(action)[-1].picture == cc.show(own.game)


def test_every_flip_of_a_concentration_twist_is_shown_and_a_face_up_tile_is_no_crash():
    def flip(self, position):
        self.game.flip(position)
        if self.game.current_player == 1:
            self.game.flip(1), self.game.flip(2)

    presenter = OwnGamePresenter(twist(small_game(2), flip=flip))
    presenter.act("flip", 0)
    (refused,) = presenter.act("flip", 0)
    assert "already face-up" in refused.message
    assert not refused.has_crashed
    shown = ["".join(sum(scene.picture.grid, ())) for scene in presenter.act("flip", 1)]
    assert shown == ["foxdog??", "?dog??", "?dogdog?"]


def test_a_concentration_twist_can_have_its_own_scores_and_end():
    own = twist(small_game(2), scores=[5, 6], game_over=property(lambda self: self.game.turns > 0))
    presenter = OwnGamePresenter(own)
    *_, scene = presenter.act("flip", 0) + presenter.act("flip", 3)
    assert ([each.value for each in scene.statistics], scene.message) == ([1, 5, 6], "Game over.")


@pytest.mark.parametrize("thing", [MyGame, cc.ColumnsGame, None, cc.Board(2)])
def test_what_is_not_a_game_is_refused(thing):
    with pytest.raises(TypeError, match=r"cc\.play needs a game"):
        cc.play(thing)


def test_with_no_notebook_and_no_terminal_it_says_where_to_play():
    with pytest.raises(RuntimeError, match="needs a notebook or a terminal"):
        cc.play(MyGame())
