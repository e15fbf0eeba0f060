"""The bots notebook judges its exercises itself, so its verdicts are held to the truth here."""

import statistics

import concentration_columns as cc
import pytest
from notebooks.solving import NOTEBOOKS, read, solved

PATH = NOTEBOOKS / "6_bots.ipynb"


def run_cells(notebook, *ids):
    sources = {cell.id: cell.source for cell in notebook.cells}
    names = {"cc": cc, "statistics": statistics}
    for name in ids:
        exec(sources[name], names)
    return names


@pytest.mark.parametrize(("load", "verdict"), [(read, "Keep trying"), (solved, "Well done")])
def test_the_elephant_is_praised_only_once_it_remembers(load, verdict, capsys):
    run_cells(load(PATH), "elephant")
    assert verdict in capsys.readouterr().out


@pytest.mark.parametrize(
    ("load", "verdict"), [(read, "just as the greedy one"), (solved, "beats the greedy one!")]
)
def test_the_greedy_bot_is_beaten_only_by_a_better_one(load, verdict, capsys):
    run_cells(load(PATH), "challenge", "my-bot")
    said = capsys.readouterr().out
    assert verdict in said
    assert ("beats" in said) == (load is solved)


def test_a_worse_bot_is_told_so(capsys):
    run_cells(read(PATH), "challenge")["challenge"]("random")
    assert "still ahead" in capsys.readouterr().out


@pytest.mark.parametrize("games", [1, 2, 29, range(5, 7)])
def test_a_few_games_give_no_verdict(games, capsys):
    run_cells(read(PATH), "challenge")["challenge"]("random", games)
    assert "may be chance" in capsys.readouterr().out


@pytest.mark.parametrize("settings", [{"games": range(100, 130)}, {"seed": None}])
def test_both_bots_get_the_same_games(settings, capsys):
    run_cells(read(PATH), "challenge")["challenge"]("greedy", **settings)
    assert "just as the greedy one" in capsys.readouterr().out


def test_careful_plays_as_the_greedy_bot_does_as_the_text_says():
    careful = run_cells(read(PATH), "careful")["careful"]
    ours, built_in = (cc.simulate_columns(bot, 10, 1, 200) for bot in (careful, "greedy"))
    assert ours.scores == built_in.scores
