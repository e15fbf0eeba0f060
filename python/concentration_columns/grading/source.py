"""Reads a text file however it was saved."""

import ast
import codecs
import contextlib
import io
import re
import tokenize
import warnings
from pathlib import Path

from concentration_columns.labs.feedback import Failure, Feedback, shortened

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_MOST_BYTES = 5_000_000


def decode_text(data: bytes) -> str:
    """UTF-8, UTF-16, a declared encoding or Windows-1252, with no BOM and plain line ends."""
    text = data.decode(encoding_of(data), "replace")
    return re.sub(r"\r+\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")


def encoding_of(data: bytes) -> str:
    """The codec that a file was saved in. It keeps a BOM as U+FEFF, so encoding restores it."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    if data.count(0) > len(data) // 4:
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    with contextlib.suppress(UnicodeError):
        data.decode("utf-8")
        return "utf-8"
    with contextlib.suppress(SyntaxError, UnicodeError, LookupError):
        declared = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
        data.decode(declared)
        return declared
    return "cp1252"


def unreadable(message: str, details: str = "") -> Failure:
    return Failure(Feedback(message, details=details, cause="unreadable"))


def read_python(path: Path) -> tuple[str, ast.Module]:
    """A file's text and syntax tree. Raises a Failure that names the cause."""
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise unreadable(f"{path.name} is over {_MOST_BYTES // 10**6} MB, too large for code.")
        text = decode_text(path.read_bytes())
    except FileNotFoundError:
        raise unreadable(f"There is no file {path.name} in {path.parent}.") from None
    except OSError as error:
        raise unreadable(f"{path.name} cannot be read: {error.strerror}.") from None
    if "\0" in text:
        raise unreadable(f"{path.name} is not a text file, so it cannot be Python.")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(text, str(path))
            # Some syntax errors, such as a return outside a function, show only on compiling.
            compile(tree, str(path), "exec", dont_inherit=True)
    except SyntaxError as error:
        line = "".join(text.split("\n")[(error.lineno or 1) - 1 :][:1])
        message = f"Python cannot read line {error.lineno} of {path.name}: {error.msg}"
        raise unreadable(message, shortened(line.strip())) from None
    except (RecursionError, MemoryError, ValueError):
        raise unreadable(f"{path.name} is nested too deeply for Python to read.") from None
    return text, tree
