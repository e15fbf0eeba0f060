"""A progress bar that appears only once a run has turned out to be long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from markupsafe import Markup

from concentration_columns.support.extras import in_notebook
from concentration_columns.support.words import counted

SECONDS_BEFORE_SHOWING = 0.5
SECONDS_BETWEEN_UPDATES = 0.1

Update = Callable[[int], None]


@contextmanager
def progress_bar(total: int, wanted: bool) -> Iterator[Update]:
    """Give a function to call, as often as you like, with the number of games done."""
    with ExitStack() as stack:
        due = time.monotonic() + SECONDS_BEFORE_SHOWING
        draw: Update | None = None

        def update(done: int) -> None:
            nonlocal due, draw
            if not wanted or time.monotonic() < due:
                return
            if draw is None:
                bar = _notebook_bar if in_notebook() else _terminal_bar
                draw = stack.enter_context(bar(total))
            draw(done)
            due = time.monotonic() + SECONDS_BETWEEN_UPDATES

        yield update


@contextmanager
def _notebook_bar(total: int) -> Iterator[Update]:
    display = sys.modules["IPython.display"].display
    handle = display({"text/plain": ""}, raw=True, display_id=True)

    def draw(done: int) -> None:
        words = f"{done:,} of {counted(total, 'game')}"
        bar = Markup('<progress value="{}" max="{}" style="width:20em"></progress> {}')
        html = str(bar.format(done, total, words))
        handle.update({"text/html": html, "text/plain": words}, raw=True)

    try:
        yield draw
    finally:
        handle.update({"text/html": "", "text/plain": ""}, raw=True)


@contextmanager
def _terminal_bar(total: int) -> Iterator[Update]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        auto_refresh=False,
        # What a bot prints must still reach the file that output is sent to.
        redirect_stdout=sys.stdout is not None and sys.stdout.isatty(),
        disable=not console.is_terminal,
    ) as progress:
        task = progress.add_task("Playing", total=total)
        yield lambda done: progress.update(task, completed=done, refresh=True)
