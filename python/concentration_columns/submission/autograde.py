"""Grades one student's files: finds the lab among them, runs it, and judges if a score is fair."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from concentration_columns.submission.assignment import Assignment
from concentration_columns.submission.discovery.blank_copies import (
    is_blank,
    without_blank_copies,
    work_elsewhere,
)
from concentration_columns.submission.discovery.candidates import Candidates, find_candidates
from concentration_columns.submission.discovery.notebooks import is_the_assignment
from concentration_columns.submission.discovery.version import Version, beside, file_name
from concentration_columns.submission.errors import NeedsReview
from concentration_columns.submission.model import GradeResult
from concentration_columns.submission.review import reviewed
from concentration_columns.submission.run_plans import Runs
from concentration_columns.submission.scratch import PathHider
from concentration_columns.submission.unpacking import Files
from concentration_columns.support.words import listed

_MOST_VERSIONS = 4


def autograde(
    assignment: Assignment, files: Files, chosen: str, scratch: Path, ignored: Files | None = None
) -> GradeResult:
    """`chosen` is the file that the instructor named, if any. `scratch` is an empty folder.

    `ignored` are the student's files in places that are not graded.
    """
    result = _autograde(assignment, files, chosen, scratch, ignored or {})
    return PathHider(scratch, assignment.sandbox, assignment.lab.folder).result(result)


def no_room(error: OSError) -> GradeResult:
    problem = f"This computer could not make a copy of the work to run: {error.strerror}."
    return GradeResult(problem=problem, depends_on_the_machine=True)


def _autograde(
    assignment: Assignment, files: Files, chosen: str, scratch: Path, ignored: Files
) -> GradeResult:
    try:
        candidates = find_candidates(files, assignment, chosen)
    except NeedsReview as reason:
        return GradeResult(problem=str(reason))
    lab = assignment.lab
    versions = without_blank_copies(candidates, lab)
    result = _best(assignment, candidates, versions, scratch)
    # The instructor may since have written a solution over the starter that it was compared with.
    if _is_untouched(result) and versions != candidates.versions:
        versions = candidates.versions
        result = _best(assignment, candidates, versions, scratch)
    if chosen or not result.report or result.report.passed:
        return result
    graded = [path for version in versions for path in version.sources]
    if (ignored | files).keys() <= set(graded):
        return result
    blanks = (is_blank(each, candidates.files, lab) for each in versions)
    is_unwritten = _is_untouched(result) or all(blanks)
    if is_unwritten and (doubt := work_elsewhere(ignored | files, graded, lab)):
        problem = f"Nothing is written in {listed(result.files)}. {doubt}"
        return replace(result, report=None, provisional=result.report, problem=problem)
    return result


def _best(
    assignment: Assignment, candidates: Candidates, versions: list[Version], scratch: Path
) -> GradeResult:
    named = [
        each for each in versions if assignment.lab.rubric.file in map(file_name, each.sources)
    ] or [each for each in versions if any(map(is_the_assignment, each.notebooks))]
    expected = named[0] if len(named) == 1 else None
    if len(versions) > _MOST_VERSIONS:
        return _unclear(versions)
    tried: list[tuple[Version, GradeResult]] = []
    for version in sorted(versions, key=lambda each: each is not expected):
        result = _run(assignment, candidates, version, scratch)
        is_perfect = version is expected and result.report and result.report.passed
        if result.fault or is_perfect:
            return result
        tried.append((version, result))
    warnings = dict.fromkeys(warning for _, each in tried for warning in each.warnings)
    waited = any(each.waited for _, each in tried)
    result = replace(_the_one_meant(tried, expected), waited=waited, warnings=tuple(warnings))
    return replace(
        result, depends_on_the_machine=any(each.depends_on_the_machine for _, each in tried)
    )


def _the_one_meant(
    tried: list[tuple[Version, GradeResult]], expected: Version | None
) -> GradeResult:
    """The only one that was worked on, or else the rightly named one if none does better."""
    worked_on = [(p, result) for p, result in tried if not _is_untouched(result)] or tried[:1]
    (first, result), *others = worked_on
    if all(_is_an_export(first, result, *other) for other in others):
        return result
    rival_scores = [other.report.score for _, other in others if other.report]
    if first is expected and result.report and result.report.score >= max(rival_scores, default=0):
        return result
    return _unclear([version for version, _ in worked_on])


def _is_an_export(version: Version, result: GradeResult, other: Version, its: GradeResult) -> bool:
    """Whether these differ as a notebook does from its script, and pass the same checks."""
    if not (result.report and its.report):
        return False
    mine, theirs = ({PurePosixPath(file_name(p)) for p in v.sources} for v in (version, other))
    same_stems = mine != theirs and {n.stem for n in mine} == {n.stem for n in theirs}
    passes = [[check.passed for check in each.checks] for each in (result.report, its.report)]
    return same_stems and passes[0] == passes[1]


def _is_untouched(result: GradeResult) -> bool:
    report = result.report
    return report is not None and all(check.status == "not started" for check in report.checks)


def _unclear(versions: Sequence[Version]) -> GradeResult:
    names = [" with ".join(version.sources) for version in versions]
    which = ", ".join(names[:_MOST_VERSIONS]) + (", …" if names[_MOST_VERSIONS:] else "")
    problems = [version.problem for version in versions if version.problem][:_MOST_VERSIONS]
    return GradeResult(problem="\n".join([f"It is unclear which is meant: {which}.", *problems]))


def _run(
    assignment: Assignment, candidates: Candidates, version: Version, scratch: Path
) -> GradeResult:
    if version.problem:
        return GradeResult(problem=version.problem, files=version.sources)
    # The student had these beside their work, and may not have handed them in.
    shared = assignment.lab.shared_files().items()
    own = set(map(file_name, candidates.files))
    lent = {name: path for name, path in shared if path.name not in own}
    files = {beside(version.entry, name): path.read_bytes() for name, path in lent.items()}
    files |= candidates.files
    try:
        runs = Runs(assignment, files, version, scratch)
    except (FileExistsError, NotADirectoryError, IsADirectoryError):
        return GradeResult(problem="The submission has a file and a folder of the same name.")
    except OSError as error:
        return no_room(error)
    result = reviewed(assignment, version, runs)
    if assignment.hints and result.report and not result.report.passed:
        return replace(result, report=replace(result.report, hints=runs.hints()))
    return result
