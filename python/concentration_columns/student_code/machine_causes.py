"""Tells an error that comes from where the code runs from an error in the code."""

import errno
import functools
import io
import json
import linecache
import re
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import BuiltinFunctionType, FrameType, FunctionType, MethodType, ModuleType

from concentration_columns.student_code import tracebacks

SITE_PYTHON = (3, 14)
"""The version that students use in the browser."""

_IMPORTED = (BuiltinFunctionType, FunctionType, MethodType, type)
_LINES_IN_A_CALL = 8
_SYSTEMS = {"darwin": "macOS", "linux": "Linux", "win32": "Windows"}
_NEEDS = {
    "a screen to open a window on": ("_tkinter", "pygame", "pyglet"),
    "a real terminal": ("_curses", "termios"),
    "a setting of the student's own computer": ("os", "getpass", "locale", "zoneinfo"),
}


def needs_python(what: str, version: tuple[int, int]) -> str:
    """For a feature that came with this version."""
    best = max(version, SITE_PYTHON)
    return (
        f"{what} needs Python {_number(version)} or later, but the code was run with "
        f"{_number(sys.version_info[:2])}. Check and grade it with Python {_number(best)}."
    )


def machine_cause(error: BaseException) -> str:
    """In a sentence, or "" if the error would happen anywhere."""
    *_, (frame, line) = traceback.walk_tb(error.__traceback__)
    for name in _missed_names(error, frame, line or 1):
        if cause := _why_it_is_not_here(name):
            return cause
    if library := _library_without_the_name(error, frame):
        return f"Check the name. If it is right, the code needs another version of {library}."
    if isinstance(error, UnicodeError):
        return "The code may expect the text encoding of another computer."
    if isinstance(error, FileNotFoundError | ImportError | TypeError | AttributeError | NameError):
        return ""
    if isinstance(error, RuntimeError) and "can't start new thread" in tracebacks.summary(error):
        return "This computer, or the limit on memory, allows no more threads."
    origins = {type(error).__module__, str(frame.f_globals.get("__name__"))}
    for need, libraries in _NEEDS.items():
        is_theirs = any(origin.partition(".")[0] in libraries for origin in origins)
        if is_theirs and not isinstance(error, OSError):
            return f"The code needs {need}, which it does not have here."
    # With no number, the student's code raised it. The size of a file is one of our own limits.
    is_the_systems = getattr(error, "errno", None) not in (None, errno.EFBIG)
    if isinstance(error, OSError) and (
        is_the_systems or isinstance(error, io.UnsupportedOperation)
    ):
        return "This computer could not do what the code asked."
    return ""


def _missed_names(error: BaseException, frame: FrameType, line: int) -> Iterator[str]:
    """What the error may be missing, as the table spells it."""
    name, message = getattr(error, "name", None), tracebacks.summary(error)
    if isinstance(error, ModuleNotFoundError):
        yield str(name).lstrip("_")
    elif isinstance(error, ImportError):
        yield from (f"{name}.{each}" for each in re.findall(r"import name '(\w+)'", message))
    elif isinstance(error, NameError):
        # It may be from a star import, whose other names tell the module.
        imported = (each for each in list(frame.f_globals.values()) if isinstance(each, _IMPORTED))
        yield from (f"{each}.{name}" for each in {"builtins", *(i.__module__ for i in imported)})
    elif isinstance(error, AttributeError) and isinstance(owner := error.obj, ModuleType):
        yield f"{owner.__name__}.{name}"
    elif isinstance(error, AttributeError):
        for cls in (error.obj if isinstance(error.obj, type) else type(error.obj)).__mro__:
            yield f"{cls.__module__.partition('._')[0].lstrip('_')}.{cls.__name__}.{name}"
    elif isinstance(error, TypeError) and re.search("keyword|takes at most", message):
        calls = re.findall(r"(\w+)(?:\.__init__|\.__new__)?\(\)", message)
        lines = linecache.getlines(frame.f_code.co_filename)[line - 1 :][:_LINES_IN_A_CALL]
        # Python names the keyword only for some functions.
        words = re.findall(r"'(\w+)'", message) or re.findall(r"(\w+) *=", "\n".join(lines))
        endings = [f".{call}({word}=)" for call in calls for word in words]
        yield from (each for each in _table() if each.endswith(tuple(endings)))


def _library_without_the_name(error: BaseException, frame: FrameType) -> str:
    """We have no table of other libraries' names, so we cannot tell a typo from another version."""
    owner: object = None
    if isinstance(error, AttributeError):
        owner = error.obj
        # A module's own __getattr__ need not say whose name is missing, and NumPy's does not.
        if owner is None and frame.f_code.co_name == "__getattr__":
            owner = sys.modules.get(str(frame.f_globals.get("__name__")))
    elif isinstance(error, ImportError) and not isinstance(error, ModuleNotFoundError):
        owner = sys.modules.get(str(error.name))
    if not isinstance(owner, ModuleType):
        cls = owner if isinstance(owner, type) else type(owner)
        owner = sys.modules.get(str(cls.__module__))
        # A student's class may only have the name of another module.
        if getattr(owner, cls.__name__, None) is not cls:
            return ""
    library = str(getattr(owner, "__name__", "")).partition(".")[0]
    folders = Path(getattr(owner, "__file__", None) or "").parts
    is_installed = "site-packages" in folders or "dist-packages" in folders
    is_ours = library in ("__main__", __name__.partition(".")[0])
    return library if is_installed and not is_ours else ""


def _why_it_is_not_here(name: str) -> str:
    if name not in _table():
        return ""
    first, last, *systems = _table()[name].split()
    shown, minor = name.removeprefix("builtins."), sys.version_info[1]
    if sys.platform in _SYSTEMS and sys.platform not in systems:
        there = " and ".join(_SYSTEMS[each] for each in systems)
        return f"{shown} exists only on {there}, but the code was run on {_SYSTEMS[sys.platform]}."
    if minor < int(first):
        return needs_python(shown, (3, int(first)))
    if minor > int(last):
        return f"{shown} was removed after Python 3.{last}, but the code was run with 3.{minor}."
    return ""


@functools.cache
def _table() -> dict[str, str]:
    """For each name, the versions and systems that have it. tools/python_names.py writes it."""
    groups = json.loads(Path(__file__).with_name("python_names.json").read_bytes())
    return {name: where for where, names in groups.items() for name in names}


def _number(version: tuple[int, int]) -> str:
    return f"{version[0]}.{version[1]}"
