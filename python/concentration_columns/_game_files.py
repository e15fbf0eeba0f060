"""Reading and writing saved games."""

import codecs
import os
from pathlib import Path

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
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def write(path: object, text: str) -> None:
    """Replace the file in one step, so that a failure cannot spoil an earlier save."""
    target = _path(path).resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        draft.write_text(text + "\n", encoding="utf-8", newline="\n")
        draft.replace(target)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise OSError(error.errno, f"cannot save the game: {error.strerror}", str(path)) from None
