"""A rubric as TOML."""

from dataclasses import asdict
from typing import Any

import tomlkit
from tomlkit.items import Table

from concentration_columns._engine import Rules
from concentration_columns.grading.rubric.model import NEWEST_VERSION, Rubric, RubricPart

_MOST_NAMES_IN_A_LINE = 4
_OPENING = """\
# A part is worth the sum of its checks, and of any tests marked with its name.
# To hide a check from students, write: checks.NAME = { points = 2, hidden = true }
# To drop a check or a part, delete its lines.
"""
_ABOUT_THE_VARIANT = """\
# The handout, the starter and the example test are written for this version of the lab. For
# another, make a new folder: see concentration-columns new --help.
"""
_ABOUT_LIMITS = {
    "lines": "lines that the code may run in one call",
    "output_kb": "what it may print in one call",
    "cpu_seconds": "for one check",
    "wall_seconds": "for one call; a last limit, for code that waits",
}
_EXAMPLE_BY_HAND = """\
# A part that a person marks, with: concentration-columns mark DIR
# [by_hand.structure]
# points = 10
# description = "Short methods with clear names, and no repeated code."
"""
_EXAMPLE_LATE = """\
# After the grace period, each day or part of a day since the deadline costs the penalty.
# [late]
# deadline = 2030-03-05T23:59:00
# time_zone = "America/New_York"
# grace_minutes = 15
# unit = "percent of maximum"  # or "percent of score", or "points"
# penalty_per_day = 10
# cap = 50  # the most that lateness costs, in that unit
"""


def as_toml(rubric: Rubric, explained: bool) -> str:
    variant = rubric.variant
    optional: dict[str, object] = {
        "exercises": rubric.exercises,
        "share": rubric.share,
        "test_files": rubric.test_files,
        "allow_engine": rubric.allow_engine,
        "hidden_points": round(rubric.hidden_points, 6),
        "test_points": round(rubric.test_points, 6),
    }
    head = {"version": NEWEST_VERSION, "lab": rubric.lab, "file": rubric.file}
    head |= ({} if rubric.hints else {"hints": False}) | _without_empty(optional)
    rules = variant.rule_settings() if variant.rules != Rules() else {}
    limits = tomlkit.item(asdict(rubric.limits))
    for name, about in _ABOUT_LIMITS.items() if explained else ():
        limits[name].comment(about)
    by_hand = {p.name: {"points": p.points, "description": p.description} for p in rubric.by_hand}
    sections = [
        _OPENING * explained + tomlkit.dumps(head),
        _ABOUT_THE_VARIANT * explained + _tables(rules=rules, names=dict(variant.names)),
        _tables(limits=limits, parts={part.name: _part(part, rubric) for part in rubric.parts}),
        _tables(by_hand=by_hand) or _EXAMPLE_BY_HAND * explained,
        _tables(late=rubric.late and rubric.late.settings()) or _EXAMPLE_LATE * explained,
    ]
    return "\n".join(filter(None, sections))


def _part(part: RubricPart, rubric: Rubric) -> Table:
    table = tomlkit.table(is_super_table=False)
    if part.depends_on:
        is_long = len(part.depends_on) > _MOST_NAMES_IN_A_LINE
        table["depends_on"] = tomlkit.item(list(part.depends_on)).multiline(is_long)
    for name, value in asdict(part.limits).items():
        if value != getattr(rubric.limits, name):
            table.add(tomlkit.key(["limits", name]), value)
    for check in part.checks:
        hidden = tomlkit.inline_table().add("points", check.points).add("hidden", True)
        table.add(tomlkit.key(["checks", check.name]), hidden if check.hidden else check.points)
    return table


def _tables(**tables: object) -> str:
    return tomlkit.dumps(_without_empty(tables))


def _without_empty(settings: dict[str, object]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if value}
