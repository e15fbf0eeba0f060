import copy
import random

import concentration_columns as cc
import pytest


def test_a_piece_enters_in_the_middle_and_falls_by_ticks():
    game = cc.ColumnsGame(rows=4, seed=1)
    piece, following = game.piece, game.next_piece
    assert game.position == (0, 2)
    assert (game.tick(), game.soft_drop(), game.tick(), game.position) == (None, None, None, (3, 2))
    game.cycle()
    assert game.tick().piece == piece.rotated()
    assert [row[2] for row in game.board.grid] == [".", *piece.rotated()]
    assert (game.piece, game.position, game.history) == (following, (0, 2), [(2, 1)])


def test_walls_and_blocks_stop_a_piece():
    game = cc.ColumnsGame(rows=5, cols=3, symbols=26, seed=1)
    game.place(0)
    assert (game.left(), game.left(), game.right(), game.right()) == (True, False, True, True)
    assert not game.right()
    game.tick()
    game.tick()
    assert (game.left(), game.left(), game.position) == (True, False, (2, 1))


def test_a_piece_can_reach_every_column_with_room():
    game = cc.ColumnsGame(rows=3, cols=3, symbols=26, seed=1)
    game.place(1)
    assert game.position == (0, 2)
    assert (game.left(), game.position) == (True, (0, 0))
    assert game.moves == [(column, rotation) for column in (0, 2) for rotation in range(3)]


def test_blocks_above_the_top_count_for_lines():
    game = cc.ColumnsGame(rows=1, cols=1, symbols=1)
    assert (game.hard_drop().rounds, game.game_over, game.score) == ([3], False, 30)


@pytest.mark.parametrize("rows", [2, 3], ids=["a block sticks out", "no column has room"])
def test_the_game_ends(rows):
    game = cc.ColumnsGame(rows=rows, cols=5 - rows - 1, symbols=26, seed=1)
    assert game.place(0).game_over
    assert (game.moves, game.piece, game.next_piece, game.position) == ([], None, None, None)
    for move in (game.left, game.right, game.cycle, game.tick, game.hard_drop):
        with pytest.raises(cc.IllegalMoveError, match="game is over"):
            move()


@pytest.mark.parametrize(
    ("move", "error", "words"),
    [
        ((0, 0), cc.ColumnFullError, "column 0 is full"),
        ((6, 0), IndexError, "no column 6"),
        ((1, 3), cc.IllegalMoveError, "0, 1 or 2, not 3"),
    ],
)
def test_an_illegal_move_changes_nothing(move, error, words):
    game = cc.ColumnsGame(rows=3, symbols=26, seed=1)
    game.place(0)
    before = copy.copy(game)
    with pytest.raises(error, match=words):
        game.place(*move)
    assert game == before


def test_levels_rise_every_thirty_blocks_and_speed_the_fall():
    game, seconds = cc.ColumnsGame(symbols=1), []
    for level in range(1, 15):
        assert game.level == level
        seconds.append(game.tick_seconds)
        for _ in range(10):
            game.hard_drop()
    assert seconds == sorted(seconds, reverse=True)
    assert (seconds[0], seconds[-1]) == (0.8, 0.12)


@pytest.mark.parametrize("seed", range(60))
def test_a_random_game_follows_the_stated_rules(seed):
    rng = random.Random(seed)
    rows, cols, symbols = rng.randint(1, 8), rng.randint(1, 6), rng.randint(2, 4)
    game, score = cc.ColumnsGame(rows, cols, symbols, seed), 0
    model = cc.BlockManager(rows + 2, cols, symbols, seed)
    while not game.game_over and game.pieces < 60:
        assert game.moves == [
            (c, r) for c in range(cols) if model.height(c) < rows for r in (0, 1, 2)
        ]
        column, rotation = move = rng.choice(game.moves)
        before, preview = copy.copy(game), game.preview(move)
        assert game == before
        assert cc.ColumnsView.of(game).preview(move) == preview == game.place(column, rotation)

        rounds = model.drop(model.random_piece().rotated(rotation), column)
        score += sum(10 * number * blocks for number, blocks in enumerate(rounds, 1))
        heights = [model.height(c) for c in range(cols)]
        assert (preview.rounds, game.score, game.board.grid) == (rounds, score, model.grid[2:])
        assert game.game_over == preview.game_over == (max(heights) > rows or min(heights) == rows)

        undone = copy.copy(game)
        undone.undo()
        assert undone == before
