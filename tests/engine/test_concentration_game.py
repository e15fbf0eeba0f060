import copy

import concentration_columns as cc
import pytest


def new_game(players=2):
    return cc.ConcentrationGame(cc.Board.from_images(list("abcabc"), cols=3), players)


def play(game, *positions):
    return [game.flip(position) for position in positions]


def test_a_miss_passes_the_turn_and_a_match_keeps_it():
    game = new_game(["red", "blue"])
    assert play(game, 0, 1) == ["a", "b"]
    assert (game.current_player, game.scores, game.turns) == (1, [0, 0], 1)
    assert (game.face_down, game.flipped) == ([0, 1, 2, 3, 4, 5], {0: "a", 1: "b"})

    game.flip((0, 0))
    assert (game.first_flip, list(game.flipped), game.winners) == (0, [1, 0], [])
    game.flip(3)
    assert (game.current_player, game.scores, game.flipped) == (1, [0, 1], {0: "a", 3: "a"})

    play(game, 1, 2, 1, 4, 2, 5)
    assert (game.game_over, game.scores, game.winners) == (True, [2, 1], [0])
    assert str(game).endswith("red has 2 pairs, blue has 1 pair after 5 turns; game over")
    with pytest.raises(cc.IllegalMoveError, match="game is over"):
        game.flip(0)


def test_the_board_that_was_handed_in_is_left_alone():
    board = cc.Board(2)
    cc.ConcentrationGame(board).flip(0)
    assert board.number_of_tiles_face_up == 0


def test_an_illegal_flip_changes_nothing():
    game = new_game()
    game.flip(0)
    before = copy.copy(game)
    with pytest.raises(cc.IllegalMoveError, match="already face-up"):
        game.flip(0)
    assert game == before


def test_undo_goes_back_through_every_flip():
    game, earlier = new_game(), []
    for position in (0, 1, 0, 3, 1, 4, 2, 5):
        earlier.append(copy.copy(game))
        game.flip(position)
    while earlier:
        game.undo()
        assert game == earlier.pop()
    with pytest.raises(cc.IllegalMoveError, match="no move to undo"):
        game.undo()


@pytest.mark.parametrize(
    ("players", "words"), [(0, "at least 1"), (101, "at most 100"), (["a", "a"], "different name")]
)
def test_impossible_players_are_refused(players, words):
    with pytest.raises(ValueError, match=words):
        new_game(players)


def test_a_board_in_mid_turn_is_refused():
    board = cc.Board(2)
    board.look_at_tile(3)
    with pytest.raises(ValueError, match="tile 3 is face-up with no match"):
        cc.ConcentrationGame(board)


def test_a_subclass_is_told_that_its_methods_are_not_used():
    with pytest.warns(UserWarning, match="will not call"):
        cc.ConcentrationGame(type("Mine", (cc.Board,), {})(2))
