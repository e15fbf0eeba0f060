import runpy
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import concentration_columns as cc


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
