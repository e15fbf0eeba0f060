"""The programs that fetch and assemble a site, each with the user's own settings."""

import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

from concentration_columns.site import SiteError
from concentration_columns.support.extras import install_command

JUPYTERLITE = "0.8.8"
"""Our scripts depend on this release's pages, and packages.txt names its kernel."""
_LAST_LINES = 12


def check_tools() -> None:
    """Names everything that is missing, at once."""
    wanted = [name for name in ("jupyter-server", "pip") if _version(name) is None]
    if _version("jupyterlite-core") != JUPYTERLITE:
        wanted.insert(0, f"jupyterlite-core=={JUPYTERLITE}")
    missing = [f"{', '.join(wanted)}. Run: {install_command(*wanted)}"] if wanted else []
    if absent := [name for name in ("node", "npm") if shutil.which(name) is None]:
        missing.append(
            f"{' and '.join(absent)} on PATH. Install Node.js 20 or later, with its npm."
        )
    if missing:
        raise SiteError("\n".join(f"A site needs {each}" for each in missing))


def python(purpose: str, folder: Path, module: str, *arguments: str | Path) -> None:
    run(purpose, folder, sys.executable, "-m", module, *arguments)


def run(purpose: str, folder: Path, program: str, *arguments: str | Path) -> None:
    """`purpose` completes "Could not ..."."""
    done = subprocess.run(
        # On Windows, npm is npm.cmd.
        [shutil.which(program) or program, *arguments],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        said = "\n".join(done.stdout.strip().splitlines()[-_LAST_LINES:])
        raise SiteError(f"Could not {purpose}:\n\n{said}\n")


def _version(library: str) -> str | None:
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return None
