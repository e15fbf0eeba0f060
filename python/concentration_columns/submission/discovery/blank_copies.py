"""Tells the starter and the assignment notebook, as they were handed out, from a student's work."""

import contextlib
import re
from collections.abc import Collection

from concentration_columns.grading.assignment_notebook import starter_cells
from concentration_columns.grading.lab_folder import Lab
from concentration_columns.grading.rubric import LabError
from concentration_columns.student_code.feedback import Failure
from concentration_columns.student_code.loading.notebook_file import read_notebook
from concentration_columns.submission.discovery.candidates import Candidates
from concentration_columns.submission.discovery.version import Version
from concentration_columns.submission.unpacking import Files, is_never_read
from concentration_columns.support.files import decode_text
from concentration_columns.support.words import listed


def without_blank_copies(candidates: Candidates, lab: Lab) -> list[Version]:
    """Their marks cannot tell: an instructor's starter may earn points as it is."""
    versions = candidates.versions
    if len(versions) == 1:
        return versions
    return [each for each in versions if not is_blank(each, candidates.files, lab)] or versions[:1]


def is_blank(version: Version, files: Files, lab: Lab) -> bool:
    if len(version.sources) > 1 or version.problem:
        return False
    return is_the_starter(files[version.sources[0]], lab)


def is_the_starter(data: bytes, lab: Lab) -> bool:
    return _code_in(data) in _blanks(lab)


def work_elsewhere(files: Files, graded: Collection[str], lab: Lab) -> str:
    """Why a file that was not graded may be the real work, or "" if none can be."""
    classes = "|".join(lab.definition.subjects)
    methods = "|".join(name.replace("_", "_?") for name in lab.definition.parts) or classes
    # Its methods also find a class whose name is misspelled.
    holds_the_lab = re.compile(
        lab.definition.whole_file
        or rf"(?i)(class|def)\s+({classes})\s*[:({{]|def\s+({methods})\s*\(self"
    )
    known = [*_blanks(lab), *(_code_in(files[path]) for path in graded if path in files)]
    others = [
        path
        for path, data in files.items()
        if holds_the_lab.search(decode_text(data))
        and _code_in(data) not in known
        and not _is_handed_out(data, lab)
    ]
    if others:
        return f"The work may be in {listed(others)}, which was not graded."
    if unread := [path for path in files if is_never_read(path) and not path.endswith(".pyc")]:
        return f"The work may be in {listed(unread)}, which the grader cannot read."
    return ""


def _is_handed_out(data: bytes, lab: Lab) -> bool:
    """The handout may quote the class, and so may a file that the lab shares."""
    texts = [decode_text(each.read_bytes()) for each in lab.shared_files().values()]
    with contextlib.suppress(LabError):
        texts.append(lab.handout())
    return decode_text(data) in texts


def _blanks(lab: Lab) -> list[list[str]]:
    try:
        return [_lines(lab.starter()), _lines("\n".join(starter_cells(lab)))]
    except LabError:
        return []


def _code_in(data: bytes) -> list[str]:
    try:
        return _lines(read_notebook("", data).code)
    except Failure:
        return _lines(decode_text(data))


def _lines(code: str) -> list[str]:
    return [line.rstrip() for line in code.split("\n") if line.strip()]
