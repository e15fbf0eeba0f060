"""Grades one student's files: finds the lab among them, runs it, and judges if a score is fair."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from concentration_columns.course.assignment import Assignment
from concentration_columns.course.discovery.candidates import Candidates, find_candidates
from concentration_columns.course.discovery.program import Program, file_name
from concentration_columns.course.errors import NeedsReview
from concentration_columns.course.intake.unpacking import Files
from concentration_columns.course.results import GRADER_FAULT, Marking
from concentration_columns.grading.grade import grade
from concentration_columns.grading.reports.report import Report

_MOST_VERSIONS = 4
_NO_MODULE = re.compile(r"ModuleNotFoundError: No module named '([\w.]+)'")
_NO_NAME = re.compile(r"NameError: name '(\w+)' is not defined")


def mark(assignment: Assignment, files: Files, chosen: str, scratch: Path) -> Marking:
    """`chosen` is the file that the instructor named, if any. `scratch` is an empty folder."""
    try:
        candidates = find_candidates(files, assignment, chosen)
    except NeedsReview as reason:
        return Marking(problem=str(reason))
    programs = candidates.programs
    named = [
        each for each in programs if assignment.lab.rubric.file in map(file_name, each.sources)
    ]
    expected = named[0] if len(named) == 1 else None
    if len(programs) > _MOST_VERSIONS:
        return _unclear(programs)
    tried: list[tuple[Program, Marking]] = []
    for program in sorted(programs, key=lambda each: each is not expected):
        outcome = _run(assignment, candidates, program, scratch / f"work{len(tried) or ''}")
        is_perfect = program is expected and outcome.report and outcome.report.passed
        if outcome.fault or is_perfect:
            return outcome
        tried.append((program, outcome))
    outcome = _the_one_meant(tried, expected)
    return replace(outcome, waited=any(each.waited for _, each in tried))


def _the_one_meant(tried: list[tuple[Program, Marking]], expected: Program | None) -> Marking:
    """The only one that was worked on, or else the rightly named one if none does better."""
    worked_on = [(p, outcome) for p, outcome in tried if not _is_untouched(outcome)] or tried[:1]
    (first, outcome), *others = worked_on
    if all(_is_an_export(first, outcome, *other) for other in others):
        return outcome
    rival_scores = [other.report.score for _, other in others if other.report]
    if (
        first is expected
        and outcome.report
        and outcome.report.score >= max(rival_scores, default=0)
    ):
        return outcome
    return _unclear([program for program, _ in worked_on])


def _is_an_export(program: Program, outcome: Marking, other: Program, its: Marking) -> bool:
    """Whether these differ as a notebook does from its script, and pass the same checks."""
    if not (outcome.report and its.report):
        return False
    mine, theirs = ({PurePosixPath(file_name(p)) for p in v.sources} for v in (program, other))
    same_stems = mine != theirs and {n.stem for n in mine} == {n.stem for n in theirs}
    passes = [[check.passed for check in each.checks] for each in (outcome.report, its.report)]
    return same_stems and passes[0] == passes[1]


def _is_untouched(outcome: Marking) -> bool:
    report = outcome.report
    return report is not None and all(check.status == "not started" for check in report.checks)


def _unclear(programs: Sequence[Program]) -> Marking:
    versions = [" with ".join(program.sources) for program in programs]
    listed = ", ".join(versions[:_MOST_VERSIONS]) + (", …" if versions[_MOST_VERSIONS:] else "")
    problems = [program.problem for program in programs if program.problem][:_MOST_VERSIONS]
    return Marking(problem="\n".join([f"It is unclear which is meant: {listed}.", *problems]))


def _run(assignment: Assignment, candidates: Candidates, program: Program, folder: Path) -> Marking:
    if program.problem:
        return Marking(problem=program.problem, files=program.sources)
    written = {path: text.encode() for path, text in program.written.items()}
    try:
        for path, data in {**candidates.files, **written}.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
    except (FileExistsError, NotADirectoryError, IsADirectoryError):
        return Marking(problem="The submission has a file and a folder of the same name.")
    # Otherwise the lines to paste must not import from a file that this student does not have.
    as_asked = file_name(program.entry) == assignment.lab.rubric.file
    report = grade(assignment.lab, folder / program.entry, assignment.seed, in_a_file=as_asked)
    report = Report.from_dict(_in_students_terms(report.to_dict(), program, folder))
    if absence := _missing_module(report, [*candidates.files.values(), *written.values()]):
        return Marking(problem=absence, files=program.sources, lacks_a_module=True)
    return _judged(assignment, replace(report, notes=(*program.notes, *report.notes)), program)


def _missing_module(report: Report, files: Sequence[bytes]) -> str | None:
    """Says so if checks failed for want of a module, which the student's machine may well have."""
    failures = [c.feedback for c in report.checks if c.feedback and not c.grader_fault]
    said = "\n".join(f"{each.message}\n{each.details}" for each in failures)
    module = _NO_MODULE.search(said)
    if not module:
        return None
    # A NameError's message lists every import that failed, whether or not it is to blame.
    names = "|".join([r"\*", *(rf"\b{name}\b" for name in set(_NO_NAME.findall(said)))])
    imports_a_name = re.compile(rf"\bimport\b(?:[^\n(]*|\s*\([^)]*)(?:{names})".encode())
    is_to_blame = "raised ModuleNotFoundError" in "".join(
        each.message.partition("\n")[0] for each in failures
    )
    if not (is_to_blame or any(map(imports_a_name.search, files))):
        return None
    return f"The code needs the module {module[1]}, which is neither handed in nor installed here."


def _judged(assignment: Assignment, report: Report, program: Program) -> Marking:
    waited = any(check.backstop_only for check in report.checks)
    outcome = Marking(files=program.sources, waited=waited)
    for check in report.checks:
        if check.feedback and check.feedback.cause == "unreadable":
            problem = f"{check.feedback.message}\n{check.feedback.details}".strip()
            return replace(outcome, problem=problem)
    for check in report.checks:
        if check.feedback and check.grader_fault:
            fault = f"In {check.name}:\n{check.feedback.details}"
            return replace(outcome, problem=GRADER_FAULT, fault=fault)
    if (report.max_score, len(report.checks)) != (assignment.max_score, len(assignment.checks)):
        fault = (
            f"{len(report.checks)} checks ran, where the lab has {len(assignment.checks)}. A test "
            "with points must not skip itself for some students."
        )
        return replace(outcome, problem=GRADER_FAULT, fault=fault)
    return replace(outcome, report=report)


def _in_students_terms(data: Any, program: Program, folder: Path) -> Any:
    """Points at the student's cells and files, never at the scratch folder or a file of ours."""
    if isinstance(data, dict):
        return {key: _in_students_terms(value, program, folder) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [_in_students_terms(value, program, folder) for value in data]
    if not isinstance(data, str):
        return data
    data = data.replace(str(folder.parent), "…")
    name = file_name(program.entry)
    if name not in data or program.entry in program.sources:
        return data

    def place(found: re.Match[str]) -> str:
        line = int(found[1] or found[2] or 0)
        if 0 < line <= len(program.places):
            return program.places[line - 1]
        return found[0].replace(name, " with ".join(map(file_name, program.sources)))

    return re.sub(rf"(?:line (\d+) of )?{re.escape(name)}(?:, line (\d+))?", place, data)
