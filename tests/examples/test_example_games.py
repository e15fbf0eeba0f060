import random
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import concentration_columns as cc
from concentration_columns.display.play.own_game import OwnGamePresenter


def run(name):
    return runpy.run_path(
        str(Path(cc.__file__).parent / "examples" / f"{name}.py"), None, "__main__"
    )


def test_the_text_game_shows_a_miss_and_forgives_bad_answers(monkeypatch, capsys):
    board = cc.Board.from_images(["fox", "dog", "dog", "fox"])
    answers = iter(["fox", "9", "0", "0", " 1 ", "", "0", "3", "2", "1"])
    monkeypatch.setattr(cc, "Board", lambda rows: board)
    monkeypatch.setattr("builtins.input", lambda prompt: next(answers))
    run("concentration_in_text")
    words = " ".join(capsys.readouterr().out.split())
    assert words.startswith("0 1 2 3 Type one of the numbers on the board. Sorry, there is no")
    assert "face-down tile. fox dog 2 3 0 1 2 3 fox 1 2 3 fox 1 2 fox A match!" in words
    assert words.endswith("You found every pair in 3 turns.")


class Canvas:
    """Stands in for tkinter's, since a test has no screen. It keeps its texts and its timers."""

    def __init__(self):
        self.texts, self.timers = [], {}

    def pack(self):
        pass

    def create_rectangle(self, *corners, fill, outline):
        pass

    def create_text(self, x, y, text, **style):
        self.texts.append(text)

    def delete(self, tag):
        self.texts.clear()

    def after(self, milliseconds, then):
        self.timers[timer := object()] = then
        return timer

    def after_cancel(self, timer):
        self.timers.pop(timer, None)


def test_the_window_game_flashes_each_round_and_stops_at_the_end(monkeypatch):
    game, canvas, tkinter = cc.ColumnsGame(symbols=3, seed=1), Canvas(), MagicMock()
    tkinter.Tk, tkinter.Canvas = type("Tk", (MagicMock,), {}), lambda *_, **__: canvas
    monkeypatch.setitem(sys.modules, "tkinter", tkinter)
    monkeypatch.setattr(cc, "ColumnsGame", type("Game", (), {"__new__": lambda *_, **__: game}))
    _, on_key = run("columns_in_a_window")["window"].bind.call_args.args
    for key in ("Left", "Up", "x", "Down", "space", "Right", "space"):
        on_key(SimpleNamespace(keysym=key))
    assert game.history == [(1, 1), (3, 0)]
    flashed = 0
    while canvas.timers:
        (timer,) = canvas.timers
        canvas.timers.pop(timer)()
        flashed += canvas.texts.count("*")
    assert flashed == game.blocks_cleared > 0
    assert canvas.texts[-1] == f"Score {game.score}, game over"


def played(name, monkeypatch):
    games = []
    monkeypatch.setattr(cc, "play", games.append, raising=False)
    run(name)
    return games[0]


def test_the_computer_takes_its_turns_and_finds_pairs(monkeypatch):
    own = played("against_the_computer", monkeypatch)
    own.game = game = cc.ConcentrationGame(cc.Board(4, seed=1), players=2)
    presenter, images = OwnGamePresenter(own), [tile.image for tile in game.board]
    assert "no undo" in presenter.act("undo")[-1].notes
    while not game.game_over:
        assert game.current_player == 0
        # The player misses for as long as that is possible.
        first = game.first_flip
        position = min(
            game.face_down, key=lambda at: first is not None and images[at] == images[first]
        )
        assert not presenter.act("flip", position)[-1].has_crashed
    assert game.scores[1] >= 7


def test_the_magic_jewel_comes_and_removes_every_block_like_the_one_below(monkeypatch):
    own = played("magic_jewel", monkeypatch)
    own.game = game = cc.ColumnsGame(seed=1)
    presenter = OwnGamePresenter(own)
    for key in ["left", "right", "cycle"] * 3:
        presenter.act(key)
        presenter.act("hard_drop")
    assert str(game.piece) == "***"
    below, score = game.board[game.rows - game.board.height(2), 2], game.score
    blocks = str(game.board).count(below)
    while game.pieces == 9:
        assert not presenter.act("soft_drop")[-1].has_crashed
    assert below not in str(game.board)
    assert game.score >= score + 30 + 10 * blocks


def test_the_garbage_battle_sends_rows_until_one_bot_loses(monkeypatch, capsys):
    game = cc.ColumnsGame(seed=1)
    monkeypatch.setattr(cc, "ColumnsGame", type("Game", (), {"__new__": lambda _: game}))
    monkeypatch.setattr(random, "choices", random.Random(1).choices)
    names = run("garbage_battle")
    assert [each.game_over for each in names["games"]] == [
        names["winner"] == 1,
        names["winner"] == 0,
    ]
    for each in names["games"]:
        assert any("pushes 1 row" in step.caption for step in cc.step_game(each))
    assert capsys.readouterr().out.endswith(f"{names['BOTS'][names['winner']]} wins.\n")
