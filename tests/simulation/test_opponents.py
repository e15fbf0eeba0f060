"""The built-in bots in a live game, and what a view shows when there are several players."""

import copy
import pickle
import random

import concentration_columns as cc
import pytest


@pytest.mark.parametrize("name", ["greedy", "lookahead"])
@pytest.mark.parametrize("rules", [cc.Rules(), cc.Rules(4, 2), cc.Rules(2, 5, "horizontal")])
def test_a_columns_bot_makes_the_moves_of_a_simulation(name, rules):
    bot, settings = cc.columns_bot(name), {"seed": 1, "max_pieces": 40, "rules": rules, "rows": 7}
    called = cc.simulate_columns(lambda view: bot(view), 4, **settings)
    built_in = cc.simulate_columns(name, 4, **settings)
    assert [called.replay(n) for n in range(4)] == [built_in.replay(n) for n in range(4)]


def test_the_random_columns_bot_tries_every_legal_move_and_follows_the_views_rng():
    game, bot = cc.ColumnsGame(board="a.. b..", seed=1), cc.columns_bot("random")
    first, second = (cc.ColumnsView.of(game, random.Random(1)) for _ in range(2))
    moves = [bot(first) for _ in range(100)]
    assert moves == [bot(second) for _ in range(100)]
    assert set(moves) == set(game.moves)


def test_a_columns_bot_plays_a_changed_game_and_a_view_of_the_next_piece():
    game = cc.ColumnsGame(board="... ... ... **.", seed=1)
    game.piece, game.next_piece = "#*x", "#x#"
    view = cc.ColumnsView.of(game)
    assert cc.columns_bot("greedy")(view) == (2, 1)
    later = view.after((0, 0))
    assert cc.columns_bot("lookahead")(later) == cc.columns_bot("greedy")(later)


@pytest.mark.parametrize(
    ("name", "memory"),
    [("random", None), ("perfect", None), *(("memory", k) for k in (0, 1, 3, 4))],
)
def test_a_concentration_bot_has_the_choices_that_it_has_in_a_simulation(name, memory):
    """It follows a simulated game. Where there is a choice, both make it at random."""
    results = cc.simulate_concentration(name, 4, 12, seed=1, memory=memory)
    bot, rng, forced = cc.concentration_bot(name, memory), random.Random(1), 0
    for played in map(results.replay, range(12)):
        game = played.restarted()
        for position in played.history:
            view = cc.ConcentrationView.of(game, rng)
            choices = {bot(view) for _ in range(80)}
            assert position in choices
            forced += len(choices) == 1 < len(view.face_down)
            game.flip(position)
    assert bool(forced) == (name == "perfect" or bool(memory))
    called = cc.simulate_concentration(lambda view: bot(view), 6, 300, seed=1)
    assert called.mean == pytest.approx(
        cc.simulate_concentration(name, 6, 5000, seed=1, memory=memory).mean, rel=0.06
    )


def test_a_simulation_takes_a_bot_for_its_name():
    columns, concentration = cc.columns_bot("random"), cc.concentration_bot("memory", memory=3)
    assert cc.simulate_columns(columns, 5, 1) == cc.simulate_columns("random", 5, 1)
    by_name = cc.simulate_concentration("memory", 4, 5, 1, memory=3)
    assert cc.simulate_concentration(concentration, 4, 5, 1) == by_name


def test_a_bot_learns_from_the_others_and_keeps_its_memory_in_a_copy():
    game = cc.ConcentrationGame(cc.Board.from_images(list("abcdefabcdef")), 3)
    for position in (0, 1, 2, 6):
        game.flip(position)
    bot = cc.concentration_bot("perfect")
    assert bot(cc.ConcentrationView.of(game)) == 0
    for twin in (copy.copy(bot), copy.deepcopy(bot), pickle.loads(pickle.dumps(bot))):
        assert (twin, repr(twin)) == (bot, "concentration_bot('perfect')")
        assert twin != cc.concentration_bot("perfect")


@pytest.mark.parametrize("players", [1, 2, 3, 5])
def test_a_view_shows_every_flip_since_the_players_previous_turn_began(players):
    rng, game = random.Random(players), cc.ConcentrationGame(cc.Board(4, seed=1), players)
    turns_begun = {player: [0] for player in range(players)}
    while not game.game_over:
        begun = turns_begun[game.current_player]
        if game.first_flip is None:
            begun.append(len(game.history))
        newest_first = dict.fromkeys(reversed(game.history[begun[-2] :]))
        expected = [(at, game.board[at].image) for at in reversed(newest_first)]
        assert list(cc.ConcentrationView.of(game).flipped.items()) == expected
        game.flip(rng.choice(game.face_down))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: cc.columns_bot("perfect"), "no built-in bot called 'perfect'"),
        (lambda: cc.concentration_bot("memory"), "like memory=4"),
        (lambda: cc.concentration_bot("perfect", memory=2), "only with the built-in bot 'memory'"),
        (lambda: cc.columns_bot("greedy")(cc.ColumnsGame()), r"bot\(cc.ColumnsView.of\(game\)\)"),
    ],
)
def test_a_wrong_call_says_what_to_write(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()
