import copy
import dataclasses
import pickle
import traceback

import concentration_columns as cc
import pytest
from simulation.test_simulation import EXACT, assert_mean_near


def any_move(view):
    return view.rng.choice(view.moves)


def any_tile(view):
    return view.rng.choice(view.face_down)


def views_of(simulate, bot, **settings):
    views = []
    results = simulate(lambda view: bot(views.append(view) or view), games=1, seed=1, **settings)
    return views, results.replay(0)


def test_a_seed_gives_a_bot_the_luck_that_it_had_in_the_release():
    columns = cc.simulate_columns(any_move, 5, seed=1)
    assert list(columns.scores) == [180, 0, 0, 60, 0]
    assert list(columns.pieces) == [23, 9, 15, 16, 17]
    assert list(cc.simulate_concentration(any_tile, games=5, seed=1).turns) == [54, 84, 73, 22, 111]


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"rows": 3, "cols": 40},
        {"symbols": "XO#"},
        {"rules": cc.Rules(line_length=4, piece_length=2)},
    ],
)
def test_a_columns_view_that_is_kept_still_shows_its_own_moment(settings):
    views, finished = views_of(cc.simulate_columns, any_move, max_pieces=25, **settings)
    game = finished.restarted()
    for view, made in zip(views, finished.history, strict=True):
        assert view == cc.ColumnsView.of(game)
        assert view.moves == [
            (column, rotation)
            for column in range(game.cols)
            if game.board.height(column) < game.rows
            for rotation in range(game.rules.piece_length)
        ]
        for move in view.moves:
            played = copy.copy(game)
            outcome, after = played.place(move), view.after(move)
            assert view.preview(move) == outcome
            assert outcome.board == after.board == played.board
            assert (after.moves, after.score) == (played.moves, played.score)
        game.place(made)


def test_a_concentration_view_that_is_kept_still_shows_its_own_moment():
    views, finished = views_of(cc.simulate_concentration, any_tile, pairs=3)
    game = finished.restarted()
    for view, position in zip(views, finished.history, strict=True):
        assert view == cc.ConcentrationView.of(game)
        game.flip(position)


@pytest.mark.parametrize(
    "settings", [{}, {"rows": 5, "cols": 40, "symbols": "●▲■", "rules": cc.Rules(4, 2)}]
)
def test_the_first_view_and_a_position_make_any_view_of_a_game(settings):
    views, _ = views_of(cc.simulate_columns, any_move, max_pieces=60, **settings)
    first = pickle.loads(pickle.dumps(views[0]))
    for view in (*views, views[0].after(0, 0), copy.deepcopy(views[-1])):
        made = first._at(pickle.loads(pickle.dumps(view._position())))
        assert (made, made.rules, made.board.seed) == (view, view.rules, 0)
        assert made.rng is first.rng
        assert [*map(made.preview, made.moves)] == [*map(view.preview, view.moves)]


def test_a_position_from_another_kind_of_game_is_refused():
    view = cc.ColumnsView.of(cc.ColumnsGame(symbols=3))
    blocks, *rest = view._position()
    for other in (blocks[1:], b"\x04" + blocks[1:]):
        with pytest.raises(ValueError, match="another kind of game"):
            view._at((other, *rest))


def test_what_a_bot_does_to_its_view_spoils_nothing():
    def vandal(view):
        move = any_move(view)
        view.board.add_piece("aaa", min(range(6), key=view.board.height))
        assert view.preview(move) == dataclasses.replace(view).preview(move)
        view.moves.clear()
        return move

    spoiled, plain = (cc.simulate_columns(bot, 5, 1, 8) for bot in (vandal, any_move))
    assert spoiled.to_dict() == plain.to_dict()


def test_every_preview_on_a_board_that_is_not_at_rest_finds_its_lines():
    board, piece = cc.BlockManager.from_text(".... .... .... aaa."), cc.Piece("bcd")
    view = cc.ColumnsView(board, piece, None, [], 0, None, board)
    assert [view.preview(3, rotation).rounds for rotation in range(3)] == [[3]] * 3


@pytest.mark.parametrize(
    ("simulate", "bot", "last"),
    [(cc.simulate_columns, any_move, "score"), (cc.simulate_concentration, any_tile, "turns")],
)
def test_a_view_is_a_frozen_dataclass(simulate, bot, last):
    view = views_of(simulate, bot)[0][3]
    assert list(vars(view)) == [field.name for field in dataclasses.fields(view)]
    assert view == pickle.loads(pickle.dumps(view)) == copy.deepcopy(view)
    assert dataclasses.asdict(dataclasses.replace(view, **{last: 99}))[last] == 99
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(view, last, 99)
    with pytest.raises(TypeError, match="required positional arguments"):
        type(view)()


class Remembers:
    def __init__(self):
        self.seen = {}

    def __call__(self, view):
        self.seen |= view.flipped
        known = [p for p in view.face_down if p in self.seen]
        wanted = known if view.first_flip is None else [view.first_flip]
        twins = [p for p in known if any(q != p and self.seen[q] == self.seen[p] for q in wanted)]
        return (twins or [p for p in view.face_down if p not in self.seen])[0]


def test_a_class_is_made_anew_for_each_game_and_meets_the_same_deals():
    results = cc.simulate_concentration(Remembers, 4, 3000, seed=1)
    assert_mean_near(results, EXACT[4])
    built_in = cc.simulate_concentration("random", 4, 10, seed=1)
    assert results.replay(7).restarted() == built_in.replay(7).restarted()


def test_a_bot_sees_no_seed_and_no_hidden_image():
    views = []

    def watcher(view):
        views.append(view)
        return view.rng.choice(getattr(view, "moves", None) or view.face_down)

    game = cc.simulate_concentration(watcher, games=1, seed=1).replay(0)
    hidden = {tile.image.encode() for tile in game.board} - {
        game.board[game.history[0]].image.encode()
    }
    assert not any(
        image in repr(vars(views[1])).encode().replace(b"Random", b"") for image in hidden
    )

    for seed in (1, 2):
        views.clear()
        cc.simulate_columns(watcher, games=1, seed=seed)
        assert {views[0].board.seed, views[0].preview(0).board.seed} == {0}


def third_move(answer):
    def bot(view):
        return answer() if view.board.height(1) else (view.board.height(0) // 3, 0)

    return bot


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda: (9, 0), r"answered \(9, 0\), but there is no column 9"),
        (lambda: None, "is a return missing"),
        (lambda: "left", "a move is a .column, rotation. pair"),
        (lambda: cc.ColumnsGame(seed=1).preview(0), "a move is a .column, rotation. pair"),
        (lambda: (0.5, 0), "column must be a whole number"),
        (lambda: 1 // 0, "raised ZeroDivisionError"),
    ],
)
def test_a_bots_fault_is_reported_so_that_it_can_be_replayed(answer, words):
    bot = third_move(answer)
    with pytest.raises(cc.BotError, match=f"In game 4, at move 2, bot .*{words}") as caught:
        cc.simulate_columns(bot, games=range(4, 9), seed=3, symbols=26)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.game_number, error.move_number, error.game.history) == (4, 2, [(0, 0), (1, 0)])
    with pytest.raises(cc.BotError) as again:
        eval(str(error).splitlines()[-2], {"cc": cc, "bot": bot})
    assert str(again.value) == str(error)


def test_a_bot_that_never_finishes_is_stopped():
    with pytest.raises(cc.BotError, match="same tiles again and again"):
        cc.simulate_concentration(lambda view: view.face_down[0], pairs=3, seed=1)


def test_a_bots_exception_keeps_its_traceback():
    with pytest.raises(cc.BotError) as caught:
        cc.simulate_columns(any_tile)
    assert traceback.extract_tb(caught.value.__cause__.__traceback__)[-1].name == "any_tile"


def test_ctrl_c_inside_a_bot_is_no_fault_of_the_bot():
    def interrupted(view):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cc.simulate_columns(interrupted)
