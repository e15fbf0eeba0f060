"""Converts a class's folder of an earlier format. It takes and gives plain data."""

import contextlib
import hashlib
import json
import re
import shutil
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import tomlkit

Data = dict[str, Any]

_CHECKS = "(checks)"
_UNKEPT = "unkept"
# What a browser, Windows or macOS adds to the name of a second copy.
_COPY = re.compile(r"(?i)( ?\(\d+\)| (- )?copy( \d+)?)+$")
# What a note said beside the result's own words, and would be said twice.
_SAID_AFRESH = re.compile(
    r"The score was set in|The adjustment's points count|Not entered in the gradebook"
    r"|There is no score, but the gradebook"
)


def upgraded(data: Data, folder: Path) -> tuple[Data, dict[str, bytes], list[Data]]:
    """From class.json, or results.json if there is none: the index, new files, and entries."""
    if "submissions" in data:
        return data, {}, []
    index, files = (_from_record if "members" in data else _from_results)(data, folder)
    hand = tomlkit.parse(files[index["rubric"]]).unwrap().get("by_hand", {})
    maxima = {_CHECKS: round(sum(check["points"] for check in index["checks"]), 6)}
    maxima |= {name: part["points"] for name, part in hand.items()}
    # A copy of the folder may lack the file that tells which work each row was entered for.
    is_forgotten = not (folder / ".entered.json").exists()
    with contextlib.suppress(FileNotFoundError):
        for row in json.loads((folder / "results.json").read_bytes())["students"]:
            if shown := index["published"].get(row["student"]):
                shown["score"] = row["score"]
            elif index["export"]:
                shown = {"name": row["name"], "version": "", "score": row["score"]}
                index["published"][row["student"]] = shown
            if shown and "was entered for other work" in row["note"] and is_forgotten:
                shown["version"] = "forgotten"
            if shown and row["adjustments"]:
                shown["adjustments"] = ["some"]
    with contextlib.suppress(FileNotFoundError):
        index["adjustments"] = "inputs/adjustments.csv"
        files[index["adjustments"]] = b""
        files[index["adjustments"]] = (folder / "adjustments.csv").read_bytes()
    entries = list(_first_seen(folder, maxima[_CHECKS]))
    return index | {"published_maxima": maxima, "converted_maxima": maxima}, files, entries


def _from_record(old: Data, folder: Path) -> tuple[Data, dict[str, bytes]]:
    """Versions 1 and 2 had a member for each student, with flags for their latest work."""
    record, export = folder / "record", old["export"]
    if export:
        first = {}
        with contextlib.suppress(OSError, ValueError, LookupError):
            first = json.loads((record / "first_entered.json").read_bytes())[export["copy"]]
        export = export | {"copy": f"inputs/{export['copy']}", "first_grades": first}
    rubric = f"inputs/{old['rubric']}"
    index: Data = old | {"rubric": rubric, "export": export}
    index |= {"submissions": [], "results": {}, "published": {}}
    files = {rubric: (record / rubric).read_bytes()}
    works = [each["work"] for each in old["members"] if each["work"]]
    if len({each["source"] for each in works if not each["added_as"]}) > 1:
        # It is not known which of the downloads came last.
        index["absent"] = [each["id"] for each in old["members"]]
    for member in old["members"]:
        who, work, version = member["id"], member["work"], ""
        if work:
            # A result that has gone is made again by grading.
            name = index["results"][who] = f"results/{member['outcome']}"
            with contextlib.suppress(FileNotFoundError):
                files[name] = (record / "outcomes" / member["outcome"]).read_bytes()
            version = work["version"] or _unkept_version(_score(json.loads(files[name])["report"]))
            index["submissions"] += _history(member, version, export["copy"] if export else "")
        index["published"][who] = {"name": member["name"], "version": version, "score": None}
    return index, files


def _history(member: Data, version: str, export: str) -> Iterator[Data]:
    """Submissions that give the same current one, with the same notes."""
    work = member["work"]
    common = {"student": member["id"], "name": member["name"], "site": member["site"] or ""}
    common["feedback_names"] = member["replies"]
    is_untimed = work["has_an_earlier_time"]
    times = {key: work[key] for key in ("late", "submitted")} if is_untimed else {}
    earlier = [
        common | times | {"copy": copy, "source": "earlier", "gradebook": export * is_untimed}
        for copy in member["superseded"]
        if copy != work["copy"]
    ]
    # Each replaced the one before, whatever its place.
    yield from (each | {"source": f"earlier {number}"} for number, each in enumerate(earlier))
    now = common | work | {"version": version, "gradebook": export}
    yield now | {"submitted": None} if is_untimed and work["added_as"] and earlier else now
    if work["is_ahead"] and earlier:
        yield earlier[0]


def _from_results(results: Data, folder: Path) -> tuple[Data, dict[str, bytes]]:
    """The first release kept every student and result, but nobody's files."""
    parts = results["rubric"]["parts"]
    rubric = {"version": 1, "lab": results["lab"], "file": results["rubric"]["file"]}
    rubric["parts"] = {p["name"]: {key: p[key] for key in ("depends_on", "limits")} for p in parts}
    checks = [{"part": part["name"], **check} for part in parts for check in part["checks"]]
    index = {"rubric": "inputs/first.toml", "seed": results["seed"], "checks": checks}
    index |= {"export": None, "submissions": [], "results": {}, "published": {}}
    files = {index["rubric"]: tomlkit.dumps(rubric).encode()}
    # Only a gradebook brings in a student who handed nothing in.
    all_handed_in = not (folder / "gradebook.csv").exists()
    cached = _cached_results(folder / ".cache")
    for number, row in enumerate(results["students"]):
        who, version = row["student"], ""
        signs = (row["report"], row["files"], row["status"] == "needs_review", all_handed_in)
        if row["status"] != "missing" and (any(signs) or row["late"] is not None):
            version = row.get("work_version") or _unkept_version(_score(row["report"]))
            submission = {"student": who, "name": row["name"], "late": row["late"]}
            index["submissions"].append(submission | {"version": version})
            name = index["results"][who] = f"results/first-{number}.json"
            files[name] = json.dumps(_result(row, cached[tuple(row["files"])])).encode()
        index["published"][who] = {"name": row["name"], "version": version, "score": None}
    return index, files


def _cached_results(cache: Path) -> dict[tuple[str, ...], list[Data]]:
    """Those with a provisional report, of which results.json has only the score."""
    found = defaultdict(list)
    for path in cache.glob("*.json"):
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
            if (result := json.loads(path.read_bytes())["outcome"])["provisional"]:
                found[tuple(result["files"])].append(result)
    return found


def _result(row: Data, cached: list[Data]) -> Data:
    said = (line for line in row["note"].split(" | ") if line not in row.get("flags", ()))
    lines = [line for line in said if line and not _SAID_AFRESH.match(line)]
    if row["report"]:
        return {"report": row["report"], "files": row["files"], "remarks": lines}
    alike = [
        each
        for each in cached
        if _score(each["provisional"]) == row.get("provisional_score")
        and (not lines or all(line in row["note"] for line in each["problem"].splitlines()))
    ]
    if alike and all(each == alike[0] for each in alike):
        return alike[0]
    remarks = [line for line in lines if line.startswith("Provisional score")]
    problem = "\n".join(line for line in lines if line not in remarks)
    problem = problem or "The checks gave no score."
    return {"problem": problem, "fault": row["fault"], "files": row["files"], "remarks": remarks}


def _first_seen(folder: Path, out_of: float) -> Iterator[Data]:
    """.entered.json held the work that each row of adjustments.csv was entered for."""
    if not (path := folder / ".entered.json").exists():
        return
    for who, rows in json.loads(path.read_bytes())["rows"].items():
        for key, version in rows.items():
            entry = {"kind": "adjustment", "student": who, "id": key, "out_of": out_of}
            yield entry | {"version": version}


def _score(report: Data | None) -> float | None:
    passed = (c["max_score"] for c in report["checks"] if not c["feedback"]) if report else None
    return None if passed is None else float(round(sum(passed), 6))


def _unkept_version(score: float | None) -> str:
    """The checks' score is all that tells of work that was not kept."""
    return f"{_UNKEPT} {score if score is None else score + 0.0}"


def is_for_the_same_work(version: str, set_score: float | None, checks_score: float | None) -> bool:
    """Another score may also come of other checks, so it casts doubt only on a set score."""
    is_alike = set_score is None or version == _unkept_version(checks_score)
    return version.startswith(_UNKEPT) and is_alike


def has_lost_its_record(folder: Path) -> bool:
    """Only the first release's results tell all that is needed to write the grades again."""
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
        return bool(json.loads((folder / "results.json").read_bytes())["version"] > 1)
    return False


def remove_leftovers(folder: Path) -> None:
    """Call it once the converted folder is saved."""
    shutil.rmtree(folder / "record" / "outcomes", ignore_errors=True)
    files = (folder / ".entered.json", folder / "record" / "first_entered.json")
    for path in (*files, *folder.glob(".cache/*.json")):
        with contextlib.suppress(OSError):
            path.unlink()


def upgraded_marks(data: Data, file_name: str, maxima: Mapping[str, float]) -> Data:
    """Version 1 held what a marker last entered, with no author and no maximum."""
    if data["version"] != 1:
        return data
    author, entries = _COPY.sub("", file_name) or file_name, []
    for student, sheets in data["students"].items():
        earlier: list[Data] = []
        for version, sheet in sheets.items():
            found: list[Data] = [
                {"kind": "mark", "part": part, "score": mark["points"], "id": mark["id"]}
                | {"out_of": maxima.get(part), "replaces": mark.get("overrules", [])}
                | {"settles": bool(mark.get("overrules"))}
                for part, mark in sheet.get("marks", {}).items()
            ]
            found += ({**each, "kind": "comment"} for each in sheet.get("comments", ()))
            found += (
                {"kind": "confirmation", "part": row, "out_of": maxima.get(_CHECKS)}
                for row in sheet.get("kept", ())
            )
            for each in found:
                each |= {"student": student, "version": version, "author": author}
                identity = json.dumps({**each, "out_of": None}, sort_keys=True).encode()
                each.setdefault("id", hashlib.sha256(identity).hexdigest()[:12])
                if each["kind"] == "comment":
                    # Keeping a comment for new work copied it.
                    each["replaces"] = [old["id"] for old in earlier if old["text"] in each["text"]]
            earlier += (each for each in found if each["kind"] == "comment")
            entries += found
    return {"entries": entries}
