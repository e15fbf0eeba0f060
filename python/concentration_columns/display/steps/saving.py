"""Writes a Trace to a file, of the kind that the file's ending names."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from concentration_columns.support.extras import install_command
from concentration_columns.support.files import drafted
from concentration_columns.support.words import brief, listed

if TYPE_CHECKING:
    from concentration_columns.display.steps.step import Step
    from concentration_columns.display.steps.trace import Trace

# matplotlib carries the font, so that a GIF has its arrows and accents on every computer.
_GIF_LIBRARIES = {"PIL": "pillow", "matplotlib": "matplotlib"}


class _Kind(NamedTuple):
    name: str
    most_steps: int
    make: Callable[[str, Sequence[Step]], bytes]


def _page(title: str, steps: Sequence[Step]) -> bytes:
    from concentration_columns.display.steps.page import page

    return page(title, steps)


def _animation(title: str, steps: Sequence[Step]) -> bytes:
    missing = [name for module, name in _GIF_LIBRARIES.items() if find_spec(module) is None]
    if missing:
        raise ModuleNotFoundError(
            f"Saving a GIF needs {listed(missing)}, from this package's extra `gif`. "
            f"Run: {install_command(*missing)}\nSaving as .html needs nothing more."
        )
    from concentration_columns.display.steps.gif.animation import animation

    return animation(title, steps)


_PAGE = _Kind("a web page", 5000, _page)
_KINDS = {".html": _PAGE, ".htm": _PAGE, ".gif": _Kind("a GIF", 300, _animation)}


def save(trace: Trace, numbers: range, path: object) -> None:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f'save needs the name of a file, such as "steps.html", not {brief(path)}')
    target = Path(path).expanduser()
    kind = _KINDS.get(target.suffix.lower())
    if kind is None:
        raise ValueError(
            f"cannot save a trace as {target.name!r}: end the name in .html for the player, "
            "or in .gif for an animation"
        )
    if len(numbers) > kind.most_steps:
        raise ValueError(
            f"{kind.name} holds at most {kind.most_steps:,} steps, not {len(numbers):,}. "
            f"Choose a part, as in save({target.name!r}, first={numbers[0]}, "
            f"last={numbers[kind.most_steps - 1]})"
        )
    try:
        with drafted(target.resolve()) as file:
            file.write(kind.make(trace.title, trace[numbers.start : numbers.stop]))
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, f"cannot save the trace: {error.strerror}", str(path)) from None
