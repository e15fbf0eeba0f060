"""The rubric: a lab's parts, points and limits, kept as TOML."""

import json
import math
import re
import sys
from collections.abc import Collection, Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from concentration_columns._files import decode_text
from concentration_columns.labs.definition import LabDefinition, lab_definition
from concentration_columns.student_code.limits import Limits

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

RUBRIC_VERSION = 1

_SLIPS = {
    "[“”„‘’]": 'Use straight quotation marks, as in "columns".',
    r"\d,\d": "Write numbers like 2.5 and 500000, with no comma.",
    r"\b(True|False|TRUE|FALSE)\b": "Write true and false in small letters.",
    r"\\": "Write / between the folders of a path.",
    "\xa0": "The line holds a no-break space. Type its spaces again.",
}


class LabError(ValueError):
    """A lab's folder, rubric or tests cannot be used. The message says why."""


@dataclass(frozen=True)
class RubricCheck:
    name: str
    points: float
    hidden: bool = False


@dataclass(frozen=True)
class RubricPart:
    name: str
    checks: tuple[RubricCheck, ...]
    depends_on: tuple[str, ...]
    limits: Limits


@dataclass(frozen=True)
class Rubric:
    lab: str
    file: str
    """The name of the file that a student hands in."""
    limits: Limits
    parts: tuple[RubricPart, ...]
    share: tuple[str, ...] = ()
    """Further files that go into the students' folder."""
    hints: bool = True

    def part(self, name: str) -> RubricPart:
        """A part that only the instructor's tests name has the common limits."""
        listed = (part for part in self.parts if part.name == name)
        return next(listed, RubricPart(name, (), (), self.limits))

    def place_of(self, name: str) -> int:
        """Where a part comes in a report. Those that are not listed come last."""
        names = [part.name for part in self.parts]
        return names.index(name) if name in names else len(names)

    def without_hidden(self) -> "Rubric":
        parts = (
            replace(part, checks=tuple(check for check in part.checks if not check.hidden))
            for part in self.parts
        )
        return replace(self, parts=tuple(parts))

    def to_toml(self) -> str:
        return "\n".join(self._toml_lines()) + "\n"

    def _toml_lines(self) -> Iterator[str]:
        yield f"version = {RUBRIC_VERSION}"
        yield f"lab = {_toml(self.lab)}"
        yield f"file = {_toml(self.file)}"
        if self.share:
            yield f"share = {_toml(self.share)}"
        if not self.hints:
            yield "hints = false"
        yield "\n[limits]"
        common = asdict(self.limits)
        yield from (f"{name} = {value}" for name, value in common.items())
        for part in self.parts:
            yield f"\n[parts.{part.name}]"
            if part.depends_on:
                yield f"depends_on = {_toml(part.depends_on)}"
            for name, value in asdict(part.limits).items():
                if value != common[name]:
                    yield f"limits.{name} = {value}"
            for check in part.checks:
                hidden = f"{{ points = {check.points}, hidden = true }}"
                yield f"checks.{check.name} = {hidden if check.hidden else check.points}"


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def read_rubric(path: Path) -> Rubric:
    """Raises LabError, naming the file and the setting, for anything that is not right."""
    try:
        text = decode_text(path.read_bytes())
        return _rubric(tomllib.loads(text))
    except OSError as error:
        raise LabError(f"{path} cannot be read: {error.strerror}.") from None
    except tomllib.TOMLDecodeError as error:
        raise LabError(f"{path}: {error}{_about_the_line(text, str(error))}") from None
    except ValueError as error:
        raise LabError(f"{path}: {error}") from None


def _about_the_line(text: str, error: str) -> str:
    number = re.search(r"at line (\d+)", error)
    if not number:
        return ""
    line = text.split("\n")[int(number[1]) - 1].strip()
    advice = (words for slip, words in _SLIPS.items() if re.search(slip, line.partition("#")[0]))
    return f"\n    {line}\n{next(advice, '')}".rstrip()


def _rubric(data: dict[str, Any]) -> Rubric:
    version = data.get("version")
    if type(version) is not int or version != RUBRIC_VERSION:
        found = "it has no version" if version is None else f"its version is {version!r}"
        raise ValueError(f"{found}, and this release reads rubrics of version = {RUBRIC_VERSION}.")
    _table(data, "the rubric", ("version", "lab", "file", "share", "hints", "limits", "parts"))
    lab = lab_definition(data.get("lab", ""))
    file = data.get("file")
    if not isinstance(file, str) or not re.fullmatch(r"\w+\.py", file):
        raise ValueError(f'file must be a name such as "my_lab.py", not {file!r}.')
    share = _strings(data.get("share", []), "share")
    for name in share:
        if Path(name).anchor or ".." in Path(name).parts:
            raise ValueError(f"share must name files inside the lab's folder, not {name!r}.")
    limits = _limits(data.get("limits", {}), "limits", Limits())
    parts: list[RubricPart] = []
    for name, table in _table(data.get("parts", {}), "parts").items():
        parts.append(_part(name, table, lab, limits, [part.name for part in parts]))
    if not parts:
        raise ValueError("it has no [parts.NAME] table, so there is nothing to grade.")
    if not isinstance(hints := data.get("hints", True), bool):
        raise ValueError(f"hints must be true or false, not {hints!r}.")
    return Rubric(lab.name, file, limits, tuple(parts), share, hints)


def _part(
    name: str, data: object, lab: LabDefinition, limits: Limits, earlier: list[str]
) -> RubricPart:
    where = f"parts.{name}"
    if not re.fullmatch(r"[A-Za-z0-9_-]+", name):
        raise ValueError(f"the part {name!r} needs a name of plain letters, digits, _ and -.")
    table = _table(data, where, ("checks", "depends_on", "limits"))
    depends_on = _strings(table.get("depends_on", []), f"{where}.depends_on")
    for other in depends_on:
        if other not in earlier:
            raise ValueError(
                f"{where}.depends_on names {other!r}, which is not a part above it. If you have "
                "dropped that part, take it out of depends_on too."
            )
    if table.get("checks") and name not in lab.parts:
        raise ValueError(
            f"{where} has no built-in checks. The parts that do are {', '.join(lab.parts)}."
        )
    listed = _table(table.get("checks", {}), f"{where}.checks", lab.checks_of(name))
    checks = tuple(_check(key, value, f"{where}.checks.{key}") for key, value in listed.items())
    own_limits = _limits(table.get("limits", {}), f"{where}.limits", limits)
    return RubricPart(name, checks, depends_on, own_limits)


def _check(name: str, data: object, where: str) -> RubricCheck:
    table = (
        _table(data, where, ("points", "hidden")) if isinstance(data, dict) else {"points": data}
    )
    hidden = table.get("hidden", False)
    if not isinstance(hidden, bool):
        raise ValueError(f"{where}.hidden must be true or false, not {hidden!r}.")
    return RubricCheck(name, valid_points(table.get("points"), where), hidden)


def valid_points(value: Any, where: str) -> float:
    if type(value) not in (int, float) or not 0 <= value < math.inf:
        raise LabError(f"{where} needs a number of points, 0 or more, not {value!r}.")
    points: float = value
    return points


def _limits(data: object, where: str, base: Limits) -> Limits:
    table = _table(data, where, asdict(base))
    for name, value in table.items():
        is_time = name.endswith("_seconds")
        if type(value) not in ((int, float) if is_time else (int,)) or not 0 < value < math.inf:
            kind = "number" if is_time else "whole number"
            raise ValueError(f"{where}.{name} must be a {kind} above 0, not {value!r}.")
    return replace(base, **table)


def _table(data: object, where: str, keys: Collection[str] | None = None) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise ValueError(f"{where} must be a table, not {data!r}.")
    for key in data:
        if keys is not None and key not in keys:
            raise ValueError(f"{where} cannot hold {key!r}. It can hold {', '.join(keys)}.")
    return data


def _strings(data: object, where: str) -> tuple[str, ...]:
    if not isinstance(data, list) or not all(isinstance(item, str) for item in data):
        raise ValueError(f'{where} must be a list of names such as ["one", "two"], not {data!r}.')
    return tuple(data)
