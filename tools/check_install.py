"""Install a wheel, an sdist or a git URL into a new environment, and use it as its users would.

Everything happens outside the checkout. A wheel is installed and used with no Rust on the PATH.
"""

import argparse
import csv
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COLAB = ["anywidget==0.9.21", "ipywidgets==7.7.1", "ipython==7.34.0", "pytest==8.4.*"]
STUDENT_FILES = {"columns": "block_manager.py", "concentration": "concentration.py"}
# Those that can be tested without JupyterLab or a browser.
EXTRAS = "[copies,gif,mark,notebook,play]"
WIDGETS = ("tests/display/test_live.py", "tests/display/play/test_widget.py")
# By the versions that are pinned: the tests of the libraries that those change.
TESTS = {
    "oldest": [
        *(*WIDGETS, "tests/display/pictures", "tests/display/steps/test_animation.py"),
        *("tests/terminal", "tests/support", "tests/marking/test_server.py", "tests/similarity"),
    ],
    "colab": [*WIDGETS, "tests/grading/test_evidence.py"],
}


def require(condition: bool, problem: str) -> None:
    if not condition:
        sys.exit(f"check_install: {problem}")


def oldest_versions() -> list[str]:
    project = (ROOT / "pyproject.toml").read_text("utf-8").split("[project]")[1]
    bounds = re.findall(r'"([\w-]+)>=([\d.]+)', project.split("[project.scripts]")[0])
    return [f"{name}=={version}" for name, version in bounds]


class Installation:
    def __init__(self, folder: Path, python: str, with_rust: bool) -> None:
        self.folder = folder
        self.scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        places = os.environ["PATH"].split(os.pathsep)
        places = [place for place in places if with_rust or not shutil.which("cargo", path=place)]
        self.environment = {**os.environ, "PATH": os.pathsep.join([str(self.scripts), *places])}
        subprocess.check_call([python, "-m", "venv", folder / "venv"])

    def run(self, program: str, *arguments: str | Path, inside: str = ".", status: int = 0) -> str:
        done = subprocess.run(
            [self.scripts / program, *arguments],
            cwd=self.folder / inside,
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        problem = f"{program} {arguments} ended with {done.returncode}\n{done.stdout}{done.stderr}"
        require(done.returncode == status, problem)
        return done.stdout


def check_the_contents(installation: Installation) -> None:
    where = "import concentration_columns as cc; print(cc.__path__[0])"
    package = Path(installation.run("python", "-c", where).strip())
    source = ROOT / "python" / "concentration_columns"

    def files(folder: Path) -> set[Path]:
        paths = (path for path in folder.rglob("*") if path.is_file())
        built = (".pyc", ".so", ".pyd", ".ipynb")
        return {path.relative_to(folder) for path in paths if path.suffix not in built}

    # Solutions live under tests/, so a package with just the source's files has none.
    difference = files(package) ^ files(source)
    require(not difference, f"the package and its source differ in {difference}")


def check_the_commands(installation: Installation) -> None:
    command, folder = "concentration-columns", installation.folder
    transcript = (ROOT / "tests/engine/known/columns-transcript.txt").read_text("ascii")
    require(installation.run(command, "demo").endswith(transcript), "the demo is wrong")

    installation.run(command, "notebooks")
    copied, ours = ({p.name for p in (top / "notebooks").glob("*.ipynb")} for top in (folder, ROOT))
    require(copied == ours, f"the notebooks are {copied}, not {ours}")

    for lab, file in STUDENT_FILES.items():
        solution, handed_in = ROOT / "tests/solutions" / lab / "plain.py", folder / f"{lab}-class"
        handed_in.mkdir()
        installation.run(command, "new", lab, lab)
        blank = installation.run("pytest", inside=lab, status=1)
        require("not started" in blank.lower(), f"the {lab} starter does not say it is not started")
        shutil.copy(folder / lab / file, handed_in / "student01.py")
        shutil.copy(solution, folder / lab / file)
        installation.run("pytest", inside=lab)

        shutil.copy(solution, handed_in / "student02.py")
        installation.run(command, "grade", lab, handed_in, "--out", f"{lab}-grades")
        with (folder / f"{lab}-grades/grades.csv").open(encoding="utf-8-sig", newline="") as table:
            starter, solved = csv.DictReader(table)
        earned = starter["score"] == "0" and solved["score"] == solved["max_score"]
        require(earned, f"the grades are wrong: {starter}, {solved}")


def check_the_line_limit(installation: Installation) -> None:
    """It rests on how each version of Python traces."""
    # Too many lines, but too quick for the limit on time.
    spin = "def spin():\n    for _ in range(10**7):\n        n = 1\n"
    code = f"import concentration_columns as cc\n{spin}cc.try_out(spin)"
    told = installation.run("python", "-c", code)
    require("was stopped" in told, f"a long loop was not stopped by its lines: {told}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", help="a wheel, an sdist, or a git+ URL")
    parser.add_argument("--python", default=sys.executable, help="the Python to install it for")
    parser.add_argument(
        "--versions",
        choices=["oldest", "colab"],
        help="pin the dependencies to our lower bounds or to Colab's, and test the extras too",
    )
    options = parser.parse_args()
    is_url = options.package.startswith("git+")
    package = options.package if is_url else str(Path(options.package).resolve())
    pins = {None: [], "oldest": oldest_versions(), "colab": COLAB}[options.versions]
    extras = EXTRAS if pins else ""

    with tempfile.TemporaryDirectory() as folder:
        installation = Installation(Path(folder), options.python, not package.endswith(".whl"))
        constraints = Path(folder, "constraints.txt")
        constraints.write_text("\n".join(pins), "utf-8")
        pip = ("-m", "pip", "install", "--no-compile", f"--constraint={constraints}")
        installation.run("python", *pip, package + extras)
        check_the_contents(installation)
        check_the_commands(installation)
        check_the_line_limit(installation)
        if pins:
            installation.run("python", *pip, "hypothesis")
            tests = [ROOT / tests for tests in TESTS[options.versions]]
            installation.run("pytest", "-q", "-p", "no:cacheprovider", *tests)
        version = installation.run("python", "--version").strip()
    libraries = options.versions or "newest"
    print(f"{Path(options.package).name} works on {version} with the {libraries} libraries")


if __name__ == "__main__":
    main()
