"""What a student who scripts a game of their own needs, and the slips that they make."""

import copy
import itertools
import json
import pickle
import random

import concentration_columns as cc
import pytest
from concentration_columns.bindings import game_files

IMAGES = ["fox", "dog", "dog", "fox"]


def test_both_tiles_of_a_miss_are_shown_until_the_next_flip(capsys):
    game, shown = cc.ConcentrationGame(cc.Board.from_images(IMAGES)), []
    for position in (0, 1, 2, 1):
        game.flip(position)
        game.print_board()
        shown.append(" ".join(capsys.readouterr().out.split()))
        assert str(game.shown_board).split() == shown[-1].split()
    assert shown == ["fox 1 2 3", "fox dog 2 3", "0 1 dog 3", "0 dog dog 3"]


def test_a_columns_game_prints_its_falling_piece(capsys):
    game = cc.ColumnsGame(2, 1, "a")
    game.tick()
    game.print_board()
    assert capsys.readouterr().out.split() == ["[a]"] * 3
    assert game.piece_cells == {(-1, 0): "a", (0, 0): "a", (1, 0): "a"}


def blocks_on(board):
    cells = itertools.product(range(board.rows), range(board.cols))
    return {cell: board[cell] for cell in cells if board[cell] != "."}


@pytest.mark.parametrize("rules", [cc.Rules(), cc.Rules(2, 5, "horizontal,diagonal_up")], ids=str)
def test_an_outcomes_cells_turn_each_board_into_the_next(rules):
    rng, rounds = random.Random(1), 0
    for seed in range(20):
        game = cc.ColumnsGame(7, 4, 2, seed, rules=rules)
        while not game.game_over and game.pieces < 20:
            blocks = blocks_on(game.board)
            outcome = pickle.loads(pickle.dumps(game.place(rng.choice(game.moves))))
            states = [blocks | outcome.piece_cells]
            for cells, falls in zip(outcome.cleared, outcome.falls, strict=True):
                states.append({falls.get(c, c): s for c, s in states[-1].items() if c not in cells})
            visible = [{c: s for c, s in state.items() if c[0] >= 0} for state in states]
            assert visible == list(map(blocks_on, outcome.boards))
            assert list(map(len, outcome.cleared)) == outcome.rounds
            assert outcome.boards[-1] == outcome.board == game.board
            rounds += len(outcome.rounds)
    assert rounds > 50


def test_a_game_starts_from_a_board_and_a_level():
    manager = cc.BlockManager.from_text("... ... x.. xy.", "xyz", rules=cc.Rules(piece_length=2))
    game = cc.ColumnsGame(board=manager, level=4, seed=1)
    start = copy.copy(game)
    assert (game.board, game.symbols, game.rules) == (manager, "xyz", manager.rules)
    assert (game.level, game.tick_seconds) == (4, 0.51)
    assert game.piece == cc.ColumnsGame(symbols="xyz", seed=1, rules=manager.rules).piece
    game.place(2)
    assert cc.ColumnsGame.from_json(game.to_json()) == game != start == game.restarted()
    first = cc.step_game(game)[0]
    assert (first.board.grid, "empty" in first.pseudocode[0]) == (manager.grid, False)
    game.undo()
    assert game == start


def test_a_games_first_board_may_be_empty_or_full():
    assert cc.ColumnsGame(board=cc.BlockManager(13, 6), seed=1) == cc.ColumnsGame(seed=1)
    assert cc.ColumnsGame(board="ab").game_over


def test_levels_rise_from_the_first():
    game = cc.ColumnsGame(symbols=1, level=7)
    for _ in range(10):
        game.hard_drop()
    assert game.level == 8


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"board": "a. .."}, ValueError, r"\(0, 0\) is floating"),
        ({"board": "... aaa"}, ValueError, r"\(1, 0\) is in a line already"),
        ({"board": ".. ad", "symbols": 3}, ValueError, "'d' is not one of"),
        ({"board": ".. ab", "rows": 2}, ValueError, "not both"),
        ({"board": cc.Board(2)}, TypeError, "a cc.BlockManager, or text"),
        ({"rows": cc.BlockManager(3, 3)}, TypeError, r"write ColumnsGame\(board="),
        ({"level": 0}, ValueError, "level must be at least 1"),
    ],
)
def test_an_impossible_start_is_named(arguments, error, words):
    with pytest.raises(error, match=words):
        cc.ColumnsGame(**arguments)


@pytest.mark.parametrize("kind", ["columns", "concentration"])
def test_any_mix_of_moves_and_undos_is_the_game_of_its_history(kind):
    rng = random.Random(1)
    if kind == "columns":
        game, move, choices = cc.ColumnsGame(40, 6, 3, seed=1), "place", "moves"
    else:
        game, move, choices = cc.ConcentrationGame(cc.Board(4, seed=1), 3), "flip", "face_down"
    states = [game.restarted()]
    for _ in range(60):
        for _ in range(rng.randrange(12)):
            if not game.game_over:
                getattr(game, move)(rng.choice(getattr(game, choices)))
                states.append(copy.copy(game))
        for _ in range(min(rng.randrange(10), len(game.history))):
            game.undo()
            states.pop()
            assert game == states[-1]


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        ("board.look_at_tile(1, 2)", "write look_at_tile((1, 2))"),
        ("board.pick_tile(1, 2, 3)", "write pick_tile((row, col))"),
        ("board.is_matched((0, 0), (1, 1))", "write is_matched((row, col))"),
        ("board.check_match(0, 1, 2, 3)", "write check_match((0, 1), (2, 3))"),
        ("cc.ConcentrationGame(board).flip(1, 0)", "write flip((1, 0))"),
        ("manager.grid[5][0] = 'a'", "from_text"),
        ("manager.grid[5] = list('aaaaa')", "from_text"),
        ("manager[5, 0] = 'a'", "from_text"),
        ("class Card(cc.Tile): pass", "`class Card:`"),
        ("class Mine(cc.ColumnsGame): pass", "self.game = cc.ColumnsGame()"),
        ("class Mine(cc.ConcentrationGame): pass", "self.game = cc.ConcentrationGame(board)"),
    ],
)
def test_a_slip_is_told_what_to_write_instead(slip, advice):
    with pytest.raises(TypeError) as refusal:
        exec(slip, {"cc": cc, "board": cc.Board(4), "manager": cc.BlockManager(6, 5)})
    assert advice in str(refusal.value)


def test_a_grid_still_passes_for_plain_tuples():
    grid, plain = cc.BlockManager.from_text("a. bc").grid, (("a", "."), ("b", "c"))
    for look in (repr, hash, json.dumps, copy.deepcopy):
        assert look(grid) == look(plain)
    assert b"concentration" not in pickle.dumps(grid)


@pytest.mark.parametrize("text", [".. ..", "ab ba", ".. .. .b ..", "a. .. .. bc"])
def test_a_grid_has_every_row_even_under_floating_blocks(text):
    assert cc.BlockManager.from_text(text).grid == tuple(map(tuple, text.split()))


def test_a_foo_list_indexes_as_a_list_does():
    foos = cc.FooList(["fox", "dog"])
    assert [foos[index] for index in range(-2, 2)] == ["fox", "dog"] * 2
    with pytest.raises(IndexError, match="no item -3"):
        foos[-3]


@pytest.mark.parametrize("game", [cc.ColumnsGame(), cc.ConcentrationGame(cc.Board(4))], ids=repr)
def test_a_game_can_be_played_while_it_is_being_saved(game, tmp_path):
    class Meddling:
        """Makes a move in the middle of the save, as another thread may."""

        def __fspath__(self):
            (game.place if isinstance(game, cc.ColumnsGame) else game.flip)(0)
            return str(tmp_path / "game.json")

    game.save(Meddling())
    assert type(game).load(tmp_path / "game.json") == game.restarted() != game


def test_a_game_that_could_not_be_loaded_is_not_saved(tmp_path, monkeypatch):
    game, path = cc.ColumnsGame(seed=1), tmp_path / "game.json"
    game.save(path)
    monkeypatch.setattr(game_files, "MAX_BYTES", path.stat().st_size)
    game.save(path)
    game.place(0)
    with pytest.raises(ValueError, match="too long to save"):
        game.save(path)
    assert cc.ColumnsGame.load(path) == game.restarted()


def test_an_endless_highlight_is_refused():
    with pytest.raises(ValueError, match="never end"):
        cc.show(["ab"], highlight=itertools.repeat((0, 0)))
