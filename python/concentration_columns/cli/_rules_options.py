"""The flags that choose a version of Columns."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from concentration_columns import Rules

Command = TypeVar("Command", bound=Callable[..., Any])

_CLASSIC = Rules()


def rules_options(command: Command) -> Command:
    """Gives a command the three arguments of Rules, checked. One that was left out is None."""
    directions = ",".join(_CLASSIC.directions)
    options = [
        ("--line-length", int, "N", "The fewest blocks in a line.", _CLASSIC.line_length),
        ("--piece-length", int, "N", "The blocks in a piece.", _CLASSIC.piece_length),
        ("--directions", str, "LIST", f"The ways that a line may run, from {directions}.", "all"),
    ]
    for flag, kind, metavar, purpose, default in reversed(options):
        text = f"{purpose}  [default: {default}]"
        option = click.option(flag, type=kind, metavar=metavar, help=text, callback=_checked)
        command = option(command)
    return command


def _checked(_: click.Context, option: click.Parameter, value: Any) -> Any:
    if value is None:
        return None
    try:
        rules = Rules(**{str(option.name): value})
    except ValueError as error:
        raise click.BadParameter(str(error)) from None
    return ",".join(rules.directions) if option.name == "directions" else value
