"""Compares a mark with what cc.check left in a notebook's outputs. Those never earn points."""

import re
from collections.abc import Iterator

from concentration_columns._words import listed
from concentration_columns.course.discovery.version import Version
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.grading.reports.report import Report

# All that a saved notebook keeps of a report: its table, or the score that the student printed.
_ROW = re.compile(r"(?m)^(\w+) +(\d+(?:\.\d+)?) / [\d.]+")
_PRINTS_THE_SCORE = re.compile(r"\bcheck\(\w+\)\.score\b")
_LAST_NUMBER = re.compile(r"(?<![\w.])(\d+(?:\.\d+)?)\s*\Z")


def stored_claims(report: Report, version: Version) -> Iterator[str]:
    """In cc.check's own points, which an instructor's rubric may have changed."""
    failed = {(check.part, check.name) for check in report.checks if not check.passed}
    earned = {
        part.name: sum(c.points for c in part.checks if (part.name, c.name) not in failed)
        for part in open_lab(report.lab).rubric.parts
    }
    earned["the whole lab"] = sum(earned.values())
    shown: dict[str, float] = {}
    for code, output in (each for notebook in version.notebooks for each in notebook.outputs):
        rows = _ROW.findall(output)
        if _PRINTS_THE_SCORE.search(code) and (number := _LAST_NUMBER.search(output)):
            rows.append(("the whole lab", number[1]))
        for part, points in rows:
            if float(points) > shown.get(part, earned.get(part, float("inf"))):
                shown[part] = float(points)
    if shown:
        more = listed(
            f"{part} ({points:g} against {earned[part]:g})" for part, points in shown.items()
        )
        yield f"A stored cc.check output shows more than the notebook earns now, for {more}."
