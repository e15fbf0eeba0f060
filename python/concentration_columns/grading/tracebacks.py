"""Shows an error with only the student's own lines."""

import itertools
import linecache
import os
import traceback

from concentration_columns._line_counter import is_student_file
from concentration_columns.labs import student
from concentration_columns.labs.feedback import shortened

_MOST_FRAMES = 6


def is_students_doing(error: BaseException) -> bool:
    """Whether the error came from the student's code, or from an attempt to use it."""
    files = (frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__))
    return any(name == student.__file__ or is_student_file(name) for name in files)


def student_lines(error: BaseException) -> str:
    """The student's part of the traceback, outermost call first."""
    places = [
        (frame.f_code.co_filename, number, frame.f_code.co_name)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if is_student_file(frame.f_code.co_filename)
    ]
    lines = []
    for filename, number, function in [p for p, _ in itertools.groupby(places)][-_MOST_FRAMES:]:
        in_cell = (
            "ipykernel_" in filename or "ipython-input" in filename or filename.startswith("<")
        )
        where = "your cell" if in_cell else os.path.basename(filename)
        lines.append(f"{where}, line {number}, in {function}")
        if source := linecache.getline(filename, number or 0).strip():
            lines.append(f"    {shortened(source)}")
    return "\n".join(lines)


def summary(error: BaseException) -> str:
    """Such as "IndexError: list index out of range"."""
    name = type(error).__name__
    if isinstance(error, RecursionError):
        return f"{name}: a function kept calling itself"
    try:
        text = str(error)
    except Exception:
        text = ""
    return f"{name}: {student.without_addresses(shortened(text, 400))}" if text else name
