"""What a player is shown for each action, which the terminal and the notebook share."""

import copy

import concentration_columns as cc
import pytest
from concentration_columns.display.play.columns import ColumnsPresenter
from concentration_columns.display.play.concentration import ConcentrationPresenter
from display.positions import about_to, about_to_chain, about_to_end, small_game


def test_a_mismatch_is_shown_for_a_while_and_then_hidden():
    presenter = ConcentrationPresenter(small_game())
    presenter.act("flip", 0)
    passing, resting = presenter.act("flip", 1)
    assert passing.picture.grid == (("fox", "dog"), ("?", "?"))
    assert passing.seconds > 0
    assert resting.picture.grid == (("?", "?"), ("?", "?"))
    assert resting.seconds == 0


def test_the_messages_follow_a_game_of_two():
    presenter = ConcentrationPresenter(small_game(["Red", "Blue"]))
    assert [presenter.act("flip", position)[-1].message for position in (0, 1, 1, 2, 0, 3)] == [
        "Red: now find the matching tile.",
        "Blue: pick a tile.",
        "Blue: now find the matching tile.",
        "Blue: a pair! Pick another tile.",
        "Blue: now find the matching tile.",
        "Blue wins with 2 pairs.",
    ]


def test_a_tie_names_everyone_in_it():
    game = small_game(2, list("aabbccdd"))
    for position in (0, 1, 2, 3, 4, 6, 4, 5, 6, 7):
        game.flip(position)
    assert (
        ConcentrationPresenter(game).scene().message
        == "Player 1 and Player 2 tie with 2 pairs each."
    )


def test_flipping_a_face_up_tile_is_explained_and_changes_nothing():
    presenter = ConcentrationPresenter(small_game())
    presenter.act("flip", 0)
    (scene,) = presenter.act("flip", 0)
    assert "already face-up" in scene.message
    assert presenter.game.history == [0]


@pytest.mark.parametrize(
    "presenter", [ConcentrationPresenter(small_game()), ColumnsPresenter(cc.ColumnsGame())]
)
def test_undo_at_the_start_is_explained(presenter):
    assert presenter.act("undo")[-1].message == "There is no move to undo yet."


@pytest.mark.parametrize(
    "presenter", [ConcentrationPresenter(small_game()), ColumnsPresenter(cc.ColumnsGame())]
)
def test_only_a_players_actions_reach_the_game(presenter):
    with pytest.raises(ValueError, match="no action 'to_json'"):
        presenter.act("to_json")


def test_a_cascade_shows_each_round_and_ends_on_the_engines_board():
    game = about_to_chain()
    outcome, score = game.preview(game.position[1]), game.score
    *passing, resting = ColumnsPresenter(game).act("hard_drop")
    lit = [scene for scene in passing if "*" in scene.picture._marks.values()]
    assert [len(scene.picture.highlight) for scene in lit] == outcome.rounds
    assert [scene.message for scene in lit] == [
        f"Round {number}: {blocks} blocks!" for number, blocks in enumerate(outcome.rounds, 1)
    ]
    assert passing[-1].picture.grid == game.board.grid
    assert {scene.statistics[0].value for scene in passing} == {score}
    assert resting.statistics[0].value == game.score
    assert resting.message.endswith(f"in a chain of 2 rounds earns {outcome.points} points.")


def test_what_a_move_earned_goes_when_it_is_taken_back():
    presenter = ColumnsPresenter(about_to_chain())
    presenter.act("hard_drop")
    assert "earns" in presenter.act("cycle")[-1].message
    assert "earns" not in presenter.act("undo")[-1].message


def test_the_block_that_ends_the_game_is_drawn_above_the_top():
    game = about_to_end()
    piece, (_, col) = game.piece, game.position
    presenter = ColumnsPresenter(game)
    (scene,) = presenter.act("hard_drop")
    above = "".join(str(scene.picture).splitlines()[:2]).split()
    assert above == list(piece)[: game._tall_board.height(col) - game.rows]
    assert scene.message.endswith("a block is left above the top.")
    finished = copy.copy(game)
    assert presenter.act("left") == [scene]
    assert game == finished


def test_a_full_board_is_named_as_the_end():
    game = cc.ColumnsGame(3, 1, 26, seed=1)
    assert ColumnsPresenter(game).act("hard_drop")[-1].message == (
        "Game over with 0 points: no column has room."
    )


def test_a_new_level_is_announced():
    game = cc.ColumnsGame(3, 1, 1)
    presenter = ColumnsPresenter(game)
    while game.level == 1:
        message = presenter.act("hard_drop")[-1].message
        assert message.endswith("Level 2!") == (game.level == 2)


def test_the_falling_piece_is_drawn_where_the_engine_has_it():
    game = about_to(lambda outcome: True)
    for _ in range(3):
        game.tick()
    game.cycle()
    picture, (_, col) = cc.show(game), game.position
    assert (picture.rows, picture.cols) == (game.rows, game.cols)
    assert picture.highlight == ((1, col), (2, col), (3, col))
    assert [picture.grid[row][col] for row in (1, 2, 3)] == list(game.piece)


def test_show_lights_a_games_cells_by_the_rows_of_its_board():
    game = cc.ColumnsGame(seed=1)
    piece = game.place(0).piece
    last_row = str(cc.show(game, highlight=(12, 0))).splitlines()[-1]
    assert last_row.startswith(f"[{piece[2]}]")
    with pytest.raises(IndexError, match="rows go from 0 to 12"):
        cc.show(game, highlight=(13, 0))


def test_show_draws_a_game_of_concentration():
    game = small_game()
    game.flip(2)
    assert cc.show(game).grid == (("?", "?"), ("dog", "?"))


def test_a_tall_game_is_abridged_around_its_piece():
    game = cc.ColumnsGame(100, 6, seed=1)
    for _ in range(50):
        game.tick()
    text = str(cc.show(game))
    assert text.count("[") == 3
    assert text.endswith("Part of a board of 100 by 6.")
