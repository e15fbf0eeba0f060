"""``concentration-columns play``: either game, in the terminal."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from concentration_columns import Board, ColumnsGame, ConcentrationGame, Rules
from concentration_columns.cli._rules_options import rules_options
from concentration_columns.support import extras
from concentration_columns.terminal import launching

if TYPE_CHECKING:
    from concentration_columns.terminal.app import GameApp

# No window is large enough for more, and each side is drawn whole.
_SIDE = click.IntRange(1, 50)

_seed_option = click.option(
    "--seed", type=int, help="The same seed always gives the same game.  [default: a new one]"
)


@click.group("play")
def command() -> None:
    """Play Concentration or Columns in the terminal."""


@command.command()
@_seed_option
@click.option("--rows", type=_SIDE, default=4, show_default=True, help="Rows of tiles.")
@click.option("--cols", type=_SIDE, help="Columns of tiles.  [default: as many as rows]")
@click.option(
    "--players", type=click.IntRange(1, 8), default=1, show_default=True, help="How many players."
)
def concentration(seed: int | None, rows: int, cols: int | None, players: int) -> None:
    """Flip two tiles in each turn, and find every pair."""
    _require_textual()
    from concentration_columns.display.play.concentration import ConcentrationPresenter
    from concentration_columns.terminal.concentration import ConcentrationApp

    def deal(seed: int) -> ConcentrationPresenter:
        return ConcentrationPresenter(ConcentrationGame(Board(rows, cols=cols, seed=seed), players))

    _play(ConcentrationApp, deal, seed)


@command.command()
@_seed_option
@click.option("--rows", type=_SIDE, default=13, show_default=True, help="Rows of the board.")
@click.option("--cols", type=_SIDE, default=6, show_default=True, help="Columns of the board.")
@click.option("--symbols", type=int, default=6, show_default=True, help="Kinds of block.")
@rules_options
def columns(seed: int | None, rows: int, cols: int, symbols: int, **rules: Any) -> None:
    """Move falling pieces to make lines of equal blocks."""
    _require_textual()
    from concentration_columns.display.play.columns import ColumnsPresenter
    from concentration_columns.terminal.columns import ColumnsApp

    def deal(seed: int) -> ColumnsPresenter:
        return ColumnsPresenter(ColumnsGame(rows, cols, symbols, seed, rules=Rules(**rules)))

    _play(ColumnsApp, deal, seed)


def _require_textual() -> None:
    try:
        extras.require("textual", "Playing in the terminal")
    except ModuleNotFoundError as error:
        raise click.ClickException(str(error)) from None


def _play(kind: type[GameApp], deal: Callable[[int], Any], seed: int | None) -> None:
    try:
        app = kind(deal, launching.fresh_seed() if seed is None else seed)
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    if not launching.in_a_terminal():
        raise click.ClickException(
            "this game needs a terminal, for its keys and its screen. Type the command in a "
            "terminal window, with no pipe or redirection. To play in a notebook, end a cell "
            "with cc.ColumnsGame() or cc.ConcentrationGame(cc.Board(4))."
        )
    figures = launching.run(app)
    click.echo(f"{figures}\nTo play the same game again: {_same_command(app.seed)}")


def _same_command(seed: int | None) -> str:
    context = click.get_current_context()
    options = [
        f"--{name.replace('_', '-')} {value}"
        for name, value in context.params.items()
        if name != "seed" and context.get_parameter_source(name) != ParameterSource.DEFAULT
    ]
    return " ".join([context.command_path, *options, f"--seed {seed}"])
