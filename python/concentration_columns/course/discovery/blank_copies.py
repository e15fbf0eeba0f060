"""Sets aside the starter and the assignment notebook, where they are as they were handed out."""

from concentration_columns._files import decode_text
from concentration_columns.course.discovery.candidates import Candidates
from concentration_columns.course.discovery.version import Version
from concentration_columns.grading.assignment_notebook import starter_cells
from concentration_columns.grading.lab_folder import Lab
from concentration_columns.grading.rubric import LabError


def without_blank_copies(candidates: Candidates, lab: Lab) -> list[Version]:
    """Their marks cannot tell: an instructor's starter may earn points as it is."""
    versions = candidates.versions
    if len(versions) == 1:
        return versions
    try:
        blanks = [_lines(lab.starter()), _lines("\n".join(starter_cells(lab)))]
    except LabError:
        return versions

    def is_blank(version: Version) -> bool:
        if len(version.sources) > 1 or version.problem:
            return False
        if version.notebooks:
            return _lines(version.notebooks[0].code) in blanks
        return _lines(decode_text(candidates.files[version.sources[0]])) in blanks

    return [each for each in versions if not is_blank(each)] or versions[:1]


def _lines(code: str) -> list[str]:
    return [line.rstrip() for line in code.split("\n") if line.strip()]
