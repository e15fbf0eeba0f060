"""Writes files whole or not at all."""

import contextlib
import os
import secrets
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from concentration_columns.grading.course.errors import CourseError


@contextlib.contextmanager
def replacing(path: Path, drafts: Path | None = None) -> Iterator[IO[bytes]]:
    """A file that becomes `path` if the block ends well. Until then it is in `drafts`."""
    draft = (drafts or path.parent) / f".{secrets.token_hex(8)}.draft"
    try:
        with draft.open("xb") as file:
            yield file
        os.replace(draft, path)
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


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
