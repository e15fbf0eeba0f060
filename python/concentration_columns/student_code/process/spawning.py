"""Starts a child as a new Python."""

import os
import site
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any, Protocol

from concentration_columns.student_code.debuggers import children_left_alone

# The current folder leaves the path first, in case it holds a student's random.py or json.py.
_START = "import sys; del sys.path[0]; import {} as child; child.main()"

PERSONAL_FOLDERS = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP")
"""The only variables in which forked workers can differ. Python reads others as it starts."""

_INHERITED = (
    *("PATH", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPATH", "APPDATA", *PERSONAL_FOLDERS),
    *("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "PROCESSOR_ARCHITECTURE"),
)
_SETTINGS = {"MPLBACKEND": "Agg", "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
_SETTINGS["LOGNAME"] = "student"
# Without the sandbox, a stray os.system("pip install ...") must not change what others run on.
_SETTINGS["PIP_NO_INDEX"] = "1"
# With these, pygame and Qt need no screen.
_SETTINGS |= {
    "SDL_VIDEODRIVER": "dummy",
    "SDL_AUDIODRIVER": "dummy",
    "QT_QPA_PLATFORM": "offscreen",
}


class Started(Protocol):
    """A process that leads a session of its own, with a pipe to it and a pipe from it."""

    @property
    def pid(self) -> int: ...
    @property
    def stdin(self) -> IO[bytes] | None: ...
    @property
    def stdout(self) -> IO[bytes] | None: ...
    def wait(self, timeout: float | None = None) -> int: ...


def worker_environment(home: Path | None) -> dict[str, str]:
    """Only what Python needs. `home` takes the place of the home and temporary folders."""
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    environment |= dict.fromkeys(PERSONAL_FOLDERS, str(home)) if home else {}
    # The user's own packages must still be found from another home.
    return {**environment, **_SETTINGS, "PYTHONUSERBASE": site.getuserbase()}


def spawn(
    module: str,
    folder: Path | None,
    environment: Mapping[str, str],
    *arguments: str,
    stdin: Any = subprocess.PIPE,
    stdout: Any = subprocess.PIPE,
) -> subprocess.Popen[bytes]:
    """Calls the module's `main`, whose last argument is this process's id. Raises OSError."""
    environment = {**environment, "PYTHONUTF8": "1"}
    if search_path := environment.get("PYTHONPATH"):
        folders = map(os.path.abspath, search_path.split(os.pathsep))
        environment["PYTHONPATH"] = os.pathsep.join(folders)
    with children_left_alone():
        return subprocess.Popen(
            [sys.executable, "-c", _START.format(module), *arguments, str(os.getpid())],
            stdin=stdin,
            stdout=stdout,
            stderr=subprocess.STDOUT,
            cwd=folder,
            env=environment,
            # Out of Ctrl-C's reach, which a check might take for the student's own doing.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
