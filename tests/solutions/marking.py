"""What the tests of the labs and of grading have in common."""

from concentration_columns.grading.grade import grade
from concentration_columns.grading.lab_folder import open_lab


def graded(folder, lab, source, seed=0):
    """The report on this source, given as text or as a file's bytes."""
    path = folder / open_lab(lab).rubric.file
    path.write_bytes(source.encode() if isinstance(source, str) else source)
    return grade(open_lab(lab), path, seed)


def failing_parts(report):
    return {part.name for part in report.parts if not part.passed}


def first_feedback(report, part):
    return next(check.feedback for check in report.checks if check.part == part and check.feedback)


def defined(source):
    """The names that this source defines, as in a notebook's cell."""
    namespace = {"__name__": __name__}
    exec(compile(source, "<cell>", "exec"), namespace)
    return namespace
