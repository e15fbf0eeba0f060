"""Reads a lab's TOML, with errors that name the file and the setting."""

import math
import re
import sys
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, TypeVar

from concentration_columns.authoring.definition import ExerciseError, LabError
from concentration_columns.support.files import decode_text

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

T = TypeVar("T")

RUBRIC_FILE = "rubric.toml"
_SLIPS = {
    "[“”„‘’]": 'Use straight quotation marks, as in "columns".',
    "^deadline": "Write the date, the time with its seconds, and the offset from UTC, as in "
    "2027-03-05T23:59:00-05:00.",
    r"\d ?%": "Write the number alone. In [late], `unit` says what it means.",
    r"\d,\d": "Write numbers like 2.5 and 500000, with no comma.",
    r"\b(True|False|TRUE|FALSE)\b": "Write true and false in lowercase.",
    r"\\": "Write / between the folders of a path.",
    "\xa0": "The line holds a no-break space. Type its spaces again.",
}


def read_settings(
    path: Path, understand: Callable[[dict[str, Any]], T], data: bytes | None = None
) -> T:
    """Raises LabError, also where `understand` raises ValueError."""
    try:
        text = decode_text(path.read_bytes() if data is None else data)
        return understand(tomllib.loads(text))
    except OSError as error:
        raise LabError(f"{path} cannot be read: {error.strerror}.") from None
    except tomllib.TOMLDecodeError as error:
        raise LabError(f"{path}: {error}{_about_the_line(text, str(error))}") from None
    except ExerciseError:
        raise
    except ValueError as error:
        raise LabError(f"{path}: {error}") from None


def lab_named_in(folder: Path) -> str | None:
    """By the folder's rubric. Even if that has a fault, which must show."""
    try:
        text = decode_text((folder / RUBRIC_FILE).read_bytes())
    except OSError:
        return None
    found = re.search(r"(?m)^[^\w#]*lab\W*=\W*(\w[\w-]*)", text)
    return found[1] if found else None


def _about_the_line(text: str, error: str) -> str:
    number = re.search(r"at line (\d+)", error)
    if not number:
        return ""
    line = text.split("\n")[int(number[1]) - 1].strip()
    advice = (words for slip, words in _SLIPS.items() if re.search(slip, line.partition("#")[0]))
    return f"\n    {line}\n{next(advice, '')}".rstrip()


def as_table(data: object, where: str, keys: Collection[str] | None = None) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise ValueError(f"{where} must be a table, not {data!r}.")
    for key in data:
        if keys is not None and key not in keys:
            raise ValueError(f"{where} cannot hold {key!r}. It can hold {', '.join(keys)}.")
    return data


def as_strings(data: object, where: str) -> tuple[str, ...]:
    if not isinstance(data, list) or not all(isinstance(item, str) for item in data):
        raise ValueError(f'{where} must be a list of names such as ["one", "two"], not {data!r}.')
    return tuple(data)


def as_amount(value: Any, where: str, of: str = "points") -> float:
    if type(value) not in (int, float) or not 0 <= value < math.inf:
        raise LabError(f"{where} needs a number of {of}, 0 or more, not {value!r}.")
    amount: float = value
    return amount
