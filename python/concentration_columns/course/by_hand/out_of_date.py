"""A notice in the grades folder, for as long as its grades lack some of the marks."""

import contextlib
from pathlib import Path

from concentration_columns.course.by_hand.marks_file import marks_paths
from concentration_columns.course.saving import replacing

NOTICE = "GRADES-ARE-OUT-OF-DATE.txt"
_WORDS = """\
Marks have been saved that are not yet in grades.csv, the pages or the gradebook.
To bring those up to date, run this in this folder:

    concentration-columns mark . --update
"""


def post_notice(folder: Path) -> None:
    if not (folder / NOTICE).exists():
        with replacing(folder / NOTICE) as file:
            file.write(_WORDS.encode())


def remove_notice(folder: Path, published: object) -> None:
    """Unless the marks have changed since `state_of_marks` gave `published`."""
    if state_of_marks(folder) == published:
        with contextlib.suppress(OSError):
            (folder / NOTICE).unlink()


def state_of_marks(folder: Path) -> object:
    return state_of(*marks_paths(folder))


def state_of(*paths: Path) -> object:
    """Something that differs once any of these files has been saved again."""
    state = []
    for path in paths:
        with contextlib.suppress(OSError):
            found = path.stat()
            state.append((path, found.st_mtime_ns, found.st_size, found.st_ino))
    return state
