"""Reads a student's Python file, or says why it cannot be read."""

import ast
import functools
import warnings
from pathlib import Path

from concentration_columns.student_code.feedback import unreadable
from concentration_columns.student_code.loading.newer_syntax import newer_syntax
from concentration_columns.support.files import decode_text
from concentration_columns.support.words import shortened

_MOST_BYTES = 5_000_000


@functools.cache
def read_python(path: Path) -> tuple[str, ast.Module]:
    """A file's text and syntax tree. Raises a Failure that names the cause. It is read once."""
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
        if cause := newer_syntax(text):
            message = f"Python cannot read line {error.lineno} of {path.name}. {cause}"
        raise unreadable(message, shortened(line.strip()), cause) from None
    except (RecursionError, MemoryError, ValueError):
        raise unreadable(f"{path.name} is nested too deeply for Python to read.") from None
    return text, tree
