"""Compares a mark with what cc.check left in a notebook's outputs. Those never earn points."""

import re
from collections.abc import Iterator

from concentration_columns.grading.reports.report import Report
from concentration_columns.grading.rubric import Rubric, built_in_rubric
from concentration_columns.submission.discovery.version import Version
from concentration_columns.support.words import listed

# All that a saved notebook keeps of a report: its table, or the score that the student printed.
_ROW = re.compile(r"(?m)^(\w+) +(\d+(?:\.\d+)?) / [\d.]+")
_PRINTS_THE_SCORE = re.compile(r"\bcheck\(\w+\)\.score\b")
_LAST_NUMBER = re.compile(r"(?<![\w.])(\d+(?:\.\d+)?)\s*\Z")


def stored_claims(report: Report, version: Version, rubric: Rubric) -> Iterator[str]:
    """cc.check showed this rubric's points or the built-in ones, so the higher must be passed."""
    if not version.notebooks:
        return
    failed = {(check.part, check.name) for check in report.checks if not check.passed}
    earned: dict[str, float] = {}
    built_in = built_in_rubric(rubric.variant).parts if rubric.variant.has_a_built_in_lab else ()
    for parts in (rubric.without_hidden().parts, built_in):
        by_part = {
            part.name: sum(c.points for c in part.checks if (part.name, c.name) not in failed)
            for part in parts
        }
        for test in (c for c in report.checks if "::" in c.name and not c.hidden):
            by_part[test.part] = by_part.get(test.part, 0) + test.score
        for name, points in (*by_part.items(), ("the whole lab", sum(by_part.values()))):
            earned[name] = max(round(points, 4), earned.get(name, 0))
    shown: dict[str, float] = {}
    for code, output in (each for notebook in version.notebooks for each in notebook.outputs):
        rows = _ROW.findall(output)
        if _PRINTS_THE_SCORE.search(code) and (number := _LAST_NUMBER.search(output)):
            rows.append(("the whole lab", number[1]))
        for part, text in rows:
            if float(text) > shown.get(part, earned.get(part, float("inf"))):
                shown[part] = float(text)
    if shown:
        more = listed(
            f"{part} ({points:g} against {earned[part]:g})" for part, points in shown.items()
        )
        yield f"A stored cc.check output shows more than the notebook earns now, for {more}."
