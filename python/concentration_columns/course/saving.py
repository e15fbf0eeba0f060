"""Reads and writes a class's files, whole or not at all, and says what stops it."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from concentration_columns.submission.errors import CourseError
from concentration_columns.submission.unpacking import ZIP_ERRORS
from concentration_columns.support.files import drafted


@contextlib.contextmanager
def replacing(path: Path, drafts: Path | None = None) -> Iterator[IO[bytes]]:
    """`drafted`, with a CourseError for whatever stops the writing."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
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


@contextlib.contextmanager
def reading(
    path: Path, advice: str = "Restore it, or move it away and grade the download again."
) -> Iterator[None]:
    try:
        yield
    except CourseError:
        raise
    except OSError as error:
        raise CourseError(f"{path} cannot be read: {error.strerror}. {advice}") from None
    except (LookupError, TypeError, AttributeError, RecursionError, *ZIP_ERRORS) as error:
        why = f"it has no {error}" if isinstance(error, KeyError) else error
        raise CourseError(f"{path} cannot be read: it is damaged ({why}). {advice}") from None


def require_version(path: Path, document: dict[str, Any], newest: int) -> None:
    if document["version"] > newest:
        raise CourseError(f"{path} is from a newer release. Upgrade concentration-columns.")
