"""Set up this checkout and run it, with nothing but Python and Rust installed.

python3 dev.py demo [LAB]     install the package and play the demo
python3 dev.py test [ARGS]    build a wheel, install it, and run every test (ARGS go to pytest)
python3 dev.py lint           run the formatters, linters and type checks
python3 dev.py wheels         build the wheels for Linux, Windows and the browser, in dist
python3 dev.py site [LAB]     build the lessons, and that lab, as a web site in dist/site

Everything is installed in .venv and target, beside this file. The last two need Linux and
micromamba as well, and site needs Node.js 20 or later, with npm.
"""

import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
DIST = ROOT / "dist"
EXTRAS = "[copies,gif,mark,notebook,play,site]"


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


def set_up(group: str) -> None:
    make_venv()
    pip_install("pip>=25.1")
    pip_install("--group", group)


def build(*command: str | Path) -> list[Path]:
    """Run a command that makes wheels. Only once it has made them all do they go into dist."""
    with tempfile.TemporaryDirectory() as folder:
        run(PYTHON, *command, "--out", folder)
        DIST.mkdir(exist_ok=True)
        made = [Path(shutil.copy(wheel, DIST)) for wheel in sorted(Path(folder).glob("*.whl"))]
    for old in DIST.glob("*.whl"):
        if old.name.split("-")[1:2] != made[0].name.split("-")[1:2]:
            old.unlink()
    return made


def install(extras: str = "", group: str = "build") -> None:
    """Build the wheel that users get, and install that rather than the source."""
    if not shutil.which("cargo"):
        sys.exit("Building needs Rust, and cargo was not found. Get it from https://rustup.rs")
    print("Building and installing in .venv. The first time takes a few minutes.", file=sys.stderr)
    set_up(group)
    (wheel,) = build("-m", "maturin", "build", "--quiet", "--release", "--locked")
    pip_install("--force-reinstall", "--no-deps", wheel)
    pip_install(f"{wheel}{extras}")


def demo(arguments: list[str]) -> None:
    install()
    run(PYTHON, "-m", "concentration_columns", "demo", *arguments)


def test(arguments: list[str]) -> None:
    install(EXTRAS, "test")
    run("cargo", "test", "--locked")
    run(PYTHON, "-m", "pytest", "--numprocesses=2", "--dist=loadfile", *arguments)


def lint(arguments: list[str]) -> None:
    install(EXTRAS, "lint")
    run("cargo", "fmt", "--check")
    run("cargo", "clippy", "--locked", "--all-targets", "--all-features", "--", "-D", "warnings")
    run(PYTHON, "-m", "ruff", "check", *arguments)
    run(PYTHON, "-m", "ruff", "format", "--check")
    run(SCRIPTS / "lint-imports")
    run(PYTHON, "-m", "mypy", "--strict")
    run(PYTHON, "-m", "mypy.stubtest", "concentration_columns._engine")
    run(PYTHON, "tools/stub_docstrings.py", "--check")


def wheels(arguments: list[str]) -> None:
    set_up("build")
    made = build("tools/cross_build.py", *(arguments or ["linux", "windows", "browser"]))
    if not arguments:
        # `demo` and `test` leave one for this machine's Linux, which students might not have.
        for old in set(DIST.glob("*.whl")) - set(made):
            old.unlink()
    print("Made", *(wheel.relative_to(ROOT) for wheel in made), sep="\n  ")


def site(arguments: list[str]) -> None:
    if not shutil.which("npm"):
        sys.exit("npm was not found. It comes with Node.js, and fetches Pyodide for the site.")
    set_up("build")
    (wheel,) = build("tools/cross_build.py", "browser")
    install("[site]")
    lab = [Path(each).resolve() if Path(each).is_dir() else each for each in arguments]
    out = DIST / "site"
    run(PYTHON, "-m", "concentration_columns", "site", *lab, "--out", out, "--wheel", wheel)


TASKS: dict[str, Callable[[list[str]], None]] = {
    task.__name__: task for task in (demo, test, lint, wheels, site)
}

if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(__doc__)
    TASKS[sys.argv[1]](sys.argv[2:])
