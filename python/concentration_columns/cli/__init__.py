"""The ``concentration-columns`` command. Each public module here defines one ``command``."""

import importlib
import io
import pkgutil
import sys

import click

from concentration_columns import __version__


class _CommandsByFile(click.Group):
    """Imports a command only when it is asked for, so no command pays for another's libraries."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        names = (module.name for module in pkgutil.iter_modules(__path__))
        return sorted(name for name in names if not name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        names = self.list_commands(ctx)
        if cmd_name not in names:
            if cmd_name.startswith("-"):
                return None
            ctx.fail(f"There is no command {cmd_name!r}. The commands are {', '.join(names)}.")
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command


@click.group(cls=_CommandsByFile, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="concentration-columns")
def main() -> None:
    """Play, study and grade the Concentration and Columns labs."""
    for stream in (sys.stdout, sys.stderr):
        # A console whose code page lacks a character should show a stand-in, not crash.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
