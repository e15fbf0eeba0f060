"""Writes files whole or not at all."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from concentration_columns.submission.errors import CourseError
from concentration_columns.support.files import drafted


@contextlib.contextmanager
def replacing(path: Path, drafts: Path | None = None) -> Iterator[IO[bytes]]:
    """`drafted`, with a CourseError for whatever stops the writing."""
    try:
        with drafted(path, drafts) as file:
            yield file
    except OSError as error:
        raise cannot_write(path, error) from None


def require_writable(path: Path) -> None:
    """Finds out before the work is done that Excel holds a file open."""
    try:
        path.open("r+b").close()
    except FileNotFoundError:
        pass
    except OSError as error:
        raise cannot_write(path, error) from None


def cannot_write(path: Path, error: OSError) -> CourseError:
    is_held = isinstance(error, PermissionError) and path.is_file()
    advice = (
        " If it is open in Excel or another program, close it and try again." if is_held else ""
    )
    return CourseError(f"{path} cannot be written: {error.strerror}.{advice}")
