"""Shows an error with only the student's own lines."""

import itertools
import linecache
import traceback
from collections import Counter
from typing import NamedTuple

from concentration_columns.student_code import objects
from concentration_columns.student_code.meter import is_student_file
from concentration_columns.student_code.sources import source_name
from concentration_columns.support.words import shortened, without_addresses

_MOST_FRAMES = 6


class Place(NamedTuple):
    filename: str
    line: int
    function: str

    @property
    def source(self) -> str:
        return shortened(linecache.getline(self.filename, self.line).strip())

    def __str__(self) -> str:
        heading = f"{source_name(self.filename)}, line {self.line}, in {self.function}"
        return f"{heading}\n    {self.source}" if self.source else heading


def is_students_doing(error: BaseException) -> bool:
    """Whether the error came from the student's code, or from an attempt to use it."""
    files = (frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__))
    return any(name == objects.__file__ or is_student_file(name) for name in files)


def student_places(error: BaseException) -> list[Place]:
    """The student's part of the traceback, outermost call first."""
    places = [
        Place(frame.f_code.co_filename, number or 0, frame.f_code.co_name)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if is_student_file(frame.f_code.co_filename)
    ]
    if isinstance(error, RecursionError):
        # Where the stack runs out is an accident. Show the way in, and the calls that repeat.
        counts = Counter(places)
        while len(counts) < len(places) and counts[places[-1]] == 1:
            del counts[places.pop()]
        places = list(counts)
    return [place for place, _ in itertools.groupby(places)][-_MOST_FRAMES:]


def summary(error: BaseException) -> str:
    """Such as "IndexError: list index out of range"."""
    name = type(error).__name__
    if isinstance(error, RecursionError):
        return f"{name}: a function kept calling itself"
    try:
        text = str(error)
    except Exception:
        text = ""
    return f"{name}: {without_addresses(shortened(text, 400))}" if text else name
