"""Reads a rubric, and refuses whatever is not right in it."""

import math
import re
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from concentration_columns.authoring.definition import ExerciseError
from concentration_columns.authoring.model import MODEL_FILE, opened_model
from concentration_columns.authoring.stored import OwnLab
from concentration_columns.grading.rubric.late import late_policy
from concentration_columns.grading.rubric.model import (
    NEWEST_VERSION,
    HandPart,
    Rubric,
    RubricCheck,
    RubricPart,
)
from concentration_columns.labs.built_in import LAB_NAMES
from concentration_columns.labs.settings import as_amount, as_strings, as_table, read_settings
from concentration_columns.labs.variant import Variant, variant_in
from concentration_columns.student_code.engine_ban import ENGINE_CLASSES
from concentration_columns.student_code.limits import Limits
from concentration_columns.student_code.renaming import renamed
from concentration_columns.support.files import decode_text
from concentration_columns.support.words import listed

_KEYS_NEW_IN_VERSION = {
    1: (
        "version",
        "lab",
        "file",
        "share",
        "test_files",
        "hints",
        "allow_engine",
        "limits",
        "parts",
    ),
    2: ("rules", "names", "by_hand", "late", "hidden_points", "test_points"),
    3: ("exercises",),
}


def read_rubric(path: Path, data: bytes | None = None, own: OwnLab | None = None) -> Rubric:
    """Raises LabError, naming the file and the setting, for anything that is not right.

    Given `own`, it reads no exercises or starter from the rubric's folder.
    """
    return read_settings(path, lambda settings: _rubric(settings, path.parent, own), data)


def _rubric(data: dict[str, Any], folder: Path, own: OwnLab | None) -> Rubric:
    _require_its_version(data)
    as_table(data, "the rubric", [key for keys in _KEYS_NEW_IN_VERSION.values() for key in keys])
    variant = _variant(data)
    file, exercises = data.get("file"), data.get("exercises", "")
    if not isinstance(file, str) or not re.fullmatch(r"\w+\.py", file):
        raise ValueError(f'file must be a name such as "my_lab.py", not {file!r}.')
    if not isinstance(exercises, str) or not re.fullmatch(r"(\w+\.(py|json))?", exercises):
        raise ValueError(f'exercises must be a name such as "exercises.py", not {exercises!r}.')
    if exercises or not variant.has_a_built_in_lab:
        if file in (exercises, MODEL_FILE):
            raise ValueError(f"file is the starter, which students get, so it cannot be {file}.")
        with renamed(variant.names):
            variant = replace(variant, own=own or _own_lab(data, folder, variant))
    limits = _limits(data.get("limits", {}), "limits", Limits())
    parts: list[RubricPart] = []
    for name, table in as_table(data.get("parts", {}), "parts").items():
        parts.append(_part(name, table, variant, limits, [part.name for part in parts]))
    if not parts:
        raise ValueError("it has no [parts.NAME] table, so there is nothing to grade.")
    by_hand = as_table(data.get("by_hand", {}), "by_hand")
    return Rubric(
        variant,
        file,
        limits,
        tuple(parts),
        _paths(data, "share"),
        # A hint edits one of the lab's own functions.
        _switch(data, "hints", True) and not variant.definition.whole_file,
        tuple(_hand_part(*each, [part.name for part in parts]) for each in by_hand.items()),
        late_policy(data["late"]) if "late" in data else None,
        as_amount(data.get("hidden_points", 0), "hidden_points"),
        as_amount(data.get("test_points", 0), "test_points"),
        _paths(data, "test_files"),
        _allowed(data.get("allow_engine", False)),
        exercises,
    )


def _variant(data: dict[str, Any]) -> Variant:
    name = data.get("lab", "")
    if name in LAB_NAMES or not (isinstance(name, str) and re.fullmatch(r"\w[\w-]*", name)):
        return variant_in(data)
    if data["version"] < 3 or "rules" in data or "names" in data:
        raise ValueError(
            f"There is no lab {name!r}. The labs are {listed(LAB_NAMES, len(LAB_NAMES))}. A lab "
            "of your own needs version = 3, and has no [rules] or [names]."
        )
    return Variant(name)


def _own_lab(data: dict[str, Any], folder: Path, variant: Variant) -> OwnLab:
    starter, exercises = data["file"], data.get("exercises", "")
    is_stored = exercises.endswith(".json")
    path = folder / (exercises if is_stored else starter)
    try:
        content = path.read_bytes()
        own = OwnLab.from_json(content) if is_stored else OwnLab(decode_text(content))
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", error)
        advice = " It came with the lab, so get a new copy of it." * is_stored
        raise ExerciseError(f"{path} cannot be read: {str(why).rstrip('.')}.{advice}") from None
    if is_stored or not exercises:
        return own
    tables = as_table(data.get("parts", {}), "parts").values()
    checks = (table.get("checks") for table in tables if isinstance(table, dict))
    wanted = {name for each in checks if isinstance(each, dict) for name in each}
    with opened_model(folder / exercises, _paths(data, "share")) as model:
        found = [replace(each, part=variant.name_of(each.part)) for each in model.stored(wanted)]
    return replace(own, exercises=tuple(found))


def _allowed(value: object) -> bool | tuple[str, ...]:
    if isinstance(value, bool):
        return value
    if not isinstance(value, list) or not all(str(name) in ENGINE_CLASSES for name in value):
        raise ValueError(
            f"allow_engine must be true or false, or a list of some of {', '.join(ENGINE_CLASSES)}"
            f", not {value!r}."
        )
    return tuple(value)


def _paths(data: dict[str, Any], key: str) -> tuple[str, ...]:
    names = as_strings(data.get(key, []), key)
    for name in names:
        if Path(name).anchor or ".." in Path(name).parts or not Path(name).parts:
            raise ValueError(f"{key} must name files inside the lab's folder, not {name!r}.")
    return names


def _switch(data: dict[str, Any], key: str, default: bool) -> bool:
    if not isinstance(value := data.get(key, default), bool):
        raise ValueError(f"{key} must be true or false, not {value!r}.")
    return value


def _require_its_version(data: dict[str, Any]) -> None:
    version = data.get("version")
    if type(version) is not int or not 1 <= version <= NEWEST_VERSION:
        found = "it has no version" if version is None else f"its version is {version!r}"
        is_newer = type(version) is int and version > NEWEST_VERSION
        raise ValueError(
            f"{found}, and this release reads rubrics up to version = {NEWEST_VERSION}."
            + " Please upgrade concentration-columns." * is_newer
        )
    for needed, keys in _KEYS_NEW_IN_VERSION.items():
        for key in (key for key in keys if key in data and needed > version):
            raise ValueError(f"{key} needs version = {needed}. Change that line, and nothing else.")


def _part(
    written: str, data: object, variant: Variant, limits: Limits, earlier: list[str]
) -> RubricPart:
    """A part that is named after a renamed method may be written under either name."""
    where, name, lab = f"parts.{written}", variant.name_of(written), variant.definition
    _require_a_new_name(name, earlier)
    table = as_table(data, where, ("checks", "depends_on", "limits"))
    depends_on = as_strings(table.get("depends_on", []), f"{where}.depends_on")
    for other in depends_on:
        if variant.name_of(other) not in earlier:
            raise ValueError(
                f"{where}.depends_on names {other!r}, which is not a part above it. If you have "
                "dropped that part, take it out of depends_on too."
            )
    if table.get("checks") and name not in lab.parts:
        those = f"The parts that do are {', '.join(lab.parts)}. " * bool(lab.parts)
        own = 'For checks of your own, add the line exercises = "exercises.py".'
        if variant.own and variant.own.exercises:
            own = f'To put an exercise there, write @exercise(..., part="{name}").'
        raise ValueError(f"{where} has no built-in checks, and no exercise. {those}{own}")
    given = as_table(table.get("checks", {}), f"{where}.checks", lab.checks_of(name))
    checks = tuple(_check(key, value, f"{where}.checks.{key}") for key, value in given.items())
    own_limits = _limits(table.get("limits", {}), f"{where}.limits", limits)
    return RubricPart(name, checks, tuple(map(variant.name_of, depends_on)), own_limits)


def _require_a_new_name(name: str, taken: list[str]) -> None:
    if not re.fullmatch(r"[A-Za-z0-9_-]+", name):
        raise ValueError(f"the part {name!r} needs a name of plain letters, digits, _ and -.")
    if name in taken:
        raise ValueError(f"two parts are called {name}. Give each a name of its own.")


def _check(name: str, data: object, where: str) -> RubricCheck:
    table = (
        as_table(data, where, ("points", "hidden")) if isinstance(data, dict) else {"points": data}
    )
    hidden = table.get("hidden", False)
    if not isinstance(hidden, bool):
        raise ValueError(f"{where}.hidden must be true or false, not {hidden!r}.")
    return RubricCheck(name, as_amount(table.get("points"), where), hidden)


def _hand_part(name: str, data: object, taken: list[str]) -> HandPart:
    where = f"by_hand.{name}"
    if not isinstance(data, dict):
        raise ValueError(
            "each part that a person marks needs a table of its own, such as [by_hand.structure], "
            "with its points and its description."
        )
    _require_a_new_name(name, taken)
    description = as_table(data, where, ("points", "description")).get("description")
    if not (points := as_amount(data.get("points"), f"{where}.points")):
        raise ValueError(f"{where}.points is the most that the part can earn, so it cannot be 0.")
    if not (isinstance(description, str) and description.strip()):
        raise ValueError(f"{where} needs a description of what earns its points.")
    return HandPart(name, points, description.strip())


def _limits(data: object, where: str, base: Limits) -> Limits:
    table = as_table(data, where, asdict(base))
    for name, value in table.items():
        is_time = name.endswith("_seconds")
        if type(value) not in ((int, float) if is_time else (int,)) or not 0 < value < math.inf:
            kind = "number" if is_time else "whole number"
            raise ValueError(f"{where}.{name} must be a {kind} above 0, not {value!r}.")
    return replace(base, **table)
