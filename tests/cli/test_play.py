import subprocess
import sys

import concentration_columns as cc
import pytest
from click.testing import CliRunner
from concentration_columns.cli import main
from concentration_columns.terminal import launching
from display.own_games import Crashing
from textual.app import App


def run(*arguments):
    return CliRunner().invoke(main, ["play", *arguments], prog_name="concentration-columns")


@pytest.fixture
def games_played(monkeypatch):
    """The command finds a terminal, where someone quits at once."""
    games, real_run = [], App.run

    def run_and_quit(app):
        games.append(app.presenter.game.restarted())
        real_run(app, headless=True, auto_pilot=lambda pilot: pilot.press("q"))

    monkeypatch.setattr(launching, "in_a_terminal", lambda: True)
    monkeypatch.setattr(App, "run", run_and_quit)
    return games


@pytest.mark.parametrize(
    ("arguments", "game"),
    [
        ("columns --seed 7", cc.ColumnsGame(seed=7)),
        ("columns --rows 9 --cols 4 --symbols 3 --seed -7", cc.ColumnsGame(9, 4, 3, -7)),
        (
            "columns --line-length 4 --piece-length 1 --directions vertical,diagonal_up --seed 7",
            cc.ColumnsGame(seed=7, rules=cc.Rules(4, 1, ["vertical", "diagonal_up"])),
        ),
        ("concentration --seed 7", cc.ConcentrationGame(cc.Board(4, seed=7))),
        (
            "concentration --rows 3 --cols 4 --players 2 --seed 7",
            cc.ConcentrationGame(cc.Board(3, cols=4, seed=7), 2),
        ),
    ],
)
def test_a_seed_gives_the_game_that_it_gives_in_python(arguments, game, games_played):
    assert run(*arguments.split()).exit_code == 0
    assert games_played == [game]


@pytest.mark.parametrize(
    "arguments",
    [
        "columns --symbols 4 --line-length 4 --directions vertical,",
        "concentration --rows 2 --cols 3",
    ],
)
def test_the_parting_command_plays_the_same_game(arguments, games_played):
    _, command = run(*arguments.split()).output.split("again: concentration-columns play ")
    run(*command.split())
    first, second = games_played
    assert first == second


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("columns", "needs a terminal"),
        ("concentration", "needs a terminal"),
        ("concentration --rows 3", "tiles come in pairs"),
        ("columns --symbols 40", "1 to 26 different symbols"),
        ("columns --line-length 9", "'--line-length': line_length can be at most 8"),
        ("columns --directions across", "no direction called 'across'"),
        ("columns --seed one", "not a valid integer"),
    ],
)
def test_a_game_that_cannot_start_says_why(arguments, words):
    result = run(*arguments.split())
    assert result.exit_code != 0
    assert words in result.output


def test_without_textual_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "textual", None)
    result = run("columns")
    assert result.exit_code == 1
    assert "pip install textual" in result.output


def test_listing_the_command_loads_no_game_or_display():
    script = "import sys, concentration_columns.cli.play; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"textual", "anywidget", "concentration_columns.display"} & set(loaded)


def test_the_programs_help_lists_its_commands():
    result = CliRunner().invoke(main, ["--help"])
    assert result.exit_code == 0
    assert "Play Concentration or Columns" in result.output


def test_cc_play_runs_in_the_terminal_and_leaves_a_crash_on_it(monkeypatch, capsys):
    real_run = App.run

    def crash_and_quit(app):
        real_run(app, headless=True, auto_pilot=lambda pilot: pilot.press("up", "q"))

    monkeypatch.setattr(launching, "in_a_terminal", lambda: True)
    monkeypatch.setattr(App, "run", crash_and_quit)
    cc.play(Crashing())
    assert "self.piece[0] = self.piece[3]" in capsys.readouterr().out
    cc.play(cc.ConcentrationGame(cc.Board(4)))
    assert capsys.readouterr().out == "Turns: 0, Pairs: 0\n"
