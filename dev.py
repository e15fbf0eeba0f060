"""Set up this checkout and run it, with nothing but Python and Rust installed.

python3 dev.py demo [LAB]     install the package and play the demo
python3 dev.py test [ARGS]    build a wheel, install it, and run every test (ARGS go to pytest)
python3 dev.py lint           run the formatters, linters and type checks

Everything is installed in .venv, beside this file.
"""

import importlib.util
import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
DIST = ROOT / "dist"


def run(*command: str | Path) -> None:
    path = os.pathsep.join([str(SCRIPTS), os.environ.get("PATH", "")])
    environment = {**os.environ, "PATH": path, "PYO3_PYTHON": str(PYTHON)}
    if status := subprocess.call(command, cwd=ROOT, env=environment):
        print(f"This step failed: {' '.join(map(str, command))}", file=sys.stderr)
        sys.exit(status)


def pip_install(*arguments: str | Path) -> None:
    run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *arguments)


def make_venv() -> None:
    if PYTHON.exists() and shutil.which("pip", path=SCRIPTS):
        return
    if importlib.util.find_spec("ensurepip"):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    elif importlib.util.find_spec("pip"):
        # Debian and Ubuntu ship Python without ensurepip, but the system's pip can fill a venv.
        venv.create(VENV, symlinks=True)
        run(sys.executable, "-m", "pip", "--python", PYTHON, "install", "--quiet", "pip")
    else:
        sys.exit("This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv")


def install(extras: str = "", group: str = "build") -> None:
    """Build the wheel that users get, and install that rather than the source."""
    if not shutil.which("cargo"):
        sys.exit("Building needs Rust, and cargo was not found. Get it from https://rustup.rs")
    print("Building and installing in .venv. The first time takes a few minutes.", file=sys.stderr)
    make_venv()
    pip_install("pip>=25.1")
    pip_install("--group", group)
    for old in DIST.glob("*.whl"):
        old.unlink()
    run(PYTHON, "-m", "maturin", "build", "--quiet", "--release", "--locked", "--out", DIST)
    (wheel,) = DIST.glob("*.whl")
    pip_install("--force-reinstall", "--no-deps", wheel)
    pip_install(f"{wheel}{extras}")


def demo(arguments: list[str]) -> None:
    install()
    run(PYTHON, "-m", "concentration_columns", "demo", *arguments)


def test(arguments: list[str]) -> None:
    install("[notebook,play]", "test")
    run("cargo", "test", "--locked")
    run(PYTHON, "-m", "pytest", "--numprocesses=2", "--dist=loadfile", *arguments)


def lint(arguments: list[str]) -> None:
    install("[notebook,play]", "lint")
    run("cargo", "fmt", "--check")
    run("cargo", "clippy", "--locked", "--all-targets", "--all-features", "--", "-D", "warnings")
    run(PYTHON, "-m", "ruff", "check", *arguments)
    run(PYTHON, "-m", "ruff", "format", "--check")
    run(SCRIPTS / "lint-imports")
    run(PYTHON, "-m", "mypy", "--strict")
    run(PYTHON, "-m", "mypy.stubtest", "concentration_columns._engine")
    run(PYTHON, "tools/stub_docstrings.py", "--check")


TASKS: dict[str, Callable[[list[str]], None]] = {"demo": demo, "test": test, "lint": lint}

if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(__doc__)
    TASKS[sys.argv[1]](sys.argv[2:])
