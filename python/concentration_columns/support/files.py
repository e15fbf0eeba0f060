"""Reads a text file however it was saved, and writes a file whole or not at all."""

import codecs
import contextlib
import io
import os
import re
import time
import tokenize
from collections.abc import Iterator
from pathlib import Path
from typing import IO

_BOMS = {
    "utf-32-le": codecs.BOM_UTF32_LE,
    "utf-32-be": codecs.BOM_UTF32_BE,
    "utf-16-le": codecs.BOM_UTF16_LE,
    "utf-16-be": codecs.BOM_UTF16_BE,
    "utf-8": codecs.BOM_UTF8,
}


def decode_text(data: bytes) -> str:
    """UTF-8, UTF-16, a declared encoding or Windows-1252, with no BOM and plain line ends."""
    text = data.decode(encoding_of(data), "replace")
    return re.sub(r"\r(?:\r*\n)?", "\n", text).lstrip("\ufeff").rstrip("\x1a")


def encoding_of(data: bytes) -> str:
    """The codec that a file was saved in. It keeps a BOM as U+FEFF, so encoding restores it."""
    # charset-normalizer takes some valid UTF-8 for Windows-1252, gives up on a damaged file and
    # cannot follow a coding line. So it is asked only where many zero bytes hint at UTF-16.
    for encoding, bom in _BOMS.items():
        if data.startswith(bom):
            return encoding
    if data.count(0) > len(data) // 4:
        from charset_normalizer import from_bytes

        choices = ["utf_8", "utf_16_le", "utf_16_be"]
        if match := from_bytes(data, cp_isolation=choices, threshold=1).best():
            return match.encoding
    with contextlib.suppress(UnicodeError):
        data.decode("utf-8")
        return "utf-8"
    with contextlib.suppress(SyntaxError, UnicodeError, LookupError):
        declared = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
        data.decode(declared)
        return declared
    return "cp1252"


@contextlib.contextmanager
def drafted(path: Path, drafts: Path | None = None) -> Iterator[IO[bytes]]:
    """A file that becomes `path` if the block ends well. Until then it is in `drafts`."""
    draft = (drafts or path.parent) / f".{os.urandom(8).hex()}.draft"
    try:
        with draft.open("xb") as file:
            yield file
        _replace(draft, path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _replace(draft: Path, path: Path) -> None:
    # On Windows a virus scanner or OneDrive holds a new file for a moment.
    for pause in (0.01, 0.05, 0.2, 0.5):
        with contextlib.suppress(PermissionError):
            return os.replace(draft, path)
        time.sleep(pause)
    return os.replace(draft, path)


PAGE_SIGNATURE = '<!DOCTYPE html>\n<meta name="generator" content="concentration-columns">\n'
ZIP_SIGNATURE = b"concentration-columns"
_JSON_SIGNATURE = r'\{\s*("version": \d+,\s*"package_version"|"format": "concentration-columns)'


def is_ours(path: Path) -> bool:
    """Whether this package wrote the page, JSON file or zip, and so may replace it."""
    try:
        with path.open("rb") as file:
            start = decode_text(file.read(200))
            file.seek(max(0, path.stat().st_size - len(ZIP_SIGNATURE)))
            is_our_zip = start.startswith("PK") and file.read() == ZIP_SIGNATURE
    except OSError:
        return False
    return is_our_zip or start.startswith(PAGE_SIGNATURE) or bool(re.match(_JSON_SIGNATURE, start))
