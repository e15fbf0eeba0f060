"""A rubric as TOML."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from datetime import datetime
from typing import TYPE_CHECKING

from concentration_columns._engine import Rules

if TYPE_CHECKING:
    from concentration_columns.grading.rubric.model import Rubric, RubricPart

NEWEST_VERSION = 2

_MOST_NAMES_IN_A_LINE = 4
_OPENING = """\
# A part is worth the sum of its checks, and of any tests marked with its name.
# To hide a check from students, write: checks.NAME = { points = 2, hidden = true }
# To drop a check or a part, delete its lines."""
_ABOUT_THE_VARIANT = """\
# The handout, the starter and the example test are written for this version of the lab. For
# another, make a new folder: see concentration-columns new --help."""
_ABOUT_LIMITS = {
    "lines": "lines that the code may run in one call",
    "output_kb": "what it may print in one call",
    "cpu_seconds": "for one check",
    "wall_seconds": "for one call; a backstop for code that waits",
}
_EXAMPLE_BY_HAND = """\
# A part that a person marks, with: concentration-columns mark DIR
# [by_hand.structure]
# points = 10
# description = "Short methods with clear names, and no repeated code."\
"""
_EXAMPLE_LATE = """\
# Past the grace period, each day begun since the deadline costs the penalty.
# [late]
# deadline = 2030-03-05T23:59:00
# time_zone = "America/New_York"
# grace_minutes = 15
# unit = "percent of maximum"  # or "percent of score", or "points"
# penalty_per_day = 10
# cap = 50  # the most that lateness costs, in that unit"""


def as_toml(rubric: "Rubric", explained: bool) -> str:
    variant = rubric.variant
    notes = {"hidden_points": rubric.hidden_points, "test_points": rubric.test_points}
    notes = {key: round(points, 6) for key, points in notes.items() if points}
    own_version = [_table("rules", variant.rule_settings())] if variant.rules != Rules() else []
    own_version += [_table("names", variant.names)] if variant.names else []
    by_hand = [
        _table(f"by_hand.{part.name}", {"points": part.points, "description": part.description})
        for part in rubric.by_hand
    ]
    late = [_table("late", rubric.late.settings())] if rubric.late else []
    # Students who have an earlier release can read a rubric that needs nothing new.
    is_new = explained or notes or own_version or by_hand or late
    head: dict[str, object] = {"version": NEWEST_VERSION if is_new else 1}
    head |= {"lab": rubric.lab, "file": rubric.file}
    head |= {"share": rubric.share} if rubric.share else {}
    head |= {"test_files": rubric.test_files} if rubric.test_files else {}
    head |= {} if rubric.hints else {"hints": False}
    head |= {"allow_engine": True} if rubric.allow_engine else {}
    sections = [
        "\n".join([*[_OPENING] * explained, *_lines(head | notes)]),
        "\n".join([*[_ABOUT_THE_VARIANT] * explained, "\n\n".join(own_version)]).strip(),
        _table("limits", asdict(rubric.limits), _ABOUT_LIMITS if explained else {}),
        *(_part(part, rubric) for part in rubric.parts),
        *(by_hand or [_EXAMPLE_BY_HAND] * explained),
        *(late or [_EXAMPLE_LATE] * explained),
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def _part(part: "RubricPart", rubric: "Rubric") -> str:
    settings: dict[str, object] = {"depends_on": part.depends_on} if part.depends_on else {}
    for name, value in asdict(part.limits).items():
        if value != getattr(rubric.limits, name):
            settings[f"limits.{name}"] = value
    for check in part.checks:
        hidden = {"points": check.points, "hidden": True}
        settings[f"checks.{check.name}"] = hidden if check.hidden else check.points
    return _table(f"parts.{part.name}", settings)


def _table(name: str, settings: Mapping[str, object], comments: Mapping[str, str] = {}) -> str:
    lines = (
        f"{line:<18} # {comments[key]}" if key in comments else line
        for key, line in zip(settings, _lines(settings), strict=True)
    )
    return "\n".join([f"[{name}]", *lines])


def _lines(settings: Mapping[str, object]) -> Iterator[str]:
    return (f"{key} = {_value(value)}" for key, value in settings.items())


def _value(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, dict):
        return f"{{ {', '.join(_lines(value))} }}"
    if isinstance(value, tuple) and len(value) > _MOST_NAMES_IN_A_LINE:
        return "".join(["[\n", *(f"    {_value(each)},\n" for each in value), "]"])
    if type(value) is int and value >= 10_000:
        return f"{value:_}"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
