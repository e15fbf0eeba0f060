"""Reading and writing saved games."""

import os
from pathlib import Path

from concentration_columns.support.files import decode_text, drafted

MAX_BYTES = 128 * 2**20


def _path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"path must be a file's name, like 'game.json', not {path!r:.60}")
    return Path(path).expanduser()


def read(path: object) -> str:
    """The file's text, also after an editor has saved it again in another encoding."""
    with _path(path).open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError(f"{path} is not a saved game: it is over {MAX_BYTES // 2**20} MB")
    return decode_text(data)


def write(path: object, text: str) -> None:
    """Replace the file in one step, so that a failure cannot damage an earlier save."""
    data = f"{text}\n".encode()
    if len(data) > MAX_BYTES:
        raise ValueError(
            f"this game is too long to save: a saved game can be at most {MAX_BYTES // 2**20} MB. "
            "Nothing was written"
        )
    try:
        with drafted(_path(path).resolve()) as file:
            file.write(data)
    except OSError as error:
        raise OSError(error.errno, f"cannot save the game: {error.strerror}", str(path)) from None
