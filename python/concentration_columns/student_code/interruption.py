"""Keeps our own frames out of what a notebook shows when a student presses ■."""

from collections.abc import Iterator
from contextlib import contextmanager

from concentration_columns.student_code import tracebacks


@contextmanager
def briefly_if_interrupted() -> Iterator[None]:
    """It is still a KeyboardInterrupt, so that Run All stops."""
    try:
        yield
    except KeyboardInterrupt as interrupt:
        lines = ["Interrupted. Run the cell again when you are ready."]
        lines += [f"It had reached {place}" for place in tracebacks.student_places(interrupt)[-1:]]
        # IPython shows these lines in place of the traceback.
        vars(interrupt)["_render_traceback_"] = lambda: lines
        raise
