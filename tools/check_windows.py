"""Install the Windows wheel in a Windows Python under Wine, and run tests there.

Needs wine, and the compilers that `python3 dev.py wheels` fetched.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from cross_build import ROOT, TOOLCHAIN, WINDOWS_CC, conda_install, run

# Later ones call functions that Wine 8 lacks.
PYTHON = "python=3.11"
# The space and the accent are on purpose: students' folders have them.
VENV = r"C:\my labs é"
# So does NumPy 2.
LIBRARIES = ["hypothesis", "nbformat", "numpy<2"]
# Wine does not tell another process's CPU time, so that limit cannot be tried.
# A process takes about a second to start under Wine, so of the files that start many only some
# tests run, unless others are asked for.
SOME_OF = {
    "cli/test_new.py": [
        "a_student_runs_plain_pytest_until_it_is_green",
        "one_part_with_a_mistake_on_an_old_console",
    ],
    "cli/test_grade.py": [
        "grades_csv",
        "the_gradebook_and_the_closing_words",
        "a_feedback_page_reveals_no_hidden_test",
        "canvas_gets_each_students_own_file_back",
    ],
    "student_code/test_unreliable_code.py": [
        "only_the_misbehaving_part_fails",
        "a_child_process_is_ended",
        "writing_straight_to_the_descriptors_disturbs_nothing",
    ],
    "sandbox/test_commands.py": [
        "a_class_that_tries_everything_changes_nothing_and_is_listed",
        "a_bot_is_confined_and_listed",
    ],
    "authoring/test_instructors_tests.py": ["what_a_test_can_do"],
    "course/test_store.py": ["a_second_writer_waits_and_a_killed_one_frees_the_folder"],
}
ENGINE = ("known_answers", "block_manager", "board", "columns_game", "saved_games", "memory")
TESTS = [
    *("tests/sandbox/test_guards.py", "tests/project/test_stored_formats.py"),
    *(f"tests/engine/test_{name}.py" for name in ENGINE),
    *("tests/cli/test_notebooks.py", "tests/cli/test_play.py"),
    *("tests/lms/test_download.py", "tests/course/test_late_work.py"),
    *(f"tests/{file}::test_{name}" for file, names in SOME_OF.items() for name in names),
]
# Rust draws its entropy from this library, which Windows has and Wine 8 lacks.
BCRYPT_PRIMITIVES = """
unsigned char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *to, unsigned long long size) {
    return SystemFunction036(to, size);
}
"""


class Wine:
    def __init__(self, folder: Path) -> None:
        self.prefix = folder / "wine"
        self.environment = {
            **os.environ,
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            # No offer to download Mono or Gecko, and no debugger waiting after a crash.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=",
        }

    def run(self, *command: str | Path) -> None:
        # Through a pipe, since Python under Wine cannot start with every kind of file as output.
        with subprocess.Popen(
            ["wine", *command],
            cwd=ROOT,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as process:
            for line in process.stdout or ():
                print(line.decode("cp1252", "replace").rstrip(), flush=True)
        if process.returncode:
            sys.exit(f"check_windows: {command} ended with {process.returncode}")

    def boot(self) -> None:
        self.run("winecfg", "-v", "win10")
        library = self.prefix / "drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            source = self.prefix / "bcryptprimitives.c"
            source.write_text(BCRYPT_PRIMITIVES, "ascii")
            run(TOOLCHAIN / "bin" / WINDOWS_CC, "-shared", source, "-ladvapi32", "-o", library)

    def shut_down(self) -> None:
        subprocess.call(["wineserver", "--kill"], env=self.environment)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path)
    parser.add_argument("tests", nargs=argparse.REMAINDER, help="for pytest, in place of the usual")
    options = parser.parse_args()
    if not shutil.which("wine"):
        sys.exit("wine was not found. On Debian or Ubuntu: sudo apt install wine wine64")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        conda_install(folder / "python", "--platform", "win-64", PYTHON)
        wine, python = Wine(folder), rf"{VENV}\Scripts\python.exe"
        try:
            wine.boot()
            wine.run(folder / "python/python.exe", "-m", "venv", VENV)
            wheel = f"{options.wheel.resolve()}[mark,play]"
            wine.run(python, "-m", "pip", "install", "--quiet", "--no-compile", wheel, *LIBRARIES)
            wine.run(python, "-m", "pytest", "-q", "-pno:cacheprovider", *(options.tests or TESTS))
        finally:
            wine.shut_down()


if __name__ == "__main__":
    main()
