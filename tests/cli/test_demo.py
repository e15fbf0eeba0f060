from pathlib import Path

from click.testing import CliRunner
from concentration_columns.cli import main

TRANSCRIPT = (Path(__file__).parents[1] / "engine" / "known" / "columns-transcript.txt").read_text(
    "ascii"
)


def demo(*arguments):
    result = CliRunner().invoke(main, ["demo", *arguments])
    assert result.exit_code == 0
    return result.output


def test_demo_columns_is_the_handouts_sample_output():
    assert demo("columns") == TRANSCRIPT


def test_demo_concentration_ends_with_every_tile_up():
    *_, last_turn, ending = demo("concentration").split("\n\n")
    tiles = " ".join(last_turn.splitlines()[1:5]).split()
    assert len(tiles) == 16
    assert all(tiles.count(image) == 2 for image in tiles)
    assert ending.startswith("All 8 pairs found")


def test_demo_alone_plays_both():
    assert demo().startswith(demo("concentration"))
    assert demo().endswith(TRANSCRIPT)


def test_an_unknown_command_lists_the_real_ones():
    result = CliRunner().invoke(main, ["dmeo"])
    assert result.exit_code == 2
    assert "The commands are demo, " in result.output
