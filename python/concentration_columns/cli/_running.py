"""What the commands that run a whole class's code have in common."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from concentration_columns.support.processors import usable_processors

INTERRUPTED = 130

no_sandbox_option = click.option(
    "--no-sandbox",
    is_flag=True,
    help="Let students' code use your files, the network and other programs, as you can.",
)


def default_jobs(memory_mb: int) -> int:
    """No more than the memory could bear if every submission took all that it may."""
    import psutil

    processors = usable_processors()
    return max(1, min(processors, psutil.virtual_memory().total // (2 * memory_mb * 2**20)))


@contextmanager
def progress_bars() -> Iterator[Callable[[str, int, int], None]]:
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    tasks: dict[str, progress.TaskID] = {}
    with progress.Progress(
        "{task.description}", *columns, console=console, disable=not console.is_terminal
    ) as bars:

        def show(doing: str, done: int, total: int) -> None:
            if doing not in tasks:
                tasks[doing] = bars.add_task(doing, total=total)
            bars.update(tasks[doing], completed=done)

        yield show


def printable(line: str) -> str:
    """A file's name or a line of code must not be able to steer the terminal."""
    return "".join(each if each.isprintable() else " " for each in line)
