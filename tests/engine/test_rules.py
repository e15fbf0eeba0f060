import json
import pickle

import concentration_columns as cc
import pytest

OTHER = cc.Rules(4, 2, ["horizontal", "diagonal_up"])
PUBLIC = {name: getattr(cc, name) for name in ("Rules", "Piece", "BlockManager")}


def test_the_default_is_the_classic_game():
    classic = cc.Rules(3, 3, ["horizontal", "vertical", "diagonal_down", "diagonal_up"])
    assert cc.Rules() == cc.BlockManager(6, 5).rules == cc.ColumnsGame().rules == classic != OTHER
    assert cc.ColumnsGame(seed=1, rules=classic).to_json() == cc.ColumnsGame(seed=1).to_json()
    assert str(classic) == "pieces of three, and lines of three or more: across, down or diagonally"
    assert list(classic.steps.values()) == [(0, 1), (1, 0), (1, 1), (-1, 1)]


@pytest.mark.parametrize(
    "directions",
    [
        ("diagonal_up", "horizontal"),
        {"horizontal", "diagonal ↗"},
        "horizontal,diagonal_up",
        " diagonal ↗ , horizontal, ",
    ],
    ids=["tuple", "set", "flag", "spaced"],
)
def test_directions_may_be_written_in_any_way_and_order(directions):
    rules = cc.Rules(4, 2, directions)
    assert (rules, hash(rules)) == (OTHER, hash(OTHER))
    assert rules.directions == ("horizontal", "diagonal_up")
    assert rules.steps == {"horizontal": (0, 1), "diagonal ↗": (-1, 1)}


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"line_length": 1}, ValueError, "line_length must be at least 2, not 1"),
        ({"line_length": 9}, ValueError, "line_length can be at most 8, not 9"),
        ({"piece_length": 0}, ValueError, "piece_length must be at least 1, not 0"),
        ({"piece_length": 259}, ValueError, "piece_length can be at most 6, not 259"),
        ({"piece_length": True}, TypeError, "piece_length must be a whole number"),
        ({"directions": []}, ValueError, "at least one direction: choose from 'horizontal'"),
        ({"directions": ""}, ValueError, "at least one direction"),
        ({"directions": "diagonal"}, ValueError, "no direction called 'diagonal'.*'diagonal_up'"),
        ({"directions": "diagonal_up,diagonal ↗"}, ValueError, "'diagonal_up' is given twice"),
        ({"directions": {"vertical": False}}, TypeError, "a list of names"),
        ({"directions": [(0, 1)]}, TypeError, "each direction must be a string"),
    ],
)
def test_impossible_rules_are_named(arguments, error, words):
    with pytest.raises(error, match=words):
        cc.Rules(**arguments)


@pytest.mark.parametrize(
    "text",
    [
        "Rules()",
        "Rules(line_length=4, directions=['vertical'])",
        "Piece('a', rules=Rules(piece_length=1))",
        "BlockManager.from_text('ab', symbols='ab', rules=Rules(line_length=2))",
    ],
)
def test_a_repr_makes_the_object_again(text):
    assert repr(eval(text, dict(PUBLIC))) == text


def test_a_piece_of_another_length_needs_its_rules():
    with pytest.raises(ValueError, match=r"exactly three .* rules=cc.Rules\(piece_length=2\)"):
        cc.Piece("ab")
    piece = cc.Piece("abcde", rules=cc.Rules(piece_length=5))
    assert (len(piece), piece[4], "".join(reversed(piece))) == (5, "e", "edcba")
    assert (str(piece.rotated()), str(piece.rotated(-1))) == ("eabcd", "bcdea")
    assert cc.Piece(piece) == piece.rotated(5) == piece


@pytest.mark.parametrize("piece", ["abc", cc.Piece("abc"), ["a"]], ids=str)
def test_a_piece_of_the_wrong_length_is_refused(piece):
    manager = cc.BlockManager(6, 5, rules=OTHER)
    for call in (lambda: manager.drop(piece, 0), lambda: cc.Piece(piece, rules=OTHER)):
        with pytest.raises(ValueError, match="exactly two symbols, like 'bb', but"):
            call()
    assert manager == cc.BlockManager(6, 5)


def test_a_piece_taller_than_the_board_fits_a_game_but_not_a_manager():
    rules = cc.Rules(6, 6)
    with pytest.raises(cc.ColumnFullError, match=r"needs 6 free cells .* only 2 rows"):
        cc.BlockManager(2, 2, rules=rules).drop("aaaaaa", 0)
    game = cc.ColumnsGame(2, 2, symbols=1, rules=rules)
    assert (game.place(0).points, game.game_over) == (60, False)


@pytest.mark.parametrize(("length", "words"), [(1, "is 0, not 1"), (4, "is 0, 1, 2 or 3, not 4")])
def test_a_piece_has_as_many_rotations_as_blocks(length, words):
    game = cc.ColumnsGame(symbols=26, seed=1, rules=cc.Rules(piece_length=length))
    with pytest.raises(cc.IllegalMoveError, match=words):
        game.place(0, length)
    dealt = game.piece
    for times in range(1, length + 1):
        game.cycle()
        assert game.piece == dealt.rotated(times)
    assert game.hard_drop().piece == dealt


def test_java_draws_a_piece_from_the_bottom_up():
    manager = cc.BlockManager(6, 5, 3, rng=cc.JavaRandom(1), rules=cc.Rules(piece_length=6))
    assert str(manager.random_piece()) == "bca" + "bba"


def test_games_under_different_rules_differ():
    assert cc.ColumnsGame(seed=1, rules=cc.Rules(4)) != cc.ColumnsGame(seed=1)


def test_an_edited_rule_spoils_a_saved_game():
    saved = json.loads(cc.ColumnsGame(seed=1, rules=OTHER).to_json())
    for length, words in [(5, "edited"), (50, "at most 8")]:
        saved["rules"]["line_length"] = length
        with pytest.raises(ValueError, match=words):
            cc.ColumnsGame.from_json(json.dumps(saved))


def test_results_keep_their_rules():
    first = pickle.loads(pickle.dumps(cc.simulate_columns("random", 2, 1, rules=OTHER)))
    assert first.rules == first.replay(1).rules == OTHER
    with pytest.raises(ValueError, match="same bot, seed and settings"):
        first + cc.simulate_columns("random", range(2, 4), 1)


def test_a_bots_error_gives_a_call_with_the_rules():
    def stuck(view):
        return (0, view.rules.piece_length)

    with pytest.raises(cc.BotError) as first:
        cc.simulate_columns(stuck, 1, 1, rules=OTHER)
    with pytest.raises(cc.BotError) as again:
        eval(str(first.value).splitlines()[-2].strip(), {"cc": cc, "stuck": stuck})
    assert again.value.game == first.value.game
