"""Games that a program changes, against a naive model, through saving, loading and undo."""

import copy
import itertools
import json
import pickle
import random

import concentration_columns as cc
import pytest


class Model:
    """Columns are strings from the floor up, with no top. Pieces come from an unchanged game."""

    def __init__(self, game):
        self.rows, self.rules, self.columns = game.rows, game.rules, [""] * game.cols
        self.dealer = cc.BlockManager(1, 1, game.symbols, game.seed, rules=game.rules)
        self.pieces = [str(self.dealer.random_piece()) for _ in range(2)]
        self.score = self.cleared = 0

    @property
    def is_over(self):
        heights = list(map(len, self.columns))
        return max(heights) > self.rows or min(heights) >= self.rows

    def take_out(self, gone):
        self.columns = [
            "".join(block for y, block in enumerate(pile) if (x, y) not in gone)
            for x, pile in enumerate(self.columns)
        ]

    def cascade(self):
        blocks = {(x, y): b for x, pile in enumerate(self.columns) for y, b in enumerate(pile)}
        gone = set()
        for (x, y), (dx, dy) in itertools.product(blocks, [(1, 0), (0, 1), (1, 1), (1, -1)]):
            run = [(x + n * dx, y + n * dy) for n in range(self.rules.line_length)]
            if all(blocks.get(cell) == blocks[x, y] for cell in run):
                gone.update(run)
        self.take_out(gone)
        return [len(gone), *self.cascade()] if gone else []

    def act(self, name, value):
        if name in ("piece", "next_piece"):
            self.pieces[name == "next_piece"] = value
        elif name == "cycle":
            self.pieces[0] = self.pieces[0][-1] + self.pieces[0][:-1]
        elif name == "add_points":
            self.score += value
        elif name == "remove_blocks":
            self.take_out({(col, self.rows - 1 - row) for row, col in value})
        elif name == "push_rows":
            below = ["".join(pile)[::-1] for pile in zip(*value.split("\n"), strict=True)]
            self.columns = [
                a.replace(".", "") + b for a, b in zip(below, self.columns, strict=True)
            ]
        else:
            self.columns[value] += self.pieces[0][::-1]
            self.pieces = [self.pieces[1], str(self.dealer.random_piece())]
        rounds = self.cascade()
        self.score += sum(10 * number * blocks for number, blocks in enumerate(rounds, 1))
        self.cleared += sum(rounds)
        return rounds


def any_action(game, rng):
    def text(length, symbols):
        return "".join(rng.choices(symbols, k=length))

    cells = list(itertools.product(range(game.rows), range(game.cols)))
    return rng.choice(
        [
            *[("place", rng.choice(game.moves)[0])] * 3,
            ("cycle", None),
            (rng.choice(["piece", "next_piece"]), text(game.rules.piece_length, "ab*é")),
            ("add_points", rng.randint(-game.score // 2, 9)),
            ("remove_blocks", rng.choices(cells, k=rng.randint(0, 6))),
            ("push_rows", "\n".join(text(game.cols, "ab#.") for _ in range(rng.choice([1, 1, 5])))),
        ]
    )


def piles(board):
    return ["".join(pile)[::-1].rstrip(".") for pile in zip(*board.grid, strict=True)]


def assert_alike(game, model):
    assert piles(game.board) == [pile[: game.rows] for pile in model.columns]
    assert (game.score, game.blocks_cleared) == (model.score, model.cleared)
    assert game.game_over == model.is_over
    if not game.game_over:
        assert [str(game.piece), str(game.next_piece)] == model.pieces
        assert game.board[game.position] == "."


@pytest.mark.parametrize("seed", range(60))
def test_a_changed_game_follows_the_model(seed):
    rng = random.Random(seed)
    rules = cc.Rules(rng.randint(2, 4), rng.randint(1, 4)) if seed % 2 else cc.Rules()
    game = cc.ColumnsGame(rng.randint(3, 12), rng.randint(1, 6), 3, seed, rules=rules)
    model, before_each_landing, turns = Model(game), [], 0
    for _ in range(80):
        if game.pieces and (game.game_over or rng.random() < 0.1):
            game.undo()
            model, turns = before_each_landing.pop(), 0
            assert_alike(game, model)
        if game.game_over:
            break
        name, value = any_action(game, rng)
        if name == "place":
            # Undo gives the piece back as it was before any cycling.
            before_each_landing.append(copy.deepcopy(model))
            for _ in range(-turns % rules.piece_length):
                before_each_landing[-1].act("cycle", None)
        turns = {"cycle": turns + 1, "piece": 0, "place": 0}.get(name, turns)
        rounds = model.act(name, value)
        if name in ("piece", "next_piece"):
            setattr(game, name, value)
        elif outcome := getattr(game, name)(*[value] * (name != "cycle")):
            for each in (outcome, pickle.loads(pickle.dumps(outcome))):
                assert (each.rounds, list(map(len, each.cleared))) == (rounds, rounds)
                assert (each.game_over, each.board) == (game.game_over, game.board)
                assert each.boards[-1] == game.board
        assert_alike(game, model)
        if not game.game_over and game.position[0] + 1 < game.rows - game.board.height(
            game.position[1]
        ):
            game.tick()
        if rng.random() < 0.2:
            loaded = cc.ColumnsGame.from_json(game.to_json())
            assert loaded == game
            game = loaded
    steps = cc.step_game(game)
    assert steps[-1].board.grid == game.board.grid == cc.show(game.board).grid
    assert game.restarted() == cc.ColumnsGame(game.rows, game.cols, 3, seed, rules=rules)


def test_undo_keeps_the_changes_that_were_made_before_the_piece_landed():
    game = cc.ColumnsGame(seed=1)
    game.piece = "*ab"
    game.add_points(7)
    before = copy.copy(game)
    game.hard_drop()
    game.push_rows("xyxyxy")
    game.add_points(100)
    game.undo()
    assert (game, str(game.piece), game.score, game.symbols) == (before, "*ab", 7, "abcdef")


def test_rising_blocks_lift_the_piece_and_a_full_column_sends_it_to_the_next():
    game = cc.ColumnsGame(3, 3, seed=1)
    game.cycle(), game.tick(), game.tick()
    piece = game.piece
    game.push_rows(".x.")
    assert game.position == (1, 1)
    game.push_rows(".x. .y.")
    assert (game.position, game.piece) == ((0, 2), piece)


def test_blocks_that_are_pushed_far_above_the_top_count_for_lines_and_fall_back():
    game = cc.ColumnsGame(board=".. a. b.", seed=1)
    outcome = game.push_rows("x. " * 9)
    assert (outcome.rounds, outcome.game_over, str(game.board)) == ([9], False, "..\na.\nb.")
    assert (outcome.piece, outcome.column, outcome.piece_cells) == (None, None, {})
    assert outcome.falls == [{(-7, 0): (2, 0), (-8, 0): (1, 0)}]
    assert repr(outcome) == "<Outcome of a change: 90 points, rounds [9]>"


def test_step_game_tells_each_change():
    game = cc.ColumnsGame(board="... ... b.. aca", seed=1)
    game.next_piece = "***"
    game.remove_blocks([(3, 0), (0, 0)])
    game.push_rows("xxx")
    game.add_points(-1)
    steps = cc.step_game(game)
    assert [step.caption for step in steps if "program" in step.caption] == [
        "The program changes the next piece to '***'.",
        "The program removes 1 block.",
        "The program pushes 1 row in from below.",
        "The program takes away 1 point.",
    ]
    assert ["".join(step.board.grid[3]) for step in steps[1:5]] == ["aca", ".ca", "bca", "xxx"]
    assert [step.board.highlight for step in steps[2:4]] == [((3, 0),), ((3, 0),)]
    assert steps[-1].variables["score"] == game.score == 29


@pytest.mark.parametrize(
    ("change", "error", "words"),
    [
        ("game.piece = 'ab'", ValueError, "exactly three symbols"),
        ("game.piece = cc.Piece('*', rules=cc.Rules(3, 1))", ValueError, "exactly three symbols"),
        ("game.next_piece = 'a.b'", ValueError, "'.' cannot be a symbol"),
        ("game.next_piece = None", TypeError, "a piece must be"),
        ("game.piece = '*#z'", ValueError, "no room for the new symbol '#'"),
        ("game.remove_blocks([(12, 0), (13, 0)])", IndexError, r"\(13, 0\) is off the board"),
        ("game.remove_blocks((12, 0))", TypeError, "a list of pairs"),
        ("game.push_rows('abc')", ValueError, "'abc' has 3 cells, but the board has 6 columns"),
        ("game.push_rows(['abcabc'])", TypeError, "rows must be text"),
        ("game.add_points(-1)", ValueError, "-1 points cannot be added to a score of 0"),
        ("game.add_points(2**62)", ValueError, "cannot be added"),
        ("game.add_points(1.5)", TypeError, "points must be a whole number"),
    ],
)
def test_a_refused_change_says_why_and_changes_nothing(change, error, words):
    game = cc.ColumnsGame(symbols=25, seed=1)
    game.place(0)
    before = copy.copy(game)
    with pytest.raises(error, match=words):
        exec(change, {"cc": cc, "game": game})
    assert (game, game.board.symbols) == (before, before.board.symbols)


def test_a_finished_game_cannot_be_changed():
    game = cc.ColumnsGame(1, 2, seed=1)
    assert game.push_rows("a. b.").game_over
    with pytest.raises(cc.IllegalMoveError, match="game is over"):
        game.add_points(1)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ([[2, {"add_points": 7}]], "change 0 is out of order"),
        ([[1, {"add_points": 7}], [0, {"piece": "abc"}]], "change 1 is out of order"),
        ([[1, {"push_rows": "ab"}]], "change 0 is illegal: a row of 'ab'"),
        ([[1, {"add_points": 8}]], "its score is 7"),
        ([[0, {"add_points": 7}]], "edited"),
    ],
)
def test_an_edit_to_the_saved_changes_is_noticed(changes, words):
    game = cc.ColumnsGame(seed=1)
    game.place(0)
    game.add_points(7)
    with pytest.raises(ValueError, match=words):
        cc.ColumnsGame.from_json(json.dumps(json.loads(game.to_json()) | {"changes": changes}))
