"""Whole games and the built-in bots, under every kind of rules, against a naive model."""

import itertools
import random

import concentration_columns as cc
import pytest

STEPS = {"horizontal": (1, 0), "vertical": (0, 1), "diagonal_down": (1, -1), "diagonal_up": (1, 1)}
SUBSETS = [ways for size in range(1, 5) for ways in itertools.combinations(STEPS, size)]
LENGTHS = list(itertools.product(range(2, 9), range(1, 7)))


def land(columns, rows, piece, move, rules):
    """Columns are strings from the floor up. Gives them afterwards, the points and the end."""
    col, turns = move
    for _ in range(turns):
        piece = piece[-1] + piece[:-1]
    columns = [pile + piece[::-1] if x == col else pile for x, pile in enumerate(columns)]
    points = 0
    for number in itertools.count(1):
        blocks = {(x, y): block for x, pile in enumerate(columns) for y, block in enumerate(pile)}
        gone = set()
        for (x, y), way in itertools.product(blocks, rules.directions):
            run = [(x + n * STEPS[way][0], y + n * STEPS[way][1]) for n in range(rules.line_length)]
            if all(blocks.get(cell) == blocks[x, y] for cell in run):
                gone.update(run)
        if not gone:
            heights = list(map(len, columns))
            return columns, points, max(heights) > rows or min(heights) >= rows
        points += 10 * number * len(gone)
        columns = [
            "".join(block for y, block in enumerate(pile) if (x, y) not in gone)
            for x, pile in enumerate(columns)
        ]


def moves(columns, rows, rules):
    room = [col for col, pile in enumerate(columns) if len(pile) < rows]
    return list(itertools.product(room, range(rules.piece_length)))


def worth(columns, rows, pieces, move, rules):
    """How many of the pieces it survives, the points, and how low they land."""
    after, points, over = land(columns, rows, pieces[0], move, rules)
    now = (not over, points, -len(columns[move[0]]))
    if over or not pieces[1:]:
        return now
    best = max(worth(after, rows, pieces[1:], then, rules) for then in moves(after, rows, rules))
    return tuple(map(sum, zip(now, best, strict=True)))


@pytest.mark.parametrize(("line", "length"), LENGTHS)
def test_the_bots_play_the_models_games(line, length):
    rng = random.Random(10 * line + length)
    for bot, sight, pieces, widest in [
        *[("random", 0, 30, 9)] * 4,
        ("greedy", 1, 10, 5),
        ("lookahead", 2, 3, 3),
    ]:
        rules = cc.Rules(line, length, rng.choice(SUBSETS))
        rows, cols, symbols = rng.randint(1, 12), rng.randint(1, widest), rng.randint(1, 3)
        results = cc.simulate_columns(
            bot, 1, line, pieces, rows=rows, cols=cols, symbols=symbols, rules=rules
        )
        played = results.replay(0)
        game, columns, score = played.restarted(), [""] * cols, 0
        for move in played.history:
            view, seen = cc.ColumnsView.of(game), [str(game.piece), str(game.next_piece)]
            assert view.moves == moves(columns, rows, rules)
            if sight:
                worths = [worth(columns, rows, seen[:sight], each, rules) for each in view.moves]
                assert move == view.moves[worths.index(max(worths))]
            columns, points, over = land(columns, rows, seen[0], move, rules)
            score += points
            assert view.preview(move) == game.place(move)
            piles = ["".join(pile)[::-1].rstrip(".") for pile in zip(*game.board.grid, strict=True)]
            assert piles == [pile[:rows] for pile in columns]
            assert (game.score, game.game_over) == (score, over)
        assert (results.scores[0], results.pieces[0]) == (score, game.pieces)
        assert cc.ColumnsGame.from_json(game.to_json()) == game


@pytest.mark.parametrize("length", range(1, 7))
def test_every_piece_is_dealt_about_as_often(length):
    manager = cc.BlockManager(1, 1, 2, seed=1, rules=cc.Rules(piece_length=length))
    dealt = [str(manager.random_piece()) for _ in range(100 * 2**length)]
    for piece in itertools.product("ab", repeat=length):
        assert 60 < dealt.count("".join(piece)) < 140
