"""Puts this process into the sandbox, for the rest of its life."""

import functools
import mimetypes
import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import concentration_columns
from concentration_columns._engine import _Confinement
from concentration_columns.student_code.sandbox.mechanisms import MECHANISMS

_SYSTEM_FILES = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/share"),
    *("/usr/local/share/fonts", "/etc/fonts", "/etc/ld.so.cache", "/etc/localtime"),
    *("/dev/urandom", "/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu"),
    *("/System/Library", "/System/Volumes/Preboot", "/Library/Fonts", "/private/var/db/timezone"),
    *(f"{home}/{name}" for home in ("/opt/homebrew", "/usr/local") for name in ("opt", "Cellar")),
    *mimetypes.knownfiles,
)


class Sandbox(NamedTuple):
    mechanisms: tuple[str, ...] = ()
    """The system's own, which passed their trial. Python's audit hook is always there."""
    private: tuple[Path, ...] = ()
    """Out of reach even inside a folder that Python reads."""
    shared: tuple[Path, ...] = ()
    """Readable even inside a private folder."""


def confine(sandbox: Sandbox, scratch: Path, report: Callable[[str], None]) -> None:
    """`report` hears what was refused, as in "change /etc/hosts". Raises OSError."""
    confine_by_the_system(sandbox, scratch).audit(report)


def confine_by_the_system(sandbox: Sandbox, scratch: Path) -> _Confinement:
    devices = [] if sys.platform == "win32" else [Path(os.devnull)]
    confinement = _Confinement(
        [*library_paths(), *sandbox.shared], sandbox.private, [scratch, *devices]
    )
    for name in sandbox.mechanisms:
        MECHANISMS[name].apply(confinement, scratch)
    return confinement


@functools.cache
def library_paths() -> list[Path]:
    """Python and its libraries. Not all of a prefix, since a venv may be made in any folder."""
    imported = [Path(each) for each in sys.path if os.path.isabs(each)]
    prefixes = {sys.prefix, sys.base_prefix}
    paths = [
        *imported,
        *(link for folder in imported for link in _links_in(folder)),
        *map(Path, concentration_columns.__path__),
        *(Path(each, name) for each in prefixes for name in ("lib", "lib64", "share", "Library")),
        *(Path(each) for each in os.environ.get("LD_LIBRARY_PATH", "").split(":") if each),
        *map(Path, _SYSTEM_FILES),
        *(Path(os.environ[name], "Fonts") for name in ("WINDIR",) if name in os.environ),
    ]
    return [path for path in dict.fromkeys(paths) if path.root and os.path.exists(path)]


def _links_in(folder: Path) -> Iterable[Path]:
    """Some installers link a package into place."""
    try:
        return [Path(entry) for entry in os.scandir(folder) if entry.is_symlink()]
    except OSError:
        return ()
