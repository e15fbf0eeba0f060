"""Each system's own ways of confining a process. One is used only if it passes its trial."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, NamedTuple

from concentration_columns._engine import _Confinement

Action = Literal["reading", "writing", "the network", "new processes", "signals"]


class Mechanism(NamedTuple):
    platform: str
    blocks: tuple[Action, ...]
    apply: Callable[[_Confinement, Path], None]
    """Takes the scratch folder too. Raises OSError."""


def seatbelt_profile(confinement: _Confinement) -> str:
    """In Apple's language for it, where the last rule that fits counts."""
    lines = [
        "(version 1) (allow default)",
        "(deny network* process-fork process-exec signal process-info* mach-lookup)",
        "(deny appleevent-send file-read-data file-write*)",
        "(allow signal process-info* (target self))",
    ]
    for path, may_read, may_write in confinement.rules():
        where = f"(subpath {json.dumps(str(path), ensure_ascii=False)})"
        lines.append(f"({'allow' if may_read else 'deny'} file-read-data {where})")
        lines += [f"(allow file-write* {where})"] * may_write
    return "\n".join([*lines, "(deny file-write-create (vnode-type SYMLINK))"])


def _seatbelt(confinement: _Confinement, scratch: Path) -> None:
    import ctypes

    error, profile = ctypes.c_char_p(), seatbelt_profile(confinement).encode()
    if ctypes.CDLL(None).sandbox_init(profile, ctypes.c_uint64(0), ctypes.byref(error)):
        raise OSError(error.value)


def _windows(library: str, function: str, *args: object) -> Any:
    """Calls a function that gives 0 if it fails."""
    import ctypes

    windows: Any = ctypes
    if result := getattr(windows.WinDLL(library, use_last_error=True), function)(*args):
        return result
    raise windows.WinError(windows.get_last_error())


def _job_object(confinement: _Confinement, scratch: Path) -> None:
    """A job that may hold one process."""
    import ctypes
    import struct

    job = ctypes.c_void_p(_windows("kernel32", "CreateJobObjectW", None, None))
    # JOBOBJECT_BASIC_LIMIT_INFORMATION, with JOB_OBJECT_LIMIT_ACTIVE_PROCESS.
    limits = struct.pack("qqINNINII", 0, 0, 0x8, 0, 0, 1, 0, 0, 0)
    _windows("kernel32", "SetInformationJobObject", job, 2, limits, len(limits))
    _windows("kernel32", "AssignProcessToJobObject", job, ctypes.c_void_p(-1))


def _low_integrity(confinement: _Confinement, scratch: Path) -> None:
    """Such a process can change only what is labelled as low too."""
    import ctypes
    import struct

    label, level, token = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.c_void_p()
    parse = "ConvertStringSecurityDescriptorToSecurityDescriptorW"
    _windows("advapi32", parse, "S:(ML;OICI;NW;;;LW)", 1, ctypes.byref(label), None)
    for path in (scratch, *scratch.rglob("*")):
        # LABEL_SECURITY_INFORMATION. After a lost worker, some files have their label already.
        _windows("advapi32", "SetFileSecurityW", str(path), 0x10, label)
    _windows("advapi32", "ConvertStringSidToSidW", "S-1-16-4096", ctypes.byref(level))
    # With TOKEN_ADJUST_DEFAULT, to set TokenIntegrityLevel to a TOKEN_MANDATORY_LABEL.
    _windows("advapi32", "OpenProcessToken", ctypes.c_void_p(-1), 0x80, ctypes.byref(token))
    low = struct.pack("PI0P", level.value, 0x20)
    _windows("advapi32", "SetTokenInformation", token, 25, low, len(low))


# Landlock comes first, since seccomp does not allow its system calls.
MECHANISMS = {
    "Landlock": Mechanism("linux", ("reading", "writing"), lambda its, _: its.landlock()),
    "seccomp": Mechanism(
        "linux", ("the network", "new processes", "signals"), lambda its, _: its.seccomp()
    ),
    "Seatbelt": Mechanism(
        "darwin", ("reading", "writing", "the network", "new processes", "signals"), _seatbelt
    ),
    "a job object": Mechanism("win32", ("new processes",), _job_object),
    "low integrity": Mechanism("win32", ("writing",), _low_integrity),
}


def mechanisms_here() -> list[str]:
    return [name for name, each in MECHANISMS.items() if each.platform == sys.platform]
