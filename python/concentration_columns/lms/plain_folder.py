"""Whether a folder that no site has named really has one entry for each student."""

import contextlib
import re
import sys
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from concentration_columns.grading.assignment_notebook import NOTEBOOK_FILE
from concentration_columns.grading.lab_folder import RUBRIC_FILE
from concentration_columns.submission.discovery.version import meant_name
from concentration_columns.submission.entries import Entry, is_junk
from concentration_columns.submission.errors import CourseError, NeedsReview
from concentration_columns.submission.unpacking import Files, is_code, read_files
from concentration_columns.support.files import decode_text
from concentration_columns.support.words import listed

_SPREADSHEETS = (".csv", ".tsv", ".xls", ".xlsx", ".ods")
_IMPORT = re.compile(r"(?m)^(?:from|import) (\w+)")
_NUMBERED_COPY = re.compile(r" ?\(\d+\)(?=\.\w+$)")
_WHAT_TO_PASS = (
    "Give a folder or a zip with one file, folder or zip for each student, named after them. If "
    "all of this is one student's, add --student ID."
)


@dataclass(frozen=True)
class Expected:
    """What a student hands in, and who may."""

    file: str
    definition: str = "(?!)"
    """A pattern that finds the work in a file's text."""
    is_blank: Callable[[bytes], bool] = lambda data: False
    """Whether a file is the starter, as it was handed out."""
    enrolled: Collection[str] = ()
    """The site's ids."""
    is_a_student: Callable[[str], bool] = lambda name: False
    """Whether a name is known to be one student's."""

    def is_anybodys(self, name: str) -> bool:
        """Whether every student's file may have this name."""
        plain = meant_name(name).casefold()
        return plain in (self.file.casefold(), meant_name(NOTEBOOK_FILE))


def is_wrapper(folder: str, inner: list[Entry], path: Path, expected: Expected) -> bool:
    """Whether a lone folder is the class, and not its only student. `inner` is what it holds."""
    holds = {entry.parts[0] for entry in inner if not is_nobodys(entry.parts[0])}
    if any(map(expected.is_anybodys, holds)) or expected.is_a_student(folder):
        return False
    if folder == path.resolve().stem:
        return True
    if len(holds) == 1:
        deeper = [entry.at(*entry.parts[1:]) for entry in inner if len(entry.parts) > 1]
        return is_wrapper(holds.pop(), deeper, path, expected)
    return len(holds) > 1 and not (path.is_dir() and any(map(is_code, holds)))


def is_nobodys(name: str) -> bool:
    others = ("readme", "readme.md", "readme.txt")
    return is_junk(name) or name.lower() in others or name.lower().endswith(_SPREADSHEETS)


def require_one_entry_each(
    path: Path,
    entries: Mapping[str, list[Entry]],
    expected: Expected,
    is_a_download: Callable[[Collection[str]], bool],
) -> dict[str, str]:
    """Raises CourseError rather than invent students, or merge them. It gives notes by student."""
    loose = [e.path for who, own in entries.items() for e in own if Path(e.path).stem == who]
    if RUBRIC_FILE in loose:
        raise CourseError(f"{path} holds {RUBRIC_FILE}, so it is a lab's folder. {_WHAT_TO_PASS}")
    several: dict[str, list[str]] = {}
    imported: set[str] = set()
    with_code = 0
    for who, own in entries.items():
        with contextlib.suppress(NeedsReview):
            files = read_files(own)
            with_code += any(map(is_code, files))
            imported.update(_IMPORT.findall(decode_text(files.get(f"{who}.py", b""))))
            works = [] if expected.is_a_student(who) else _works(files, expected)
            if len(works) > 1 and is_a_download({p for n in files for p in PurePosixPath(n).parts}):
                raise _several_in(path, who, works)
            if _may_be_several_students(works):
                several[who] = works
    helpers = {f"{name}.py" for name in imported - sys.stdlib_module_names}
    nameless = [
        name
        for name in loose
        if expected.is_anybodys(name)
        or name in helpers
        or _NUMBERED_COPY.sub("", name) in {*loose} - {name}
    ]
    if nameless and len(entries) > 1:
        raise CourseError(
            f"{path} holds {listed(nameless)}, and such a name does not show whose work it is. "
            f"{_WHAT_TO_PASS}"
        )
    # In a class of students, one who hands in several versions is the exception.
    are_many = any(len({Path(n).parent for n in own}) > 1 or own[2:] for own in several.values())
    if several and 2 * len(several) + are_many > with_code:
        raise _several_in(path, *min(several.items()))
    return {
        who: f"It holds several solutions: {listed(works, 3)}. Check that they are one student's."
        for who, works in several.items()
    }


def _works(files: Files, expected: Expected) -> list[str]:
    """The files that hold the lab. Beside another, an untouched starter does not count."""
    found = [
        name
        for name, data in files.items()
        if is_code(name) and re.search(expected.definition, decode_text(data))
    ]
    if len(found) < 2:
        return found
    folders = Counter(PurePosixPath(name).parent for name in found)
    return [
        n for n in found if folders[PurePosixPath(n).parent] == 1 or not expected.is_blank(files[n])
    ]


def _may_be_several_students(works: list[str]) -> bool:
    """One student may have a script and a notebook, or older work in a folder inside."""
    paths = list(map(PurePosixPath, works))
    places = {path.parent for path in paths}
    if len(places) > 1:
        return not any(all(path.is_relative_to(top) for path in paths) for top in places)
    # A lab may be spread over two lessons, which are numbered.
    kinds = Counter(path.suffix for path in paths if not re.match(r"[2-5]_\w+", path.name))
    return max(kinds.values(), default=0) > 1


def _several_in(path: Path, folder: str, works: list[str]) -> CourseError:
    return CourseError(
        f"{folder} in {path} may hold the work of several students: {listed(works, 3)}. "
        f"{_WHAT_TO_PASS} If {folder} is the class, give that folder itself. Put several "
        "sections into one."
    )
