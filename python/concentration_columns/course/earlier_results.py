"""Opens a folder that has a results.json and no record, as the first release left it."""

import contextlib
import json
import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

from concentration_columns.course.members import Member, Work
from concentration_columns.course.record import Record, reading, require_version
from concentration_columns.course.results import GradeResult
from concentration_columns.grading.lab_folder import open_lab
from concentration_columns.grading.reports.report import Report
from concentration_columns.submission.assignment import AssignedCheck, Assignment
from concentration_columns.submission.errors import CourseError

RESULTS_VERSION = 2

# What a note said beside the outcome's own words, and would be said twice.
_SAID_AFRESH = re.compile(
    r"The score was set in|The adjustment's points count|Not entered in the gradebook"
    r"|There is no score, but the gradebook"
)


def record_from_results(results: Path, cache: Path, folder: Path, to_regrade: bool) -> Record:
    """It holds every student and outcome, but nobody's files."""
    # Only a gradebook brings in a student who handed nothing in.
    all_handed_in = not results.with_name("gradebook.csv").exists()
    cached = _cached_outcomes(cache)
    with reading(results):
        document = json.loads(results.read_bytes())
        require_version(results, document, RESULTS_VERSION)
        if document["version"] > 1 and not to_regrade:
            # Its rubric may have a deadline or parts marked by hand, which would be passed over.
            raise CourseError(f"{folder} is missing or not whole. Grade the download again.")
        record = Record(folder, _assignment(document))
        for row in document["students"]:
            signs = (row["report"], row["files"], row["status"] == "needs_review", all_handed_in)
            has_work = row["status"] != "missing" and (any(signs) or row["late"] is not None)
            work = Work(late=row["late"]) if has_work else None
            record.members[row["student"]] = Member(row["student"], row["name"], work)
            if work:
                record.unsaved[row["student"]] = _outcome(row, cached[tuple(row["files"])])
    return record


def _assignment(document: dict[str, Any]) -> Assignment:
    checks = tuple(
        AssignedCheck(part["name"], **check)
        for part in document["rubric"]["parts"]
        for check in part["checks"]
    )
    lab = open_lab(str(document["lab"]))
    rubric = replace(lab.rubric, file=document["rubric"]["file"])
    return Assignment(replace(lab, rubric=rubric), document["seed"], checks)


def _cached_outcomes(cache: Path) -> dict[tuple[str, ...], list[GradeResult]]:
    """Those with a provisional report, of which results.json has only the score."""
    found = defaultdict(list)
    for path in cache.glob("*.json"):
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
            marking = GradeResult.from_dict(json.loads(path.read_bytes())["outcome"])
            if marking.provisional:
                found[marking.files].append(marking)
    return found


def _outcome(row: dict[str, Any], cached: list[GradeResult]) -> GradeResult:
    said = (line for line in row["note"].split(" | ") if line not in row.get("flags", ()))
    lines = [line for line in said if line and not _SAID_AFRESH.match(line)]
    files = tuple(row["files"])
    if row["report"]:
        return GradeResult(Report.from_dict(row["report"]), files=files, remarks=tuple(lines))
    alike = [
        each
        for each in cached
        if each.provisional
        and each.provisional.score == row.get("provisional_score")
        and (not lines or all(line in row["note"] for line in each.problem.splitlines()))
    ]
    if alike and all(each == alike[0] for each in alike):
        return alike[0]
    remarks = tuple(line for line in lines if line.startswith("Provisional score"))
    problem = "\n".join(line for line in lines if line not in remarks)
    problem = problem or "The checks gave no score."
    return GradeResult(problem=problem, fault=row["fault"], files=files, remarks=remarks)
